"""The tools that need no prediction: eraser, lasso and hand."""

import math

import numpy as np

from ..document import edits
from ..document.history import History, Step
from ..document.ink import CANVAS, Ink
from ..geometry import Point, Rect
from ..samples import Floats, bounds_of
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
        self.radius_px = ERASER_MM * px_per_mm
        self._page = page
        self._history = history
        self._sweep = object()
        self._from = contact.start

    def moved(self) -> None:
        document, start, end = self._history.document, self._from, self.contact.end
        self._from = end
        touched = []
        for owner, frame in self._page.papers_at(end):
            if layer := document.layers.get(owner):
                a, b = frame.inverse.point(start), frame.inverse.point(end)
                radius = self.radius_px / frame.scale
                nearby = layer.near(Rect.spanning(a, b).grown(radius))
                touched += [ink for ink in nearby if _touches(ink, a, b, radius)]
        self._history.commit(edits.erase(document, touched), gesture=self._sweep)

    def ended(self, *, lifted: bool) -> None:
        """All that it touched is already gone."""


class Lassoing(Gesture):
    """Makes the loose ink that it encloses into a selected object, and hands back the pen."""

    def __init__(self, contact: Contact, canvas: CanvasPage) -> None:
        super().__init__(contact)
        self._canvas = canvas
        self._step: Step | None = None

    def ended(self, *, lifted: bool) -> None:
        canvas, pen = self._canvas, self.contact.pen.samples
        layer = canvas.document.layers.get(CANVAS)
        to_canvas = canvas.view.inverse
        nearby = layer.near(to_canvas.rect(bounds_of(pen))) if layer and lifted else []
        loop = pen[:: math.ceil(len(pen) / _LASSO_CORNERS), 1:] * to_canvas.scale + to_canvas[1:]
        if caught := _enclosed(nearby, loop):
            margin = SKETCH_MARGIN_MM * canvas.screen.px_per_mm * to_canvas.scale
            sketch, changes = edits.group(canvas.document, caught, margin)
            self._step = canvas.history.commit(changes)
            canvas.focus = sketch.id
            canvas.setup.tool = "pen"

    def resumed(self) -> None:
        self._canvas.history.retract(self._step)
        self._step, self._canvas.setup.tool = None, "lasso"


def _touches(ink: Ink, a: Point, b: Point, radius: float) -> bool:
    """Whether a disc that is swept from `a` to `b` meets the stroke."""
    points = ink.points @ (1, 1j)
    starts, spans = points, np.diff(points, append=points[-1])
    steps = min(math.ceil(math.dist(a, b) / radius), 256)
    discs = np.linspace(complex(*a), complex(*b), steps + 1)[:, None]
    along = ((discs - starts) * spans.conj()).real / np.maximum(abs(spans) ** 2, 1e-30)
    return bool(abs(starts + along.clip(0, 1) * spans - discs).min() <= radius + ink.width / 2)


def _enclosed(strokes: list[Ink], loop: Floats) -> list[Ink]:
    """By the even-odd rule, on a few points spread along each stroke."""
    if not strokes:
        return []
    spread = np.linspace(0, 1, _LASSO_PROBES)
    paths = (ink.points for ink in strokes)
    probes = np.array([path[(spread * (len(path) - 1)).astype(int)] for path in paths])
    x, y = probes[..., 0], probes[..., 1]
    inside = np.zeros(x.shape, bool)
    for (x0, y0), (x1, y1) in zip(loop, np.roll(loop, 1, axis=0), strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    shares = inside.mean(axis=1)
    return [ink for ink, share in zip(strokes, shares, strict=True) if share >= LASSO_SHARE]
