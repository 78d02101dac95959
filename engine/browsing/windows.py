"""How far back the analysis reads: a span of time, stretched for someone who looks slowly."""

from bisect import bisect_right
from collections.abc import Sequence

from .looks import Look

HOP_S = 0.5
WINDOW_S = 10.0
MIN_LOOKS = 10
RECALLED_VISITS = 16
MEMORY_S = 60.0
"""Nothing older than this is read, however slow the looks."""


def recalled(t: float, looks: Sequence[Look]) -> Sequence[Look]:
    """All that is needed at this time: the window, and the last `RECALLED_VISITS` visits."""
    looks = _remembered(t, looks)
    visits, item = 0, None
    for index in reversed(range(len(looks))):
        _, end_s, region, _ = looks[index]
        if region and region.item != item:
            if visits >= RECALLED_VISITS and end_s <= t - WINDOW_S:
                return looks[index + 1 :]
            visits, item = visits + 1, region.item
    return looks


def window_before(t: float, looks: Sequence[Look]) -> Sequence[Look]:
    """What the classifier reads: `WINDOW_S`, or `MIN_LOOKS` on products if those reach further
    back. Empty if there are not that many."""
    looks = _remembered(t, looks)
    on_products = [index for index, look in enumerate(looks) if look.region]
    if len(on_products) < MIN_LOOKS:
        return ()
    return looks[min(on_products[-MIN_LOOKS], _count_ended(t - WINDOW_S, looks)) :]


def _remembered(t: float, looks: Sequence[Look]) -> Sequence[Look]:
    begun = bisect_right(looks, t, key=lambda look: look.start_s)
    return looks[_count_ended(t - MEMORY_S, looks) : begun]


def _count_ended(t: float, looks: Sequence[Look]) -> int:
    return bisect_right(looks, t, key=lambda look: look.end_s)
