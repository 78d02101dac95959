"""Gestures, and following the pen from one to the next."""

from collections.abc import Callable

from ...pen.strokes.contact import Contact
from ..events import Pen


class Gesture:
    """What a tool makes of one contact."""

    def __init__(self, contact: Contact) -> None:
        self.contact = contact

    def moved(self, pen: Pen) -> None:
        self.contact.extend(pen.t, (pen.x, pen.y), pen.pressure)

    def ended(self, *, lifted: bool) -> None:
        """Called when the contact ends. `lifted` is False if it was cut short, not lifted."""

    def resumed(self, down: Pen) -> None:
        """Called when the lift was only a bounce. It must take back whatever `ended` did."""

    def discarded(self) -> None:
        """Called when the contact was a palm, or the first finger of two. It must undo it all."""


class PenTracker:
    """Follows the pen's events, and keeps at most one gesture going."""

    def __init__(self, begin: Callable[[Pen], Gesture]) -> None:
        self.gesture: Gesture | None = None
        self._begin = begin
        self._just_lifted: Gesture | None = None

    def handle(self, pen: Pen, px_per_mm: float) -> None:
        gesture = self.gesture
        if pen.phase == "down":
            gesture = self._touch(pen, px_per_mm)
        elif gesture is None:
            return
        elif pen.phase in ("hover", "cancel"):
            self.interrupt()
            return
        gesture.moved(pen)
        if pen.phase == "up":
            self.gesture, self._just_lifted = None, gesture
            gesture.ended(lifted=True)

    def interrupt(self) -> None:
        """Ends any gesture without a lift, and rules out resuming an earlier one."""
        gesture, self.gesture, self._just_lifted = self.gesture, None, None
        if gesture is not None:
            gesture.ended(lifted=False)

    def discard(self) -> None:
        """Takes back the gesture that is under way, or has only just ended."""
        if lifted := self._just_lifted:
            lifted.resumed(Pen(lifted.contact.end_s, "down", *lifted.contact.end))
        gesture, self.gesture, self._just_lifted = self.gesture or lifted, None, None
        if gesture is not None:
            gesture.discarded()

    def _touch(self, down: Pen, px_per_mm: float) -> Gesture:
        last = self.gesture or self._just_lifted
        if last is None or not last.contact.continued_by(down.t, (down.x, down.y), px_per_mm):
            self.interrupt()
            last = self._begin(down)
        elif last is self._just_lifted:
            last.resumed(down)
        self.gesture, self._just_lifted = last, None
        return last
