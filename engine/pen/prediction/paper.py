"""The best predictor of Çığ & Sezgin (2015): gaze and IDM features, fused at classifier level."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...files.models import Arrays
from ...numeric.samples import Floats
from ..commands import TASKS, Intent
from ..features.distance import CURVE_LENGTH
from ..features.idm import IDM_NAMES
from ..features.variance import MAX_CLUSTERS
from ..features.vector import GAZE, IDM, StrokeMeasures, features, measure
from .paper_svm import Labels, Svm
from .stroke import Probabilities, Stroke

_UNSEEN_TASK = 1e-20
"""The probability of a task that the training data lacked. It may be the only one possible."""


class Explanation(NamedTuple):
    """A stroke's pen-to-gaze curve, beside each task's characteristic curves."""

    curve_mm: Floats
    """The distance from pen to gaze over normalised time; empty if there was no gaze."""
    characteristic_mm: dict[Intent, list[Floats]]


@dataclass(frozen=True, eq=False)
class PaperPredictor:
    """Predicts a stroke's intent by the paper's method, as published."""

    curves_mm: Floats
    """The characteristic curves, one a row."""
    curve_tasks: Labels
    """The task of each curve, as an index into `TASKS`."""
    gaze: Svm
    idm: Svm
    fusion: Svm
    """The classifier that fuses the probabilities from `gaze` and `idm`."""

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> PaperPredictor:
        try:
            curves_mm = np.asarray_chkfinite(arrays["curves_mm"], float)
            tasks = arrays["curve_tasks"].astype(np.intp, casting="same_kind")
            gaze = Svm.from_arrays(arrays, "gaze", len(tasks) + MAX_CLUSTERS)
            idm = Svm.from_arrays(arrays, "idm", len(IDM_NAMES))
            fusion = Svm.from_arrays(arrays, "fusion", len(gaze.classes) + len(idm.classes))
            labels = np.concatenate([tasks, fusion.classes])
            if curves_mm.shape != (len(tasks), CURVE_LENGTH):
                raise ValueError("the curves have the wrong shape")
            if labels.min() < 0 or labels.max() >= len(TASKS):
                raise ValueError("a label is not a task")
        except (KeyError, TypeError, ValueError) as error:
            raise InputError("the model's part for the paper's predictor is damaged") from error
        return cls(curves_mm, tasks, gaze, idm, fusion)

    def to_arrays(self) -> Arrays:
        return {
            "curves_mm": self.curves_mm,
            "curve_tasks": self.curve_tasks,
            **self.gaze.to_arrays("gaze"),
            **self.idm.to_arrays("idm"),
            **self.fusion.to_arrays("fusion"),
            # These are nearly all of the file, and three digits of each are plenty.
            "idm.support": self.idm.support.astype(np.float16),
        }

    def predict(self, stroke: Stroke) -> Probabilities:
        """The paper's probabilities, shared out among the intents that the page allows."""
        fused = np.full(len(TASKS), _UNSEEN_TASK)
        fused[self.fusion.classes] = self._fuse(measured(stroke))
        possible = stroke.possible
        allowed = fused * [task in possible for task in TASKS]
        return dict(zip(TASKS, (allowed / allowed.sum()).tolist(), strict=True))

    def explain(self, stroke: Stroke) -> Explanation:
        """The stroke's pen-to-gaze curve, with the characteristic curves to compare it to."""
        curves = {
            task: list(self.curves_mm[self.curve_tasks == label])
            for label, task in enumerate(TASKS)
        }
        return Explanation(measured(stroke).curve_mm, curves)

    def warm_up(self) -> None:
        """Loads or compiles the kernels, so that the first stroke need not wait for them."""
        line = np.array([[0.0, 0, 0], [1, 100, 100]])
        self._fuse(measure(line, line, 1.0))

    def _fuse(self, stroke: StrokeMeasures) -> Floats:
        rows = features([stroke], self.curves_mm)
        opinions = self.gaze.probabilities(rows[GAZE]), self.idm.probabilities(rows[IDM])
        return self.fusion.probabilities(np.hstack(opinions))[0]


def measured(stroke: Stroke) -> StrokeMeasures:
    return measure(stroke.pen, stroke.gaze, stroke.screen.px_per_mm)
