"""Calibration, validation and drift correction, as steps that never keep a frame waiting."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...engine.eyes.gaze.validation import Quality, overall, quality_at
from ...engine.numeric.geometry import Point, Rect
from ...engine.numeric.samples import Floats
from ...engine.screen import Screen
from .gaze.source import Calibrator
from .tracking import Tracking

SETTLE_S = 1.0
"""Time for the eyes to reach a target."""
MEASURE_S = 1.0
CALL_LIMIT_S = 10.0
MAX_DRIFT_DEG = 5.0
MAX_DRIFT_SCATTER_DEG = 1.5

LAYOUTS: dict[int, list[Point]] = {
    5: [(0.5, 0.5), *product((0.1, 0.9), (0.1, 0.9))],
    9: list(product((0.5, 0.1, 0.9), (0.5, 0.1, 0.9))),
}
CHECKS: list[Point] = [(0.28, 0.28), (0.72, 0.28), (0.72, 0.72), (0.28, 0.72)]
"""The validation targets, as fractions of the window: one a quarter, off the calibration points."""

T = TypeVar("T")
Steps = Generator[None, None, T]


class ProcedureError(Exception):
    """A failed procedure, with a message that tells the user what went wrong and what to try."""


class Check(NamedTuple):
    """The gaze quality measured at one validation target."""

    spot: Point
    left: Quality
    right: Quality
    both: Quality


class Procedure:
    """Shows targets one by one. Call `advance` each frame, and draw `target`."""

    def __init__(self, tracking: Tracking, screen: Screen) -> None:
        self.screen = screen
        self.target: Point | None = None
        self.target_since_s = 0.0
        self.failure = ""
        self.words = tracking.words
        self._tracking = tracking
        self._now = 0.0
        self._steps: Steps[None] | None = None

    @property
    def running(self) -> bool:
        return self._steps is not None

    def advance(self, now: float) -> None:
        self._now = now
        if self._steps is None:
            return
        try:
            if fault := self._tracking.fault:
                raise ProcedureError(fault)
            next(self._steps)
        except StopIteration:
            self._steps = self.target = None
        except ProcedureError as error:
            self.stop()
            self.failure = str(error)

    def stop(self) -> None:
        if self._steps is not None:
            self._steps.close()
        self._steps = self.target = None

    def _start(self, steps: Steps[None]) -> None:
        self.failure, self._steps = "", steps

    def _wait(self, duration_s: float) -> Steps[None]:
        end_s = self._now + duration_s
        while self._now < end_s:
            yield

    def _display(self) -> Rect:
        if self._tracking.display is None:
            raise ProcedureError(self.words.failed_unplaced)
        return self._tracking.display

    def _show(self, spot: Point) -> Steps[Point]:
        """Shows a target at a fraction of the window's tracked area, and returns its position."""
        area = self.screen.rect.clipped(self._display())
        target = area.x + spot[0] * area.width, area.y + spot[1] * area.height
        self.target, self.target_since_s = target, self._now
        yield from self._wait(SETTLE_S)
        return target

    def _measure(self) -> Steps[Floats]:
        """Collects gaze in window pixels, indexed by eye (left, right, both), sample and axis."""
        with self._tracking.collecting() as blocks:
            yield from self._wait(MEASURE_S)
        return np.concatenate(blocks).swapaxes(0, 1)


class DriftCheck(Procedure):
    """Finds the steady offset between gaze and one target in the middle of the window."""

    def __init__(self, tracking: Tracking, screen: Screen) -> None:
        super().__init__(tracking, screen)
        self.offset: Point | None = None
        """The offset to add to raw gaze, once it has been measured."""

    def start(self) -> None:
        self.offset = None
        self._start(self._find_offset())

    def _find_offset(self) -> Steps[None]:
        target = yield from self._show((0.5, 0.5))
        _, _, points = yield from self._measure()
        seen = points[np.isfinite(points[:, 0])]
        if len(seen) <= len(points) / 2:
            raise ProcedureError(self.words.failed_unseen)
        centre = np.median(seen, axis=0)
        scatter_px = np.percentile(np.linalg.norm(seen - centre, axis=1), 75)
        if scatter_px > MAX_DRIFT_SCATTER_DEG * self.screen.px_per_deg:
            raise ProcedureError(self.words.drift_eyes_moved)
        if math.dist(centre, target) > MAX_DRIFT_DEG * self.screen.px_per_deg:
            raise ProcedureError(self.words.drift_too_far)
        self.offset = float(target[0] - centre[0]), float(target[1] - centre[1])


class Calibration(Procedure):
    """Calibrates a source that allows it, then validates on other points.

    An attempt that is stopped or fails leaves the tracker with the calibration that it had.
    """

    def __init__(self, tracking: Tracking, screen: Screen) -> None:
        super().__init__(tracking, screen)
        self.checks: list[Check] = []
        """The validation results, which are empty unless the latest attempt finished."""
        self.applied = False
        """The tracker has taken a new calibration, which makes any drift correction stale."""
        self._layout: Sequence[Point] = ()
        self._collected: dict[Point, Point] = {}
        """The position on the display of each calibration point that the tracker has data for."""
        self._entered: Calibrator | None = None

    @property
    def quality(self) -> Quality | None:
        return overall([check.both for check in self.checks]) if self.checks else None

    @property
    def bad_spots(self) -> list[Point]:
        """The calibration points that gave no data, or that lie near a failed validation target."""
        bad = [check.spot for check in self.checks if not check.both.is_good]
        return [
            spot
            for spot in self._layout
            if spot not in self._collected or any(_same_quarter(spot, each) for each in bad)
        ]

    def start(self, points: int = 0) -> None:
        """Starts a calibration with 5 or 9 `points`, or a validation alone with 0."""
        self.stop()
        self._layout, self._collected, self.checks = LAYOUTS[points] if points else (), {}, []
        self._start(self._run(self._layout))

    def redo(self) -> None:
        spots, self.checks = self.bad_spots, []
        self._start(self._run(spots))

    def stop(self) -> None:
        """Stops, and leaves calibration mode, which stays on until now so that `redo` works."""
        super().stop()
        if self._entered is not None:
            self._tracking.link.submit(self._entered.leave)
            self._entered = None

    def _run(self, spots: Sequence[Point]) -> Steps[None]:
        calibrator = self._tracking.source.calibrator if spots else None
        if calibrator:
            yield from self._calibrate(calibrator, spots)
        checks = []
        for spot in CHECKS:
            checks.append((yield from self._check(spot)))
        if all(check.both.loss == 1 for check in checks):
            raise ProcedureError(self.words.failed_unseen)
        if calibrator:
            yield from self._call(calibrator.keep)
            self.applied = True
        self.checks = checks

    def _calibrate(self, calibrator: Calibrator, spots: Sequence[Point]) -> Steps[None]:
        if self._entered is None:
            self._entered = calibrator
            yield from self._call(calibrator.enter)
        elif self._entered is not calibrator:
            raise ProcedureError(self.words.failed_reconnected)
        for spot in spots:
            if spot in self._collected:
                yield from self._call(calibrator.discard, self._collected.pop(spot))
            x, y = yield from self._show(spot)
            display = self._display()
            point = (x - display.x) / display.width, (y - display.y) / display.height
            if (yield from self._call(calibrator.collect, point)):
                self._collected[spot] = point
        self.target = None
        if not (yield from self._call(calibrator.apply)):
            raise ProcedureError(self.words.failed_too_little)

    def _check(self, spot: Point) -> Steps[Check]:
        target = yield from self._show(spot)
        eyes = yield from self._measure()
        x, y, width, height = self._display()
        display = replace(self.screen, width_px=round(width), height_px=round(height))
        qualities = (
            quality_at((target[0] - x, target[1] - y), points - (x, y), display) for points in eyes
        )
        return Check(spot, *qualities)

    def _call(self, function: Callable[..., T], *arguments: Any) -> Steps[T]:
        future = self._tracking.link.submit(function, *arguments)
        deadline_s = self._now + CALL_LIMIT_S
        while not future.done():
            if self._now > deadline_s:
                raise ProcedureError(self.words.failed_no_answer)
            yield
        if (error := future.exception()) is not None:
            raise ProcedureError(f"{self.words.failed_fault} {error}")
        return future.result()


def _same_quarter(a: Point, b: Point) -> bool:
    """Whether two points share a quarter of the window. A point on a middle line is in both."""
    return all((first - 0.5) * (second - 0.5) >= 0 for first, second in zip(a, b, strict=True))
