"""Gathering strokes into words and figures, by how near they lie for their size."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..numeric.paths import Points
from ..numeric.samples import Floats
from .ink import Ink

LETTER_MM = (2.5, 30.0)
"""The limits of a letter's height."""
LETTER_GAPS = (0.58, 0.38)
"""The widest gap within a word, in letter heights: between single letters, and in joined script."""
MARK_GAP = 0.8
"""The furthest that a dot, bar or accent lies from its letter, in letter heights."""
TOUCHING_MM = 2.0
TIDIED_LETTER_MM = 18.0

_MARK_SIZE = (1.5, 0.35)
_LARGEST_LETTER = (4.0, 2.6)
"""The largest letter's width and height, in letter heights. A wider one must wind."""
_NEIGHBOURS = 12
_MOST_FIGURE_PAIRS = 150


class Groups(NamedTuple):
    """Which strokes belong together. Each array has an entry for each stroke."""

    labels: NDArray[np.intp]
    """Strokes of one word or figure have the same label."""
    written: NDArray[np.bool_]
    """Whether a stroke is part of a word, and not of a figure."""


def may_be_letter(ink: Ink) -> bool:
    """Whether a stroke can be part of a word. A pause can tidy a letter's stem or bowl."""
    if ink.tidied is None:
        return True
    size_mm = max(ink.bounds[2:]) / ink.units_per_mm - 2 * ink.nib.reach_mm
    return ink.tidied.anchors == (None, None) and size_mm <= TIDIED_LETTER_MM


def gather(paths: Points, around: complex, units_per_mm: float) -> Groups:
    """Groups strokes, which are rows of points. The writing near `around` sets a letter's size."""
    if not len(paths):
        return Groups(np.empty(0, np.intp), np.empty(0, bool))
    lows = np.array([paths.real.min(axis=1), paths.imag.min(axis=1)])
    highs = np.array([paths.real.max(axis=1), paths.imag.max(axis=1)])
    widths, heights = highs - lows
    # These are the gaps between boxes, which are negative where the boxes overlap.
    across, down = np.maximum(lows[:, :, None] - highs[:, None], lows[:, None] - highs[:, :, None])
    nearest = np.argsort(np.abs(paths - around).min(axis=1))[:_NEIGHBOURS]
    glyphs = _glyph_heights(lows[1], highs[1], widths, np.maximum(across, down))
    letter = _letter_height(glyphs[nearest] / units_per_mm) * units_per_mm

    winds = np.abs(np.diff(paths.imag)).sum(axis=1) > 0.4 * widths + heights
    written = (heights <= _LARGEST_LETTER[1] * letter) & (
        (widths <= _LARGEST_LETTER[0] * letter) | winds
    )
    marks = (widths <= _MARK_SIZE[0] * letter) & (heights <= _MARK_SIZE[1] * letter)
    letters = written & ~marks

    # A mark stands in the line of its nearest letter.
    gaps = np.hypot(1.6 * across.clip(0), down.clip(0))
    to_letters = np.where(letters, gaps, np.inf)
    attached = marks & (to_letters.min(axis=1) <= MARK_GAP * letter)
    hosts = np.where(attached, to_letters.argmin(axis=1), np.arange(len(paths)))
    in_line = -down[hosts][:, hosts] >= 0.25 * np.minimum(heights[hosts, None], heights[hosts])
    narrow = widths <= 1.2 * letter
    printed = narrow[:, None] & narrow
    stacked = printed & (across <= 0) & (down <= 0.1 * letter) & (heights < 0.7 * letter)
    near = across <= letter * np.where(printed, *LETTER_GAPS)
    links = near & (in_line | stacked) & written[:, None] & written
    links |= (marks & ~attached)[:, None] & marks & (gaps <= MARK_GAP * letter)
    links[np.arange(len(paths)), hosts] = True
    links |= _figure_links(paths, gaps, ~written, TOUCHING_MM * units_per_mm)
    return Groups(_components(links | links.T), written)


def _glyph_heights(tops: Floats, bottoms: Floats, widths: Floats, gaps: Floats) -> Floats:
    """Each stroke's height together with the strokes that it nearly touches, as in one letter."""
    heights = bottoms - tops
    sizes = np.maximum(heights, np.minimum(widths, 2 * heights))
    parts = (gaps <= 0.25 * sizes[:, None]) & (heights <= 2.5 * sizes[:, None])
    joined = np.where(parts, bottoms, -np.inf).max(axis=1) - np.where(parts, tops, np.inf).min(
        axis=1
    )
    # Joined script is as tall as its letters already, and often touches the next line.
    return np.where(widths > 1.5 * heights, heights, joined)


def _letter_height(heights_mm: Floats) -> float:
    plausible = np.sort(heights_mm[heights_mm <= LETTER_MM[1]])
    typical = plausible[int(0.75 * len(plausible))] if len(plausible) else 0
    return max(float(typical), LETTER_MM[0])


def _figure_links(
    paths: Points, gaps: Floats, drawn: NDArray[np.bool_], reach: float
) -> NDArray[np.bool_]:
    links = np.zeros(gaps.shape, bool)
    pairs = np.argwhere(np.triu((gaps <= reach) & drawn[:, None] & drawn, 1))[:_MOST_FIGURE_PAIRS]
    one, other = paths[pairs.T]
    steps = np.abs(one[:, 1] - one[:, 0]) + np.abs(other[:, 1] - other[:, 0])
    apart = np.abs(one[:, :, None] - other[:, None]).min(axis=(1, 2), initial=np.inf)
    links[tuple(pairs.T)] = apart <= reach + steps / 2
    return links


def _components(links: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Labels each node of a graph with the lowest node that it is connected to."""
    labels, (one, other) = np.arange(len(links)), np.nonzero(links)
    while (labels[one] != labels[other]).any():
        np.minimum.at(labels, one, labels[other])
        labels = labels[labels]
    return labels
