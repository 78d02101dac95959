"""Breaking the canvas into pages for printing, between its lines of writing."""

import numpy as np

from ..numeric.geometry import Rect
from ..numeric.samples import Floats
from .background import PAGE_SIZES_PT, POINTS_PER_UNIT, PageSize
from .document import Document
from .ink import CANVAS

MARGIN_PT = 36
MOST_FULL_PAGES = 500
"""The most pages of content. A canvas with more is printed smaller, as is one too wide."""

_PADDING = 8
_SHARES = np.linspace(0.15, 1, 256)
"""How full a page may be at its break."""
_DEEPEST_CUT = 20
_COST_OF_AN_EMPTY_PAGE = 12
"""The cost of an empty page, as the depth of an equally bad cut through a full line."""


def page_areas(document: Document, size: PageSize) -> list[Rect]:
    """The part of the canvas that each page shows, from the top. Empty stretches get no page."""
    across, down = (side - 2 * MARGIN_PT for side in PAGE_SIZES_PT[size])
    extent = document.extent()
    if extent is None:
        return [Rect(0, 0, across / POINTS_PER_UNIT, down / POINTS_PER_UNIT)]
    tops, bottoms, widths = boxes = _boxes(document, extent)
    reached = np.maximum.accumulate(bottoms)
    covered = reached[-1] - tops[0] - (tops[1:] - reached[:-1]).clip(0).sum()
    width = max(
        extent.width + 2 * _PADDING,
        across / POINTS_PER_UNIT,
        float(covered) / MOST_FULL_PAGES * across / down,
    )
    height = width * down / across
    areas, end = list[Rect](), -np.inf
    while (first := np.searchsorted(reached, end, "right")) < len(widths):
        top = max(end, float(tops[first]) - _PADDING)
        near = boxes[:, first : np.searchsorted(tops, top + height)]
        end = _best_break(near, top, height, width)
        areas.append(Rect(extent.x - _PADDING, top, width, end - top))
    return areas


def _boxes(document: Document, extent: Rect) -> Floats:
    """Rows of top, bottom and width, with a column for each object and loose stroke, by top."""
    rects = map(document.extent_of, document.shown)
    boxes = np.array([(rect.y, rect.bottom, rect.width) for rect in rects]).reshape(-1, 3).T
    if layer := document.layers.get(CANVAS):
        left, top, right, bottom, _ = layer.boxes_near(extent.grown(1))
        boxes = np.hstack([boxes, [top, bottom, right - left]])
    return boxes[:, np.argsort(boxes[0])]


def _best_break(boxes: Floats, top: float, height: float, width: float) -> float:
    """The best height for a page break, weighing cuts into things against empty space."""
    tops, bottoms, widths = boxes
    places = top + height * _SHARES

    def ramps(starts: Floats) -> Floats:
        """At each place, the sum of each box's width times how far past its start that is."""
        passed = np.searchsorted(places, starts)
        slope, offset = (
            np.bincount(passed, weights, len(places) + 1).cumsum()[:-1]
            for weights in (widths, widths * (starts - top))
        )
        return slope * (places - top) - offset

    # The depth of a cut rises from a box's top, levels off, and falls again to its bottom.
    edge = np.minimum((bottoms - tops) / 2, _DEEPEST_CUT)
    cuts = ramps(tops) - ramps(tops + edge) - ramps(bottoms - edge) + ramps(bottoms)
    emptiness = _COST_OF_AN_EMPTY_PAGE * width * (1 - _SHARES) ** 2
    return float(places[np.argmin(cuts + emptiness)])
