"""Live gaze for a window, from whichever source the command line names."""

import argparse
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pygame

from ...engine.eyes.gaze.coordinates import combined
from ...engine.eyes.setup_words import ENGLISH, SetupWords
from ...engine.numeric.geometry import Point, Rect
from ...engine.numeric.samples import Floats
from ...engine.screen import STANDARD_PX_PER_MM, Screen
from ...engine.workspace.events import Eye, Gaze
from . import display
from .gaze.link import Link
from .gaze.lsl import LslSource
from .gaze.source import GazeSource
from .gaze.tobii import TobiiSource

SOURCES: dict[str, type[GazeSource]] = {"tobii": TobiiSource, "lsl": LslSource}

MISREAD_VALUES = 100
"""This many different off-screen values in a row mean that the source's unit is wrong."""


class TrackerStatus(NamedTuple):
    """Whether gaze is reaching the window, with the tracker's name or else what is wrong."""

    connected: bool
    text: str


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("eye tracker").add_argument
    add("--gaze", choices=SOURCES, help="take gaze from this source")
    add("--gaze-display", type=int, metavar="N", help="the display that the tracker is on, from 1")
    for source in SOURCES.values():
        source.add_options(add)
    add("--lsl-markers", action="store_true", help="publish decisions and states, after consent")


def connect(arguments: argparse.Namespace, words: SetupWords = ENGLISH) -> "Tracking | None":
    """Connects to the tracker that `--gaze` names, if any, or raises an `InputError`."""
    if arguments.gaze is None:
        return None
    source = SOURCES[arguments.gaze](arguments)
    source.connect()
    return Tracking(source, arguments.gaze_display, words)


class Tracking:
    """A connected tracker, whose samples it turns into gaze events in a window's pixels."""

    def __init__(
        self, source: GazeSource, display_number: int | None = None, words: SetupWords = ENGLISH
    ) -> None:
        self.source = source
        self.link = Link(source)
        self.words = words
        """The texts for the tracker's status and the calibration pane."""
        self.display: Rect | None = None
        """The tracked display in window pixels, as of the last poll. None if that is unknown."""
        self.px_per_mm: float | None = None
        """The pixel density given by the tracker's display size, as of the last poll."""
        self.distance_mm = Screen.distance_mm
        """The viewing distance, used to convert a source's degrees to pixels."""
        self._display_number = display_number
        self._unplaced = ""
        self._unplaceable: set[float] = set()
        self._collected: list[Floats] | None = None

    @property
    def can_calibrate(self) -> bool:
        return self.source.calibrator is not None

    @property
    def fault(self) -> str:
        """What keeps gaze from reaching the window, if anything does."""
        if not self.link.connected:
            return self.link.refusal or self.words.tracker_disconnected
        if len(self._unplaceable) >= MISREAD_VALUES:
            return self.words.tracker_off_display
        return self._unplaced

    @property
    def status(self) -> TrackerStatus:
        trouble = self.fault or (self.words.tracker_silent if self.link.silent else "")
        return TrackerStatus(not trouble, trouble or self.source.name)

    def poll(self, window: pygame.Window) -> list[Gaze]:
        """Every sample since the last call, in window pixels."""
        monitor = self._locate(window)
        if not (samples := self.link.take()):
            return []
        points = np.array([(each.left, each.right, each.both) for each in samples], dtype=float)
        points = self._place(points.reshape(-1, 2), monitor).reshape(-1, 3, 2)
        missing = np.isnan(points[:, 2, 0])
        points[missing, 2] = combined([points[missing, 0], points[missing, 1]])
        if self._collected is not None:
            self._collected.append(points)
        apart = self.source.tells_eyes_apart
        return [
            Gaze(sample.t, _seen(both), _eyes(left, right, sample.pupils_mm) if apart else None)
            for sample, (left, right, both) in zip(samples, points.tolist(), strict=True)
        ]

    @contextmanager
    def collecting(self) -> Iterator[list[Floats]]:
        """Collects the points polled in the block, by sample, eye (left, right, both) and axis."""
        self._collected = [np.empty((0, 3, 2))]
        try:
            yield self._collected
        finally:
            self._collected = None

    def close(self) -> None:
        self.link.close()

    def _locate(self, window: pygame.Window) -> display.Monitor | None:
        self.display, self._unplaced = None, ""
        monitors, number = display.monitors(), self._display_number
        if not display.is_placed(window):
            self._unplaced = self.words.tracker_needs_full_screen
            return None
        if number is not None and not 1 <= number <= len(monitors):
            self._unplaced = self.words.tracker_no_such_display
            return None
        monitor = monitors[number - 1] if number else display.monitor_sized(self.source.size_mm)
        under = display.monitor_under(window)
        monitor = monitor or under
        self.display = display.in_window(monitor, window)
        self.px_per_mm = display.density(self.display, self.source.size_mm)
        if monitor != under:
            self._unplaced = self.words.tracker_other_display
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


def _seen(point: list[float]) -> Point | None:
    return None if math.isnan(point[0]) else (point[0], point[1])


def _eyes(left: list[float], right: list[float], pupils_mm: tuple[float, float]) -> tuple[Eye, Eye]:
    left_mm, right_mm = (None if math.isnan(size) else size for size in pupils_mm)
    return Eye(_seen(left), left_mm), Eye(_seen(right), right_mm)
