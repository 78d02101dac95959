"""The stroke under the pen. Each frame redraws only its tip."""

import pygame

from ...engine.document.ink import CANVAS, Ink
from ...engine.numeric.geometry import Frame
from ...engine.numeric.samples import bounds_of
from ...engine.workspace.gestures.stroke import StrokeGesture
from ..ui.ink_kernels import NEIGHBOURS
from ..ui.painter import snapped
from ..ui.stamp import Stamp
from ..ui.theme import Colour
from ..ui.widgets import Ui

_UNSETTLED_SAMPLES = 2 * NEIGHBOURS + 2
"""A new sample changes the smoothed line this far back."""


class WetInk:
    def __init__(self, size: tuple[int, int]) -> None:
        self._stamp = Stamp(size)
        self._gesture: StrokeGesture | None = None
        self._drawn = 0
        self._area: pygame.Rect | None = None

    def draw(
        self, ui: Ui, gesture: StrokeGesture, colour: Colour, px_per_mm: float, opacity: float
    ) -> None:
        if gesture is not self._gesture:
            if self._area:
                self._stamp.clear(self._area)
            self._gesture, self._drawn, self._area = gesture, 0, None
        pen, nib = gesture.contact.pen.samples, gesture.nib
        if len(pen) > self._drawn:
            margin = nib.reach_mm * px_per_mm + 2
            tip = bounds_of(pen[max(self._drawn - _UNSETTLED_SAMPLES, 0) :]).grown(margin)
            area = snapped(tip.clipped(ui.bounds))
            ink = Ink.written(0, CANVAS, nib, pen, px_per_mm, gesture.contact.pressures)
            self._stamp.press(ink, Frame(), colour, area)
            self._drawn, self._area = len(pen), area.union(self._area or area)
        self._stamp.surface.set_alpha(round(255 * opacity))
        ui.surface.blit(self._stamp.surface, self._area or (0, 0), self._area)
