"""A fixed rule for someone who goes back and forth between two or three products on purpose.

It serves deliberate hovering. Recorded choosers almost never look like this, and their comparison
comes from the fitted model in `contenders`.
"""

from collections import Counter
from collections.abc import Sequence

from .looks import Visit

RECENT_VISITS = 12
CONTENDER_VISITS = 3
"""The fewest recent visits with which a product counts as being weighed."""
PLAIN_VISITS = {2: 9, 3: 11}
"""How many of the recent visits two, or three, products must take to leave no doubt."""


def plainly_weighed(visits: Sequence[Visit]) -> list[str]:
    """The two or three products that take nearly all the recent visits, or none.

    Such a run of returns is sustained evidence by itself, whatever came before it.
    """
    counts = Counter(visit.item for visit in visits[-RECENT_VISITS:])
    items = [item for item, count in counts.most_common() if count >= CONTENDER_VISITS]
    for size, needed in PLAIN_VISITS.items():
        if sum(counts[item] for item in items[:size]) >= needed:
            return items[:size]
    return []
