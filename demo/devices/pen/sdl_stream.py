"""SDL's mouse and finger events, as the reports that an adapter would make."""

import math
from collections.abc import Iterator, Sequence

import pygame

from ....engine.numeric.geometry import Point
from ....engine.workspace.events import Touch, TouchPhase
from .. import sdl
from .adapter import Report, Sample

_TIP, _BARREL = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT
_TOUCH_PHASES: dict[int, TouchPhase] = {
    pygame.FINGERDOWN: "down",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "up",
}
_SAME_PLACE_PX = 2


class SdlStream:
    """Reads SDL's mouse and fingers, which have neither pressure nor times."""

    def __init__(self, window: pygame.Window) -> None:
        self._window = window
        self._latest = Sample(0, 0, 0)
        self._held: set[int] = set()
        self._inherited = False
        self._ids: dict[tuple[int, int], int] = {}
        self._fingers: dict[tuple[int, int], list[Point]] = {}

    def inherit(self, sample: Sample) -> None:
        """Continues a stroke that a failed adapter began, and whose press SDL never saw."""
        self._latest, self._held, self._inherited = sample._replace(device=None), {_TIP}, True

    def look_ahead(self, batch: Sequence[Report]) -> None:
        """Records finger positions, so that the mouse motion X11 makes from them is ignored."""
        self._fingers = {
            key: places[-1:] for key, places in self._fingers.items() if key in self._ids
        }
        for event in batch:
            if isinstance(event, pygame.Event) and _is_finger(event):
                self._fingers.setdefault(_finger(event), []).append(self._place(event))

    def translate(self, event: pygame.Event, t: float) -> Iterator[Sample | Touch]:
        if _is_finger(event):
            yield self._touch(event, t)
        elif not getattr(event, "touch", False):
            yield from self._pointed(event, t)

    def unseen_release(self, t: float) -> Iterator[Sample]:
        """Yields the release of an inherited stroke, once no button is held."""
        if self._inherited and not any(pygame.mouse.get_pressed(desktop=True)):
            self._held, self._inherited = set(), False
            yield self._sample(t, (self._latest.x, self._latest.y))

    def _pointed(self, event: pygame.Event, t: float) -> Iterator[Sample]:
        match event.type:
            case pygame.MOUSEMOTION if not self._under_finger(event.pos):
                tip, middle, barrel = event.buttons[:3]
                if self._held and not (tip or barrel or self._inherited):
                    yield self._lose(t)
                yield self._sample(t, event.pos, bool(middle))
            case pygame.MOUSEBUTTONDOWN if event.button in (_TIP, _BARREL):
                if event.button in self._held:  # Its release was lost.
                    yield self._lose(t)
                self._held.add(event.button)
                yield self._sample(t, event.pos)
            case pygame.MOUSEBUTTONUP if event.button in self._held:
                self._held.remove(event.button)
                yield self._sample(t, event.pos)
            case pygame.WINDOWFOCUSLOST:
                yield self._lose(t)
            case pygame.WINDOWLEAVE if not self._held:
                yield self._lose(t)

    def _sample(self, t: float, point: Point, middle: bool = False) -> Sample:
        held = self._held
        if self._under_finger(point):
            point = self._latest.x, self._latest.y
        self._latest = Sample(t, *point, None, bool(held), _BARREL in held, middle=middle)
        return self._latest

    def _lose(self, t: float) -> Sample:
        self._held, self._inherited = set(), False
        return self._latest._replace(t=t, lost=True)

    def _touch(self, event: pygame.Event, t: float) -> Touch:
        key, phase = _finger(event), _TOUCH_PHASES[event.type]
        id = self._ids.setdefault(key, max(self._ids.values(), default=0) + 1)
        if phase == "up":
            del self._ids[key]
        return Touch(t, phase, id, *self._place(event))

    def _under_finger(self, point: Point) -> bool:
        places = (place for finger in self._fingers.values() for place in finger)
        return any(math.dist(place, point) < _SAME_PLACE_PX for place in places)

    def _place(self, finger: pygame.Event) -> Point:
        width, height = self._window.size
        return finger.x * width, finger.y * height


def _finger(event: pygame.Event) -> tuple[int, int]:
    """The touch device's ID and the finger's ID."""
    return getattr(event, "touch_id", 0), getattr(event, "finger_id", 0)


def _is_finger(event: pygame.Event) -> bool:
    return event.type in _TOUCH_PHASES and not sdl.is_touchpad(_finger(event)[0])
