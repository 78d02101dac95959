"""The hovering pen, standing in for gaze."""

import math
from collections.abc import Iterator

from ...numeric.geometry import Point

RATE_HZ = 30
REST_DEG = 1.0
REST_S = 0.2
"""How long the pen must stay within `REST_DEG` to rest. It also rests where it turns back."""
LYING_S = 1.0
"""The rest after which a pen may have been left lying, rather than pointed."""
PARKED_S = 3.0
"""The rest after which a pen no longer shows where its owner is looking."""


class PenRests:
    """Turns the places where the pen rests into fixations.

    A pen is reported only while it moves, and unlike an eye it is slow enough to be seen on every
    product that it crosses. So the stand-in stays at one rest until the pen has reached the next.
    """

    def __init__(self) -> None:
        self._rest: Point | None = None
        self._pen: Point = (0.0, 0.0)
        self._anchor = self._earlier_anchor = self._pen
        self._moved_s = self._anchored_s = -math.inf
        self._next_tick = 0

    def move(self, t: float, point: Point, px_per_deg: float) -> None:
        """Takes the pen's new position. Call `samples_before` first."""
        moved = math.dist(point, self._anchor) > REST_DEG * px_per_deg
        if t - self._moved_s > PARKED_S or (moved and t - self._anchored_s > PARKED_S):
            self._rest, self._next_tick = None, math.ceil(t * RATE_HZ)
            self._earlier_anchor, self._anchor, self._anchored_s = point, point, t
        elif moved:
            if _turns_back(self._earlier_anchor, self._anchor, point):
                self._rest = self._anchor
            self._earlier_anchor, self._anchor, self._anchored_s = self._anchor, point, t
        self._pen, self._moved_s = point, t

    def lying(self, t: float) -> bool:
        """Whether the pen has stayed within `REST_DEG` of one place for `LYING_S`."""
        return t - self._anchored_s >= LYING_S

    def samples_before(self, t: float) -> Iterator[tuple[float, Point]]:
        """Yields the stand-in gaze samples that are due before `t`. Each is yielded only once."""
        while (due_s := self._next_tick / RATE_HZ) < min(t, self._anchored_s + PARKED_S):
            self._next_tick += 1
            if due_s - self._anchored_s >= REST_S:
                self._rest = self._pen
            if self._rest:
                yield due_s, self._rest


def _turns_back(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) < 0
