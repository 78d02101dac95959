"""The report's sections on the browsing states of Ishikawa et al. (2012)."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...engine.eyes.browsing.states import STATES
from ...engine.study.dataset import Study
from ...engine.study.evaluation.catalog import STRIDE_S, StateEvaluation
from . import departures, published
from .blocks import (
    T_TEST_COLUMNS,
    Block,
    Plot,
    ReportSection,
    ReportTable,
    p_value,
    percent,
    t_test_cells,
    with_spread,
)
from .plots import accuracy_bars, confusion_grid

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_METHODS = {
    "triplets": "Triplets",
    "bigrams": "Bi-grams (B1)",
    "speeds": "Saccade speeds (B2)",
    "gazepen": "gazepen (ours)",
}

_METHOD = (
    f"Each trial is cut into overlapping windows, one every {STRIDE_S:g} s, and a linear "
    "classifier fitted to the other participants gives each window a state. The first three "
    "methods are the paper's: triplets relate successive looks through the catalog's products and "
    "categories, bi-grams count which product follows which, and saccade speeds use nothing of the "
    "page. The last is not in the paper: it is what the catalog page uses, and also tells looking "
    "back from moving onward. A person's accuracy is the mean over the states of the share of "
    "windows that were right, so long trials weigh no more."
)
_SIMULATED = (
    "Simulated people browse by rules that were written for these three states. These figures "
    "exercise the analysis, and do not say how well the states of real people can be told apart."
)


def sections(result: StateEvaluation, study: Study) -> list[ReportSection]:
    blocks: list[Block] = [_SIMULATED] if study.simulated else []
    blocks += [
        _METHOD,
        _accuracies(result),
        _against_baselines(result),
        Plot("Accuracy over people, with 95% confidence intervals.", partial(_bars, result)),
        Plot(
            "Where each state's windows went, in percent. Rows are the task that was set.",
            partial(_confusions, result),
        ),
        ReportTable("Windows", STATES, [[str(result.windows[state]) for state in STATES]]),
    ]
    return [
        ReportSection("Browsing states", blocks),
        published.by_ishikawa(),
        departures.from_ishikawa(),
    ]


def _accuracies(result: StateEvaluation) -> ReportTable:
    rows = [
        [
            title,
            *(with_spread(scores[method].by_person.values()) for scores in result.scores.values()),
        ]
        for method, title in _METHODS.items()
    ]
    rows.append(["Chance", *(percent(1 / len(states)) for states in result.scores)])
    caption = "Accuracy on people left out, with 95% confidence intervals and deviations"
    return ReportTable(caption, ["Method", *(", ".join(states) for states in result.scores)], rows)


def _against_baselines(result: StateEvaluation) -> ReportTable:
    rows = [
        [", ".join(states), _METHODS[name], *t_test_cells(test, ".1%"), p_value(test.p_holm)]
        for states, tests in result.tests.items()
        for name, test in tests.items()
    ]
    caption = "The triplets' accuracy less each baseline's, with paired t-tests over people"
    return ReportTable(caption, ["States", "Baseline", *T_TEST_COLUMNS, "p (Holm)"], rows, 2)


def _bars(result: StateEvaluation, figure: Figure) -> None:
    series = {
        title: [scores[method].accuracy for scores in result.scores.values()]
        for method, title in _METHODS.items()
    }
    groups = ["\n".join(states) for states in result.scores]
    accuracy_bars(figure.subplots(), groups, series, [1 / len(states) for states in result.scores])


def _confusions(result: StateEvaluation, figure: Figure) -> None:
    for axes, (method, title) in zip(
        figure.subplots(1, len(_METHODS)), _METHODS.items(), strict=True
    ):
        confusion_grid(axes, result.scores[STATES][method].confusion, STATES, title)
        axes.label_outer()
