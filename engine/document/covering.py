"""What the user has covered with objects or heavy ink, and so must not leave with a copy."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..numeric.geometry import Rect
from ..numeric.paths import distances_to
from ..numeric.samples import Floats
from .document import Document
from .ink import CANVAS, Ink
from .objects import CanvasObject

_MOST_PATCHES_A_SIDE = 64
_PROBES = np.array([(x, y) for x in (-0.5, 0, 0.5) for y in (-0.5, 0, 0.5)])
"""The points at which a patch is looked at, in lengths of its side from its centre."""


class Covers:
    """Finds what hides the objects of a document. It holds only until the document changes."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._items = document.stacked
        self._places = {item.id: place for place, item in enumerate(self._items)}
        self._boxes = np.reshape([item.bounds for item in self._items], (-1, 4)).T
        self._opaque_area = cache(lambda id: document.objects[id].opaque_area())

    def hides_whole(self, item: CanvasObject) -> bool:
        """Whether one other object hides all of this one, and all that is written on it."""
        corners = np.array(self._document.extent_of(item).corners)
        return any(inside.all() for inside in self._under_objects(item, corners))

    def hidden_share(self, item: CanvasObject, area: Rect, side: float) -> float:
        """The share of an area of an object that is hidden, with lengths in its own units.

        Only whole square patches of this `side` count, so a thin line hides nothing.
        """
        counts = (min(math.ceil(length / side), _MOST_PATCHES_A_SIDE) for length in area[2:])
        shares = np.meshgrid(*((np.arange(count) + 0.5) / max(count, 1) for count in counts))
        centres = np.stack(shares, axis=-1).reshape(-1, 1, 2) * area[2:] + area[:2]
        if not centres.size:
            return 0.0
        points = item.placement.points((centres + side * _PROBES).reshape(-1, 2))
        hidden = np.zeros(len(points), bool)
        for inside in (*self._under_objects(item, points), *self._under_ink(item, points)):
            hidden |= inside
        return float(hidden.reshape(len(centres), -1).all(axis=1).mean())

    def _above(self, item: CanvasObject, points: Floats) -> Iterator[CanvasObject]:
        """The higher objects that may lie over some of these points of the canvas."""
        first = self._places[item.id] + 1
        (left, top), (right, bottom) = points.min(0), points.max(0)
        x, y, width, height = self._boxes[:, first:]
        near = (x <= right) & (x + width >= left) & (y <= bottom) & (y + height >= top)
        group = item.host or item
        for other in (self._items[first + place] for place in np.flatnonzero(near)):
            together = (other.host or other).id == group.id
            shows = self._document.shows_at(other, other.rect.centre)
            if together or (shows and self._document.open_pdf is None):
                yield other

    def _under_objects(self, item: CanvasObject, points: Floats) -> Iterator[NDArray[np.bool_]]:
        for other in self._above(item, points):
            if area := self._opaque_area(other.id):
                yield _within(area, other.placement.inverse.points(points))

    def _under_ink(self, item: CanvasObject, points: Floats) -> Iterator[NDArray[np.bool_]]:
        document = self._document
        owners = {(item.host or item).id, *(each.id for each in (item, *self._above(item, points)))}
        for owner in owners if document.open_pdf else owners | {CANVAS}:
            if (layer := document.layers.get(owner)) and (placed := document.placement_of(owner)):
                own = placed.inverse.points(points)
                strokes = layer.near(Rect.spanning(own.min(0).tolist(), own.max(0).tolist()))
                yield from (_under(ink, own) for ink in strokes if not ink.nib.highlighter)


def _within(rect: Rect, points: Floats) -> NDArray[np.bool_]:
    inside = np.abs(points - rect.centre) <= np.multiply(rect[2:], 0.5 + 1e-9)
    return np.asarray(inside.all(axis=1))


def _under(ink: Ink, points: Floats) -> NDArray[np.bool_]:
    near = _within(ink.bounds, points)
    near[near] = distances_to(ink.path, points[near] @ (1, 1j)) <= ink.width / 2
    return near
