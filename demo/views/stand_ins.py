"""Pictures of what a command acts on, shown where the command would leave it."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame

from ...engine.document.followers import Followers
from ...engine.document.ink import CANVAS, Ink
from ...engine.document.objects.base import CanvasObject, Host
from ...engine.numeric.geometry import Frame, Point, Rect
from ...engine.numeric.transform import Transform
from ...engine.pen.commands.base import Effect, Things
from ...engine.pen.strokes.target import Target
from ...engine.workspace.canvas_page import CanvasPage
from ..ui.painter import Painter, Work, snapped
from ..ui.theme import translucent
from ..ui.widgets import Ui
from . import painting
from .backdrop import Backdrop, work_until

LARGEST_TURNED_PX = 600
"""A larger picture is made this small before it is turned, to keep the frame short."""


class StandIn(ABC):
    """Draws what one gesture's command acts on, while the document itself stays unchanged."""

    scrolled_area: Rect | None = None
    """The area that a scroll moves, if it is not the target's."""

    @abstractmethod
    def draw(self, ui: Ui, effect: Effect, opacity: float, deadline: float) -> None: ...


class _Sprite:
    """A part of the window, painted apart from it a little in each frame."""

    def __init__(self, ui: Ui, area: Rect, paint: Callable[[Painter, Frame], Work]) -> None:
        self.rect = Rect(*snapped(area))
        self.surface = pygame.Surface(snapped(area).size, pygame.SRCALPHA)
        shift = Frame(1, -self.rect.x, -self.rect.y)
        self.work = paint(Painter(self.surface, ui.pictures), shift)
        self.ready = False


class CanvasStandIn(StandIn):
    """An object or a selection, lifted off what lies beneath it."""

    def __init__(self, page: CanvasPage, target: Target, start: Point, backdrop: Backdrop) -> None:
        self._page = page
        self._target = target
        self._take(None)
        self._start = start
        self._backdrop = backdrop

    def _take(self, things: Things | None) -> None:
        self._things, self._subject = things, self._page.subject(self._target, things)
        self._sprites: tuple[_Sprite, _Sprite] | None = None
        self._loose: _Sprite | None = None
        self._followers = Followers(self._subject)

    def draw(self, ui: Ui, effect: Effect, opacity: float, deadline: float) -> None:
        if effect.subject != self._things:
            self._take(effect.subject)
        page, item = self._page, self._subject.only
        if not self._subject or (item and item is page.document.open_pdf):
            return  # The backdrop itself follows an open PDF's scroll.
        if effect.scroll_px and item:
            scrolled = item.scrolled(-effect.scroll_px / page.view.scale)
            self._draw_scrolled(ui, scrolled, opacity, deadline)
            return
        lifted, beneath = self._sprites = self._sprites or self._start_sprites(ui)
        for sprite in self._sprites:
            sprite.ready = sprite.ready or work_until(sprite.work, deadline)
        if not (lifted.ready and beneath.ready):
            ui.animate()
            return
        _blend(ui, beneath.surface, beneath.rect, Transform(), opacity)
        if not effect.removes:
            self._draw_moved(ui, lifted, effect, opacity)

    def _draw_moved(self, ui: Ui, lifted: _Sprite, effect: Effect, opacity: float) -> None:
        page, item = self._page, self._subject.only
        for ink in self._followers.after(effect.transform.behind(page.view)):
            ui.ink(ink, page.view, painting.colour_of(ink.nib, ui.theme))
        rect = _blend(ui, lifted.surface, lifted.rect, effect.transform, opacity)
        with ui.clipped(rect):
            for other in self._backdrop.items_in(rect):
                if item and other.locked and other.z > item.z:
                    painting.finish(
                        painting.paint_item(ui, page.document, other, page.view, ui.theme)
                    )

    def _draw_scrolled(self, ui: Ui, item: CanvasObject, opacity: float, deadline: float) -> None:
        """Draws a scrolled object and its margins, with whatever else lies in that area."""
        document, view = self._page.document, self._page.view
        guests = [guest.following(Host.on(item)) for guest in document.guests_of(item.id)]
        area = document.extent_of(item)
        for guest in guests:
            area = area.union(area._replace(x=guest.bounds.x, width=guest.bounds.width))
        rect, moved = view.rect(area), {item.id, *(guest.id for guest in guests)}
        others = [each for each in self._backdrop.items_in(rect) if each.id not in moved]
        lower = [each for each in others if (document.host_of(each) or each).z <= item.z]
        shown = [*lower, item, *(guest for guest in guests if guest.bounds.overlaps(area))]
        shown += others[len(lower) :]

        def loose_ink(paint: Painter, shift: Frame) -> Work:
            return painting.paint_loose_ink(paint, document, shown, view.within(shift), ui.theme)

        # The canvas's own ink does not scroll, so it is painted only once.
        loose = self._loose = self._loose or _Sprite(ui, rect.clipped(ui.bounds), loose_ink)
        if not work_until(loose.work, deadline):
            ui.animate()
        with ui.faded(rect, opacity), ui.clipped(rect):
            painting.finish(painting.paint_desk(ui, document, view, ui.theme))
            painting.finish(painting.paint_objects(ui, document, shown, view, ui.theme))
            ui.surface.blit(loose.surface, loose.rect[:2])

    def _start_sprites(self, ui: Ui) -> tuple[_Sprite, _Sprite]:
        document, view, theme, subject = (
            self._page.document,
            self._page.view,
            ui.theme,
            self._subject,
        )
        free = {item.id for item in subject.objects if not item.pinned}
        moving = [item for item in document.shown if free & {item.id, (item.host or item).id}]
        extent = subject.bounds
        for item in moving:
            extent = extent.union(document.extent_of(item))
        bent = {ink.id for ink in self._followers.connectors}
        lifted_extent = view.rect(extent).grown(2)
        for ink in self._followers.connectors:
            extent = extent.union(ink.bounds)
        extent = view.rect(extent).grown(2)
        own = {item.id for item in moving}
        others = [other for other in self._backdrop.items_in(extent) if other.id not in own]
        ids = {id for owned in subject.ink_ids.values() for id in owned.tolist()}

        def chosen(ink: Ink) -> bool:
            return ink.id in ids

        def staying(ink: Ink) -> bool:
            return ink.id not in ids and ink.id not in bent

        def lifted(paint: Painter, shift: Frame) -> Work:
            seen = view.within(shift)
            for item in moving:
                yield from painting.paint_item(paint, document, item, seen, theme)
            for item in (other for other in others if other.id in subject.ink_ids):
                yield from painting.paint_item(
                    paint, document, item, seen, theme, chosen, body=False
                )
            if CANVAS in subject.ink_ids:
                yield from painting.paint_ink(paint, document, CANVAS, seen, theme, chosen)

        def beneath(paint: Painter, shift: Frame) -> Work:
            seen = view.within(shift)
            yield from painting.paint_desk(paint, document, seen, theme)
            yield from painting.paint_canvas(paint, document, others, seen, theme, staying)

        # The pen stays in the window, so nothing beyond a window's size can be dragged into view.
        reach = Rect.around(self._start, 2 * ui.bounds.width, 2 * ui.bounds.height)
        within_reach = lifted_extent.clipped(reach)
        return _Sprite(ui, within_reach, lifted), _Sprite(ui, extent.clipped(ui.bounds), beneath)


class PageStandIn(StandIn):
    """A card or the whole page, copied from the window as it was."""

    def __init__(self, viewport: Rect, target: Target) -> None:
        self.scrolled_area: Rect = viewport
        self._target = target
        self._window: pygame.Surface | None = None

    def draw(self, ui: Ui, effect: Effect, opacity: float, deadline: float) -> None:
        if self._window is None:
            self._window = ui.surface.copy()
        if effect.scroll_px:
            with ui.clipped(self.scrolled_area):
                ui.box(self.scrolled_area, translucent(ui.theme.paper, opacity))
                self._echo(ui, self.scrolled_area, Transform(1, effect.scroll_px * 1j), opacity)
        elif self._target.rect is not None:
            self._echo(ui, Rect(*self._target.rect), effect.transform, opacity)

    def _echo(self, ui: Ui, area: Rect, transform: Transform, opacity: float) -> None:
        assert self._window is not None
        if part := snapped(area).clip(self._window.get_rect()):
            _blend(ui, self._window.subsurface(part), Rect(*part), transform, opacity)


def _blend(ui: Ui, image: pygame.Surface, rect: Rect, transform: Transform, opacity: float) -> Rect:
    """Draws an image of `rect` where the transform takes that, and gives the box around it."""
    box = transform.bounds(rect)
    if not (image.width and image.height):
        return box
    if transform.degrees:
        shrunk = pygame.transform.scale_by(image, min(LARGEST_TURNED_PX / max(image.size), 1))
        image = pygame.transform.rotate(shrunk, -transform.degrees)
    image.set_alpha(round(255 * opacity))
    if snapped(box).size == image.size:
        ui.surface.blit(image, snapped(box))
    else:
        ui.stretch(image, box, smooth=False)
    return box
