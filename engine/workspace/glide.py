"""Scrolling that goes on after a flick, and slows to a stop."""

import math
from collections.abc import Callable

import numpy as np

from ..numeric.samples import Samples

SLOWING_S = 0.35
"""The time in which a glide's speed falls to 1/e."""
LASTS_S = 5 * SLOWING_S
FLICK_MM_S = (60.0, 2000.0)
"""From the slowest lift that glides, to the fastest that a glide goes."""

_MEASURED_S = 0.04


class Glide:
    """Its place depends on the time alone, so a replay arrives where the window did."""

    def __init__(self, start_s: float, px_per_s: float, scroll: Callable[[float], object]) -> None:
        self._start_s = start_s
        self._distance_px = px_per_s * SLOWING_S
        self._scroll = scroll
        self._done_px = 0

    def advance(self, now: float) -> bool:
        """Says whether there is more to come."""
        age_s = min(max(now - self._start_s, 0), LASTS_S)
        due_px = round(self._distance_px * -math.expm1(-age_s / SLOWING_S))
        if due_px != self._done_px:
            self._scroll(due_px - self._done_px)
            self._done_px = due_px
        return age_s < LASTS_S


def flick_px_per_s(finger: Samples, px_per_mm: float) -> float:
    """The finger's speed downwards as it lifted, or 0 if that was no flick."""
    times, ys = finger[:, 0], finger[:, 2]
    speed = float(ys[-1] - np.interp(times[-1] - _MEASURED_S, times, ys)) / _MEASURED_S
    least, most = (mm_s * px_per_mm for mm_s in FLICK_MM_S)
    return math.copysign(min(abs(speed), most), speed) if abs(speed) >= least else 0.0
