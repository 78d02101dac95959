"""Draws interpreted recordings: scanpath, heat map, and nested intervals over time."""

import io
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image
from scipy.ndimage import gaussian_filter

from ...engine.catalog.products import Region
from ...engine.errors import InputError
from ...engine.eyes.gaze.measures import Fixation, Measures, PooledRegion, pooled_regions
from ...engine.eyes.gaze.saccades import SCALES
from ...engine.files.exports import write_export
from ...engine.files.importers.pictures import is_svg, raster, size_of
from ...engine.numeric.geometry import Rect
from ...engine.numeric.samples import Floats
from ...engine.screen import Screen
from ...engine.workspace.viewing import Viewing
from ..ui import svg_process
from .viewings import Analysis, pooled_title

PICTURE_PX = 1600
MOST_BARS = 15
HEAT_BLUR_DEG = 0.7
HEAT_CELLS_ACROSS = 320
MOST_NAMED_PRODUCTS = 60
CHARACTERS_ACROSS = 200
"""About how many of the smallest characters fit along the time axis."""

_LINE = "#9AA0AA"
_PATH = "#4A5060"
_BAR = "#4C78A8"
_NO_PRODUCT = "#F1F1EE"
_SEVERAL_PRODUCTS = "#D3D6DC"
_STYLE: Any = {"font.size": 9, "text.parse_math": False, "axes.edgecolor": _LINE}

_Bar = tuple[float, float, str]
"""A bar of the timeline: its start, end and label."""


class Plotter:
    """Draws recordings singly, or gathers them for one plot of all."""

    def __init__(self, stimulus: bytes | None, stimulus_at: Rect | None) -> None:
        """Takes the picture that was shown, and its place, by default fitted to the screen."""
        self._picture = stimulus
        self._picture_at = stimulus_at
        self._pooled: tuple[Viewing, Floats] | None = None
        """The first viewing, whose page is drawn, and the sum of all heat maps."""

    def save(self, out: Path, analysis: Analysis) -> None:
        viewing = analysis.viewing
        rows: Any = [["path", "heat"], ["time", "time"]][: 1 + analysis.on_catalog]
        with _figure(out, analysis.source.title, (13, 2.6 + 2 * len(rows))) as figure:
            axes = figure.subplot_mosaic(rows, height_ratios=(3, 2)[: len(rows)])
            for name in ("path", "heat"):
                self._draw_page(axes[name], viewing)
            _draw_scanpath(axes["path"], analysis.measures.fixations)
            _draw_heat(axes["heat"], _heat(viewing), viewing.screen)
            if analysis.on_catalog:
                _draw_timeline(axes["time"], analysis)

    def pool(self, analysis: Analysis) -> None:
        first, heat = self._pooled or (analysis.viewing, 0)
        if first.screen.rect != analysis.viewing.screen.rect:
            cause = (
                "its screen differs in size from the first recording's, so they cannot be pooled"
            )
            raise InputError(cause, analysis.source.path)
        self._pooled = first, heat + _heat(analysis.viewing)

    def save_pooled(self, out: Path, everyone: Sequence[Measures]) -> None:
        assert self._pooled is not None
        viewing, heat = self._pooled
        regions = [row for row in pooled_regions(everyone) if row.looked]
        with _figure(out, pooled_title(everyone), (13 if regions else 9, 5)) as figure:
            names: Any = ["heat", "dwell"] if regions else ["heat"]
            axes = figure.subplot_mosaic([names], width_ratios=(5, 2)[: len(names)])
            self._draw_page(axes["heat"], viewing)
            _draw_heat(axes["heat"], heat, viewing.screen)
            if regions:
                _draw_dwell(axes["dwell"], regions)

    def _draw_page(self, axes: Axes, viewing: Viewing) -> None:
        screen = viewing.screen
        if self._picture:
            self._draw_picture(axes, self._picture, screen)
        rects = _longest_shown(viewing)
        boxes = [Rectangle(rect[:2], *rect[2:]) for rect in rects.values()]
        axes.add_collection(
            PatchCollection(boxes, facecolor="none", edgecolor=_LINE, linewidth=0.5)
        )
        cards: dict[str, Rect] = {}
        for name, rect in rects.items():
            item = viewing.owner_of(name)
            cards[item] = cards.get(item, rect).union(rect)
        for item, card in cards.items() if len(cards) <= MOST_NAMED_PRODUCTS else ():
            label = axes.text(card.x + 4, card.y + 4, item, size=6.5, va="top", in_layout=False)
            label.set_clip_on(True)
            label.set_clip_path(Rectangle(card[:2], *card[2:], transform=axes.transData))
        axes.set(xlim=(0, screen.width_px), ylim=(screen.height_px, 0), aspect="equal")
        axes.set(xticks=[], yticks=[])

    def _draw_picture(self, axes: Axes, picture: bytes, screen: Screen) -> None:
        place = self._picture_at or screen.rect.fitted(*size_of(picture))
        axes.imshow(self._image, extent=(place.x, place.right, place.bottom, place.y), alpha=0.6)

    @cached_property
    def _image(self) -> Image.Image:
        picture = self._picture
        assert picture is not None
        width, height = size_of(picture)
        shrink = PICTURE_PX / max(width, height)
        size = max(round(width * shrink), 1), max(round(height * shrink), 1)
        return (svg_process.render if is_svg(picture) else raster.decode)(picture, size)


@contextmanager
def _figure(out: Path, title: str, size: tuple[float, float]) -> Iterator[Figure]:
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(figsize=size, layout="constrained")
        figure.suptitle(title, fontsize=12, fontweight="bold")
        yield figure
        figure.savefig(file := io.BytesIO(), format=out.suffix[1:].lower(), dpi=130)
        write_export(out, file.getvalue())


def _longest_shown(viewing: Viewing) -> Mapping[str, Rect]:
    end_s = viewing.gaze[-1, 0]
    times_s = np.clip([*(t for t, _ in viewing.layouts), end_s], 0, end_s)
    return viewing.layouts[int(np.diff(times_s).argmax())][1]


def _draw_scanpath(axes: Axes, fixations: Sequence[Fixation]) -> None:
    start_s, _, duration_s, x, y = np.reshape([each[:5] for each in fixations], (-1, 5)).T
    axes.set_title("Scanpath: a larger dot is a longer fixation")
    axes.plot(x, y, color=_PATH, linewidth=0.6, alpha=0.7, zorder=1)
    areas = 10 + 160 * np.minimum(duration_s, 2)
    dots = axes.scatter(
        x, y, areas, start_s, alpha=0.85, edgecolors="white", linewidths=0.4, zorder=2
    )
    axes.figure.colorbar(dots, ax=axes, shrink=0.7, label="Time (s)")


def _heat(viewing: Viewing) -> Floats:
    """Each cell's share of the gaze on the screen, blurred."""
    gaze, screen = viewing.gaze, viewing.screen
    width, height = screen.width_px, screen.height_px
    cell_px = max(width, height) / HEAT_CELLS_ACROSS
    counts = np.histogram2d(
        gaze[:, 2],
        gaze[:, 1],
        bins=[max(round(length / cell_px), 1) for length in (height, width)],
        range=[(0, height), (0, width)],
    )[0]
    blur_cells = HEAT_BLUR_DEG * screen.px_per_deg / cell_px
    heat: Floats = gaussian_filter(counts / (counts.sum() or 1), blur_cells, mode="constant")
    return heat


def _draw_heat(axes: Axes, heat: Floats, screen: Screen) -> None:
    heat = heat / (heat.max() or 1)
    extent = 0, screen.width_px, screen.height_px, 0
    axes.set_title("Heat map")
    image = axes.imshow(heat, "YlOrRd", alpha=0.9 * np.sqrt(heat), extent=extent, vmin=0, vmax=1)
    axes.figure.colorbar(image, ax=axes, shrink=0.7, label="Gaze, as a share of the peak")


def _draw_dwell(axes: Axes, regions: Sequence[PooledRegion]) -> None:
    longest = sorted(regions, key=lambda row: row.mean_dwell_s)[-MOST_BARS:]
    bars = axes.barh(range(len(longest)), [row.mean_dwell_s for row in longest], color=_BAR)
    axes.bar_label(bars, [f" {row.looked} of {row.recordings} looked" for row in longest], size=7)
    axes.set_yticks(range(len(longest)), [row.region[:40] for row in longest])
    axes.set(title="Regions that held the eyes longest", xlabel="Mean dwell (s)")
    axes.set(ylim=(len(longest) - max(len(longest), 6) - 0.5, len(longest) - 0.5), xmargin=0.3)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_timeline(axes: Axes, analysis: Analysis) -> None:
    duration_s = analysis.duration_s
    rows: defaultdict[int, list[_Bar]] = defaultdict(list)
    for interval in analysis.result.intervals:
        rows[interval.scale].append((interval.start, interval.end, interval.label or ""))
    rows[SCALES] = analysis.state_spans

    colours = _colours([each for _, page in analysis.viewing.pages for each in page])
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
    """A colour for each product and its parts. Greys are reserved for other intervals."""
    hues = map(mpl.colormaps["tab20"], range(20))
    palette = [(r, g, b, 0.6) for r, g, b, _ in hues if not r == g == b]
    numbers = {item: at for at, item in enumerate(dict.fromkeys(each.item for each in regions))}
    colours: dict[str, object] = {"": _NO_PRODUCT}
    for item, part, _ in regions:
        colours[item] = colours[f"{item}/{part}"] = palette[numbers[item] % len(palette)]
    return colours
