"""SDL's pen, mouse and keyboard, as the workspace's events."""

from collections.abc import Iterator

import pygame

from ...engine.events import Do, Event, Force, Pen, Phase
from ...engine.events.actions import Pan, Wheel, Zoom
from ...engine.numeric.geometry import Point, clamp

WHEEL_STEP_PT = 60
WHEEL_ZOOM = 1.15

_TIP, _BARREL = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Pointer:
    """Reads only the mouse stream. SDL mirrors pens and fingers there, so none comes twice."""

    def __init__(self) -> None:
        self.density = 1.0
        """The window's pixels in one unit of SDL's positions."""
        self.px_per_pt = 1.0
        self._at: Point = 0, 0
        self._held: set[int] = set()

    def translate(self, event: pygame.Event, t: float) -> Iterator[Event]:
        match event.type:
            case pygame.MOUSEMOTION:
                yield from self._moved(event, t)
            case pygame.MOUSEBUTTONDOWN if event.button in (_TIP, _BARREL):
                # The second of two buttons goes on with the stroke. The same one again means
                # that its release was lost.
                begins = event.button in self._held or not self._held
                self._held.add(event.button)
                shifted = pygame.key.get_mods() & pygame.KMOD_SHIFT
                force: Force | None = "ink" if shifted else None
                if begins:
                    yield self._pen(
                        t, "down", event, "command" if event.button == _BARREL else force
                    )
            case pygame.MOUSEBUTTONUP if event.button in (_TIP, _BARREL):
                self._held.discard(event.button)
                if not self._held:
                    yield self._pen(t, "up", event)
            case pygame.MOUSEWHEEL:
                yield Do(t, self._wheel(event))
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWLEAVE:
                if event.type == pygame.WINDOWFOCUSLOST or not self._held:
                    self._held.clear()
                    yield Pen(t, "cancel", *self._at)

    def _moved(self, event: pygame.Event, t: float) -> Iterator[Event]:
        tip, middle, barrel = event.buttons[:3]
        if not (tip or barrel):
            self._held.clear()
        if middle and not self._held:
            yield Do(t, Pan(event.rel[0] * self.density, event.rel[1] * self.density))
        yield self._pen(t, "move" if self._held else "hover", event)

    def _wheel(self, event: pygame.Event) -> Wheel | Zoom:
        modifiers, step = pygame.key.get_mods(), WHEEL_STEP_PT * self.px_per_pt
        if modifiers & _CONTROL:
            return Zoom(WHEEL_ZOOM ** clamp(event.precise_y, -10, 10), self._at)
        dx, dy = round(-step * event.precise_x), round(step * event.precise_y)
        return Wheel(self._at, *((dy, dx) if modifiers & pygame.KMOD_SHIFT else (dx, dy)))

    def _pen(self, t: float, phase: Phase, event: pygame.Event, force: Force | None = None) -> Pen:
        self._at = event.pos[0] * self.density, event.pos[1] * self.density
        return Pen(t, phase, *self._at, force)
