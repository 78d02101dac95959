"""The interface between one system's pen input and the window."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame

from ....engine.pen.prediction.stroke import Device
from ....engine.workspace.events import Touch
from .. import sdl

TOUCHING_PRESSURE = 0.02
"""The pressure that means contact, for drivers that omit the tip's press under a barrel button."""


class Sample(NamedTuple):
    """The state of a pen or mouse, in the device's seconds and the units of SDL's window."""

    t: float
    x: float
    y: float
    device: Device | None = None
    touching: bool = False
    """The tip is on the surface, or a mouse's left or right button is held."""
    barrel: bool = False
    pressure: float | None = None
    eraser: bool = False
    middle: bool = False
    """A mouse's middle button is held."""
    lost: bool = False
    """The pointer has left the window or the tablet's range, or the system has captured it."""


Report = Sample | Touch | pygame.Event

_POSTED = pygame.event.custom_type()


class PenAdapter:
    """Reads pens and fingers from the system. This base class leaves them all to SDL.

    An adapter takes the presses that it reports away from SDL, and `close` gives them back, so
    nothing arrives twice. If it raises anything, it is closed and SDL's stream takes over.
    """

    name = "SDL's mouse"

    def __init__(self, window: pygame.Window) -> None:
        self.failure: Exception | None = None
        """An error from a system callback, which cannot raise. `read` raises it instead."""

    def read(self) -> Iterator[Report]:
        """Yields the adapter's reports and SDL's events, in the order in which they happened."""
        for event in pygame.event.get():
            yield event.report if event.type == _POSTED else event
        if self.failure:
            raise self.failure

    def wait(self, timeout_s: float) -> None:
        """Sleeps until there is input to read, or for `timeout_s`."""
        sdl.wait_for_event(timeout_s)

    def close(self) -> None:
        """Releases the system's hooks and returns pen input to SDL."""

    def post(self, report: Sample | Touch) -> None:
        """Queues a report from a system callback among SDL's events, to keep their order."""
        pygame.event.post(pygame.Event(_POSTED, report=report))
