"""How each product was looked at, as the features from which its chance of being chosen follows.

None of them names a product or a place, so fitted weights carry over to any catalog.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numeric.geometry import Rect
from ...numeric.samples import Floats
from .looks import Visit

FADING_S = 3.0
LONGEST_PAUSE_S = 0.5
SHORTEST_S = 0.05
"""An offset that is added to a time before its logarithm is taken."""
GLANCE_S = 0.16
GAZE_S = 0.33
LONG_SEARCH_VISITS = 60


class ChoiceFeatures(NamedTuple):
    """Features of how each visited product was looked at, in the order of first visits."""

    time: Floats
    dwell_rank: Floats
    recency: Floats
    time_on_returns: Floats
    pause_before: Floats
    first: Floats
    found_late: Floats
    found_by_long_jump: Floats
    off_centre: Floats
    """The distance from the area's centre, which is looked at whatever it shows."""
    distance_from_last: Floats
    last_of_many: Floats
    last_at_a_glance: Floats
    last_at_length: Floats


class SearchFeatures(NamedTuple):
    """Features of each visited product's place in a search that is still going on.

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


VISIT_FEATURES = len(ChoiceFeatures._fields) + len(SearchFeatures._fields)


def visit_features(visits: Sequence[Visit], area: Rect) -> tuple[list[str], Floats]:
    """The visited products, and a row of features for each. There must be a visit."""
    numbers: dict[str, int] = {}
    owners = np.array([numbers.setdefault(visit.item, len(numbers)) for visit in visits])
    columns = *_choice_features(visits, owners, area), *_search_features(visits, owners)
    return list(numbers), np.column_stack(columns)


def _median(values: Floats) -> float:
    """The median, without `np.median`, whose first call spends most of a frame on an import."""
    ordered = np.sort(values)
    return float(ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2


def _choice_features(
    visits: Sequence[Visit], owners: NDArray[np.int_], area: Rect
) -> ChoiceFeatures:
    numbers = np.arange(owners.max() + 1)
    firsts = np.maximum.accumulate(owners).searchsorted(numbers)
    starts_s, ends_s, dwells_s = np.array([(v.start_s, v.end_s, v.dwell_s) for v in visits]).T
    pauses_s = np.pad(starts_s[1:] - ends_s[:-1], 1, constant_values=SHORTEST_S)
    pauses_s = pauses_s.clip(0, LONGEST_PAUSE_S)
    places = (np.array([visit.rect.centre for visit in visits]) - area.centre) / area[2:]
    jumps = np.hypot(*np.diff(places, axis=0, prepend=[(0, 0)]).T) + 0.01
    usual_jump = _median(jumps)

    def total(values: Floats) -> Floats:
        return np.bincount(owners, values).astype(float)

    def log_time(seconds: Floats | float) -> Floats:
        return np.log(seconds + SHORTEST_S)

    last = (numbers == owners[-1]).astype(float)
    return ChoiceFeatures(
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


def _search_features(visits: Sequence[Visit], owners: NDArray[np.int_]) -> SearchFeatures:
    owned = owners == np.arange(owners.max() + 1)[:, None]
    firsts, since = owned.argmax(axis=1), owned[:, ::-1].argmax(axis=1)
    latest = len(visits) - 1 - since
    starts_s, ends_s, dwells_s = np.array([(v.start_s, v.end_s, v.dwell_s) for v in visits]).T
    pauses_s = np.append(starts_s[1:] - ends_s[:-1], SHORTEST_S).clip(0, LONGEST_PAUSE_S)
    lengths = np.log(dwells_s + pauses_s + SHORTEST_S)
    lengths -= _median(lengths)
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
