"""The doubt during a stroke: each plausible outcome, as solid as it is likely."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame

from ...engine.intent.stroke import Intent, Stroke
from ...engine.numeric.geometry import Frame, Rect, clamp
from ...engine.workspace.canvas_page import CanvasPage
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.page import resize_factor
from ...engine.workspace.writing import Writing
from ..ui.painter import Painter, snapped
from ..ui.theme import SMALL, translucent
from ..ui.widgets import Ui
from . import scene
from .backdrop import Backdrop, work_until
from .intents import ICONS, LABELS

SMOOTHING_S = 0.09
FAINTEST = 0.03
LABELLED_FROM = 0.2
MOST_OPAQUE = 0.85
"""A predicted outcome never looks quite like a fact."""


class Ghosts(ABC):
    """They last for one stroke."""

    def __init__(self, writing: Writing) -> None:
        self.writing = writing
        self.shown: dict[Intent, float] = {}
        """The probabilities, smoothed so that they do not flicker."""
        self._drawn_s = -math.inf

    def draw(self, ui: Ui, now: float, deadline: float) -> None:
        stroke = self.writing.so_far(now)
        ui.animate(SMOOTHING_S / 2)
        sure = self.writing.force == "command"
        blend = 1 if sure else 1 - math.exp((self._drawn_s - now) / SMOOTHING_S)
        self._drawn_s = now
        for intent, p in self.writing.estimate(stroke).items():
            self.shown[intent] = self.shown.get(intent, p) * (1 - blend) + p * blend
            if abs(self.shown[intent] - p) > FAINTEST / 3:
                ui.animate()
        commands = [i for i in stroke.possible if i is not Intent.DRAW and self.shown[i] > FAINTEST]
        if not commands:
            return
        self._prepare(ui, deadline)
        for intent in sorted(commands, key=self.shown.__getitem__):
            opacity = self.shown[intent] * (1 if sure else MOST_OPAQUE)
            if intent is Intent.SCROLL:
                rect = self._draw_scrolled(ui, stroke, opacity)
            else:
                change = _displacement(intent, stroke)
                rect = change.rect(stroke.scene.target or ui.bounds)
                self._draw_displaced(ui, change, opacity)
            if not sure:
                _mark(ui, intent, rect, self.shown[intent])

    @abstractmethod
    def _prepare(self, ui: Ui, deadline: float) -> None:
        """Called before each frame's ghosts are drawn."""

    @abstractmethod
    def _draw_displaced(self, ui: Ui, change: Frame, opacity: float) -> None: ...

    @abstractmethod
    def _draw_scrolled(self, ui: Ui, stroke: Stroke, opacity: float) -> Rect:
        """Returns the area that scrolls."""


class _Sprite:
    """A part of the window, painted apart from it a little in each frame."""

    def __init__(self, ui: Ui, area: Rect, paint: Callable[[Painter, Frame], scene.Work]) -> None:
        self.rect = Rect(*snapped(area))
        self.surface = pygame.Surface(snapped(area).size, pygame.SRCALPHA)
        shift = Frame(1, -self.rect.x, -self.rect.y)
        self.work = paint(Painter(self.surface, ui.pictures), shift)
        self.ready = False


class CanvasGhosts(Ghosts):
    def __init__(self, writing: Writing, page: CanvasPage, backdrop: Backdrop) -> None:
        super().__init__(writing)
        self._page = page
        self._backdrop = backdrop
        self._sprites: tuple[_Sprite, _Sprite] | None = None

    def _prepare(self, ui: Ui, deadline: float) -> None:
        if self._sprites is None:
            self._sprites = self._start_sprites(ui)
        for sprite in self._sprites:
            sprite.ready = sprite.ready or work_until(sprite.work, deadline)
        lifted, beneath = self._sprites
        if not (lifted.ready and beneath.ready):
            ui.animate()
        if beneath.ready:
            leaving = 1 - self.shown[Intent.DRAW] - self.shown[Intent.SCROLL]
            share = 1 if self.writing.force else 0.6
            _blend(ui, beneath.surface, beneath.rect, leaving * share)

    def _start_sprites(self, ui: Ui) -> tuple[_Sprite, _Sprite]:
        document, view, theme = self._page.document, self._page.view, ui.theme
        item = document.objects[self.writing.grip.name or ""]
        extent = view.rect(document.extent_of(item)).grown(2)
        others = [other for other in self._backdrop.items_in(extent) if other is not item]

        def lifted(paint: Painter, shift: Frame) -> scene.Work:
            return scene.paint_item(paint, document, item, view.within(shift), theme)

        def beneath(paint: Painter, shift: Frame) -> scene.Work:
            paint.surface.fill(theme.paper)
            return scene.paint_canvas(paint, document, others, view.within(shift), theme)

        # The pen stays in the window, so nothing further from it than that can be brought in.
        reach = Rect.around(self.writing.contact.start, 2 * ui.bounds.width, 2 * ui.bounds.height)
        within_reach = extent.clipped(reach)
        return _Sprite(ui, within_reach, lifted), _Sprite(ui, extent.clipped(ui.bounds), beneath)

    def _draw_displaced(self, ui: Ui, change: Frame, opacity: float) -> None:
        assert self._sprites is not None
        lifted, document = self._sprites[0], self._page.document
        rect = change.rect(lifted.rect)
        _blend(ui, lifted.surface, rect, opacity)
        z = document.objects[self.writing.grip.name or ""].z
        with ui.clipped(rect):
            for item in self._backdrop.items_in(rect):
                if item.locked and item.z > z:
                    scene.finish(scene.paint_item(ui, document, item, self._page.view, ui.theme))

    def _draw_scrolled(self, ui: Ui, stroke: Stroke, opacity: float) -> Rect:
        page = self._page
        item = page.after(
            page.document.objects[self.writing.grip.name or ""], Intent.SCROLL, stroke
        )
        rect = page.view.rect(item.rect)
        with ui.faded(rect, opacity), ui.clipped(rect):
            scene.finish(scene.paint_item(ui, page.document, item, page.view, ui.theme))
        return rect


class CatalogGhosts(Ghosts):
    def __init__(self, writing: Writing, page: CatalogPage) -> None:
        super().__init__(writing)
        self._page = page
        self._window: pygame.Surface | None = None

    def _prepare(self, ui: Ui, deadline: float) -> None:
        if self._window is None:
            self._window = ui.surface.copy()

    def _draw_displaced(self, ui: Ui, change: Frame, opacity: float) -> None:
        assert self.writing.grip.scene.target is not None
        self._echo(ui, self.writing.grip.scene.target.clipped(ui.bounds), change, opacity)

    def _draw_scrolled(self, ui: Ui, stroke: Stroke, opacity: float) -> Rect:
        up, down = stroke.scene.scroll_room_px
        viewport = self._page.layout.viewport
        with ui.clipped(viewport):
            ui.box(viewport, translucent(ui.theme.paper, opacity))
            self._echo(ui, viewport, Frame(1, 0, clamp(stroke.shift[1], -up, down)), opacity)
        return viewport

    def _echo(self, ui: Ui, area: Rect, change: Frame, opacity: float) -> None:
        assert self._window is not None
        part = snapped(area).clip(self._window.get_rect())
        _blend(ui, self._window.subsurface(part), change.rect(Rect(*part)), opacity)


def _displacement(intent: Intent, stroke: Stroke) -> Frame:
    if intent is Intent.DRAG or stroke.scene.anchor is None:
        return Frame(1, *stroke.shift)
    factor, (x, y) = resize_factor(stroke), stroke.scene.anchor
    return Frame(factor, x * (1 - factor), y * (1 - factor))


def _blend(ui: Ui, image: pygame.Surface, rect: Rect, opacity: float) -> None:
    image.set_alpha(round(255 * max(opacity, 0)))
    if snapped(rect).size == image.size:
        ui.surface.blit(image, snapped(rect))
    elif image.width and image.height:
        ui.stretch(image, rect, smooth=False)


def _mark(ui: Ui, intent: Intent, rect: Rect, p: float) -> None:
    """An outline and a name, so that a ghost is told from the real thing by more than its tint."""
    pt, theme = ui.pt, ui.theme
    ui.frame(rect, translucent(theme.accent, round(min(2 * p, 1), 1)), 4 * pt, 2 * pt)
    if p < LABELLED_FROM:
        return
    width = ui.width_of(LABELS[intent], SMALL) + 40 * pt
    tag = Rect(rect.x + 8 * pt, rect.y + 8 * pt, width, 26 * pt).kept_inside(ui.bounds)
    with ui.faded(tag, 2 * p):
        ui.box(tag, theme.accent, 13 * pt)
        ui.icon(ICONS[intent], (tag.x + 16 * pt, tag.centre[1]), 16 * pt, theme.on_accent)
        ui.label(LABELS[intent], tag.moved(29 * pt, 0), SMALL, theme.on_accent)
