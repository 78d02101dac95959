"""Ranks products by how likely each is to be chosen, from the way that they were looked at.

A conditional logit: a product's score is a weighted sum of its features. None of them names a
product or a place, so the weights carry over to any catalog.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...files.models import Arrays
from ...numeric.geometry import Rect
from ...numeric.samples import Floats
from ...screen import Screen
from .arrays import checked_arrays
from .looks import Visit

FADING_S = 3.0
LONGEST_PAUSE_S = 0.5
SHORTEST_S = 0.05
"""Added to a time before its logarithm is taken."""
GLANCE_S = 0.16
GAZE_S = 0.33
LONG_SEARCH_VISITS = 60


class ChoiceFeatures(NamedTuple):
    """One value for each product, in the order in which they were first visited."""

    time: Floats
    dwell_rank: Floats
    recency: Floats
    time_on_returns: Floats
    pause_before: Floats
    first: Floats
    found_late: Floats
    found_by_long_jump: Floats
    off_centre: Floats
    """The middle of a screen is looked at whatever it shows, so a look there counts for less."""
    distance_from_last: Floats
    last_of_many: Floats
    last_at_a_glance: Floats
    last_at_length: Floats


def median(values: Floats) -> float:
    """As `np.median`, whose first call spends most of a frame on importing masked arrays."""
    ordered = np.sort(values)
    return float(ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2


def choice_features(visits: Sequence[Visit], area: Rect) -> tuple[list[str], Floats]:
    """The products among at least one visit within `area`, and a row of features for each."""
    numbers: dict[str, int] = {}
    owners = np.array([numbers.setdefault(visit.item, len(numbers)) for visit in visits])
    firsts = np.maximum.accumulate(owners).searchsorted(np.arange(len(numbers)))
    starts_s, ends_s, dwells_s = np.array([(v.start_s, v.end_s, v.dwell_s) for v in visits]).T
    pauses_s = np.pad(starts_s[1:] - ends_s[:-1], 1, constant_values=SHORTEST_S)
    pauses_s = pauses_s.clip(0, LONGEST_PAUSE_S)
    places = (np.array([visit.rect.centre for visit in visits]) - area.centre) / area[2:]
    jumps = np.hypot(*np.diff(places, axis=0, prepend=[(0, 0)]).T) + 0.01
    usual_jump = median(jumps)

    def total(values: Floats) -> Floats:
        return np.bincount(owners, values).astype(float)

    def log_time(seconds: Floats | float) -> Floats:
        return np.log(seconds + SHORTEST_S)

    last = (np.arange(len(numbers)) == owners[-1]).astype(float)
    features = ChoiceFeatures(
        time=log_time(total(dwells_s + pauses_s[1:])),
        dwell_rank=np.log1p(np.argsort(np.argsort(-total(dwells_s), kind="stable"))),
        recency=np.sqrt(total(np.sqrt(dwells_s) * np.exp((ends_s - ends_s[-1]) / FADING_S))),
        time_on_returns=np.sqrt(total(dwells_s) - dwells_s[firsts]),
        pause_before=log_time(total(pauses_s[:-1]) / np.bincount(owners)),
        first=(firsts == 0).astype(float),
        found_late=firsts / len(visits),
        found_by_long_jump=np.log(jumps[firsts] / usual_jump),
        off_centre=np.hypot(*places[firsts].T),
        distance_from_last=np.log1p(np.hypot(*(places[firsts] - places[-1]).T) / usual_jump),
        last_of_many=last * np.log(min(len(visits), LONG_SEARCH_VISITS)),
        last_at_a_glance=last * max(log_time(GLANCE_S) - log_time(dwells_s[-1]), 0),
        last_at_length=last * max(log_time(dwells_s[-1]) - log_time(GAZE_S), 0),
    )
    return list(numbers), np.column_stack(features)


@dataclass(frozen=True, eq=False)
class ChoiceModel:
    """Ranks the products of a finished recording. It is the model part "choice"."""

    weights: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> ChoiceModel:
        return cls(**checked_arrays(arrays, {"weights": (len(ChoiceFeatures._fields),)}, "choice"))

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights}

    def ranked(self, visits: Sequence[Visit], screen: Screen) -> list[str]:
        """The products that were visited, likeliest first."""
        if not visits:
            return []
        items, features = choice_features(visits, screen.rect)
        return [items[i] for i in np.argsort(-features @ self.weights, kind="stable")]
