"""The plots of the report on the pen tasks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from ...engine.pen.commands import TASKS
from ...engine.pen.prediction.paper_fit import Curves
from ...engine.study.evaluation.pen_scores import Scores
from .plots import accuracy_bars, confusion_grid, legend_beside, percent_scale

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CONFUSIONS_ACROSS = 4

_MARKERS = "osD^v<>P"
_DASHES = "-", "--", "-.", ":"


def accuracies(scores: Scores, chance: float, figure: Figure) -> None:
    series = {
        method: [scores.accuracy(method, scale) for scale in scores.folds]
        for method in scores.methods
    }
    accuracy_bars(figure.subplots(), list(scores.folds), series, chance)


def confusions(scores: Scores, figure: Figure) -> None:
    across = min(len(scores.methods), CONFUSIONS_ACROSS)
    grid = figure.subplots(len(scores.methods[::across]), across, squeeze=False)
    for axes, method in zip(grid.flat, scores.methods, strict=True):
        confusion_grid(axes, scores.confusion(method), [task.value for task in TASKS], method)
        axes.label_outer()


def by_share(scores: Scores, chance: float, figure: Figure) -> None:
    axes = figure.subplots()
    for method, marker in zip(scores.methods, cycle(_MARKERS)):
        means = [scores.accuracy(method, share=share).mean for share in scores.shares]
        axes.plot(scores.shares, means, marker=marker, markersize=5, label=method)
    axes.axhline(chance, color="0.15", linestyle="dashed", linewidth=0.9, label="chance")
    axes.set_xticks(scores.shares, [f"{share:.0%}" for share in scores.shares])
    axes.set_xlabel("Share of the stroke's duration")
    percent_scale(axes, "Accuracy")
    legend_beside(axes)


def characteristic_curves(curves: Curves, scales: Sequence[str], figure: Figure) -> None:
    grid = figure.subplots(len(scales), len(TASKS), sharex=True, sharey="row", squeeze=False)
    for curve_mm, label, scale in zip(*curves, strict=True):
        axes = grid[scales.index(scale), label]
        dashes = _DASHES[len(axes.lines) % len(_DASHES)]
        axes.plot(np.linspace(0, 1, len(curve_mm)), curve_mm, dashes, color="C0")
    for axes, task in zip(grid[0], TASKS, strict=True):
        axes.set_title(task.value)
        axes.set_xticks([0, 1], ["down", "up"])
    for axes, scale in zip(grid[:, 0], scales, strict=True):
        axes.set_ylabel(f"{scale}, mm")
        axes.set_ylim(bottom=0)


def contributions(families: Sequence[str], figure: Figure) -> None:
    """Plots each family's share among the top features. `families` has one entry per rank."""
    axes, ranks = figure.subplots(), np.arange(1, len(families) + 1)
    for family, dashes in zip(sorted(set(families)), cycle(_DASHES)):
        taken = np.cumsum(np.array(families) == family)
        axes.plot(ranks, taken / taken[-1], dashes, label=f"{family} ({taken[-1]} features)")
    axes.set(xscale="log", xlabel="Features selected")
    axes.xaxis.set_major_formatter("{x:.0f}")
    percent_scale(axes, "Share of the family selected")
    legend_beside(axes)
