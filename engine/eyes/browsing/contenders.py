"""Which products someone who has not yet chosen is weighing, and how likely each is to win.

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
from .choice import LONGEST_PAUSE_S, SHORTEST_S, ChoiceFeatures, choice_features, median
from .looks import Arrangement, Visit

READ_VISITS = 48


class SearchFeatures(NamedTuple):
    """One value for each visited product, on its place in a search that is still going on.

    Lengths of visits are logarithms, relative to this person's usual one.
    """

    longest_visit: Floats
    first_visit: Floats
    latest_finished_visit: Floats
    visit_after_latest: Floats
    current: Floats
    returned_to_now: Floats
    just_left: Floats
    visits_before_first: Floats
    visits_from_first_to_latest: Floats
    visits_since_latest: Floats
    looks_back: Floats
    passed_straight_through: Floats
    left_straight_on: Floats


class UnseenFeatures(NamedTuple):
    """Values for the products that have not been visited, taken together."""

    constant: float
    on_screen: float
    visits: float


FEATURES = sum(len(each._fields) for each in (ChoiceFeatures, SearchFeatures, UnseenFeatures))


def contender_features(visits: Sequence[Visit], shown: Arrangement) -> tuple[list[str], Floats]:
    """The products among at least one visit, and a row for each, then one for all the rest."""
    visits = visits[-READ_VISITS:]
    items, looked = choice_features(visits, shown.bounds)
    unseen = UnseenFeatures(1, np.log1p(len(set(shown.items) - set(items))), np.log(len(visits)))
    rows = np.zeros((len(items) + 1, FEATURES))
    rows[:-1, : -len(unseen)] = np.column_stack([looked, *_search_features(visits, items)])
    rows[-1, -len(unseen) :] = unseen
    return items, rows


def _search_features(visits: Sequence[Visit], items: list[str]) -> SearchFeatures:
    owners = np.array([items.index(visit.item) for visit in visits])
    owned = owners == np.arange(len(items))[:, None]
    firsts, since = owned.argmax(axis=1), owned[:, ::-1].argmax(axis=1)
    latest = len(visits) - 1 - since
    starts_s, ends_s, dwells_s = np.array([(v.start_s, v.end_s, v.dwell_s) for v in visits]).T
    pauses_s = np.append(starts_s[1:] - ends_s[:-1], SHORTEST_S).clip(0, LONGEST_PAUSE_S)
    lengths = np.log(dwells_s + pauses_s + SHORTEST_S)
    lengths -= median(lengths)
    steps = np.diff([complex(*visit.rect.centre) for visit in visits])
    straightness, back = np.zeros((2, len(visits)))
    straightness[1:-1] = np.cos(np.angle(steps[1:] * steps[:-1].conj()))
    back[2:] = owners[2:] == owners[:-2]
    return SearchFeatures(
        longest_visit=np.where(owned, lengths, -np.inf).max(axis=1),
        first_visit=lengths[firsts],
        latest_finished_visit=lengths[latest] * (since > 0),
        visit_after_latest=np.append(lengths[1:], 0)[latest],
        current=since == 0,
        returned_to_now=(since == 0) & (firsts < latest),
        just_left=since == 1,
        visits_before_first=np.log1p(firsts),
        visits_from_first_to_latest=np.log1p(latest - firsts),
        visits_since_latest=np.log1p(since),
        looks_back=owned @ back,
        passed_straight_through=owned @ straightness / owned.sum(axis=1),
        left_straight_on=straightness[latest],
    )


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
