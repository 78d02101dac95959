"""Which words a stroke runs along, and which words a highlight covers.

Lengths are in heights of the line under the pen, so that neither zoom nor type size matters.
"""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

from ...numeric.geometry import Point, Rect
from ...numeric.paths import distances_to
from ...numeric.samples import Floats
from ..ink import Ink
from ..objects import Pdf
from .page_words import Line, levelled, lines_near

REACH = 0.4
"""How far above or below a line the pen may run."""
OVERSHOOT = 3.0
"""How far beyond a line's end a stroke across several lines may start or stop."""
SHORTEST = 0.5
DRIFT = 1.0
"""The rise or fall below which a stroke keeps to one line."""
WOBBLE = 1.2
"""How far a stroke may stray beyond the heights of its ends. A ring round a word strays more."""
FLATNESS = 2.0
"""The least ratio of length to height of a stroke along one line."""
WORD_SHARE = 0.3
"""The share of a word at a stroke's end that must be covered. A line's height is enough too."""
ON_TEXT_SHARE = 0.4
"""The least share of a stroke that must lie on the text."""


def words_along(item: Pdf, points: Floats) -> list[Line]:
    """The words that a path in the PDF's own units runs along or across. Often there are none."""
    lines = lines_near(item, Rect.spanning(tuple(points.min(0)), tuple(points.max(0))).grown(1))
    nearest = min(lines, key=lambda line: line.box.distance_to(points[0]), default=None)
    if nearest is None:
        return []
    sideways = nearest.sideways
    lines = [line for line in lines if line.sideways == sideways]
    path, height = points[:, ::-1] if sideways else points, _level(nearest).height
    span, fall = np.ptp(path, axis=0), abs(path[-1, 1] - path[0, 1])
    if span.max() < SHORTEST * height or span[1] > fall + WOBBLE * height:
        return []
    if fall >= DRIFT * height and (across := _across_lines(lines, path, height)):
        return across
    flat = span[0] >= FLATNESS * span[1] and span[1] <= 2 * DRIFT * height
    return _along_line(lines, path) if flat else []


def words_under(item: Pdf, highlights: Iterable[Ink]) -> list[Line]:
    """The words whose middles these strokes on the PDF cover, in the order of reading."""
    strokes = list(highlights)
    pages = sorted({item.page_at(ink.bounds.centre[1]) for ink in strokes})

    def covered(point: Point) -> bool:
        near = (ink for ink in strokes if ink.bounds.contains(point))
        at = np.array([complex(*point)])
        return any(distances_to(ink.path, at)[0] <= ink.width / 2 for ink in near)

    return [
        run
        for index in pages
        for line in lines_near(item, item.page_rect(index).grown(-1))
        if any(ink.bounds.overlaps(line.box) for ink in strokes)
        for run in line.keeping(lambda word: covered(word.box.centre))
    ]


def _along_line(lines: list[Line], path: Floats) -> list[Line]:
    left, right = path[:, 0].min(), path[:, 0].max()
    y = float(np.median(path[:, 1]))
    met = [line for line in lines if (box := _level(line)).x < right and box.right > left]
    row = min(map(_level, met), key=lambda box: abs(box.centre[1] - y), default=None)
    if row is None or abs(row.centre[1] - y) > (0.5 + REACH) * row.height:
        return []
    beside = (line for line in met if row.y < _level(line).centre[1] < row.bottom)
    runs = [run for line in beside for run in _between(line, left, right)]
    on_text = sum(_level(run).width for run in runs) >= ON_TEXT_SHARE * (right - left)
    return runs if on_text or len(runs) == 1 else []


def _across_lines(lines: list[Line], path: Floats, height: float) -> list[Line]:
    """The words from one end of a path to the other, as a text selection would take them."""
    ends = [(_index_at(lines, end, height), end[0]) for end in path[[0, -1]].tolist()]
    (first, from_x), (last, to_x) = sorted(ends)
    if first < 0 or first == last:
        return []
    rows = _level(lines[first]).union(_level(lines[last]))
    inner = [
        line for line in lines[first + 1 : last] if rows.y < _level(line).centre[1] < rows.bottom
    ]
    block = reduce(Rect.union, map(_level, inner), rows)
    if np.mean((path[:, 0] >= block.x) & (path[:, 0] <= block.right)) < ON_TEXT_SHARE:
        return []
    # Text that is upside down, or runs from right to left, is read towards smaller x.
    longest = max((lines[first], *inner, lines[last]), key=lambda line: len(line.words))
    starts = [levelled(word.box, word.sideways).x for word in longest.words]
    onwards = np.inf if starts[-1] >= starts[0] else -np.inf
    return [
        *_between(lines[first], *sorted((from_x, onwards))),
        *inner,
        *_between(lines[last], *sorted((-onwards, to_x))),
    ]


def _index_at(lines: list[Line], point: Point, height: float) -> int:
    """The index of the line at a stroke's end, or -1."""
    x, y = point
    near = [
        (abs(box.centre[1] - y) + box.distance_to((x, box.y)) / OVERSHOOT, index)
        for index, box in enumerate(map(_level, lines))
        if box.y - REACH * height <= y <= box.bottom + REACH * height
        and box.x - OVERSHOOT * height <= x <= box.right + OVERSHOOT * height
    ]
    return min(near)[1] if near else -1


def _between(line: Line, left: float, right: float) -> Iterator[Line]:
    def taken(box: Rect) -> bool:
        shared = min(box.right, right) - max(box.x, left)
        return shared >= min(WORD_SHARE * box.width, box.height, (right - left) / 2)

    return line.keeping(lambda word: taken(levelled(word.box, word.sideways)))


def _level(line: Line) -> Rect:
    return levelled(line.box, line.sideways)
