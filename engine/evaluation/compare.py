"""The usability study's measures by condition, with intervals and paired tests.

The participant is the unit: trials are first averaged within each person and condition.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple, get_args

import numpy as np
from scipy import stats

from ..errors import InputError
from ..study.dataset import Study
from ..study.protocol import Condition
from .options import Options
from .statistics import Estimate, estimate

MEASURES = ("time_s", "completed", "errors", "false_commands", "corrections", "sus", "tlx")

Scores = dict[Condition, dict[str, float]]
"""One measure's value in each condition, for each person who has one."""


class Contrast(NamedTuple):
    """The second condition minus the first, among the people who did both.

    A test that cannot be made, for want of people or of any variation, has NaN for its results.
    """

    first: Condition
    second: Condition
    people: int
    difference: Estimate
    t: float
    p: float
    p_holm: float
    """The paired t-test's p, adjusted for the other pairs of this measure."""
    p_wilcoxon: float


@dataclass(frozen=True)
class Measure:
    scores: Scores
    estimates: dict[Condition, Estimate]
    contrasts: list[Contrast]


@dataclass(frozen=True)
class Result:
    simulated: bool
    conditions: list[Condition]
    measures: dict[str, Measure]

    def summary(self) -> dict[str, Any]:
        return {
            "measures": {
                name: {
                    "conditions": {
                        condition: {**each._asdict(), "people": len(measure.scores[condition])}
                        for condition, each in measure.estimates.items()
                    },
                    "contrasts": [
                        {**contrast._asdict(), "difference": contrast.difference._asdict()}
                        for contrast in measure.contrasts
                    ],
                }
                for name, measure in self.measures.items()
            }
        }


def evaluate(study: Study, options: Options) -> Result:
    if not study.compare_trials:
        raise InputError("nobody has got beyond the practice yet")
    values: defaultdict[tuple[str, Condition], defaultdict[str, list[float]]]
    values = defaultdict(lambda: defaultdict(list))
    for measure, condition, person, value in _observations(study, options):
        values[measure, condition][person].append(value)
    met = {trial.condition for trial in study.compare_trials}
    conditions = [condition for condition in get_args(Condition) if condition in met]
    measures = {}
    for name in MEASURES:
        scores = {
            condition: {person: fmean(own) for person, own in values[name, condition].items()}
            for condition in conditions
        }
        estimates = {each: estimate(list(scores[each].values())) for each in conditions}
        measures[name] = Measure(scores, estimates, contrasts(scores))
    return Result(study.simulated, conditions, measures)


def contrasts(scores: Scores) -> list[Contrast]:
    """Every pair of conditions."""
    pairs = [_contrast(scores, *pair) for pair in combinations(scores, 2)]
    adjusted = holm([pair.p for pair in pairs])
    return [pair._replace(p_holm=p) for pair, p in zip(pairs, adjusted, strict=True)]


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment. NaN stays NaN."""
    rising = np.argsort(p_values)
    scaled = np.take(p_values, rising) * np.arange(len(p_values), 0, -1)
    adjusted = np.minimum(np.maximum.accumulate(scaled), 1)
    return adjusted[np.argsort(rising)].tolist()


def _observations(study: Study, options: Options) -> Iterator[tuple[str, Condition, str, float]]:
    trials, ratings = study.compare_trials, study.ratings
    conditions = options.labels([trial.condition for trial in trials])
    for trial, condition in zip(trials, conditions, strict=True):
        if trial.completed:
            yield "time_s", condition, trial.person, trial.time_s
        for measure in ("completed", "errors", "false_commands", "corrections"):
            yield measure, condition, trial.person, getattr(trial, measure)
    conditions = options.labels([rating.condition for rating in ratings])
    for rating, condition in zip(ratings, conditions, strict=True):
        yield rating.questionnaire, condition, rating.person, rating.score


def _contrast(scores: Scores, first: Condition, second: Condition) -> Contrast:
    before, after = scores[first], scores[second]
    # Rounding keeps equal differences equal, so that they tie.
    differences = np.round([after[each] - before[each] for each in before if each in after], 9)
    t = p = p_wilcoxon = math.nan
    if len(set(differences)) > 1:
        t, p = map(float, stats.ttest_1samp(differences, 0))
    if len(differences) > 1 and differences.any():
        p_wilcoxon = float(stats.wilcoxon(differences).pvalue)
    return Contrast(first, second, len(differences), estimate(differences), t, p, p, p_wilcoxon)
