"""The figures and tests that follow from one way of cross-validating the pen tasks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from statsmodels.stats.multicomp import tukeyhsd

from ...numeric.samples import Floats
from ...pen.commands import TASKS
from ...pen.features.vector import FAMILIES, GAZE
from ...pen.prediction.paper_fit import FUSED
from ...pen.prediction.paper_svm import Labels
from .anova import ScoreTable, effects
from .pen_folds import DEFAULT, WHOLE, Fold
from .statistics import MeanEstimate, confusion_counts, estimate, varies

ALL_SCALES = "all scales"

FUSIONS = {
    "no fusion": [GAZE],
    "classifier-level fusion": [method.name for method in FUSED if method.stacked],
    "feature-level fusion": [method.name for method in FUSED if not method.stacked],
}
"""The methods of each kind of fusion."""


class AnovaEffect(NamedTuple):
    """The F-test of one factor, or of an interaction."""

    name: str
    df: int
    error_df: int
    f: float
    p: float


class TukeyPair(NamedTuple):
    """Tukey's test of the first level minus the second."""

    first: str
    second: str
    difference: float
    p: float


class FoldAnova(NamedTuple):
    """An ANOVA of the folds' accuracies, and Tukey's test on its first factor."""

    title: str
    effects: list[AnovaEffect]
    comparisons: list[TukeyPair]

    @classmethod
    def of(
        cls, title: str, values: Floats, factors: Sequence[str], levels: Sequence[str]
    ) -> "FoldAnova":
        """Tests values that have an axis for each factor, and a last axis for the folds."""
        column = values.reshape(-1, 1)
        cells = np.arange(values.size) // values.shape[-1]
        shape = dict(zip(factors, values.shape, strict=False))
        tests = effects(ScoreTable(column, np.zeros_like(column, np.intp), cells), {}, shape)
        found = [AnovaEffect(" × ".join(term), *test[1:5]) for term, test in tests.items()]
        means = values.reshape(len(levels), -1).mean(axis=1)
        p_values = [math.nan] * math.comb(len(levels), 2)
        if varies(values - values.mean(axis=-1, keepdims=True)):
            error, df = values.var(axis=-1, ddof=1).mean(), found[0].error_df / len(levels)
            p_values = tukeyhsd(means, values[0].size, error, df)[-1].tolist()
        pairs = zip(combinations(zip(levels, means, strict=True), 2), p_values, strict=True)
        return cls(
            title, found, [TukeyPair(a, b, float(x - y), p) for ((a, x), (b, y)), p in pairs]
        )


@dataclass(frozen=True, eq=False)
class Scores:
    """The folds of one way of cross-validating."""

    people: NDArray[np.str_]
    """The participant of each trial."""
    folds: dict[str, list[Fold]]
    """The folds of each scale, ending with `ALL_SCALES`."""

    @property
    def methods(self) -> list[str]:
        return list(self.folds[ALL_SCALES][0].answers[WHOLE])

    @property
    def shares(self) -> list[float]:
        return list(self.folds[ALL_SCALES][0].answers)

    def accuracy(self, method: str, scale: str = ALL_SCALES, share: float = WHOLE) -> MeanEstimate:
        """The mean over the folds. Only all scales together are scored on parts of strokes."""
        return estimate([fold.accuracy(method, share) for fold in self.folds[scale]])

    def by_person(self, method: str) -> dict[str, float]:
        """Each person's accuracy over all scales."""
        folds = self.folds[ALL_SCALES]
        people = np.concatenate([self.people[fold.rows] for fold in folds])
        right = np.concatenate([fold.answers[WHOLE][method] == fold.truth for fold in folds])
        return {name: float(right[people == name].mean()) for name in np.unique(people).tolist()}

    def confusion(self, method: str) -> Labels:
        """Trials by task (rows) and answer (columns), over all scales."""
        folds = self.folds[ALL_SCALES]
        truth = np.concatenate([fold.truth for fold in folds])
        answers = np.concatenate([fold.answers[WHOLE][method] for fold in folds])
        return confusion_counts(truth, answers, len(TASKS))

    def analyses(self) -> list[FoldAnova]:
        """The tests of the paper's §5.1 and §5.3. All scales must have equally many folds."""
        alone = [method for method in self.methods if method in FAMILIES]
        with_gaze = [m for m in self.methods if m != DEFAULT and m not in FAMILIES[1:]]
        analyses = [self._compare("Each kind of feature alone", alone)]
        if with_gaze:
            analyses.append(self._compare("Gaze alone and in fusions", with_gaze))
            analyses.append(self._compare_fusions())
        if len(self.folds) > 1:
            for method, values in zip(alone, self._accuracies(alone), strict=True):
                analyses.append(
                    FoldAnova.of(f"Scale, for {method}", values, ["scale"], [*self.folds])
                )
        return analyses

    def overall(self, methods: Sequence[str]) -> MeanEstimate:
        """The mean accuracy of some methods over every scale, as the paper averages them."""
        return estimate(self._accuracies(methods).mean(axis=(0, 1)))

    def _compare_fusions(self) -> FoldAnova:
        """The paper's Fig. 17b. A kind of fusion scores the mean of its methods in each fold."""
        values = np.array([self._accuracies(each).mean(axis=0) for each in FUSIONS.values()])
        return self._anova("Kinds of fusion", values, "fusion", [*FUSIONS])

    def _compare(self, title: str, methods: Sequence[str]) -> FoldAnova:
        return self._anova(title, self._accuracies(methods), "method", methods)

    def _anova(self, title: str, values: Floats, factor: str, levels: Sequence[str]) -> FoldAnova:
        factors = [factor, "scale"]
        if len(self.folds) == 1:
            values, factors = values[:, 0], factors[:1]
        return FoldAnova.of(title, values, factors, levels)

    def _accuracies(self, methods: Sequence[str]) -> Floats:
        """The accuracies by method, scale and fold."""
        scales = self.folds.values()
        return np.array([[[f.accuracy(m) for f in folds] for folds in scales] for m in methods])
