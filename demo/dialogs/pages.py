"""Going to a page: by its number, its thumbnail or a heading of the outline."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

import pygame

from ...engine.document.ink import CANVAS
from ...engine.document.sheets import in_page_units
from ...engine.files.importers import pdf_links
from ...engine.numeric.geometry import Frame, Rect
from ...engine.workspace.events import Event
from ...engine.workspace.events.actions import Action, Go
from ...engine.workspace.workspace import Workspace
from ..background import SLICE_S, CallQueue
from ..ui.controls import Control
from ..ui.dialog import dialog
from ..ui.painter import Painter, Work, snapped
from ..ui.theme import BODY, HEADING, LIGHT, SMALL, STRONG
from ..ui.widgets import Ui
from ..views import painting
from ..views.backdrop import work_until
from .base import Dialog, foot_of
from .grid import PagedGrid

_THUMBNAIL_PT = (135, 190)
_HEADING_PT = (300, 40)
_MOST_DIGITS = 5
_MOST_THUMBNAILS = 64


class PagesDialog(Dialog):
    """A keypad for the page's number, beside thumbnails or the PDF's outline."""

    takes_text = True

    def __init__(
        self, workspace: Workspace, send: Callable[[Action], object], *, live: bool
    ) -> None:
        paging = workspace.paging
        self._document, self._pdf, self._send = workspace.document, paging.pdf, send
        self._number, self._count = paging.number, paging.count
        self._digits = ""
        self._outlining = False
        self._live = self._opening = live
        self._thumbnails = PagedGrid(_THUMBNAIL_PT, start=self._number - 1)
        self._headings = PagedGrid(_HEADING_PT, downwards=True)
        self._pictures: dict[tuple[int, tuple[int, int]], tuple[pygame.Surface, Work]] = {}
        self._outline: Future[tuple[pdf_links.Heading, ...]] | None = None
        if self._pdf and self._pdf.pdf:
            reading = CallQueue("Reading the outline")
            self._outline = reading.submit(pdf_links.outline, self._pdf.pdf)
            if not live:
                wait([self._outline])

    def handle(self, event: Event) -> None:
        super().handle(event)
        self._grid.handle(event)

    def typed(self, text: str) -> None:
        digits = self._digits + "".join(each for each in text if each in "0123456789")
        self._digits = digits.lstrip("0")[:_MOST_DIGITS]

    def key(self, key: str) -> None:
        if key == "backspace":
            self._digits = self._digits[:-1]
        elif key in ("return", "enter") and self._digits:
            self._go(Go(int(self._digits)))

    def draw(self, ui: Ui, now: float) -> None:
        pt, side = ui.pt, (ui.button_pt + 12) * ui.pt
        body_pt = 760 if ui.bounds.height > ui.bounds.width else 480
        body = dialog(ui, "Go to page", "", [("Close", self.finish)], width_pt=960, body_pt=body_pt)
        if self._opening:  # The dialog's first drawing is slow, so its content waits a frame.
            self._opening = False
            ui.animate()
            return
        self._draw_keypad(ui, Rect(body.x, body.y, side, side))
        self._draw_tabs(ui, Rect(body.x, body.y + 5.3 * side, 3 * side, ui.button_pt * pt))
        rest = Rect.spanning((body.x + 3 * side + 24 * pt, body.y), (body.right, body.bottom))
        if self._outlining and self._outline:
            for heading, rect in self._headings.tiles(ui, rest, self._outline.result()):
                self._draw_heading(ui, rect, heading)
        else:
            deadline = time.perf_counter() + SLICE_S if self._live else math.inf
            for index, rect in self._thumbnails.tiles(ui, rest, range(self._count)):
                self._draw_thumbnail(ui, rect.grown(-6 * pt), index, deadline)
        self._grid.draw_buttons(ui, foot_of(ui, rest))

    @property
    def _grid(self) -> PagedGrid:
        return self._headings if self._outlining else self._thumbnails

    def _go(self, go: Go) -> None:
        self.finish()
        self._send(go)

    def _go_to_heading(self, heading: pdf_links.Heading) -> None:
        assert self._pdf is not None
        to = pdf_links.destination(self._pdf.pdf or b"", heading.page, heading.view)
        self._go(Go(self._pdf.index_of(to.page) + 1, to.down))

    def _draw_keypad(self, ui: Ui, first: Rect) -> None:
        theme, gap = ui.theme, -3 * ui.pt
        field = first._replace(width=3 * first.width).grown(gap)
        ui.box(field, theme.sunken, 10 * ui.pt)
        words = f"{self._digits or self._number} of {self._count}"
        ui.label(words, field, HEADING, theme.text if self._digits else theme.muted, "centre")
        keys = [first.moved(n % 3 * first.width, (n // 3 + 1) * first.height) for n in range(12)]
        for digit, key in zip("1234567890", (*keys[:9], keys[10]), strict=True):
            ui.button(key.grown(gap), digit, partial(self.typed, digit))
        delete, go = (
            partial(self.key, key) if self._digits else None for key in ("backspace", "return")
        )
        ui.icon_button(keys[9].grown(gap), "Delete a digit", delete, "backspace")
        ui.button(keys[11].grown(gap), "Go", go, look="primary")

    def _draw_tabs(self, ui: Ui, first: Rect) -> None:
        outline = self._outline
        if outline and not outline.done():
            ui.animate(0.03)
        elif outline and outline.result():
            for place, name in enumerate(("Thumbnails", "Outline")):
                rect = first.moved(0, place * (first.height + 4 * ui.pt))
                choose = partial(setattr, self, "_outlining", bool(place))
                ui.icon_button(rect, name, choose, None, active=self._outlining == bool(place))
                ui.label(name, rect, STRONG, align="centre")

    def _draw_heading(self, ui: Ui, rect: Rect, heading: pdf_links.Heading) -> None:
        assert self._pdf is not None
        pt, go = ui.pt, partial(self._go_to_heading, heading)
        if ui.control(Control(rect, heading.title, go)):
            ui.box(rect, ui.theme.sunken, 8 * pt)
        indent = (10 + 14 * min(heading.level, 4)) * pt
        room = Rect(rect.x + indent, rect.y, rect.width - indent - 56 * pt, rect.height)
        ui.label(heading.title, room, BODY if heading.level else STRONG)
        number = str(self._pdf.index_of(heading.page) + 1)
        ui.label(number, rect.moved(-14 * pt, 0), SMALL, ui.theme.muted, "right")

    def _draw_thumbnail(self, ui: Ui, tile: Rect, index: int, deadline: float) -> None:
        theme, pt = ui.theme, ui.pt
        hovered = ui.control(Control(tile, f"Page {index + 1}", partial(self._go, Go(index + 1))))
        page = (self._pdf or self._document.background).page_rect(index)
        face = Rect(*snapped(tile._replace(height=tile.height - 22 * pt).fitted(*page[2:])))
        current = index + 1 == self._number
        edge = theme.accent if hovered or current else theme.line
        ui.box(face.grown((3 if current else 1) * pt), edge, 2 * pt)
        ui.box(face, (255, 255, 255))
        if picture := self._picture(ui, index, page, snapped(face).size, deadline):
            ui.surface.blit(picture, face[:2])
        caption = Rect(tile.x, face.bottom + 4 * pt, tile.width, 18 * pt)
        ui.label(str(index + 1), caption, STRONG if current else SMALL, align="centre")

    def _picture(
        self, ui: Ui, index: int, page: Rect, size: tuple[int, int], deadline: float
    ) -> pygame.Surface | None:
        """A page with its marks, painted a little in each frame once the page is rendered."""
        if (index, size) not in self._pictures:
            pdf, whole = self._pdf, Rect(0, 0, *size)
            source = pdf.source_of(index) if pdf else None
            if not min(size):
                return None
            surface = pygame.Surface(size, depth=32)
            surface.fill((255, 255, 255))
            if pdf and source is not None:
                if not (pieces := ui.pictures.pdf.pieces(pdf.pdf or b"", source, whole, whole)):
                    return None
                surface.blits([(piece, place[:2]) for piece, place in pieces])
            if len(self._pictures) == _MOST_THUMBNAILS:
                del self._pictures[next(iter(self._pictures))]
            scale = size[0] / page.width
            frame = Frame(scale, -page.x * scale, -page.y * scale)
            self._pictures[index, size] = surface, self._marks(Painter(surface, ui.pictures), frame)
        surface, work = self._pictures[index, size]
        if time.perf_counter() > deadline or not work_until(work, deadline):
            ui.animate()
        return surface

    def _marks(self, paint: Painter, frame: Frame) -> Work:
        document, pdf = self._document, self._pdf
        area = frame.inverse.rect(paint.visible)
        area = pdf.placement.bounds(area) if pdf else area
        for item in document.guests_of(pdf.id) if pdf else document.shown:
            if item.bounds.overlaps(area):
                yield from painting.paint_item(
                    paint, document, in_page_units(item, pdf), frame, LIGHT
                )
        yield from painting.paint_ink(paint, document, pdf.id if pdf else CANVAS, frame, LIGHT)
