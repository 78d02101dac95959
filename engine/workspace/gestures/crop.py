"""Cropping a picture by its edges."""

from ...document import edits
from ...document.history import UndoStep
from ...document.objects import Picture
from ...numeric.geometry import Point, Rect, clamp
from ...pen.strokes.contact import Contact
from ..canvas_page import CanvasPage
from ..events import Pen
from .base import Gesture

EDGE_MM = 6.0
"""The distance from an edge within which the pen takes it, and the least size of a crop."""


class Cropping(Gesture):
    """Pulls the edges that the pen took, in or back out. Away from all edges, it ends cropping."""

    def __init__(self, contact: Contact, canvas: CanvasPage, picture: Picture) -> None:
        super().__init__(contact)
        self._canvas = canvas
        self._picture = picture
        self._into = canvas.surface_of(picture).from_window
        self._reach = EDGE_MM * canvas.screen.px_per_mm * self._into.scale
        self._step: UndoStep | None = None
        start = self._into.point(contact.start)
        near = Rect(0, 0, *picture.size).grown(self._reach).contains(start)
        self._sides = [self._side(*axis) * near for axis in zip(start, picture.size, strict=True)]

    def moved(self, pen: Pen) -> None:
        super().moved(pen)
        self.discarded()
        if any(self._sides) and self.contact.end != self.contact.start:
            (left, right), (top, bottom) = map(self._span, (0, 1))
            kept = Rect.spanning((left, top), (right, bottom))
            canvas = self._canvas
            self._step = canvas.history.commit(edits.crop(canvas.document, self._picture, kept))

    def ended(self, *, lifted: bool) -> None:
        self._canvas.cropping = any(self._sides)

    def discarded(self) -> None:
        self._canvas.history.retract(self._step)
        self._step = None

    def _side(self, at: float, length: float) -> int:
        """-1 for the low edge, 1 for the high one, and 0 for neither."""
        return 0 if min(abs(at), abs(length - at)) > self._reach else 1 if at > length / 2 else -1

    def _span(self, axis: int) -> Point:
        start, end = (self._into.point(at)[axis] for at in (self.contact.start, self.contact.end))
        whole, length = self._picture.uncropped, self._picture.size[axis]
        low, high, least = whole[axis], whole[axis] + whole[axis + 2], min(self._reach, length)
        if self._sides[axis] < 0:
            return clamp(end - start, low, length - least), length
        return 0, clamp(length + (end - start) * self._sides[axis], least, high)
