"""Scores and fits the canvas's predictor on strokes whose intent the task set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...pen.commands import TASKS, Intent
from ...pen.prediction.decision import decide
from ...pen.prediction.default import DefaultPredictor
from ..dataset import LabelledStroke, Study
from .options import Options
from .people import groups_of
from .statistics import confusion_counts, described

SHIPPED, FITTED, MODEL = "shipped", "fitted", "model"

RATES = {
    "ink_kept": lambda intent: intent is Intent.DRAW,
    "commands_run": lambda intent: intent is not Intent.DRAW,
}
"""Each rate is the share read rightly, among the strokes whose intent passes its test."""


class StrokeOutcome(NamedTuple):
    """What pen-up would have done with one stroke."""

    person: str
    intent: Intent
    decided: Intent


@dataclass(frozen=True)
class StrokeEvaluation:
    """How the shipped predictor, a cross-validated one and any given model read the strokes."""

    outcomes: dict[str, list[StrokeOutcome]]
    """The outcomes by predictor. The fitted one is scored only with two people or more."""

    def confusion(self, predictor: str) -> NDArray[np.intp]:
        """Strokes by intent (rows) and outcome (columns)."""
        outcomes = self.outcomes[predictor]
        truth = [TASKS.index(each.intent) for each in outcomes]
        return confusion_counts(truth, [TASKS.index(each.decided) for each in outcomes], len(TASKS))

    def summary(self) -> dict[str, Any]:
        figures = {name: self._figures(name) for name in self.outcomes}
        return {"strokes": {"intents": TASKS, **figures}}

    def _figures(self, predictor: str) -> dict[str, Any]:
        figures: dict[str, Any] = {"confusion": self.confusion(predictor)}
        for rate in RATES:
            scores = rates(self.outcomes[predictor], rate)
            figures[rate] = described(scores)
        return figures


def evaluate(study: Study, options: Options) -> StrokeEvaluation | None:
    """Scores the strokes that `train` would use or, given a model, all whose intent is known."""
    true = study.labelled_strokes if options.model is None else known_strokes(study)
    if not true:
        return None
    pairs = zip(true, options.labels([each.intent for each in true]), strict=True)
    strokes = [LabelledStroke(each.person, intent, each.stroke) for each, intent in pairs]
    shipped = options.predictor()
    outcomes = {SHIPPED: read(shipped, strokes)}
    groups = groups_of(each.person for each in strokes)
    if len(groups) > 1 and len(true) == len(study.labelled_strokes) and not options.quick:
        jobs = [partial(_read_unseen, shipped, strokes, group) for group in groups]
        folds = options.run_jobs("Leaving people out", jobs)
        outcomes[FITTED] = [outcome for fold in folds for outcome in fold]
    if options.model is not None:
        given = Options(parts={**options.parts, **options.model})
        outcomes[MODEL] = read(given.predictor(), strokes)
    return StrokeEvaluation(outcomes)


@lru_cache(1)
def known_strokes(study: Study) -> list[LabelledStroke]:
    """Every stroke whose intent is known, whether the mode was given or the trial only asked."""
    tasks = (LabelledStroke(each.person, each.task, each.stroke) for each in study.pen_trials)
    return [*study.labelled_strokes, *tasks, *_asked_strokes(study)]


def fitted(predictor: DefaultPredictor, strokes: Sequence[LabelledStroke]) -> DefaultPredictor:
    """The predictor with both its pen model and its gaze model adapted to the strokes."""
    return predictor.fitted_to(((each.stroke, each.intent) for each in strokes), pen=True)


def read(predictor: DefaultPredictor, strokes: Sequence[LabelledStroke]) -> list[StrokeOutcome]:
    """What the predictor would decide at pen-up for each stroke."""
    return [
        StrokeOutcome(each.person, each.intent, decide(predictor.predict(each.stroke)).intent)
        for each in strokes
    ]


def rates(outcomes: Sequence[StrokeOutcome], rate: str) -> dict[str, float]:
    """One of `RATES`, for each person."""
    right: dict[str, list[bool]] = {}
    for person, intent, decided in outcomes:
        if RATES[rate](intent):
            right.setdefault(person, []).append(decided is intent)
    return {person: fmean(each) for person, each in sorted(right.items())}


def _read_unseen(
    shipped: DefaultPredictor, strokes: Sequence[LabelledStroke], people: Sequence[str]
) -> list[StrokeOutcome]:
    predictor = fitted(shipped, [each for each in strokes if each.person not in people])
    return read(predictor, [each for each in strokes if each.person in people])


def _asked_strokes(study: Study) -> Iterator[LabelledStroke]:
    """The strokes of trials in which the participant, or the predictor, chose the mode."""
    attempts = {(person, attempt.recording): attempt for person, attempt in study.exposures}
    for trial in study.trials:
        attempt = attempts.get((trial.person, trial.recording.name if trial.recording else ""))
        if not (attempt and attempt.strokes and study.protocol):
            continue
        given = study.protocol.settings_for(attempt.step).mode == "given"
        if not given and (samples := trial.samples()):
            for record, stroke in samples.strokes(attempt.strokes):
                if (intent := record.asked or attempt.intent) and intent in TASKS:
                    yield LabelledStroke(trial.person, intent, stroke)
