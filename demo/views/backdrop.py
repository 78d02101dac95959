"""A cached picture of the canvas, which is repainted only where it has changed.

A frame therefore costs one copy, however large the document is.
"""

import math
import time
from collections.abc import Sequence

import pygame

from ...engine.document.background import Background
from ...engine.document.document import Change, Document
from ...engine.document.ink import CANVAS, Ink
from ...engine.document.objects import CanvasObject, Pdf
from ...engine.numeric.geometry import Frame, Rect
from ..ui.painter import Painter, Work, snapped
from ..ui.pictures import Pictures
from ..ui.theme import Colour, Theme
from . import painting
from .object_drawing import DEFAULT_PICTURE

CELL_PX = 256
MOST_TRACKED_CHANGES = 200


def work_until(work: Work, deadline: float) -> bool:
    """Advances `work` until the deadline, and returns whether it has finished."""
    return all(time.perf_counter() < deadline for _ in work)


class Backdrop:
    """The canvas as the window shows it, without what the pen is doing."""

    def __init__(
        self,
        document: Document,
        view: Frame,
        size: tuple[int, int],
        pictures: Pictures,
        theme: Theme,
    ) -> None:
        self.surface = pygame.Surface(size, depth=32)
        self.theme = theme
        self._document = document
        self._view = view
        self._pictures = pictures
        self._arrivals = pictures.arrivals
        self._draft = Painter(pygame.Surface(size, depth=32), pictures)
        self._bounds = Rect(0, 0, *size)
        self._stale: dict[tuple[int, int], pygame.Rect] = {}
        self._uncovered: set[tuple[int, int]] = set()
        self._job: tuple[tuple[int, int], Work] | None = None
        self._shown: list[tuple[CanvasObject, Rect]] | None = None
        self._extents = {item.id: document.extent_of(item) for item in document.stacked}
        self._newest_ink = document.newest_ink_id
        self._open_pdf = document.open_pdf
        self.surface.fill(self._blank)
        self._invalidate(self._bounds)

    def update(self, view: Frame, deadline: float) -> bool:
        """Repaints until the deadline, and says whether the picture is up to date."""
        if view != self._view:
            self._look_through(view)
        if self._pictures.arrivals != self._arrivals:
            self._invalidate_arrived()
        while self._stale and time.perf_counter() < deadline:
            if self._job is None:
                cell = min(self._stale, key=self._urgency)
                self._job = cell, self._repaint(self._stale[cell])
            if work_until(self._job[1], deadline):
                del self._stale[self._job[0]]
                self._uncovered.discard(self._job[0])
                self._job = None
        return not self._stale

    def items_in(self, area: Rect) -> list[CanvasObject]:
        return [item for item, extent in self._items() if extent.overlaps(area)]

    def changed(self, changes: Sequence[Change]) -> None:
        """Marks for repainting what these changes of the document affect."""
        was, pdf = self._open_pdf, self._document.open_pdf
        self._open_pdf = pdf
        if was and pdf and len(changes) == 1 and was is not pdf and was.viewed_as(pdf) == pdf:
            self._follow_open_pdf(was, pdf)
            return
        entities = [entity for change in changes for entity in change if entity is not None]
        others = [entity for entity in entities if type(entity) is not Ink]
        objects = {entity.id for entity in others if isinstance(entity, CanvasObject)}
        strokes = [ink for ink in entities if type(ink) is Ink and ink.owner not in objects]
        objects |= {guest.id for id in objects for guest in self._document.guests_of(id)}
        if was is not pdf or any(isinstance(entity, Background) for entity in others):
            self._invalidate(self._bounds)
        for id in objects | (self._document.objects.keys() & {ink.owner for ink in strokes}):
            self._measure_again(id, repaint=id in objects)
        new = len(changes) == 1 and strokes and strokes[0].id > self._newest_ink
        if new and not strokes[0].nib.highlighter and self._add_on_top(strokes[0]):
            strokes = []
        if len(strokes) > MOST_TRACKED_CHANGES:
            self._invalidate(self._bounds)
        else:
            for ink in strokes:
                if placement := self._document.placement_of(ink.owner):
                    self._invalidate(self._view.rect(placement.bounds(ink.bounds)))
        self._newest_ink = self._document.newest_ink_id

    @property
    def _blank(self) -> Colour:
        """The colour of a part that has not been painted yet."""
        document = self._document
        return (
            self.theme.sunken
            if document.open_pdf or document.background.pages
            else self.theme.paper
        )

    def _follow_open_pdf(self, was: Pdf, pdf: Pdf) -> None:
        """Treats a scroll of the open PDF as a change of view, since it moves all that shows."""
        moved = (was.frame.y - pdf.frame.y) * self._view.scale
        self._view = self._view._replace(y=self._view.y + moved)
        self._extents = {item.id: self._document.extent_of(item) for item in self._document.shown}
        self._shown = self._job = None

    def _invalidate_arrived(self) -> None:
        for item, extent in self._items():
            arrived_at = self._pictures.arrived_at.get(item.content or DEFAULT_PICTURE, 0)
            if item.content_field and arrived_at > self._arrivals:
                self._invalidate(extent)
        self._arrivals = self._pictures.arrivals

    def _measure_again(self, id: str, *, repaint: bool) -> None:
        before = self._extents.pop(id, None)
        if item := self._document.objects.get(id):
            self._extents[id] = self._document.extent_of(item)
        if repaint or before != self._extents.get(id):
            self._shown = None
        if repaint:
            for extent in filter(None, (before, self._extents.get(id))):
                self._invalidate(self._view.rect(extent))

    def _add_on_top(self, ink: Ink) -> bool:
        """Draws a new stroke directly if nothing needs repainting, and returns whether it did.

        The stroke must be unrotated, wholly visible and in one colour.
        """
        item = self._document.objects.get(str(ink.owner))
        if (item is None and ink.owner != CANVAS) or (item and not self._plainly_on(item, ink)):
            return False
        frame = item.frame.within(self._view) if item else self._view
        beneath = self.items_in(frame.rect(ink.bounds))
        if any(painting.ink_theme(other, self.theme) is not self.theme for other in beneath):
            return False
        self._job = None
        colour = painting.colour_of(ink.nib, self.theme)
        Painter(self.surface, self._pictures).ink(ink, frame, colour)
        return True

    def _plainly_on(self, item: CanvasObject, ink: Ink) -> bool:
        box = item.frame.rect(ink.bounds)
        band = (self._document.host_of(item) or item).band
        cut_off = band and (box.y < band.y or box.bottom > band.bottom)
        under = [
            each for each in self.items_in(self._view.rect(box)) if each is item or not each.host
        ]
        return not (item.degrees or cut_off or item.host) and under[-1:] == [item]

    def _repaint(self, area: pygame.Rect) -> Work:
        draft = self._draft
        draft.surface.set_clip(area)
        yield from painting.paint_desk(draft, self._document, self._view, self.theme)
        items = self.items_in(Rect(*area))
        yield from painting.paint_canvas(draft, self._document, items, self._view, self.theme)
        self.surface.blit(draft.surface, area, area)

    def _look_through(self, view: Frame) -> None:
        """Changes the view. The old picture is shifted or scaled until it has been repainted."""
        change = self._view.inverse.within(view)
        old, stale = change.rect(self._bounds), [Rect(*area) for area in self._stale.values()]
        shifted = view.scale == self._view.scale and old.overlaps(self._bounds)
        self._view, self._shown = view, None
        self._job = None
        self._stale.clear()
        if shifted and all(abs(px - round(px)) < 1e-3 for px in change[1:]):
            self.surface.scroll(round(change.x), round(change.y))
            for area in stale:
                self._invalidate(change.rect(area), margin=0)
        else:
            kept = snapped(old.clipped(self._bounds))
            source = snapped(change.inverse.rect(Rect(*kept))).clip(self.surface.get_rect())
            self._draft.surface.set_clip(None)
            if kept and source:
                scaled = self._draft.surface.subsurface(kept)
                pygame.transform.scale(self.surface.subsurface(source), kept.size, scaled)
            self.surface, self._draft.surface = self._draft.surface, self.surface
            self._invalidate(self._bounds)
        for strip in _outside(old.clipped(self._bounds), self._bounds):
            self.surface.fill(self._blank, snapped(strip))
            self._invalidate(strip, margin=0)
        self._uncovered = {
            cell for cell, area in self._stale.items() if Rect(*area).clipped(old) != Rect(*area)
        }

    def _invalidate(self, rect: Rect, margin: float = 3) -> None:
        area = snapped(rect.grown(margin).clipped(self._bounds))
        if not area:
            return
        for column in range(area.left // CELL_PX, math.ceil(area.right / CELL_PX)):
            for row in range(area.top // CELL_PX, math.ceil(area.bottom / CELL_PX)):
                part = area.clip(column * CELL_PX, row * CELL_PX, CELL_PX, CELL_PX)
                self._stale[column, row] = part.union(self._stale.get((column, row), part))
                if self._job and self._job[0] == (column, row):
                    self._job = None

    def _items(self) -> list[tuple[CanvasObject, Rect]]:
        if self._shown is None:
            extents = (
                (item, self._view.rect(self._extents[item.id]).grown(2))
                for item in self._document.shown
            )
            self._shown = [pair for pair in extents if pair[1].overlaps(self._bounds)]
        return self._shown

    def _urgency(self, cell: tuple[int, int]) -> tuple[bool, float]:
        """A cell's sort key for repainting: newly exposed cells first, then the central ones."""
        return cell not in self._uncovered, math.dist(self._stale[cell].center, self._bounds.centre)


def _outside(inner: Rect, outer: Rect) -> list[Rect]:
    """Strips that cover what `inner` leaves of `outer`."""
    if not (inner.width and inner.height):
        return [outer]
    return [
        Rect.spanning((outer.x, outer.y), (outer.right, inner.y)),
        Rect.spanning((outer.x, inner.bottom), (outer.right, outer.bottom)),
        Rect.spanning((outer.x, inner.y), (inner.x, inner.bottom)),
        Rect.spanning((inner.right, inner.y), (outer.right, inner.bottom)),
    ]
