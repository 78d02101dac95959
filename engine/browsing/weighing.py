"""Which products the eyes keep going back to."""

from collections import Counter
from collections.abc import Sequence

from .looks import Visit

RECENT_VISITS = 12
CONTENDER_VISITS = 3
CONTEST_VISITS = 8
PLAIN_VISITS = {2: 9, 3: 11}
"""How many of the recent visits two, or three, products must take to leave no doubt."""


def recent_visits(visits: Sequence[Visit]) -> Counter[str]:
    return Counter(visit.item for visit in visits[-RECENT_VISITS:])


def contenders(counts: Counter[str]) -> list[str]:
    """Most visited first. None unless they take most visits: a few returns happen by chance."""
    items = [item for item, count in counts.most_common() if count >= CONTENDER_VISITS]
    return items if sum(counts[item] for item in items) >= CONTEST_VISITS else []


def plainly_weighed(counts: Counter[str]) -> list[str]:
    """The two or three products that take nearly all the visits, or none.

    Such a run of returns is sustained evidence by itself, whatever else the window holds.
    """
    items = contenders(counts)
    for size, needed in PLAIN_VISITS.items():
        if sum(counts[item] for item in items[:size]) >= needed:
            return items[:size]
    return []
