"""A model of how likely each product is to be chosen, while the user is still choosing.

The last look before a choice mostly gives it away, but by then help is too late. So this model is
fitted to the moments before, and allows that the choice may be a product not yet looked at.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...files.models import Arrays
from ...numeric.samples import Floats
from .arrays import checked_arrays
from .looks import Arrangement, Visit
from .visit_features import VISIT_FEATURES, visit_features

READ_VISITS = 48


class UnseenFeatures(NamedTuple):
    """The features of all unvisited products, taken together as one alternative."""

    constant: float
    on_screen: float
    visits: float


FEATURES = VISIT_FEATURES + len(UnseenFeatures._fields)


def contender_features(visits: Sequence[Visit], shown: Arrangement) -> tuple[list[str], Floats]:
    """The visited products, and a row of features for each, plus one for all unvisited ones.

    There must be at least one visit.
    """
    visits = visits[-READ_VISITS:]
    items, looked = visit_features(visits, shown.bounds)
    unseen = UnseenFeatures(1, np.log1p(len(set(shown.items) - set(items))), np.log(len(visits)))
    rows = np.zeros((len(items) + 1, FEATURES))
    rows[:-1, : -len(unseen)] = looked
    rows[-1, -len(unseen) :] = unseen
    return items, rows


@dataclass(frozen=True, eq=False)
class ContenderModel:
    """A conditional logit over the products of an unfinished search: the part "contenders"."""

    weights: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> ContenderModel:
        return cls(**checked_arrays(arrays, {"weights": (FEATURES,)}, "contenders"))

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights}

    def chances(self, visits: Sequence[Visit], shown: Arrangement) -> dict[str, float]:
        """Each visited product's chance of being chosen, likeliest first. They sum to under 1."""
        if not visits:
            return {}
        items, features = contender_features(visits, shown)
        scores = features @ self.weights
        p = np.exp(scores - np.logaddexp.reduce(scores))[:-1]
        return {items[index]: float(p[index]) for index in np.argsort(-p, kind="stable")}
