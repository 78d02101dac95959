"""Making room: finds the writing that a hold between two lines moves down or up."""

import numpy as np

from ..document.words import LETTER_MM, gather
from ..numeric.geometry import Point, Rect
from ..numeric.paths import box_of
from ..numeric.samples import Floats
from ..pen.commands.base import Contents, Hit, Strokes, Things

WIDEST_GAP_MM = 80.0
"""The furthest that the lines above and below may be from the pen."""
BESIDE_MM = 20.0
"""The furthest that the pen may be beside a line, and the least gap between columns."""
SHORTEST_LINE_MM = 12.0
PARAGRAPH_GAP_MM = 30.0
"""The vertical gap, on a page of a PDF, beyond which writing does not move with the rest."""

_LINE_REACH_MM = 60.0
_MOST_STROKES = 80
_FAR_PX = 1e7


def _lines_beside(ink: Strokes, point: Point, mm: float) -> tuple[Rect, Rect, list[int]] | None:
    """The boxes of the lines of writing above and below a point, and the upper one's strokes."""
    left, top, right, bottom = ink.boxes
    aside = np.maximum(left - point[0], point[0] - right).clip(0)
    below = (top + bottom) / 2 - point[1]
    lines = []
    for side in (-1, 1):
        places = np.flatnonzero(below * side > 0)
        distances = np.abs(below[places]) + aside[places] / 4
        places = places[np.argsort(distances)[:_MOST_STROKES]]
        if not (aside[places] <= BESIDE_MM * mm).any():
            return None
        paths = ink.paths(places)
        labels, written = gather(paths, paths[0, 0], mm)
        # A dot may be the nearest stroke, so its whole word sets the line's height.
        word = box_of(paths[labels == labels[0]])
        level = np.abs(paths.imag.mean(axis=1) - word.centre[1]) <= max(word.height / 2, 2 * mm)
        line = np.isin(labels, labels[level]) & written
        if not (written[0] and line.any()):
            return None
        box, winding = box_of(paths[line]), np.abs(np.diff(paths[line].imag)).sum()
        long = box.width >= max(SHORTEST_LINE_MM * mm, 1.5 * box.height)
        if not (long and box.height <= LETTER_MM[1] * mm and winding >= 3 * box.height):
            return None
        lines.append((box, ink.ids[places[line]].tolist()))
    return lines[0][0], lines[1][0], lines[0][1]


def room_at(contents: Contents, point: Point, mm: float, *, endless: bool) -> Hit | None:
    """All that is below a gap between lines, in their column, or None if there is no gap here.

    On an `endless` page that is everything down to its end, and otherwise one block of writing.
    """
    around = Rect.around(point, 2 * _LINE_REACH_MM * mm, 2 * WIDEST_GAP_MM * mm)
    ink = contents.ink_in(around)
    if (found := _lines_beside(ink, point, mm)) is None:
        return None
    upper, lower, staying = found
    # The area is centred on the pen, whose place says which objects' ink can be seen.
    ink = contents.ink_in(Rect.around(point, _FAR_PX, _FAR_PX))
    left, top, right, bottom = ink.boxes
    moving = ((top + bottom) / 2 > min(point[1], lower.y)) & ~np.isin(ink.ids, staying)
    moving &= _run(left, right, moving, lower.centre[0], BESIDE_MM * mm)
    if not endless:
        moving &= _run(top, bottom, moving, lower.centre[1], PARAGRAPH_GAP_MM * mm)
    if not moving.any():
        return None
    box = Rect.spanning(
        (left[moving].min(), top[moving].min()), (right[moving].max(), bottom[moving].max())
    )
    column = Rect(box.x, point[1], box.width, _FAR_PX if endless else box.bottom - point[1])
    objects = tuple(name for name, rect in contents.objects_in(column).items() if rect.y > point[1])
    things = Things(objects, tuple(ink.ids[moving].tolist()), box)
    return Hit(box, subject=things, headroom_px=max(lower.y - upper.bottom - mm, 0))


def _run(lows: Floats, highs: Floats, among: np.ndarray, at: float, gap: float) -> np.ndarray:
    """Which intervals are joined to the place `at` by those `among` them, with no larger gap."""
    order = np.argsort(lows[among])
    starts, reached = lows[among][order], np.maximum.accumulate(highs[among][order])
    breaks = starts[1:][starts[1:] - reached[:-1] > gap]
    return breaks.searchsorted(lows, "right") == breaks.searchsorted(at + gap / 2, "right")
