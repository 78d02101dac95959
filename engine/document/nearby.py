"""The ink of several owners in one area, as arrays in one frame of reference."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..numeric.geometry import Rect
from ..numeric.paths import Points, travelled
from ..numeric.samples import Floats
from ..numeric.transform import Transform
from .document import Document
from .ink import Ink, Owner, joined_paths

PATH_POINTS = 32

Places = NDArray[np.intp]
"""Indices into a `NearbyInk`."""


class NearbyInk:
    """The strokes whose boxes meet an area. Their paths are loaded only on request."""

    def __init__(
        self, document: Document, owners: Iterable[tuple[Owner, Transform]], area: Rect
    ) -> None:
        """`owners` pairs each owner with the transform from its units to those of `area`."""
        inked = [(layer, way) for owner, way in owners if (layer := document.layers.get(owner))]
        tables = [_moved(layer.boxes_near(way.inverse.bounds(area)), way) for layer, way in inked]
        table = np.hstack([np.empty((5, 0)), *tables])
        self.boxes: Floats = table[:4]
        """Rows of left, top, right and bottom edges, which include the width of the line."""
        self.ids = table[4].astype(np.int64)
        self._layers = [layer for layer, _ in inked]
        self._ways = np.array([way for _, way in inked], complex).reshape(-1, 2)
        self._sources = np.repeat(np.arange(len(inked)), [each.shape[1] for each in tables])

    def strokes(self, places: Places) -> list[Ink]:
        pairs = zip(self._sources[places].tolist(), self.ids[places].tolist(), strict=True)
        return [self._layers[source][id] for source, id in pairs]

    def paths(self, places: Places, count: int = PATH_POINTS) -> Points:
        """For each of these strokes, a row of points at even steps from its start to its end."""
        factors, shifts = self._ways[self._sources[places]].T
        return _even_paths(self.strokes(places), count) * factors[:, None] + shifts[:, None]

    def nearest(self, point: complex, most: int) -> Places:
        """The places of up to `most` strokes, taking those whose boxes are nearest the point."""
        if len(self.ids) <= most:
            return np.arange(len(self.ids))
        left, top, right, bottom = self.boxes
        across = np.maximum(left - point.real, point.real - right).clip(0)
        down = np.maximum(top - point.imag, point.imag - bottom).clip(0)
        return np.argpartition(across + down, most)[:most]


def _moved(table: Floats, way: Transform) -> Floats:
    left, top, right, bottom, ids = table
    x, y, width, height = way.boxes(np.array([left, top, right - left, bottom - top]).T).T
    return np.array([x, y, x + width, y + height, ids])


def _even_paths(strokes: Sequence[Ink], count: int) -> Points:
    if not strokes:
        return np.empty((0, count), complex)
    path, lengths = joined_paths(strokes)
    along, ends = travelled(path), lengths.cumsum()
    return np.interp(np.linspace(along[ends - lengths], along[ends - 1], count).T, along, path)
