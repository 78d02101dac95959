"""Turning what tablets really send into clean contacts of the pen with the screen."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable

from ..events import Force, Pen
from ..numeric.geometry import Point
from ..numeric.samples import SampleBuffer, Samples, between

BOUNCE_S = 0.012
BOUNCE_MM = 3.0
"""A pen-down this close to the last sample is a bounce or a repeat, not a new stroke."""


class Contact:
    """The pen's samples from touching to lifting, and the gaze that arrived meanwhile."""

    def __init__(self, down: Pen, lead_in: Samples) -> None:
        self.force: Force | None = down.force
        self.start: Point = down.x, down.y
        self.end = self.start
        self.start_s = self.end_s = down.t
        self.reach_px = 0.0
        """The furthest that the pen has been from its start."""
        self.pen = SampleBuffer()
        self.gaze = SampleBuffer(lead_in)
        self._gaze_arrived = [len(lead_in)]
        self.pen.append(down.t, down.x, down.y)

    def extend(self, pen: Pen) -> None:
        point = pen.x, pen.y
        if pen.t <= self.end_s and point == self.end:
            return
        self.end, self.end_s = point, max(self.end_s, pen.t)
        self.reach_px = max(self.reach_px, math.dist(point, self.start))
        self.pen.append(pen.t, pen.x, pen.y)
        self._gaze_arrived.append(len(self.gaze))

    def first_half(self) -> tuple[Samples, Samples]:
        """Pen and gaze as they stood at half the stroke's duration."""
        half_s = (self.start_s + self.end_s) / 2
        pen = self.pen.samples
        count = bisect_right(pen[:, 0], half_s)
        gaze = self.gaze.samples[: self._gaze_arrived[count - 1]]
        return pen[:count], between(gaze, -math.inf, half_s)


class Gesture(ABC):
    """What a tool makes of one contact."""

    def __init__(self, contact: Contact) -> None:
        self.contact = contact

    def moved(self) -> None:  # noqa: B027
        """The contact has a new sample."""

    @abstractmethod
    def ended(self, *, lifted: bool) -> None:
        """Unless the pen was seen to lift, the user's meaning is unknown."""

    def resumed(self) -> None:  # noqa: B027
        """The lift was a bounce, so whatever `ended` did must be taken back."""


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
        gesture.contact.extend(pen)
        gesture.moved()
        if pen.phase == "up":
            self.gesture, self._just_lifted = None, gesture
            gesture.ended(lifted=True)

    def interrupt(self) -> None:
        """Ends any gesture without a lift, and rules out resuming an earlier one."""
        gesture, self.gesture, self._just_lifted = self.gesture, None, None
        if gesture is not None:
            gesture.ended(lifted=False)

    def _touch(self, down: Pen, px_per_mm: float) -> Gesture:
        last = self.gesture or self._just_lifted
        if last is None or not _continues(last.contact, down, px_per_mm):
            self.interrupt()
            last = self._begin(down)
        elif last is self._just_lifted:
            last.resumed()
        self.gesture, self._just_lifted = last, None
        return last


def _continues(contact: Contact, down: Pen, px_per_mm: float) -> bool:
    near = math.dist(contact.end, (down.x, down.y)) <= BOUNCE_MM * px_per_mm
    return near and abs(down.t - contact.end_s) <= BOUNCE_S
