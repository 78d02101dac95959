"""Finding the lines of text in a picture of a page.

Letters have upright edges close together, which run into one band along each line. This is
run-length smoothing, done on edges so that ink and paper may have any two shades.
"""

import numpy as np
from numpy.typing import NDArray

from ...numeric.geometry import Rect

SIDE_PX = 1000
"""The longer side of the picture that the lengths below are meant for."""
WORD_SPACE_PX = 11
"""The widest space in a line of ordinary print."""
WORD_SPACE = 1.4
"""The widest space in a line of large print, in heights of that line."""
NARROWEST_WORD_PX = 9
BAND_PX = (2.5, 45)
"""The least and greatest thickness of the band through a line's small letters."""
LINE_HEIGHT = 1.8
"""A line's height, in thicknesses of its band."""
LEAST_ELONGATION = 3.0
FAINTEST_EDGE = 16
"""In levels of grey, from one pixel to the next."""
PLAIN_PAPER = 16
"""Half the paper round a line is within this many levels of grey. A photograph varies more."""


def text_lines(grey: NDArray[np.int16]) -> list[Rect]:
    """The boxes of the level lines of text, in pixels."""
    steps = np.abs(np.diff(grey, append=grey[:, -1:]))
    edges = steps > max(FAINTEST_EDGE, 0.25 * np.percentile(steps[::3], 99.8))
    lines = _lines(grey, edges, WORD_SPACE_PX) if edges.any() else []
    height = float(np.median([line.height for line in lines])) if lines else 0
    # Large print has come out as words, whose height tells how wide its spaces are.
    large = height > 1.5 * WORD_SPACE_PX
    return _lines(grey, edges, round(WORD_SPACE * height) | 1) if large else lines


def _lines(grey: NDArray[np.int16], edges: NDArray[np.bool_], space_px: int) -> list[Rect]:
    from scipy import ndimage

    # Fills the spaces in each row, then cuts off the stems that would join a line to the next.
    spread = ndimage.maximum_filter1d(edges, space_px)
    cores = ndimage.minimum_filter1d(spread, space_px + NARROWEST_WORD_PX - 1)
    labels, _ = ndimage.label(ndimage.maximum_filter1d(cores, NARROWEST_WORD_PX))
    lines = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        band_rows, _ = np.nonzero(labels[rows, columns] == label)
        length = columns.stop - columns.start
        thickness = len(band_rows) / length
        if not BAND_PX[0] <= thickness <= min(BAND_PX[1], length / LEAST_ELONGATION):
            continue
        reach = round(thickness)
        around = slice(max(rows.start - reach, 0), rows.stop + reach), columns
        paper = grey[around][labels[around] == 0]
        if len(paper) and np.ptp(np.percentile(paper, (25, 75))) <= PLAIN_PAPER:
            middle = columns.start + length / 2, rows.start + float(band_rows.mean())
            lines.append(Rect.around(middle, length, LINE_HEIGHT * thickness))
    return lines
