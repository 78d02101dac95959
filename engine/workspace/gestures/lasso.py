"""The lasso."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ...document.ink import InkLayer
from ...document.selection import Ids, Selection
from ...events import Pen
from ...numeric.geometry import Rect
from ...numeric.samples import Floats, Samples, bounds_of
from ...numeric.transform import Transform
from ...strokes.contact import Contact
from ...strokes.taps import TAP_MM
from ..canvas_page import CanvasPage
from .base import Gesture

LASSO_SHARE = 0.6
"""A stroke or an object is caught if this much of it is inside."""

_CELLS = 512
_PROBES = np.linspace(0, 1, 12)
_GRID = np.stack(np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2), axis=-1).reshape(-1, 2)
_SPECK_CELLS = 8
"""A stroke that is smaller than this is judged by its centre."""


class Lassoing(Gesture):
    """Selects the objects and ink that it encloses, and then hands back the pen."""

    def __init__(self, contact: Contact, canvas: CanvasPage) -> None:
        super().__init__(contact)
        self._canvas = canvas

    def ended(self, *, lifted: bool) -> None:
        canvas, contact = self._canvas, self.contact
        if not lifted:
            return
        if contact.reach_px <= TAP_MM * canvas.screen.px_per_mm:
            canvas.pick(canvas.target(contact.start).name)
        else:
            canvas.select(_caught(canvas, _Loop(contact.pen.samples)))
        if canvas.selection:
            canvas.state.tool = "pen"

    def resumed(self, down: Pen) -> None:
        self._canvas.state.tool = "lasso"


class _Loop:
    """The inside of a lasso as a grid of cells, so that any number of points is tested at once."""

    def __init__(self, pen: Samples) -> None:
        self.bounds = box = bounds_of(pen).grown(1)
        scale = _CELLS / max(box.width, box.height)
        self.to_cells = Transform(scale, 1 + 1j - scale * complex(box.x, box.y))
        mask = Image.new("1", (_CELLS + 3, _CELLS + 3))
        ImageDraw.Draw(mask).polygon(self.to_cells.points(pen[:, 1:]).ravel().tolist(), fill=1)
        self._inside = np.asarray(mask)

    def holds(self, cells: Floats) -> NDArray[np.bool_]:
        places = cells.clip(0, _CELLS + 2).astype(np.intp)
        return self._inside[places[..., 1], places[..., 0]]


def _caught(canvas: CanvasPage, loop: _Loop) -> Selection:
    document, objects, ink = canvas.document, [], {}
    covers: list[tuple[Transform, Rect]] = []
    for item in (None, *canvas.objects_in(loop.bounds)):
        surface = canvas.surface_of(item)
        to_cells = surface.from_window.inverse.then(loop.to_cells)
        window = item and Rect(0, item.scroll, *item.size)
        if item and window and not item.locked:
            probes = to_cells.points(_GRID * window[2:] + window[:2])
            if loop.holds(probes).mean() >= LASSO_SHARE:
                objects.append(item)
        if layer := document.layers.get(surface.owner):
            area = surface.from_window.bounds(loop.bounds)
            shown = area.clipped(window) if item and window and item.scrolls else area
            ink[str(surface.owner)] = _enclosed(layer, shown, loop, to_cells, covers)
        if item and window and item.solid:
            covers.append((to_cells.inverse, window))
    # What is pinned stays put, so a lasso around it is for the ink on it, if there is any.
    free = [item.id for item in objects if not item.pinned]
    return Selection(document, free, ink) or Selection(document, (item.id for item in objects))


def _enclosed(
    layer: InkLayer,
    area: Rect,
    loop: _Loop,
    to_cells: Transform,
    covers: list[tuple[Transform, Rect]],
) -> Ids:
    """Most strokes are settled by their boxes. Those on the loop's edge are probed."""
    left, top, right, bottom, ids = layer.boxes_near(area)
    middle = to_cells.points(np.stack([left + right, top + bottom], axis=-1) / 2)
    caught = loop.holds(middle)
    large = np.flatnonzero(np.hypot(right - left, bottom - top) * to_cells.scale > _SPECK_CELLS)
    xs, ys = np.array([left, right, right, left])[:, large], np.array([top, top, bottom, bottom])
    corners = loop.holds(to_cells.points(np.stack([xs, ys[:, large]], axis=-1)))
    unsure = large[~(corners.all(axis=0) & caught[large])]
    for place, ink in zip(unsure, layer.having(ids[unsure].astype(int).tolist()), strict=True):
        probes = ink.points[(_PROBES * (ink.sample_count - 1)).astype(int)]
        caught[place] = loop.holds(to_cells.points(probes)).mean() >= LASSO_SHARE
    for into, (x, y, width, height) in covers:
        at = into.points(middle) - (x, y)
        caught &= ~((at >= 0) & (at <= (width, height))).all(axis=-1)
    return ids[caught].astype(np.int64)
