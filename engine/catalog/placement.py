"""Where cards and headings lie on the scrolling page, in pixels from the viewport's top left.

Places are worked out in arrays, so that the largest catalog is laid out afresh within a frame.
"""

from typing import NamedTuple

import numpy as np

from ..numeric.geometry import Rect, clamp
from ..numeric.samples import Floats

MARGIN_PT = 16
GAP_PT = 12
HEADING_PT = 40

GRID = 4
"""The rows that fit the window, and the multiple of columns, so 16 products never scroll."""
COLUMN_PT = (140, 280)
"""The least column width, and the width that columns must keep for more to be added."""
CARD_PROPORTION = 0.6
CARD_HEIGHT_PT = (96, 160)
"""The least height of any card, and the height that a narrow one takes if the window allows."""
LONGEST_LANE_ROWS = 12
COMPARED_COLUMN_PT = 170


class Placement(NamedTuple):
    """Rows of x, y, width and height, for each card and for each block's heading."""

    cards: Floats
    headings: Floats


class Grid:
    """The columns of cards that suit a viewport."""

    def __init__(self, viewport: Rect, px_per_pt: float) -> None:
        self._viewport, self._px_per_pt = viewport, px_per_pt
        self.margin, self.gap, self.heading = map(self._px, (MARGIN_PT, GAP_PT, HEADING_PT))
        narrowest, roomy = (GRID * self._px(points) for points in COLUMN_PT)
        wide = viewport.width >= narrowest
        self.columns = GRID * max(int(viewport.width / roomy), 1) if wide else GRID // 2
        self.width = self._width_among(self.columns)
        room = viewport.height - 2 * self.margin - self.heading
        fitting = (room + self.gap) // GRID - self.gap
        least, usual = map(self._px, CARD_HEIGHT_PT)
        self.height = int(clamp(max(CARD_PROPORTION * self.width, usual), least, fitting))

    def in_blocks(self, sizes: np.ndarray) -> Placement:
        """Places blocks of cards of these sizes, each under a heading, side by side in bands."""
        abreast = self._blocks_abreast(sizes)
        span = self.columns // abreast
        across, down = self.width + self.gap, self.height + self.gap
        heights = self.heading + _band_rows(sizes, span, abreast) * down
        bands, places = np.divmod(np.arange(len(sizes)), abreast)
        lefts = self.margin + places * span * across
        tops = self.margin + (heights.cumsum() - heights)[bands]
        in_block = np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes)
        rows, columns = np.divmod(in_block, span)
        x = lefts.repeat(sizes) + columns * across
        y = tops.repeat(sizes) + self.heading + rows * down
        headings = _rects(lefts, tops, span * across - self.gap, self.heading)
        return Placement(_rects(x, y, self.width, self.height), headings)

    def side_by_side(self, count: int, table_px: float) -> Placement:
        """Places cards to be compared in rows, under one heading, with room for a table below.

        They keep their proportions, so that the ink on them stays in place.
        """
        most = int(self._viewport.width // self._px(COMPARED_COLUMN_PT))
        abreast = int(clamp(count, self.columns, most))
        width = self._width_among(abreast)
        height = round(self.height * width / self.width)
        rows, columns = np.divmod(np.arange(count), abreast)
        x = self.margin + columns * (width + self.gap)
        y = self.margin + self.heading + self.gap + rows * (height + table_px + self.heading)
        heading = self.margin, self.margin, self._viewport.width - 2 * self.margin, self.heading
        return Placement(_rects(x, y, width, height), np.array([heading], float))

    def as_given(self, rects: Floats) -> Placement:
        """Places cards at these window pixels, moved and shrunk only as needed to show them."""
        corner = rects[:, :2].min(axis=0)
        width = (rects[:, 0] + rects[:, 2]).max() - corner[0]
        room = max(self._viewport.width - 2 * self.margin, 1)
        factor = room / max(width, room)
        left = clamp(corner[0] - self._viewport.x, self.margin, self.margin + room - factor * width)
        top = max(corner[1] - self._viewport.y, 0)
        return Placement((rects - (*corner, 0, 0)) * factor + (left, top, 0, 0), np.empty((0, 4)))

    def _px(self, points: float) -> int:
        return round(points * self._px_per_pt)

    def _width_among(self, columns: int) -> int:
        return int(
            max((self._viewport.width - 2 * self.margin + self.gap) // columns - self.gap, 1)
        )

    def _blocks_abreast(self, sizes: np.ndarray) -> int:
        """How many blocks to put side by side for the shortest page.

        A block that runs on for screens takes the page's whole width instead: as a narrow lane it
        would be read far from its heading.
        """

        def page_rows(abreast: int) -> float:
            rows = _band_rows(sizes, self.columns // abreast, abreast)
            too_long = abreast > 1 and rows.max(initial=0) > LONGEST_LANE_ROWS
            return np.inf if too_long else float(rows.sum())

        counts = (count for count in range(self.columns, 0, -1) if self.columns % count == 0)
        return min(counts, key=page_rows)


def _band_rows(sizes: np.ndarray, span: int, abreast: int) -> np.ndarray:
    """The rows of cards in each band, which are those of its longest block."""
    rows = np.pad(-(-sizes // span), (0, -len(sizes) % abreast))
    return np.asarray(rows.reshape(-1, abreast).max(axis=1))


def _rects(x: np.ndarray, y: np.ndarray, width: float, height: float) -> Floats:
    return np.column_stack(np.broadcast_arrays(x, y, width, height)).astype(float)
