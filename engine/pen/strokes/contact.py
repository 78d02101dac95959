"""One contact of the pen with the screen, without the repeats and bounces that tablets send."""

import math

from ...numeric.geometry import Point
from ...numeric.samples import SampleBuffer

BOUNCE_S = 0.012
BOUNCE_MM = 3.0
"""The time and distance from the last sample within which a pen-down is only a bounce."""


class Contact:
    """The pen's samples from touching to lifting, with no repeats and no step back in time."""

    def __init__(self, t: float, point: Point, pressure: float | None = None) -> None:
        self.start = self.end = point
        self.start_s = self.end_s = t
        self.reach_px = 0.0
        """The furthest that the pen has been from its start."""
        self.pen = SampleBuffer()
        self.pressures: list[float] = [] if pressure is None else [pressure]
        """The pressure of each sample, or an empty list if the device has no pressure."""
        self.pen.append(t, *point)

    def extend(self, t: float, point: Point, pressure: float | None = None) -> bool:
        """Adds a sample unless it repeats the last, and returns whether it was added."""
        if t <= self.end_s and point == self.end:
            return False
        if pressure is not None:
            self.pressures += [pressure] * (len(self.pen) + 1 - len(self.pressures))
        elif self.pressures:
            self.pressures.append(self.pressures[-1])
        self.end, self.end_s = point, max(self.end_s, t)
        self.reach_px = max(self.reach_px, math.dist(point, self.start))
        self.pen.append(t, *point)
        return True

    def continued_by(self, t: float, point: Point, px_per_mm: float) -> bool:
        """Whether a pen-down at this time and point is a bounce that continues the contact."""
        near = math.dist(self.end, point) <= BOUNCE_MM * px_per_mm
        return near and abs(t - self.end_s) <= BOUNCE_S
