"""One cross-validation fold of the pen tasks, in which every method is fitted and tested."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...pen.commands import TASKS
from ...pen.prediction.default import DefaultPredictor, first_part
from ...pen.prediction.paper import measured
from ...pen.prediction.paper_fit import Classifiers, Examples, Method
from ...pen.prediction.paper_svm import Labels
from ...pen.prediction.paper_svm_fit import SearchGrid, Split
from ...pen.prediction.stroke import Stroke

DEFAULT = "default"
"""The name of the canvas's own predictor among the methods."""

WHOLE = 1.0

MAX_TRAINING_TRIALS = 1500
"""The size of the paper's whole data set. A fold's time grows with the square of this."""


@dataclass(frozen=True)
class MethodSet:
    """The methods that are compared."""

    methods: Sequence[Method]
    grid: SearchGrid
    default: DefaultPredictor | None = None


class Fold(NamedTuple):
    """The test trials of one fold, and each method's answers to them."""

    rows: Labels
    truth: Labels
    answers: dict[float, dict[str, Labels]]
    """The predicted labels, by the share of each stroke's duration that was seen, then by method.
    """

    def accuracy(self, method: str, share: float = WHOLE) -> float:
        return float(np.mean(self.answers[share][method] == self.truth))


def run_fold(
    examples: Examples, split: Split, compared: MethodSet, shares: Sequence[float]
) -> Fold:
    """Fits each method to a split's training trials, and classifies its test trials.

    Each test stroke is classified once for each of `shares` of its duration.
    """
    train, test = examples[_thinned(split[0], examples.labels)], examples[split[1]]
    classifiers = Classifiers(train, compared.grid)
    default = compared.default and adjusted(compared.default, train)
    answers = {}
    for share in shares:
        strokes, measures = test.strokes, test.measures
        if share < WHOLE:
            strokes = [first_part(each, share) for each in strokes]
            measures = [measured(each) for each in strokes]
        answers[share] = classifiers.classify(measures, compared.methods)
        if default:
            answers[share][DEFAULT] = np.array([_likeliest(default, each) for each in strokes])
    return Fold(split[1], test.labels, answers)


def adjusted(default: DefaultPredictor, examples: Examples) -> DefaultPredictor:
    """The default predictor with its gaze model fitted to the examples.

    The pen model is left alone, since the pen takes the same path in every task.
    """
    tasks = (TASKS[label] for label in examples.labels)
    return default.fitted_to(zip(examples.strokes, tasks, strict=True))


def _thinned(rows: Labels, labels: Labels) -> Labels:
    """At most `MAX_TRAINING_TRIALS` of the rows, spread evenly over the tasks and the people."""
    by_task = rows[labels[rows].argsort(kind="stable")]
    kept = np.linspace(0, len(rows) - 1, min(len(rows), MAX_TRAINING_TRIALS))
    return np.sort(by_task[kept.round().astype(np.intp)])


def _likeliest(predictor: DefaultPredictor, stroke: Stroke) -> int:
    p = predictor.predict(stroke)
    return TASKS.index(max(p, key=p.__getitem__))
