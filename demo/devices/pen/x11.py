"""X11 and XWayland: XInput 2 events of the window, on a connection of our own.

The server sends an event in its XInput 2 form or its core form, never both. So asking for presses
takes them from SDL, the mouse's too, and closing the connection gives them back.
"""

import select
from collections import defaultdict, deque
from collections.abc import Iterator

import pygame

from ....engine.workspace.events import Touch, TouchPhase
from .. import sdl
from . import xinput
from .adapter import TOUCHING_PRESSURE, PenAdapter, Report, Sample
from .xinput import BUTTON_PRESS, BUTTON_RELEASE, DeviceInfo, InputEvent

_LEFT, _MIDDLE, _RIGHT = (1 << button for button in (1, 2, 3))
_WHEEL = {4: (0, 1), 5: (0, -1), 6: (-1, 0), 7: (1, 0)}
_TOUCH_PHASES: dict[int, TouchPhase] = {
    xinput.TOUCH_BEGIN: "down",
    xinput.TOUCH_UPDATE: "move",
    xinput.TOUCH_END: "up",
}
_UNPLUGGED = DeviceInfo("", False, False, None)


class X11Adapter(PenAdapter):
    """Pens, mice and touchscreens, as the X server reports them."""

    name = "XInput 2"

    def __init__(self, window: pygame.Window) -> None:
        super().__init__(window)
        self._native = window
        display, self._window = sdl.system_handles(window)[:2]
        self._buttons: dict[int, int] = defaultdict(int)
        self._latest: dict[int, Sample] = {}
        self._connection = xinput.Connection(display)
        try:
            self._connection.listen(self._window)
            self._find_devices()
        except OSError:
            self.close()
            raise

    def read(self) -> Iterator[Report]:
        """Yields XInput's reports and SDL's events, ordered by the key presses that both get."""
        self._follow_window()
        waiting: deque[pygame.Event] = deque()
        try:
            for event in self._connection.events():
                if event.kind == xinput.KEY_PRESS:
                    waiting.extend(pygame.event.get())
                    yield from _one_key_press(waiting)
                elif event.kind == xinput.HIERARCHY_CHANGED:
                    self._find_devices()
                else:
                    yield from self._translate(event, self._devices.get(event.source, _UNPLUGGED))
        finally:
            yield from waiting
        yield from pygame.event.get()

    def wait(self, timeout_s: float) -> None:
        if not self._connection.has_events():
            select.select(self._connection.sockets, [], [], timeout_s)

    def close(self) -> None:
        self._connection.close()

    def _follow_window(self) -> None:
        """Listens again if SDL has replaced the X window, as it does to draw through OpenGL."""
        if (window := sdl.system_handles(self._native)[1]) != self._window:
            self._window = window
            self._connection.listen(window)
            self._find_devices()

    def _find_devices(self) -> None:
        # SDL has asked for the touches of "all master devices", which only one client may do.
        self._devices = self._connection.devices()
        kinds = BUTTON_PRESS, BUTTON_RELEASE, xinput.MOTION, *_TOUCH_PHASES
        for id, device in self._devices.items():
            if device.is_master_pointer:
                self._connection.select(self._window, id, *kinds)

    def _translate(self, event: InputEvent, device: DeviceInfo) -> Iterator[Report]:
        t = event.time_ms / 1000
        if phase := _TOUCH_PHASES.get(event.kind):
            if device.is_touchscreen:
                yield Touch(t, phase, event.detail, event.x, event.y)
        elif not device.is_touchscreen:  # A finger also moves the pointer.
            yield from self._pointed(event, device, Sample(t, event.x, event.y))
            if event.kind == BUTTON_PRESS and event.detail in _WHEEL:
                across, up = _WHEEL[event.detail]
                yield pygame.Event(pygame.MOUSEWHEEL, precise_x=across, precise_y=up)

    def _pointed(self, event: InputEvent, device: DeviceInfo, sample: Sample) -> Iterator[Sample]:
        """Yields the samples for a pen's or mouse's event.

        Buttons are tracked for each device, since an event combines those of all devices.
        """
        before, held = self._latest.get(event.source, sample), self._buttons[event.source]
        if held & ~event.buttons:  # A release went to another window.
            held &= event.buttons
            yield before._replace(t=sample.t, lost=True)
        if event.kind == BUTTON_PRESS:
            held |= 1 << event.detail
        elif event.kind == BUTTON_RELEASE:
            held &= ~(1 << event.detail)
        if device.pressure_axis:
            sample = _as_pen(sample, before, held, event.axes, device)
        else:
            sample = sample._replace(
                device="mouse",
                touching=bool(held & (_LEFT | _RIGHT)),
                barrel=bool(held & _RIGHT),
                middle=bool(held & _MIDDLE),
            )
        self._latest[event.source], self._buttons[event.source] = sample, held
        yield sample


def _as_pen(
    sample: Sample, before: Sample, held: int, axes: dict[int, float], device: DeviceInfo
) -> Sample:
    """A pen's sample, in which axes that the event omits keep their previous values.

    The pointer's position cannot stand in for them, since a palm may have moved it.
    """
    assert device.pressure_axis is not None
    number, least, most = device.pressure_axis
    pressure = (axes[number] - least) / (most - least) if number in axes else before.pressure
    barrel = bool(held & (_MIDDLE | _RIGHT))
    return Sample(
        sample.t,
        sample.x if 0 in axes else before.x,
        sample.y if 1 in axes else before.y,
        "pen",
        touching=bool(held & _LEFT) or (barrel and (pressure or 0) > TOUCHING_PRESSURE),
        barrel=barrel,
        pressure=pressure,
        eraser="eraser" in device.name.lower(),
    )


def _one_key_press(events: deque[pygame.Event]) -> Iterator[pygame.Event]:
    """Pops the events before the second key press, which include the first one's text input."""
    pressed = False
    while events and not (pressed and events[0].type == pygame.KEYDOWN):
        pressed = pressed or events[0].type == pygame.KEYDOWN
        yield events.popleft()
