"""Plots that several kinds of report share. They draw on axes that the page provides."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ...engine.study.evaluation.statistics import MeanEstimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GROUP_WIDTH = 0.82


def accuracy_bars(
    axes: Axes,
    groups: Sequence[str],
    series: Mapping[str, Sequence[MeanEstimate]],
    chance: float | Sequence[float],
) -> None:
    """A bar for each series in each group, in the legend's order, over a line at chance."""
    places, width = np.arange(len(groups)), _GROUP_WIDTH / len(series)
    lefts, rights = places - _GROUP_WIDTH / 2, places + _GROUP_WIDTH / 2
    bars = []
    for index, (name, estimates) in enumerate(series.items()):
        means, margins = zip(*estimates, strict=True)
        centres = lefts + (index + 0.5) * width
        whiskers = {"linewidth": 0.8, "ecolor": "0.15"}
        bars.append(
            axes.bar(centres, means, 0.9 * width, yerr=margins, error_kw=whiskers, label=name)
        )
    levels = np.broadcast_to(chance, len(groups))
    line = axes.hlines(levels, lefts, rights, "0.15", "dashed", linewidth=0.9, label="chance")
    axes.set_xticks(places, groups)
    percent_scale(axes, "Accuracy")
    legend_beside(axes, [*bars, line])


def percent_scale(axes: Axes, label: str) -> None:
    axes.set(ylabel=label, ylim=(0, 1.02))
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")


def legend_beside(axes: Axes, handles: Sequence[Any] | None = None) -> None:
    axes.legend(handles=handles, loc="upper left", bbox_to_anchor=(1, 1))


def confusion_grid(axes: Axes, counts: NDArray[Any], labels: Sequence[str], title: str) -> None:
    """Draws a confusion matrix with true classes as rows, each cell as a percentage of its row."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for (row, column), share in np.ndenumerate(shares):
        text, colour = f"{100 * share:.0f}", "white" if share > 0.55 else "0.15"
        axes.text(column + 0.5, row + 0.5, text, color=colour, ha="center", va="center")
    middles = np.arange(len(labels)) + 0.5
    axes.set_xticks(middles, labels, rotation=40, ha="right", rotation_mode="anchor")
    axes.set_yticks(middles, labels)
    axes.set(title=title, ylim=(len(labels), 0), frame_on=False)
    axes.tick_params(length=0)
