"""What a loop of the pen encloses, for the lasso and for a ring."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from ..document.document import Document
from ..document.ink import spread_along
from ..document.ink_layer import InkLayer
from ..document.objects import CanvasObject
from ..document.selection import Ids, Selection
from ..numeric.geometry import Rect
from ..numeric.paths import Points
from ..numeric.samples import Floats, Samples, bounds_of
from ..numeric.transform import Transform
from .page import InkSurface

LASSO_SHARE = 0.6
"""The share of a stroke or an object that must be inside a loop for it to be caught."""

_CELLS = 512
_PROBES = 12
_GRID = np.stack(np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2), axis=-1).reshape(-1, 2)


class Loop:
    """The inside of a lasso as a grid of cells, so that any number of points is tested at once."""

    def __init__(self, pen: Samples) -> None:
        from PIL import Image, ImageDraw

        self.bounds = box = bounds_of(pen).grown(1)
        scale = _CELLS / max(box.width, box.height)
        self.to_cells = Transform(scale, 1 + 1j - scale * complex(box.x, box.y))
        mask = Image.new("1", (_CELLS + 3, _CELLS + 3))
        ImageDraw.Draw(mask).polygon(self.to_cells.points(pen[:, 1:]).ravel().tolist(), fill=1)
        self._inside = np.asarray(mask)
        self._sums = np.pad(self._inside.cumsum(0, np.int32).cumsum(1, np.int32), (1, 0))

    def holds(self, cells: Floats) -> NDArray[np.bool_]:
        """Whether each point, in the units of `to_cells`, is inside the loop."""
        places = cells.clip(0, _CELLS + 2).astype(np.intp)
        return self._inside[places[..., 1], places[..., 0]]

    def share_of(self, centres: Points, across: Floats, down: Floats) -> Floats:
        """The share of each box that is inside, given the boxes' centres and half-sizes."""
        left, right, top, bottom = (
            edge.clip(0, _CELLS + 2).astype(np.intp) + past
            for middle, reach in ((centres.real, across), (centres.imag, down))
            for edge, past in ((middle - reach, 0), (middle + reach, 1))
        )
        sums = self._sums
        inside = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]
        return inside / ((right - left) * (bottom - top))


def enclosed_by(
    pen: Samples,
    document: Document,
    surfaces: Iterable[tuple[CanvasObject | None, InkSurface]],
    can_select: Callable[[str], bool],
) -> Selection:
    """The ink and objects inside the pen's path. `surfaces` are the canvas, then topmost first."""
    loop, objects, ink = Loop(pen), [], {}
    covers: list[tuple[Transform, Rect]] = []
    for item, surface in surfaces:
        to_cells = surface.from_window.inverse.then(loop.to_cells)
        window = item and Rect(0, item.scroll, *item.size)
        if item and window and not item.locked and can_select(item.id):
            probes = to_cells.points(_GRID * window[2:] + window[:2])
            if loop.holds(probes).mean() >= LASSO_SHARE:
                objects.append(item)
        if layer := document.layers.get(surface.owner):
            area = surface.from_window.bounds(loop.bounds)
            band = item and item.band and item.frame.inverse.rect(item.band)
            shown = area.clipped(band) if band else area
            ink[str(surface.owner)] = _enclosed(layer, shown, loop, to_cells, covers)
        if item and window and item.solid and not item.host:
            covers.append((to_cells.inverse, window))
    # A pinned object cannot move, so the lasso takes its ink instead, if there is any.
    free = [item.id for item in objects if not item.pinned]
    return Selection(document, free, ink) or Selection(document, (item.id for item in objects))


def _enclosed(
    layer: InkLayer,
    area: Rect,
    loop: Loop,
    to_cells: Transform,
    covers: list[tuple[Transform, Rect]],
) -> Ids:
    """The ids of a layer's strokes in the loop. Only those on its edge are probed closely."""
    left, top, right, bottom, ids = layer.boxes_near(area)
    middle = (left + right + 1j * (top + bottom)) * (to_cells.factor / 2) + to_cells.shift
    along, across = abs(to_cells.factor.real), abs(to_cells.factor.imag)
    width, height = (right - left) / 2, (bottom - top) / 2
    inside = loop.share_of(middle, along * width + across * height, across * width + along * height)
    caught, unsure = inside == 1, np.flatnonzero((inside > 0) & (inside < 1))
    probes = spread_along(layer.having(ids[unsure].astype(int).tolist()), _PROBES)
    caught[unsure] = loop.holds(to_cells.points(probes)).mean(axis=1) >= LASSO_SHARE
    for into, cover in covers:
        at = middle * into.factor + into.shift - complex(cover.x, cover.y)
        caught &= (at.real < 0) | (at.imag < 0) | (at.real > cover.width) | (at.imag > cover.height)
    return ids[caught].astype(np.int64)
