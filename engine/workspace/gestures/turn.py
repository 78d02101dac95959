"""Turning the selection by its handle."""

import cmath
import math

from ...document.history import UndoStep
from ...numeric.geometry import Rect
from ...numeric.transform import Transform
from ...pen.commands.base import Effect
from ...pen.strokes.contact import Contact
from ...pen.strokes.target import Target
from ..canvas_page import CanvasPage
from ..events import Pen
from .base import Gesture

NOTCH_DEGREES = 15
SNAP_DEGREES = 3


class Turning(Gesture):
    """Turns the selection about its centre when the pen lifts, with a notch every 15°."""

    def __init__(self, contact: Contact, canvas: CanvasPage, target: Target) -> None:
        super().__init__(contact)
        self.target = target
        self._canvas = canvas
        self._step: UndoStep | None = None

    @property
    def effect(self) -> Effect:
        assert self.target.rect is not None
        centre = Rect(*self.target.rect).centre
        start, end = (
            complex(*at) - complex(*centre) for at in (self.contact.start, self.contact.end)
        )
        degrees = self.target.degrees + math.degrees(cmath.phase(end * start.conjugate()))
        notch = NOTCH_DEGREES * round(degrees / NOTCH_DEGREES)
        degrees = notch if abs(degrees - notch) <= SNAP_DEGREES else degrees
        return Effect(Transform.about(centre, degrees=degrees - self.target.degrees))

    def ended(self, *, lifted: bool) -> None:
        if lifted:
            changes = self._canvas.changes(self.target, self.effect, self.contact.end)
            self._step = self._canvas.history.commit(changes)

    def resumed(self, down: Pen) -> None:
        self._canvas.history.retract(self._step)
        self._step = None
