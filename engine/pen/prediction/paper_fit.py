"""Fitting the paper's curves and classifiers to a set of trials (Çığ & Sezgin 2015, §5)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numeric.samples import Floats
from ..commands import TASKS, Intent
from ..features.characteristic import characteristic_curves
from ..features.distance import CURVE_LENGTH
from ..features.vector import GAZE, IDM, ZERNIKE, Features, StrokeMeasures, features
from .paper import PaperPredictor, measured
from .paper_svm import Labels
from .paper_svm_fit import FittedSvm, SearchGrid, fit_svm
from .stroke import Stroke


class Method(NamedTuple):
    """One of the paper's classifiers: a family of features, or a fusion of two."""

    families: tuple[str, ...]
    stacked: bool = False
    """Whether fusion is at classifier level. Otherwise the features are concatenated."""

    @property
    def name(self) -> str:
        joined = "+".join(self.families)
        return joined if self.stacked or len(self.families) == 1 else f"{joined} features"


ALONE = Method((GAZE,)), Method((IDM,)), Method((ZERNIKE,))
BEST = Method((GAZE, IDM), stacked=True)
FUSED = BEST, Method((GAZE, ZERNIKE), stacked=True), Method((GAZE, IDM)), Method((GAZE, ZERNIKE))


@dataclass(frozen=True, eq=False)
class Examples:
    """Strokes with their measures, their tasks' labels and their scales."""

    strokes: list[Stroke]
    measures: list[StrokeMeasures]
    labels: Labels
    scales: NDArray[np.str_]

    @classmethod
    def of(cls, strokes: list[Stroke], tasks: Sequence[Intent], scales: Sequence[str]) -> Examples:
        labels = np.array([TASKS.index(task) for task in tasks], np.intp)
        return cls(strokes, [measured(stroke) for stroke in strokes], labels, np.array(scales))

    def __getitem__(self, rows: Labels) -> Examples:
        strokes = [self.strokes[row] for row in rows]
        measures = [self.measures[row] for row in rows]
        return Examples(strokes, measures, self.labels[rows], self.scales[rows])

    @property
    def with_gaze(self) -> NDArray[np.bool_]:
        return np.array([len(stroke.curve_mm) > 0 for stroke in self.measures], bool)


class Curves(NamedTuple):
    """Characteristic curves, each with its task's label and its scale."""

    curves_mm: Floats
    labels: Labels
    scales: list[str]


def fit_curves(examples: Examples) -> Curves:
    """The characteristic curves of each task and scale, from the examples that have gaze."""
    groups: dict[tuple[int, str], list[Floats]] = {}
    for row in np.flatnonzero(examples.with_gaze):
        group = int(examples.labels[row]), str(examples.scales[row])
        groups.setdefault(group, []).append(examples.measures[row].curve_mm)
    curves, labels, scales = [], [], []
    for label, scale in sorted(groups):
        for curve in characteristic_curves(np.array(groups[label, scale])):
            curves.append(curve)
            labels.append(label)
            scales.append(scale)
    return Curves(np.reshape(curves, (-1, CURVE_LENGTH)), np.array(labels, np.intp), scales)


class Classifiers:
    """The curves and classifiers of one training set. Each classifier is fitted on first use."""

    def __init__(self, examples: Examples, grid: SearchGrid) -> None:
        self._labels = examples.labels
        self._grid = grid
        self._curves = fit_curves(examples)
        self._features = features(examples.measures, self._curves.curves_mm)
        self._fitted: dict[Method, FittedSvm] = {}

    def predictor(self) -> PaperPredictor:
        """The paper's best method, as a predictor."""
        machines = (self._fit(method).svm for method in (*_parts(BEST), BEST))
        return PaperPredictor(self._curves.curves_mm, self._curves.labels, *machines)

    def classify(
        self, strokes: list[StrokeMeasures], methods: Sequence[Method]
    ) -> dict[str, Labels]:
        """Each method's answers, by its name."""
        rows = features(strokes, self._curves.curves_mm)
        return {
            method.name: self._fit(method).svm.classify(self._input(method, rows))
            for method in methods
        }

    def _fit(self, method: Method) -> FittedSvm:
        if method not in self._fitted:
            if method.stacked:
                # Train on held-out probabilities, since those on training rows are overconfident.
                rows = np.hstack([self._fit(part).held_out for part in _parts(method)])
            else:
                rows = self._input(method, self._features)
            self._fitted[method] = fit_svm(rows, self._labels, self._grid, method.stacked)
        return self._fitted[method]

    def _input(self, method: Method, rows: Features) -> Floats:
        if not method.stacked:
            return np.hstack([rows[family] for family in method.families])
        return np.hstack(
            [self._fit(part).svm.probabilities(self._input(part, rows)) for part in _parts(method)]
        )


def _parts(method: Method) -> list[Method]:
    return [Method((family,)) for family in method.families]
