"""Going far in a long list or PDF by its scroll bar."""

from ...document.document import Change
from ...document.objects import CanvasObject
from ...events import Pen
from ...numeric.geometry import Point, clamp
from ...strokes.contact import Contact
from ..canvas_page import CanvasPage
from .base import Gesture

BAR_MM = 4.0
LONG = 8
"""Only content this many times its object's height has a bar that the pen can take."""


def on_scroll_bar(canvas: CanvasPage, point: Point) -> CanvasObject | None:
    item, px_per_mm = canvas.scrollable_at(point), canvas.screen.px_per_mm
    if item is None or item.content_height < LONG * item.size[1]:
        return None
    into = canvas.surface_of(item).from_window
    at_edge = item.size[0] - into.point(point)[0] <= BAR_MM * px_per_mm * into.scale
    return item if at_edge and not canvas.target(point).anchor(point, px_per_mm) else None


class ScrollBarDrag(Gesture):
    """Scrolls to the place that the pen's height on the bar stands for."""

    def __init__(self, contact: Contact, canvas: CanvasPage, item: CanvasObject) -> None:
        super().__init__(contact)
        self._history = canvas.history
        self._item = item
        self._into = canvas.surface_of(item).from_window

    def moved(self, pen: Pen) -> None:
        super().moved(pen)
        item, now = self._item, self._history.document.objects[self._item.id]
        share = clamp((self._into.point(self.contact.end)[1] - item.scroll) / item.size[1], 0, 1)
        scrolled = now.scrolled((share * now.max_scroll - now.scroll) * now.scale)
        self._history.commit([Change(now, scrolled)], self, edit=False)

    def discarded(self) -> None:
        self._history.retract_gesture(self)
