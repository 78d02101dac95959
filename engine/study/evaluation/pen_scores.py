"""The figures and tests that follow from one way of cross-validating the pen tasks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numeric.samples import Floats
from ...pen.features.vector import FAMILIES
from ...pen.prediction.paper import TASKS
from ...pen.prediction.paper_svm import Labels
from .anova import AnovaEffect, TukeyPair, anova, tukey
from .pen_folds import DEFAULT, WHOLE, Fold
from .statistics import MeanEstimate, confusion_counts, estimate

ALL_SCALES = "all scales"


class FoldAnova(NamedTuple):
    """An ANOVA of the folds' accuracies, and Tukey's test on its first factor."""

    title: str
    effects: list[AnovaEffect]
    comparisons: list[TukeyPair]


@dataclass(frozen=True, eq=False)
class Scores:
    """The folds of one way of cross-validating."""

    people: NDArray[np.str_]
    """Whose each trial is."""
    folds: dict[str, list[Fold]]
    """By scale, ending with `ALL_SCALES`."""

    @property
    def methods(self) -> list[str]:
        return list(self.folds[ALL_SCALES][0].answers[WHOLE])

    @property
    def shares(self) -> list[float]:
        return list(self.folds[ALL_SCALES][0].answers)

    def accuracy(self, method: str, scale: str = ALL_SCALES, share: float = WHOLE) -> MeanEstimate:
        """Over the folds. Only all scales together are scored on parts of strokes."""
        return estimate([fold.accuracy(method, share) for fold in self.folds[scale]])

    def by_person(self, method: str) -> dict[str, float]:
        """Over all scales."""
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
        """Those of the paper's §5.1 and §5.3. Each scale must have as many folds as the others."""
        alone = [method for method in self.methods if method in FAMILIES]
        with_gaze = [m for m in self.methods if m != DEFAULT and m not in FAMILIES[1:]]
        analyses = [self._compare("Each kind of feature alone", alone)]
        if with_gaze:
            analyses.append(self._compare("Gaze alone and in fusions", with_gaze))
        if len(self.folds) > 1:
            for method, values in zip(alone, self._accuracies(alone), strict=True):
                tests = anova(values, ["scale"]), tukey(values, list(self.folds))
                analyses.append(FoldAnova(f"Scale, for {method}", *tests))
        return analyses

    def _compare(self, title: str, methods: Sequence[str]) -> FoldAnova:
        values, factors = self._accuracies(methods), ["method", "scale"]
        if len(self.folds) == 1:
            values, factors = values[:, 0], factors[:1]
        return FoldAnova(title, anova(values, factors), tukey(values, methods))

    def _accuracies(self, methods: Sequence[str]) -> Floats:
        """By method, scale and fold."""
        scales = self.folds.values()
        return np.array([[[f.accuracy(m) for f in folds] for folds in scales] for m in methods])
