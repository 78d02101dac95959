"""The interface of a gaze source. Any call may block, so none is made while drawing."""

import argparse
import math
from collections.abc import Callable
from threading import Event
from typing import NamedTuple, Protocol

from ....engine.errors import InputError
from ....engine.eyes.gaze.coordinates import Coordinates
from ....engine.numeric.geometry import Point

SILENCE_S = 2.0
"""A source that sends nothing for this long is suspected of having disconnected."""

NOWHERE = math.nan, math.nan


class TrackerSample(NamedTuple):
    """One sample in a source's own coordinates. What is invalid or not measured is NaN."""

    t: float
    """The time on the `time.perf_counter` clock if possible, or else on any monotonic clock."""
    left: Point = NOWHERE
    right: Point = NOWHERE
    both: Point = NOWHERE
    """The tracker's own point for the two eyes. Without it, they are averaged."""
    pupils_mm: tuple[float, float] = NOWHERE
    """The diameters of the left pupil and the right."""


class UnusableTrackerError(InputError):
    """The tracker is there, but trying again will not get gaze from it."""


class Head(NamedTuple):
    """The eyes in the tracker's box, from 0 to 1 and as in a mirror, with 0.5 the best place."""

    eyes: tuple[Point, ...]
    depth: float


class Calibrator(Protocol):
    """A tracker's own calibration. Points are fractions of the display from its top left."""

    def enter(self) -> None: ...

    def collect(self, point: Point) -> bool: ...

    def discard(self, point: Point) -> None: ...

    def apply(self) -> bool:
        """Computes and applies the new calibration provisionally. Returns whether it worked."""

    def keep(self) -> None:
        """Makes the provisional calibration permanent, so that `leave` does not undo it."""

    def leave(self) -> None:
        """Returns to the calibration from before `enter`, or to the one kept since."""


class GazeSource(Protocol):
    """One kind of eye tracker. Its attributes hold once `connect` has returned."""

    name: str
    coordinates: Coordinates
    tells_eyes_apart: bool
    size_mm: tuple[float, float] | None
    """The display's size, if the source knows it."""
    head: Head | None
    calibrator: Calibrator | None

    def __init__(self, options: argparse.Namespace) -> None: ...

    @staticmethod
    def add_options(add: Callable[..., object]) -> None:
        """Declares the source's command-line options. `add` is argparse's `add_argument`."""

    def connect(self) -> None:
        """Finds the device, or raises an `InputError` that says what to do."""

    def listen(self, deliver: Callable[[TrackerSample], None], stop: Event) -> None:
        """Delivers every sample until `stop` is set. Returns or raises if the device is lost."""
