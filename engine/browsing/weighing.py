"""Which products the eyes keep going back to."""

from collections import Counter
from collections.abc import Sequence

from .looks import Visit

RECENT_VISITS = 12
CONTENDER_VISITS = 3
PLAIN_VISITS = {2: 9, 3: 11}
"""How many of the recent visits two, or three, products must take to leave no doubt."""


def recent_visit_counts(visits: Sequence[Visit]) -> Counter[str]:
    return Counter(visit.item for visit in visits[-RECENT_VISITS:])


def plainly_weighing(visits: Sequence[Visit]) -> bool:
    """Such a run of returns is sustained evidence by itself, whatever else the window holds."""
    counts = sorted(recent_visit_counts(visits).values(), reverse=True)
    contenders = [count for count in counts if count >= CONTENDER_VISITS]
    return any(sum(contenders[:size]) >= needed for size, needed in PLAIN_VISITS.items())
