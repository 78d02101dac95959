"""Removes clipped and covered content from a display list.

A vector file would otherwise keep what people have covered in order to hide it.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ...engine.document.ink import Ink, joined_paths
from ...engine.numeric.geometry import Rect
from ...engine.numeric.samples import Floats
from .display_list import Box, Element, Image, PdfPage, Strokes, Text

_THINNEST_COVER = 2
"""Boxes thinner than this, in canvas units, are lines and hide nothing."""
_THINNEST_MARKER_MM = 1.5
_SAMPLES_TO_BLACK_OUT = 100
"""A thinner pen takes at least this many samples to black anything out."""
_CELL_MM = 3.5
_DENSE_SHARE = 0.6
"""Thin strokes may black a cell out together if their areas add up to this share of it."""
_MOST_PIECES = 200
_MOST_HATCHING = 1000
"""Only the topmost so many strokes count as hatching, since each takes milliseconds to cut out."""
_MOST_CUTTING_EACH_OTHER = 100
"""More heavy strokes than this are a painting. Cutting them by each other would take minutes."""


class _Covers:
    """The opaque elements above the current one, searchable by area."""

    def __init__(self) -> None:
        self.stroke_count = 0
        self.hatching: set[Element] = set()
        """The thin strokes among them, which hide things only together."""
        self._elements: list[Element] = []
        self._boxes: Floats = np.full((4, 16), np.nan)

    def add(self, element: Element) -> None:
        count, box = len(self._elements), element.bounds
        if count == self._boxes.shape[1]:
            self._boxes = np.hstack([self._boxes, np.full_like(self._boxes, np.nan)])
        self._boxes[:, count] = box.x, box.y, box.right, box.bottom
        self._elements.append(element)
        self.stroke_count += isinstance(element, Strokes)

    def over(self, area: Rect) -> list[Element]:
        left, top, right, bottom = self._boxes
        met = (left < area.right) & (right > area.x) & (top < area.bottom) & (bottom > area.y)
        return [self._elements[index] for index in np.flatnonzero(met)]


def visible_parts(elements: Sequence[Element]) -> Generator[None, None, list[Element]]:
    """Returns the visible parts of the elements, lowest first, yielding between elements."""
    covers, kept = _Covers(), list[Element]()
    content = _Covers()
    for element in elements:
        if isinstance(element, Text | Image | PdfPage):
            content.add(element)
    for element in reversed(elements):
        if isinstance(element, Strokes):
            kept += yield from _visible_strokes(element, covers, bool(content.over(element.bounds)))
        elif isinstance(element, Box):
            kept.append(element)
            if len(element.fill) == 3 and min(element.bounds[2:]) >= _THINNEST_COVER:
                covers.add(element)
            continue
        else:
            kept += _shown(element, covers.over(element.bounds))
            if isinstance(element, Image | PdfPage):
                covers.add(element)
        yield
    return kept[::-1]


def _shown(element: Element, covers: list[Element]) -> list[Element]:
    """The visible parts of an element, topmost first."""
    if not (covers or element.cuts()):
        return [element]
    from .cutting import cut  # Imported late, since most exports do not need Shapely.

    return cut(element, covers)[::-1]


def _visible_strokes(
    run: Strokes, covers: _Covers, over_content: bool
) -> Generator[None, None, list[Element]]:
    """The visible part of a run, as one element or none. Adds heavy strokes to `covers`.

    Thin strokes are checked for hatching only if the run lies over text, a picture or a page.
    """
    solid = {place: ink for place, (ink, colour) in enumerate(run.strokes) if len(colour) == 3}
    heavy = {place for place, ink in solid.items() if _may_black_out(ink)}
    thin = {place: ink for place, ink in solid.items() if place not in heavy}
    hatched = set[int]()
    if thin and over_content and (room := _MOST_HATCHING - covers.stroke_count) > 0:
        hatched.update([*compress(thin, _is_hatching(list(thin.values())))][-room:])
    if not (heavy or hatched or run.cuts() or covers.over(run.bounds)):
        return [run]
    kept = []
    for place, stroke in reversed(list(enumerate(run.strokes))):
        rect = run.frame.rect(stroke[0].bounds)
        alone = replace(run, rect=rect, strokes=[stroke])
        above = covers.over(alone.bounds)
        if covers.stroke_count > _MOST_CUTTING_EACH_OTHER:
            above = [cover for cover in above if cover not in covers.hatching]
            if place in heavy:
                above = [cover for cover in above if not isinstance(cover, Strokes)]
        if place in hatched:
            covers.hatching.add(alone)
        if place in heavy or place in hatched:
            covers.add(alone)
        for part in _shown(alone, above):
            assert isinstance(part, Strokes)
            kept += part.strokes[::-1]
        yield
    return [run.holding(kept[::-1])] if kept else []


def _may_black_out(ink: Ink) -> bool:
    """Whether a stroke is a marker's, or long enough to fill the box around it."""
    if ink.nib.width_mm >= _THINNEST_MARKER_MM:
        return True
    if ink.sample_count < _SAMPLES_TO_BLACK_OUT:
        return False
    points = ink.points
    length = np.hypot(*np.diff(points, axis=0).T).sum()
    return bool(length * ink.width > ink.bounds.width * ink.bounds.height / 2)


def _is_hatching(strokes: Sequence[Ink]) -> list[bool]:
    """Whether each stroke passes through or beside a cell that they ink densely together."""
    cell = _CELL_MM * float(np.median([ink.units_per_mm for ink in strokes]))
    path, lengths = joined_paths(strokes)
    steps = np.diff(path, append=0) / cell
    steps[lengths.cumsum() - 1] = 0
    # Each step is split into pieces of at most half a cell.
    counts = np.ceil(2 * np.abs(steps)).clip(0, _MOST_PIECES).astype(int)
    step = np.arange(len(steps)).repeat(counts)
    pieces = steps[step] / counts[step]
    along = np.arange(len(step)) - (counts.cumsum() - counts)[step] + 0.5
    middles = path[step] / cell + along * pieces
    cells = np.floor(middles.real) + 1j * np.floor(middles.imag)
    places = np.arange(len(strokes)).repeat(lengths)[step]
    areas = np.abs(pieces) * np.array([ink.width for ink in strokes])[places] / cell
    inked, index = np.unique(cells, return_inverse=True)
    dense = inked[np.bincount(index, areas) >= _DENSE_SHARE]
    around = dense[:, None] + [x + y for x in (-1, 0, 1) for y in (-1j, 0, 1j)]
    return np.isin(range(len(strokes)), places[np.isin(inked, around)[index]]).tolist()
