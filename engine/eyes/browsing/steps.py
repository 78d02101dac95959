"""How the eyes step from product to product: how far, and whether to one that they have seen.

A triplet spans two intervals, so it cannot tell a first look from a return after a lap of the page.
That is the clearest sign that real choosers give of having ended their survey.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from ...numeric.samples import Floats
from .looks import Visit
from .triplets import ONWARD_RAD

BETWEEN_SHARE = 0.42
"""How near a step's midpoint a product counts as passed over, as a share of the step."""
LATEST_STEPS = 6


class Arrival(IntEnum):
    """How the product that a step reaches relates to the earlier visits."""

    NEW = 0
    BACK = 1
    """The product that the eyes had just left."""
    RETRACED = 2
    """An earlier product, reached from the same one as last time, as on a second lap."""
    AGAIN = 3


class Stride(IntEnum):
    """How a step relates to the page's layout."""

    ONWARD = 0
    """To a neighbour, in the direction of the step before."""
    ASIDE = 1
    OVER = 2
    """Past another product."""


KINDS = len(Arrival) * len(Stride)
STEP_FEATURES = 2 * (KINDS + len(Arrival)) + 1


def step_frequencies(visits: Sequence[Visit]) -> Floats:
    """The square roots of the shares of each kind of step, and of revisited products.

    Steps are counted twice: all of them, and the latest few. No value grows with time.
    """
    if len(visits) < 2:
        return np.zeros(STEP_FEATURES)
    items = [visit.item for visit in visits]
    kinds = np.array(_arrivals(items)) * len(Stride) + _strides(visits)
    shares = []
    for some in kinds, kinds[-LATEST_STEPS:]:
        joint = np.bincount(some, minlength=KINDS) / len(some)
        shares += [joint, joint.reshape(len(Arrival), -1).sum(axis=1)]
    counts = Counter(items).values()
    return np.sqrt(np.concatenate([*shares, [sum(count > 1 for count in counts) / len(counts)]]))


def _arrivals(items: Sequence[str]) -> list[Arrival]:
    reached_from: dict[str, str | None] = {items[0]: None}
    arrivals = []
    for index in range(1, len(items)):
        left, item = items[index - 1], items[index]
        if item not in reached_from:
            arrivals.append(Arrival.NEW)
        elif item == items[index - 2]:
            arrivals.append(Arrival.BACK)
        else:
            arrivals.append(Arrival.RETRACED if reached_from[item] == left else Arrival.AGAIN)
        reached_from[item] = left
    return arrivals


def _strides(visits: Sequence[Visit]) -> np.ndarray:
    places = np.array([complex(*visit.rect.centre) for visit in visits])
    numbers: dict[str, int] = {}
    items = np.array([numbers.setdefault(visit.item, len(numbers)) for visit in visits])
    steps, middles = np.diff(places), (places[1:] + places[:-1]) / 2
    between = abs(places - middles[:, None]) < BETWEEN_SHARE * abs(steps[:, None])
    others = (items != items[1:, None]) & (items != items[:-1, None])
    onward = np.append(False, abs(np.angle(steps[1:] * steps[:-1].conj())) < ONWARD_RAD)
    beside = np.where(onward, Stride.ONWARD.value, Stride.ASIDE.value)
    return np.where((between & others).any(axis=1), Stride.OVER.value, beside)
