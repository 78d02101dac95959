"""Tells a tap from a dot, by the writing around it."""

import math
from collections.abc import Sequence

from ...numeric.geometry import Point, Rect
from ...numeric.samples import Samples
from ..prediction.stroke import PastStroke

TAP_MM = 1.3
"""The furthest that the pen strays in a tap."""
DOUBLE_TAP_S = 0.4
MOST_IN_A_ROW = 2
"""The most taps in one place. More are a row of dots."""

_WRITING_PAUSE_S = 3.0
_DOT_REACH_MM = ((1.5, 60.0), (_WRITING_PAUSE_S, 20.0))
"""Pairs of a time since the last ink, and how far from the writing a dot may fall by then."""
_OPENING_DOT_S = 1.2
_OPENING_DOT_MM = 15.0


def current_writing(recent: Sequence[PastStroke], now: float) -> Rect | None:
    """The box around the latest run of ink with no long pause in it, or None."""
    around = None
    for past in reversed(recent):
        if not past.writing or now - past.end_s > _WRITING_PAUSE_S:
            break
        around, now = past.bounds.union(around or past.bounds), past.end_s
    return around


def is_dot(point: Point, now: float, recent: Sequence[PastStroke], px_per_mm: float) -> bool:
    """Whether a tap is soon enough after writing, and near enough to it, to be a dot."""
    writing = current_writing(recent, now)
    if writing is None:
        return False
    pause_s, distance_mm = now - recent[-1].end_s, writing.distance_to(point) / px_per_mm
    return any(pause_s <= within_s and distance_mm <= mm for within_s, mm in _DOT_REACH_MM)


def follows(tap: Samples, pen: Samples, px_per_mm: float) -> bool:
    """Whether a stroke comes so soon and so near that, if it is ink, the tap was its first dot."""
    near = math.dist(tap[0, 1:], pen[0, 1:]) <= _OPENING_DOT_MM * px_per_mm
    return near and bool(pen[0, 0] - tap[-1, 0] <= _OPENING_DOT_S)
