"""The report's section on how the canvas's predictor reads strokes whose intent is known."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine.pen.commands import TASKS
from ...engine.study.dataset import Study
from ...engine.study.evaluation.strokes import (
    FITTED,
    MODEL,
    RATES,
    SHIPPED,
    StrokeEvaluation,
    rates,
)
from .blocks import Block, Plot, ReportSection, ReportTable, percent, with_spread
from .plots import confusion_grid

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PREDICTORS = {SHIPPED: "As shipped", FITTED: "Fitted to the others", MODEL: "The given model"}
_RATES = {"ink_kept": "Ink kept as ink", "commands_run": "Commands run rightly"}

_METHOD = (
    "Each stroke whose intent the task set is read again by the canvas's predictor, at the "
    "default eagerness and with no personal profile. A fitted predictor is what training "
    "makes of the other participants, so it has not seen the people that it is scored on."
)
_SIMULATED = "These strokes come from a simulated hand, and do not say how people's are read."


def sections(result: StrokeEvaluation, study: Study) -> list[ReportSection]:
    scores = {
        (name, rate): rates(each, rate) for rate in RATES for name, each in result.outcomes.items()
    }
    means = [
        [
            _PREDICTORS[name],
            *(with_spread(scores[name, rate].values()) for rate in RATES),
        ]
        for name in result.outcomes
    ]
    people = [
        [person, *(percent(each.get(person)) for each in scores.values())]
        for person in sorted(set().union(*scores.values()))
    ]
    columns = [f"{_RATES[rate]}, {name}" for name, rate in scores]
    blocks: list[Block] = [_SIMULATED] if study.simulated else []
    blocks += [
        _METHOD,
        ReportTable(
            f"{len(result.outcomes[SHIPPED]):,} strokes: means over people, 95% intervals and SDs",
            ["Predictor", *_RATES.values()],
            means,
        ),
        Plot(
            "The percentage of each intent (row) that got each outcome.",
            partial(_confusions, result),
        ),
        ReportTable("Each person's strokes", ["Participant", *columns], people),
    ]
    return [ReportSection("Reading the strokes", blocks)]


def _confusions(result: StrokeEvaluation, figure: Figure) -> None:
    labels = [intent.value for intent in TASKS]
    for place, name in enumerate(result.outcomes, 1):
        axes = figure.add_subplot(1, max(len(result.outcomes), 2), place)
        confusion_grid(axes, result.confusion(name), labels, _PREDICTORS[name])
