"""The report's sections for the `compare` protocol."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...engine.evaluation.compare import Measure, Result
from ...engine.study.questionnaires import SCALES
from .blocks import Block, Plot, Section, Table, number, p_value, with_interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class _Shown(NamedTuple):
    title: str
    form: str


_MEASURES = {
    "time_s": _Shown("Time, s", ".2f"),
    "completed": _Shown("Completed in time", ".1%"),
    "errors": _Shown("Errors a trial", ".2f"),
    "false_commands": _Shown("False commands a trial", ".2f"),
    "corrections": _Shown("Corrections a trial", ".2f"),
    "sus": _Shown("SUS (high is good)", ".1f"),
    "tlx": _Shown("Raw NASA-TLX (low is good)", ".1f"),
}
_PLOTTED = [name for name in _MEASURES if name != "completed"]

_DEFINITIONS = (
    "The conditions are a mode button, prediction alone, and prediction with the overlay. Time "
    "runs from a task's appearing to its completion, in completed trials. An error is a stroke "
    "that did something other than the task, a false command is an error that moved, resized or "
    "scrolled something, and a correction is a tap on a chip or an undo."
)
_SIMULATED = (
    "Simulated people take fixed times to press buttons, do not see the overlay and answer the "
    "questionnaires at random. These figures exercise the analysis and say nothing of usability."
)
_TESTS = (
    "Each test pairs a person's means in two conditions. Holm's method adjusts the t-test for "
    "the pairs within a measure; Wilcoxon's signed-rank test, which suits counts better, is not "
    "adjusted. A dash marks a test that has too few people or no variation."
)


def sections(result: Result) -> list[Section]:
    overview: list[Block] = [_SIMULATED] if result.simulated else []
    overview += [
        _DEFINITIONS,
        _means(result),
        Plot(
            "Means with 95% confidence intervals. Each grey line is one person.",
            partial(_plot, result),
            height_in=5.6,
        ),
    ]
    return [
        Section("Measures by condition", overview),
        Section("Paired tests", [_TESTS, _differences(result)]),
    ]


def _means(result: Result) -> Table:
    rows = [
        [title, *(with_interval(each, form) for each in result.measures[name].estimates.values())]
        for name, (title, form) in _MEASURES.items()
    ]
    caption = "Means over people, with 95% confidence intervals"
    return Table(caption, ["Measure", *result.conditions], rows)


def _differences(result: Result) -> Table:
    rows = [
        [
            title,
            f"{contrast.second} − {contrast.first}",
            str(contrast.people),
            with_interval(contrast.difference, form),
            number(contrast.t),
            p_value(contrast.p_holm),
            p_value(contrast.p_wilcoxon),
        ]
        for name, (title, form) in _MEASURES.items()
        for contrast in result.measures[name].contrasts
    ]
    columns = ["Measure", "Pair", "People", "Difference", "t", "p (Holm)", "p (Wilcoxon)"]
    return Table("Differences between conditions, with 95% confidence intervals", columns, rows)


def _plot(result: Result, figure: Figure) -> None:
    grid = figure.subplots(2, 3, gridspec_kw={"hspace": 0.12, "wspace": 0.08})
    for axes, name in zip(grid.flat, _PLOTTED, strict=True):
        _plot_measure(axes, result.measures[name])
        axes.set_title(_MEASURES[name].title)
        axes.set_ylim(0, 100 if name in SCALES else None)


def _plot_measure(axes: Axes, measure: Measure) -> None:
    places = range(len(measure.scores))
    for person in sorted(set().union(*measure.scores.values())):
        own = [scores.get(person, math.nan) for scores in measure.scores.values()]
        axes.plot(places, own, ".-", color="0.75", linewidth=0.8, markersize=3)
    means, margins = zip(*measure.estimates.values(), strict=True)
    axes.errorbar(places, means, margins, fmt="o", capsize=4, zorder=3)
    axes.set_xticks(places, list(measure.scores))
    axes.set_xlim(-0.4, len(places) - 0.6)
