"""How far back the analysis reads: a span of time, stretched for someone who looks slowly."""

from bisect import bisect_right
from collections.abc import Sequence

from .looks import Look

HOP_S = 0.5
WINDOW_S = 10.0
MIN_LOOKS = 10
WINDOW_VISITS = 16
MEMORY_S = 60.0
"""The age of the oldest look that is ever read."""


def window_before(t: float, looks: Sequence[Look]) -> Sequence[Look]:
    """The looks of the last `WINDOW_S`, or of the last `WINDOW_VISITS` if that is longer.

    It is empty unless it would hold `MIN_LOOKS` on products.
    """
    looks = _remembered(t, looks)
    first, visits, item = len(looks), 0, None
    for _, end_s, region, _ in reversed(looks):
        if region and region.item != item:
            if visits >= WINDOW_VISITS and end_s <= t - WINDOW_S:
                break
            visits, item = visits + 1, region.item
        first -= 1
    window = looks[first:]
    return window if sum(look.region is not None for look in window) >= MIN_LOOKS else ()


def _remembered(t: float, looks: Sequence[Look]) -> Sequence[Look]:
    forgotten = bisect_right(looks, t - MEMORY_S, key=lambda look: look.end_s)
    begun = bisect_right(looks, t, key=lambda look: look.start_s)
    return looks[forgotten:begun]
