"""Live gaze for a window, from whichever source the command line names."""

import argparse
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, get_args

import numpy as np
import pygame

from ...engine.events import Gaze
from ...engine.gaze.coordinates import Origin, Unit, combined
from ...engine.numeric.geometry import Rect
from ...engine.numeric.samples import Floats
from ...engine.screen import STANDARD_PX_PER_MM, Screen
from . import display
from .link import Link
from .lsl import LslSource
from .source import Source
from .tobii import TobiiSource

MISREAD_VALUES = 100
"""A source has few ways to say "lost". This many different ones running mean a wrong unit."""


class Status(NamedTuple):
    connected: bool
    text: str


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("eye tracker").add_argument
    add("--gaze", choices=("tobii", "lsl"), help="take gaze from this source")
    add("--gaze-display", type=int, metavar="N", help="the display that the tracker is on, from 1")
    add("--tracker", metavar="ID", help="a Tobii tracker's serial number, name or address")
    add("--lsl-stream", metavar="NAME", help="its name or source ID (default: the Gaze stream)")
    add("--lsl-channels", type=_channels, metavar="X,Y[,X,Y]", help="labels, or numbers from 1")
    add("--lsl-unit", choices=get_args(Unit), help="(default: as described, or else fraction)")
    add("--lsl-origin", choices=get_args(Origin), help="(default: top-left)")
    add("--lsl-markers", action="store_true", help="publish decisions and states, after consent")


def connect(arguments: argparse.Namespace) -> "Tracking | None":
    """Waits for the first connection. If there is none, an `InputError` says what to do."""
    if arguments.gaze is None:
        return None
    source: Source
    if arguments.gaze == "tobii":
        source = TobiiSource(arguments.tracker)
    else:
        source = LslSource(
            arguments.lsl_stream, arguments.lsl_channels, arguments.lsl_unit, arguments.lsl_origin
        )
    source.connect()
    return Tracking(source, arguments.gaze_display)


class Tracking:
    def __init__(self, source: Source, display_number: int | None = None) -> None:
        """Takes a source that has just connected."""
        self.source = source
        self.display: Rect | None = None
        """The tracked display in window pixels, as of the last poll. None if that is unknown."""
        self.px_per_mm: float | None = None
        """From the size that the tracker gives for its display, as of the last poll."""
        self.distance_mm = Screen.distance_mm
        """For a source that gives degrees."""
        self._display_number = display_number
        self._link = Link(source)
        self._unplaced = ""
        self._unplaceable: set[float] = set()
        self._collected: list[Floats] | None = None

    @property
    def can_calibrate(self) -> bool:
        return self.source.calibrator is not None

    @property
    def fault(self) -> str:
        """What keeps gaze from reaching the window, if anything does."""
        if not self._link.connected:
            return f"{self.source.name} is disconnected. Trying again…"
        if len(self._unplaceable) >= MISREAD_VALUES:
            return "Gaze is far off the display. Check its channels and unit"
        return self._unplaced

    @property
    def status(self) -> Status:
        trouble = self.fault or (f"{self.source.name} is silent" if self._link.silent else "")
        return Status(not trouble, trouble or self.source.name)

    def poll(self, window: pygame.Window) -> list[Gaze]:
        """Every sample since the last call, in window pixels."""
        monitor = self._locate(window)
        if not (samples := self._link.take()):
            return []
        rows = np.array(samples)
        eyes = self._place(rows[:, 1:].reshape(-1, 2), monitor).reshape(-1, 2, 2)
        if self._collected is not None:
            self._collected.append(eyes)
        points = combined([eyes[:, 0], eyes[:, 1]]).tolist()
        return [
            Gaze(t, None if math.isnan(x) else (x, y))
            for t, (x, y) in zip(rows[:, 0].tolist(), points, strict=True)
        ]

    @contextmanager
    def collecting(self) -> Iterator[list[Floats]]:
        """Gathers what is polled meanwhile, as arrays by sample, eye and axis."""
        self._collected = [np.empty((0, 2, 2))]
        try:
            yield self._collected
        finally:
            self._collected = None

    def close(self) -> None:
        self._link.close()

    def _locate(self, window: pygame.Window) -> display.Monitor | None:
        self.display, self._unplaced = None, ""
        monitors, number = display.monitors(), self._display_number
        if not display.is_placed(window):
            self._unplaced = "On Wayland, gaze needs full screen"
            return None
        if number is not None and not 1 <= number <= len(monitors):
            self._unplaced = f"There is no display {number}; the last is {len(monitors)}"
            return None
        monitor = monitors[number - 1] if number else display.monitor_sized(self.source.size_mm)
        under = display.monitor_under(window)
        monitor = monitor or under
        self.display = display.in_window(monitor, window)
        self.px_per_mm = display.density(self.display, self.source.size_mm)
        if monitor != under:
            self._unplaced = "Move the window to the tracker's display"
        return monitor

    def _place(self, points: Floats, monitor: display.Monitor | None) -> Floats:
        if monitor is None or self.display is None:
            return np.full_like(points, np.nan)
        x, y, width, height = self.display
        density = self.px_per_mm or display.density(self.display, monitor.size_mm)
        whole = Screen(round(width), round(height), density or STANDARD_PX_PER_MM, self.distance_mm)
        placed = self.source.coordinates.to_px(points, whole) + np.array([x, y])
        if np.isfinite(placed).any():
            self._unplaceable.clear()
        elif len(self._unplaceable) < MISREAD_VALUES:
            self._unplaceable.update(points[np.isfinite(points)].tolist())
        return placed


def _channels(text: str) -> list[str]:
    names = text.split(",")
    if len(names) not in (2, 4):
        raise argparse.ArgumentTypeError("give x and y for one eye, or for the left and the right")
    return names
