"""What a source of gaze offers. Any call may block, so none is made while drawing."""

import time
from collections.abc import Callable
from threading import Event
from typing import NamedTuple, Protocol

from ...engine.gaze.coordinates import Coordinates
from ...engine.numeric.geometry import Point

SILENCE_S = 2.0
"""A source that sends nothing for this long may have gone without a word."""

Eyes = tuple[float, float, float, float, float]
"""Time on the `time.perf_counter` clock, then x and y for the left eye and the right.

A lost eye is NaN. A source with a single point gives it for both.
"""


class Head(NamedTuple):
    """In the tracker's box, from 0 to 1 and as in a mirror, with 0.5 the best place."""

    eyes: tuple[Point, ...]
    depth: float


class Calibrator(Protocol):
    """A tracker's own calibration. Points are fractions of the display from its top left."""

    def enter(self) -> None: ...

    def collect(self, point: Point) -> bool: ...

    def discard(self, point: Point) -> None: ...

    def apply(self) -> bool: ...

    def leave(self) -> None: ...


class Source(Protocol):
    """Its attributes hold once `connect` has returned."""

    name: str
    coordinates: Coordinates
    binocular: bool
    size_mm: tuple[float, float] | None
    """The display's, if the source knows it."""
    head: Head | None
    calibrator: Calibrator | None

    def connect(self) -> None:
        """Finds the device, or raises an `InputError` that says what to do."""

    def listen(self, deliver: Callable[[Eyes], None], stop: Event) -> None:
        """Delivers every sample until `stop` is set. Returns or raises if the device is lost."""


def clock_offset_s(their_clock_s: Callable[[], float]) -> float:
    """What to add to another clock's times to get ours, from the least delayed of a few reads."""
    reads = [(time.perf_counter(), their_clock_s(), time.perf_counter()) for _ in range(5)]
    before, theirs, after = min(reads, key=lambda read: read[2] - read[0])
    return (before + after) / 2 - theirs
