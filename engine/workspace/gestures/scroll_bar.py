"""Going far in a long list or PDF by its scroll bar."""

from ...document.document import Change
from ...document.objects import CanvasObject, Pdf
from ...numeric.geometry import Point, Rect
from ...pen.strokes.contact import Contact
from ..canvas_page import CanvasPage
from ..events import Pen
from .base import Gesture

REACH_MM = 3.0
WRITING_REACH_MM = 20.0
"""The distance from current writing within which a stroke does not take a scroll bar."""
LONG = 8
"""How many times its height a list's content must be, for the pen to take its scroll bar."""


def on_scroll_bar(canvas: CanvasPage, point: Point) -> CanvasObject | None:
    """The object whose scroll bar has its thumb here. An open PDF's bar is the window's."""
    px_per_mm = canvas.screen.px_per_mm
    item = canvas.scrollable_at(point) or _scenery_at(canvas, point)
    if item is None or item is canvas.document.open_pdf or not _has_bar(canvas, item):
        return None
    into = canvas.surface_of(item).from_window
    on_thumb = item.thumb.distance_to(into.point(point)) <= REACH_MM * px_per_mm * into.scale
    return item if on_thumb and not canvas.target(point).anchor(point, px_per_mm) else None


class ScrollBarDrag(Gesture):
    """Scrolls so that the bar's thumb follows the pen."""

    def __init__(self, contact: Contact, canvas: CanvasPage, item: CanvasObject) -> None:
        super().__init__(contact)
        self._history = canvas.history
        self._item = item
        self._into = canvas.surface_of(item).from_window

    def moved(self, pen: Pen) -> None:
        super().moved(pen)
        item, now = self._item, self._history.document.objects[self._item.id]
        start, end = (self._into.point(at)[1] for at in (self.contact.start, self.contact.end))
        scrolled = item.scrolled((end - start) / item.thumb_travel * item.max_scroll * item.scale)
        self._history.commit([Change(now, scrolled)], self, edit=False)

    def discarded(self) -> None:
        self._history.retract_gesture(self)


def _scenery_at(canvas: CanvasPage, point: Point) -> CanvasObject | None:
    top = next(canvas.objects_in(Rect.around(point, 1, 1)), None)
    return top if top and top.locked and top.max_scroll else None


def _has_bar(canvas: CanvasPage, item: CanvasObject) -> bool:
    long, fixed = item.content_height >= LONG * item.size[1], item.pinned or item.locked
    if canvas.document.legacy:
        return long and not fixed
    return long or fixed or isinstance(item, Pdf) or canvas.state.mode == "ink"
