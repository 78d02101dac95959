"""Removes clipped and covered content from a display list.

A vector file would otherwise keep what people have covered in order to hide it.
"""

from collections.abc import Container, Generator, Sequence
from dataclasses import replace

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


class _Covers:
    """The opaque elements above the current one, searchable by area."""

    def __init__(self) -> None:
        self._elements: list[Element] = []
        self._boxes: Floats = np.full((4, 16), np.nan)

    def add(self, element: Element) -> None:
        count, box = len(self._elements), element.bounds
        if count == self._boxes.shape[1]:
            self._boxes = np.hstack([self._boxes, np.full_like(self._boxes, np.nan)])
        self._boxes[:, count] = box.x, box.y, box.right, box.bottom
        self._elements.append(element)

    def over(self, area: Rect) -> list[Element]:
        left, top, right, bottom = self._boxes
        met = (left < area.right) & (right > area.x) & (top < area.bottom) & (bottom > area.y)
        return [self._elements[index] for index in np.flatnonzero(met)]


def visible_parts(elements: Sequence[Element]) -> Generator[None, None, list[Element]]:
    """Returns the visible parts of the elements, lowest first, yielding between elements."""
    covers, kept = _Covers(), list[Element]()
    readable = _Covers()
    for element in elements:
        if isinstance(element, Text | Image | PdfPage):
            readable.add(element)
    for element in reversed(elements):
        if isinstance(element, Strokes):
            hatched = _hatching(element) if readable.over(element.bounds) else set()
            kept += yield from _visible_strokes(element, covers, hatched)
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
    run: Strokes, covers: _Covers, hatched: Container[int]
) -> Generator[None, None, list[Element]]:
    """The visible part of a run, as one element or none. Adds heavy strokes to `covers`."""
    heavy = {
        place
        for place, (ink, colour) in enumerate(run.strokes)
        if len(colour) == 3 and (place in hatched or _may_black_out(ink))
    }
    if not (heavy or run.cuts() or covers.over(run.bounds)):
        return [run]
    kept = []
    for place, stroke in reversed(list(enumerate(run.strokes))):
        rect = run.frame.rect(stroke[0].bounds)
        alone = replace(run, rect=rect, strokes=[stroke])
        above = covers.over(alone.bounds)
        if place in heavy:  # Cutting a painting's strokes by each other would take minutes.
            above = [cover for cover in above if not isinstance(cover, Strokes)]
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


def _hatching(run: Strokes) -> set[int]:
    """The places in a run of the strokes that pass through or beside a densely inked cell."""
    strokes = [ink for ink, _ in run.strokes]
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
    return set(places[np.isin(inked, around)[index]].tolist())
