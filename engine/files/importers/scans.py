"""Finding the lines of text in a picture of a page.

The letters of a line lie close together, so filling the gaps in each row of pixels runs them into
one band. This is run-length smoothing.
"""

import numpy as np
from numpy.typing import NDArray

from ...numeric.geometry import Rect
from ...numeric.samples import Floats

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
LONG_LINE_PX = 120
"""The length that one line must reach for a page to count as having text."""
PAPER_PX = 25
"""The size of the window that estimates the paper's shade. It must exceed a letter's stroke."""
DARK_GROUND = 110
"""The level of grey below which a page's background is dark, and may have light letters."""
FAINTEST_INK = 6
"""The least darkness that counts as ink, in levels of grey below the paper."""
MOTTLED = 0.6
"""The darkest that a line's background may be, as a share of ink. Photographs are darker."""


def text_lines(grey: NDArray[np.int16]) -> list[Rect]:
    """The boxes of the level lines of text, in pixels."""
    from scipy import ndimage

    if np.median(grey[::4, ::4]) < min(grey.mean(), DARK_GROUND):
        grey = 255 - grey
    grey = ndimage.uniform_filter1d(grey, 3)
    darkness = ndimage.grey_closing(grey, PAPER_PX) - grey
    paper, darkest = np.percentile(darkness[::3, ::3], (30, 99.8))
    ink = (darkness - paper) / max(FAINTEST_INK, 0.3 * (darkest - paper))
    lines = _lines(ink, WORD_SPACE_PX)
    height = float(np.median([line.height for line in lines])) if lines else 0
    # Large print has come out as words, whose height tells how wide its spaces are.
    if height > 1.5 * WORD_SPACE_PX:
        lines = _lines(ink, round(WORD_SPACE * height) | 1)
    return lines if any(line.width >= LONG_LINE_PX for line in lines) else []


def _lines(ink: Floats, space_px: int) -> list[Rect]:
    """Finds lines by run-length smoothing. `ink` is 0 on paper, and over 1 on a letter."""
    from scipy import ndimage

    # Fills the spaces in each row, then cuts off the stems that would join a line to the next.
    spread = ndimage.maximum_filter1d(ink > 1, space_px)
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
        paper = ink[around][labels[around] == 0]
        if len(paper) and np.median(paper) <= MOTTLED:
            middle = columns.start + length / 2, rows.start + float(band_rows.mean())
            lines.append(Rect.around(middle, length, LINE_HEIGHT * thickness))
    return lines
