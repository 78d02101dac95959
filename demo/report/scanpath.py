"""Draws an interpreted recording: scanpath, heat map, and nested intervals over time."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from scipy.ndimage import gaussian_filter

from ...engine.browsing.interpret import Interpretation
from ...engine.catalog.products import Region
from ...engine.files.output import replacing
from ...engine.gaze.saccades import SCALES
from ...engine.numeric.geometry import Rect
from ...engine.numeric.samples import Floats, Samples
from ...engine.screen import Screen

HEAT_BLUR_DEG = 0.7
HEAT_CELLS_ACROSS = 320
MOST_NAMED_PRODUCTS = 60
CHARACTERS_ACROSS = 200
"""About how many of the smallest characters fit along the time axis."""

_LINE = "#9AA0AA"
_NO_PRODUCT = "#F1F1EE"
_SEVERAL_PRODUCTS = "#D3D6DC"
_STYLE: Any = {"font.size": 9, "text.parse_math": False, "axes.edgecolor": _LINE}

_Bar = tuple[float, float, str]
"""Start, end and label."""


def save_plot(
    out: Path,
    title: str,
    gaze: Samples,
    result: Interpretation,
    states: Sequence[_Bar],
    regions: Sequence[Region],
    screen: Screen,
) -> None:
    with mpl.rc_context(_STYLE), warnings.catch_warnings(), replacing(out) as partial:
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(figsize=(13, 6.6), layout="constrained")
        figure.suptitle(title, fontsize=12, fontweight="bold")
        axes = figure.subplot_mosaic([["path", "heat"], ["time", "time"]], height_ratios=(3, 2))
        for name in ("path", "heat"):
            _draw_page(axes[name], regions, screen)
        _draw_scanpath(axes["path"], result.fixations)
        _draw_heat(axes["heat"], gaze, screen)
        _draw_timeline(axes["time"], result, states, regions, float(gaze[-1, 0]))
        figure.savefig(partial, dpi=130)


def _draw_page(axes: Axes, regions: Sequence[Region], screen: Screen) -> None:
    boxes = [Rectangle(region.rect[:2], *region.rect[2:]) for region in regions]
    axes.add_collection(PatchCollection(boxes, facecolor="none", edgecolor=_LINE, linewidth=0.5))
    cards: dict[str, Rect] = {}
    for item, _, rect in regions:
        cards[item] = cards.get(item, rect).union(rect)
    for item, card in cards.items() if len(cards) <= MOST_NAMED_PRODUCTS else ():
        name = axes.text(card.x + 4, card.y + 4, item, size=6.5, va="top", in_layout=False)
        name.set_clip_on(True)
        name.set_clip_path(Rectangle(card[:2], *card[2:], transform=axes.transData))
    axes.set(xlim=(0, screen.width_px), ylim=(screen.height_px, 0), aspect="equal")
    axes.set(xticks=[], yticks=[])


def _draw_scanpath(axes: Axes, fixations: Floats) -> None:
    start_s, end_s, x, y = fixations.T
    axes.set_title("Scanpath: a larger dot is a longer fixation")
    axes.plot(x, y, color=_LINE, linewidth=0.6, alpha=0.7, zorder=1)
    areas = 10 + 160 * np.minimum(end_s - start_s, 2)
    dots = axes.scatter(x, y, areas, start_s, alpha=0.75, linewidths=0, zorder=2)
    axes.figure.colorbar(dots, ax=axes, shrink=0.7, label="Time (s)")


def _draw_heat(axes: Axes, gaze: Samples, screen: Screen) -> None:
    width, height = screen.width_px, screen.height_px
    cell_px = max(width, height) / HEAT_CELLS_ACROSS
    counts = np.histogram2d(
        gaze[:, 2],
        gaze[:, 1],
        bins=[max(round(length / cell_px), 1) for length in (height, width)],
        range=[(0, height), (0, width)],
    )[0]
    heat = gaussian_filter(counts, HEAT_BLUR_DEG * screen.px_per_deg / cell_px, mode="constant")
    heat /= heat.max() or 1
    axes.set_title("Heat map")
    image = axes.imshow(
        heat, "YlOrRd", alpha=0.9 * np.sqrt(heat), extent=(0, width, height, 0), vmin=0, vmax=1
    )
    axes.figure.colorbar(image, ax=axes, shrink=0.7, label="Samples, as a share of the peak")


def _draw_timeline(
    axes: Axes,
    result: Interpretation,
    states: Sequence[_Bar],
    regions: Sequence[Region],
    duration_s: float,
) -> None:
    rows: defaultdict[int, list[_Bar]] = defaultdict(list)
    for interval in result.intervals:
        rows[interval.scale].append((interval.start, interval.end, interval.label or ""))
    rows[SCALES] = list(states)

    colours = _colours(regions)
    for row, bars in rows.items():
        axes.broken_barh(
            [(start, end - start) for start, end, _ in bars],
            (row - 0.42, 0.84),
            facecolors=[colours.get(label, _SEVERAL_PRODUCTS) for _, _, label in bars],
            edgecolor="white",
            linewidth=0.6 if len(bars) < CHARACTERS_ACROSS else 0,
        )
        for start, end, label in bars:
            room = int((end - start) / (duration_s or 1) * CHARACTERS_ACROSS)
            if label and room >= 4:
                text = label if len(label) <= room else f"{label[: room - 1]}…"
                axes.text((start + end) / 2, row, text, size=6.5, ha="center", va="center")
    axes.set_title("Nested intervals, each labelled with what its looks have in common")
    axes.set_yticks(range(SCALES + 1), [*(f"scale {scale}" for scale in range(SCALES)), "state"])
    axes.set(xlim=(0, duration_s or 1), ylim=(-0.6, SCALES + 0.6), xlabel="Time (s)")
    axes.spines[["top", "right"]].set_visible(False)


def _colours(regions: Sequence[Region]) -> dict[str, object]:
    """A product and its parts share a colour. Greys are kept for what is no one product."""
    hues = map(mpl.colormaps["tab20"], range(20))
    palette = [(r, g, b, 0.6) for r, g, b, _ in hues if not r == g == b]
    numbers = {item: at for at, item in enumerate(dict.fromkeys(each.item for each in regions))}
    colours: dict[str, object] = {"": _NO_PRODUCT}
    for item, part, _ in regions:
        colours[item] = colours[f"{item}/{part}"] = palette[numbers[item] % len(palette)]
    return colours
