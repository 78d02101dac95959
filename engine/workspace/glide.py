"""Scrolling that goes on after a flick, and slows to a stop."""

import math
from collections.abc import Callable

import numpy as np

from ..numeric.paths import positions
from ..numeric.samples import Samples

SLOWING_S = 0.35
"""The time in which a glide's speed falls to 1/e."""
LASTS_S = 5 * SLOWING_S
FLICK_MM_S = (60.0, 2000.0)
"""The least speed at the lift that starts a glide, and the greatest speed of a glide."""

CAUGHT_MM_S = 15.0
"""The speed of a glide above which a tap only stops it, and leaves no dot."""

_MEASURED_S = 0.04


class Glide:
    """Inertial scrolling after a flick. It depends on the time alone, so replays are exact."""

    def __init__(
        self, start_s: float, px_per_s: complex, move: Callable[[int, int], object]
    ) -> None:
        self._start_s = start_s
        self._distance_px = px_per_s * SLOWING_S
        self._move = move
        self._done_px = 0, 0

    def px_per_s(self, now: float) -> float:
        return abs(self._distance_px) / SLOWING_S * math.exp((self._start_s - now) / SLOWING_S)

    def advance(self, now: float) -> bool:
        """Moves as far as is due by `now`, and returns whether the glide is still going."""
        age_s = min(max(now - self._start_s, 0), LASTS_S)
        due = self._distance_px * -math.expm1(-age_s / SLOWING_S)
        done, self._done_px = self._done_px, (round(due.real), round(due.imag))
        if done != self._done_px:
            self._move(self._done_px[0] - done[0], self._done_px[1] - done[1])
        return age_s < LASTS_S


def flick_px_per_s(finger: Samples, px_per_mm: float) -> complex:
    """The finger's velocity as it lifted, as x + iy, or 0 if that was no flick."""
    times, path = finger[:, 0], positions(finger)
    velocity = complex(path[-1] - np.interp(times[-1] - _MEASURED_S, times, path)) / _MEASURED_S
    least, most = (mm_s * px_per_mm for mm_s in FLICK_MM_S)
    return velocity * min(most / abs(velocity), 1) if abs(velocity) >= least else 0
