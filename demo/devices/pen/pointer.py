"""Converts pen, mouse and touch reports to the workspace's events."""

import sys
from collections.abc import Iterator

import pygame

from ....engine.numeric.geometry import Point, clamp
from ....engine.pen.prediction.stroke import Device
from ....engine.workspace.events import Do, Event, Force, Pen, Phase, Touch
from ....engine.workspace.events.actions import Pan, Wheel, Zoom
from .adapter import Sample

WHEEL_STEP_PT = 60
WHEEL_ZOOM = 1.15
SHIFT_SWAPS_WHEEL = sys.platform == "darwin"
"""Whether the system itself turns the wheel sideways while Shift is held."""
ABANDONED_S = 0.5
"""A device that is down, but has been silent for this long, gives way to another's press."""


class Pointer:
    """Turns samples into strokes. One device writes at a time, and no other can cut in."""

    def __init__(self) -> None:
        self.density = 1.0
        """The window's pixels in one unit of SDL's positions."""
        self.px_per_pt = 1.0
        self.down: Sample | None = None
        """The latest sample of the stroke under way."""
        self.touches: dict[int, Touch] = {}
        self.unnamed: Device | None = None
        """The device assumed for samples that name none, if it is known."""
        self._at: Point = 0, 0
        self._panning = False

    def translate(self, sample: Sample) -> Iterator[Event]:
        """Yields the pen and pan events for one sample of a pen or mouse."""
        down = self.down
        if down and sample.device != down.device:
            if not (sample.touching and sample.t - down.t > ABANDONED_S) or sample.lost:
                return
            down = None
        before, touching = self._at, sample.touching and not sample.lost
        self.down = sample if touching else None
        if sample.lost:
            yield self._pen("cancel", sample)
            return
        self._at = self._in_pixels(sample)
        if down:
            # A lifted pen reports zero pressure, so the stroke ends with the previous pressure.
            pressure = sample.pressure if touching else down.pressure
            yield self._pen("move" if touching else "up", sample, None, pressure)
        elif touching:
            shifted: Force | None = "ink" if pygame.key.get_mods() & pygame.KMOD_SHIFT else None
            yield self._pen(
                "down", sample, "command" if sample.barrel else shifted, sample.pressure
            )
        else:
            if self._panning and sample.middle and self._at != before:
                yield Do(sample.t, Pan(self._at[0] - before[0], self._at[1] - before[1]))
            yield self._pen("hover", sample, "command" if sample.barrel else None)
        self._panning = sample.middle

    def touch(self, touch: Touch) -> Touch:
        touch = Touch(touch.t, touch.phase, touch.id, *self._in_pixels(touch), touch.palm)
        self.touches[touch.id] = touch
        if touch.phase in ("up", "cancel"):
            del self.touches[touch.id]
        return touch

    def wheel(self, event: pygame.Event, t: float) -> Do:
        modifiers, step = pygame.key.get_mods(), WHEEL_STEP_PT * self.px_per_pt
        if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            return Do(t, Zoom(WHEEL_ZOOM ** clamp(event.precise_y, -10, 10), self._at))
        dx, dy = round(-step * event.precise_x), round(step * event.precise_y)
        if modifiers & pygame.KMOD_SHIFT and not SHIFT_SWAPS_WHEEL:
            dx, dy = dy, dx
        return Do(t, Wheel(self._at, dx, dy))

    def _in_pixels(self, report: Sample | Touch) -> Point:
        """A report's position in window pixels, rounded to 0.001 to keep recordings small."""
        return round(report.x * self.density, 3), round(report.y * self.density, 3)

    def _pen(
        self,
        phase: Phase,
        sample: Sample,
        force: Force | None = None,
        pressure: float | None = None,
    ) -> Pen:
        pressure = None if pressure is None else round(clamp(pressure, 0, 1), 4)
        device = sample.device or self.unnamed
        return Pen(sample.t, phase, *self._at, force, pressure, device, sample.eraser)
