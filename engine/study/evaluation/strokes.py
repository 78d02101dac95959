"""Scores and fits the canvas's predictor on strokes whose intent the task set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...pen.commands import Intent
from ...pen.prediction.decision import decide
from ...pen.prediction.default import DefaultPredictor
from ..dataset import LabelledStroke, Study
from .options import Options
from .people import groups_of
from .statistics import confusion_counts, estimate

SHIPPED, FITTED = "shipped", "fitted"

RATES = {
    "ink_kept": lambda intent: intent is Intent.DRAW,
    "commands_run": lambda intent: intent is not Intent.DRAW,
}
"""Each is the share read rightly, among the strokes whose intent passes its test."""


class StrokeOutcome(NamedTuple):
    """What pen-up would have done with one stroke."""

    person: str
    intent: Intent
    decided: Intent


@dataclass(frozen=True)
class StrokeEvaluation:
    """How the shipped predictor, and one fitted to the other people, read a study's strokes."""

    outcomes: dict[str, list[StrokeOutcome]]
    """By predictor. It takes two people to score a fitted one."""

    def rates(self, predictor: str, rate: str) -> dict[str, float]:
        """By person."""
        right: dict[str, list[bool]] = {}
        for person, intent, decided in self.outcomes[predictor]:
            if RATES[rate](intent):
                right.setdefault(person, []).append(decided is intent)
        return {person: fmean(each) for person, each in sorted(right.items())}

    def confusion(self, predictor: str) -> NDArray[np.intp]:
        """Strokes by intent (rows) and outcome (columns)."""
        order, outcomes = list(Intent), self.outcomes[predictor]
        truth = [order.index(each.intent) for each in outcomes]
        return confusion_counts(truth, [order.index(each.decided) for each in outcomes], len(order))

    def summary(self) -> dict[str, Any]:
        figures = {name: self._figures(name) for name in self.outcomes}
        return {"strokes": {"intents": list(Intent), **figures}}

    def _figures(self, predictor: str) -> dict[str, Any]:
        figures: dict[str, Any] = {"confusion": self.confusion(predictor)}
        for rate in RATES:
            scores = self.rates(predictor, rate)
            figures[rate] = {**estimate([*scores.values()])._asdict(), "scores": scores}
        return figures


def evaluate(study: Study, options: Options) -> StrokeEvaluation | None:
    if not (true := study.labelled_strokes):
        return None
    pairs = zip(true, options.labels([each.intent for each in true]), strict=True)
    strokes = [LabelledStroke(each.person, intent, each.stroke) for each, intent in pairs]
    shipped = options.predictor()
    outcomes = {SHIPPED: _read(shipped, strokes)}
    groups = groups_of(each.person for each in strokes)
    if len(groups) > 1 and not options.quick:
        jobs = [partial(_read_unseen, shipped, strokes, group) for group in groups]
        folds = options.run_jobs("Leaving people out", jobs)
        outcomes[FITTED] = [outcome for fold in folds for outcome in fold]
    return StrokeEvaluation(outcomes)


def fitted(predictor: DefaultPredictor, strokes: Sequence[LabelledStroke]) -> DefaultPredictor:
    """With both the pen's evidence and the gaze's drawn towards these strokes."""
    return predictor.fitted_to(((each.stroke, each.intent) for each in strokes), pen=True)


def _read_unseen(
    shipped: DefaultPredictor, strokes: Sequence[LabelledStroke], people: Sequence[str]
) -> list[StrokeOutcome]:
    predictor = fitted(shipped, [each for each in strokes if each.person not in people])
    return _read(predictor, [each for each in strokes if each.person in people])


def _read(predictor: DefaultPredictor, strokes: Sequence[LabelledStroke]) -> list[StrokeOutcome]:
    return [
        StrokeOutcome(each.person, each.intent, decide(predictor.predict(each.stroke)).intent)
        for each in strokes
    ]
