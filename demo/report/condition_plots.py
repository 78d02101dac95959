"""The plots of each measure's means by condition."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from ...engine.study.evaluation.conditions import Measure
from ...engine.study.evaluation.contrasts import ByPerson
from ...engine.study.evaluation.designs import Design
from ...engine.study.evaluation.statistics import estimate
from .condition_tests import form_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.container import ErrorbarContainer
    from matplotlib.figure import Figure

PLOTS_ACROSS = 3

_MARKERS = "osD^v<>P"
_SERIES_WIDTH = 0.4


def plot_means(design: Design, measures: Sequence[Measure], figure: Figure) -> None:
    """Plots one panel per measure, with the first factor on the x axis and the others as lines."""
    across, *others = design.factors
    series: dict[str, dict[str, str]] = {}
    for condition, levels in design.levels.items():
        series.setdefault(", ".join(levels[name] for name in others), {})[levels[across]] = (
            condition
        )
    ticks = design.factors[across]
    shifts = _SERIES_WIDTH * ((np.arange(len(series)) + 0.5) / len(series) - 0.5)
    grid = figure.add_gridspec(len(measures[::PLOTS_ACROSS]), PLOTS_ACROSS, hspace=0.1, wspace=0.08)
    for index, measure in enumerate(measures):
        axes = figure.add_subplot(grid[index])
        for (name, conditions), shift, marker in zip(series.items(), shifts, cycle(_MARKERS)):
            scores = [measure.scores.get(conditions.get(level, ""), {}) for level in ticks]
            bars = _plot_series(axes, scores, shift, marker + "-" * bool(others))
            bars.set_label(name if index == 0 else "")
        _label(axes, measure, ticks)
    if others:
        title = ", ".join(others)
        figure.legend(title=title, loc="outside lower center", ncols=6)


def _plot_series(
    axes: Axes, scores: Sequence[ByPerson], shift: float, style: str
) -> ErrorbarContainer:
    places = np.arange(len(scores)) + shift
    means, margins = zip(*(estimate([*each.values()]) for each in scores), strict=True)
    bars = axes.errorbar(places, means, margins, fmt=style, capsize=4, zorder=3)
    people = sorted(set().union(*scores))
    own = [[each.get(person, math.nan) for person in people] for each in scores]
    axes.plot(places, own, ".-", color=bars[0].get_color(), alpha=0.18, linewidth=0.8, markersize=4)
    return bars


def _label(axes: Axes, measure: Measure, ticks: Sequence[str]) -> None:
    width = max(36 // len(ticks), 4)
    axes.set_xticks(range(len(ticks)), [textwrap.fill(name, width) for name in ticks])
    axes.set_xlim(-0.4, len(ticks) - 0.6)
    axes.set_title(textwrap.fill(measure.variable.title, 40, max_lines=2, placeholder="…"))
    if measure.variable.bounds:
        low, high = measure.variable.bounds
        axes.set_ylim(low - (high - low) / 30, high + (high - low) / 30)
    elif all(value >= 0 for each in measure.scores.values() for value in each.values()):
        axes.set_ylim(bottom=0)
    if form_of(measure).endswith("%"):
        axes.yaxis.set_major_formatter("{x:.0%}")
