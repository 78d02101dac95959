"""The stroke under the pen. A frame redraws only its tip, and between frames it grows in place."""

from functools import partial

import numpy as np
import pygame
from pygame.surfarray import pixels_alpha

from ...engine.document.ink import CANVAS, Ink
from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.samples import bounds_of
from ...engine.workspace.gestures.stroke import StrokeGesture
from ..ui import stamp
from ..ui.ink_kernels import NEIGHBOURS
from ..ui.painter import snapped
from ..ui.theme import Colour
from ..ui.widgets import Ui

_UNSETTLED_SAMPLES = 2 * NEIGHBOURS + 2
"""A new sample changes the smoothed line this far back."""
_SURE_OPACITY = 0.95
"""Fainter ink is shown with ghosts, which need full frames to follow the pen."""


class WetInk:
    """Draws the stroke that is being written, in a time that does not grow with the canvas."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._stamp = stamp.Stamp(size)
        self._gesture: StrokeGesture | None = None
        self._drawn = self._shown = 0
        """How many samples the last frame had, and how many the screen has."""
        self._area: pygame.Rect | None = None

    def draw(
        self, ui: Ui, gesture: StrokeGesture, colour: Colour, px_per_mm: float, opacity: float
    ) -> None:
        if gesture is not self._gesture:
            if self._area:
                self._stamp.clear(self._area)
            self._gesture, self._drawn, self._area = gesture, 0, None
        if len(gesture.contact.pen) > self._drawn:
            area = self._claim(ui, gesture, px_per_mm, self._drawn - _UNSETTLED_SAMPLES)
            self._stamp.press(_ink(gesture, px_per_mm), Frame(), colour, area)
        self._drawn = self._shown = len(gesture.contact.pen)
        self._stamp.surface.set_alpha(round(255 * opacity))
        if self._area:
            self._stamp.put_on(ui.surface, self._area, colour)
        ui.controls.extend_ink = partial(self._extend, ui, gesture, colour, px_per_mm, opacity)
        if opacity < _SURE_OPACITY:
            ui.animate()

    def _extend(
        self, ui: Ui, gesture: StrokeGesture, colour: Colour, px_per_mm: float, opacity: float
    ) -> pygame.Rect | None:
        """Draws the samples since the last frame onto it, and returns the area that changed."""
        if len(gesture.contact.pen) == self._shown:
            return None
        last, self._shown = self._shown - 1, len(gesture.contact.pen)
        area = self._claim(ui, gesture, px_per_mm, last)
        if not area or any(each.rect.overlaps(Rect(*area)) for each in ui.controls.shown):
            return None
        scratch = stamp.scratch(ui.surface.size)
        scratch.press(_ink(gesture, px_per_mm, last - _UNSETTLED_SAMPLES), Frame(), colour, area)
        new, old = (pixels_alpha(each.surface.subsurface(area)) for each in (scratch, self._stamp))
        both = np.maximum(new, old)
        new[:] = (both - old) * (255 * opacity) / (255.001 - opacity * old) + 0.5
        old[:] = both
        del new, old  # A surface is locked while its pixels are in use.
        scratch.put_on(ui.surface, area, colour)
        return area.clip(ui.surface.get_clip())

    def _claim(self, ui: Ui, gesture: StrokeGesture, px_per_mm: float, first: int) -> pygame.Rect:
        """The area that the samples from `first` on can cover, which joins the stroke's area."""
        tip = bounds_of(gesture.contact.pen.samples[max(first, 0) :])
        area = snapped(tip.grown(gesture.nib.reach_mm * px_per_mm + 2).clipped(ui.bounds))
        self._area = area.union(self._area or area)
        return area


def _ink(gesture: StrokeGesture, px_per_mm: float, first: int = 0) -> Ink:
    contact, rest = gesture.contact, slice(max(first, 0), None)
    pen, pressures = contact.pen.samples[rest], contact.pressures[rest]
    return Ink.written(0, CANVAS, gesture.nib, pen, px_per_mm, pressures)
