"""The tools that need no prediction: eraser, lasso and hand."""

import math
from itertools import compress

import numpy as np

from ..document import edits
from ..document.document import Document
from ..document.history import History, UndoStep
from ..document.ink import CANVAS, Ink
from ..document.objects.base import CanvasObject
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.samples import Floats, bounds_of
from .canvas_page import CanvasPage
from .contact import Contact, Gesture
from .page import Page

ERASER_MM = 2.5
"""Its radius."""
LASSO_SHARE = 0.6
"""A stroke is caught if this much of it is inside."""
SKETCH_MARGIN_MM = 3.0

_LASSO_CORNERS = 128
_LASSO_PROBES = 12


class Panning(Gesture):
    def __init__(self, contact: Contact, page: Page) -> None:
        super().__init__(contact)
        self._page = page
        self._panned = 0, 0

    def moved(self) -> None:
        (x, y), (start_x, start_y) = self.contact.end, self.contact.start
        panned = round(x - start_x), round(y - start_y)
        self._page.pan(panned[0] - self._panned[0], panned[1] - self._panned[1])
        self._panned = panned

    def ended(self, *, lifted: bool) -> None:
        """The page is already where it should be."""


class Erasing(Gesture):
    """Takes away each whole stroke that it touches. One sweep is one step to undo."""

    def __init__(self, contact: Contact, page: Page, history: History, px_per_mm: float) -> None:
        super().__init__(contact)
        self._radius_px = ERASER_MM * px_per_mm
        self._page = page
        self._history = history
        self._sweep = object()
        self._from = contact.start

    def moved(self) -> None:
        document, start, end = self._history.document, self._from, self.contact.end
        self._from = end
        touched = []
        for owner, frame in self._page.surfaces_at(end):
            if layer := document.layers.get(owner):
                a, b = frame.inverse.point(start), frame.inverse.point(end)
                radius = self._radius_px / frame.scale
                nearby = layer.near(Rect.spanning(a, b).grown(radius))
                touched += [ink for ink in nearby if _touches(ink, a, b, radius)]
        self._history.commit(edits.erase(document, touched), gesture=self._sweep)

    def ended(self, *, lifted: bool) -> None:
        """All that it touched is already gone."""


class Lassoing(Gesture):
    """Selects the loose ink that it encloses, or else an object, and hands back the pen."""

    def __init__(self, contact: Contact, canvas: CanvasPage) -> None:
        super().__init__(contact)
        self._canvas = canvas
        self._step: UndoStep | None = None

    def ended(self, *, lifted: bool) -> None:
        canvas, document = self._canvas, self._canvas.document
        if not lifted:
            return
        pen, to_canvas = self.contact.pen.samples, canvas.view.inverse
        loop = _through(to_canvas, pen[:: math.ceil(len(pen) / _LASSO_CORNERS), 1:])
        if strokes := _enclosed_ink(document, loop, to_canvas.rect(bounds_of(pen))):
            margin = SKETCH_MARGIN_MM * canvas.screen.px_per_mm * to_canvas.scale
            caught, changes = edits.group(document, strokes, margin)
            self._step = canvas.history.commit(changes)
        elif items := _enclosed_items(document, loop):
            caught = items[-1]
        else:
            return
        canvas.focus, canvas.state.tool = caught.id, "pen"

    def resumed(self) -> None:
        self._canvas.history.retract(self._step)
        self._step, self._canvas.state.tool = None, "lasso"


def _touches(ink: Ink, a: Point, b: Point, radius: float) -> bool:
    """Whether a disc that is swept from `a` to `b` meets the stroke."""
    points = ink.points @ (1, 1j)
    starts, spans = points, np.diff(points, append=points[-1])
    steps = min(math.ceil(math.dist(a, b) / radius), 256)
    discs = np.linspace(complex(*a), complex(*b), steps + 1)[:, None]
    along = ((discs - starts) * spans.conj()).real / np.maximum(abs(spans) ** 2, 1e-30)
    return bool(abs(starts + along.clip(0, 1) * spans - discs).min() <= radius + ink.width / 2)


def _enclosed_ink(document: Document, loop: Floats, bounds: Rect) -> list[Ink]:
    """Of the ink that is loose or in sketches, judged by a few points spread along each stroke."""
    spread, strokes, probes = np.linspace(0, 1, _LASSO_PROBES), [], []
    for owner in (CANVAS, *(item.id for item in document.stacked if item.kind == "sketch")):
        frame, layer = document.frame_of(owner), document.layers.get(owner)
        for ink in layer.near(frame.inverse.rect(bounds)) if layer else ():
            points = ink.points
            strokes.append(ink)
            probes.append(_through(frame, points[(spread * (len(points) - 1)).astype(int)]))
    return list(compress(strokes, _mostly_inside(probes, loop)))


def _enclosed_items(document: Document, loop: Floats) -> list[CanvasObject]:
    items = [item for item in document.stacked if not item.locked and item.kind != "sketch"]
    probes = [np.array(item.rect.scaled(0.7, item.rect.centre).corners) for item in items]
    return list(compress(items, _mostly_inside(probes, loop)))


def _mostly_inside(probes: list[Floats], loop: Floats) -> list[bool]:
    """For each set of points, by the even-odd rule."""
    if not probes:
        return []
    x, y = np.transpose(probes)
    inside = np.zeros(x.shape, bool)
    for (x0, y0), (x1, y1) in zip(loop, np.roll(loop, 1, axis=0), strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return list(inside.mean(axis=0) >= LASSO_SHARE)


def _through(frame: Frame, points: Floats) -> Floats:
    return points * frame.scale + frame[1:]
