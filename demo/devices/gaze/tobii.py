"""Tobii Pro trackers, through the tobii-research SDK."""

import argparse
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event
from typing import Any

from ....engine.errors import InputError
from ....engine.eyes.gaze.coordinates import Coordinates
from ....engine.numeric.geometry import Point
from .clock import clock_offset_s
from .source import NOWHERE, SILENCE_S, Calibrator, Head, TrackerSample, UnusableTrackerError

WATCH_S = 0.1
SMALLEST_DISPLAY_MM = 50

_SIDES = ("left", "right")
_NOT_FOUND = (
    "no Tobii tracker was found. Check that Tobii Pro Eye Tracker Manager shows it, or give its "
    "address with --tracker. Users report that Tobii's research SDK cannot read an Eye Tracker 5"
)
_NO_LICENCE = "the tracker's licence does not allow gaze data. Ask Tobii for a research licence"
_EXPIRED_LICENCE = "the licence saved on the tracker has probably expired. Ask Tobii for a new one"


class TobiiSource:
    """Gaze, head position and calibration from a Tobii Pro tracker."""

    coordinates = Coordinates("fraction")
    tells_eyes_apart = True

    def __init__(self, options: argparse.Namespace) -> None:
        self.name = "Tobii tracker"
        self.size_mm: tuple[float, float] | None = None
        self.head: Head | None = None
        self.calibrator: Calibrator | None = None
        self._sdk = _import_sdk()
        self._wanted: str | None = options.tracker
        self._tracker: Any = None
        self._calibration: TobiiCalibrator | None = None

    @staticmethod
    def add_options(add: Callable[..., object]) -> None:
        add("--tracker", metavar="ID", help="a Tobii tracker's serial number, name or address")

    def connect(self) -> None:
        try:
            with self._naming_licence_errors():
                self._tracker = tracker = self._find()
                self._require_gaze()
        except InputError:
            raise
        except Exception as error:  # The SDK's errors have no common base.
            cause = f"cannot reach {self._wanted or 'a Tobii tracker'}: {error}"
            raise InputError(f"{cause}. Check its cable and Eye Tracker Manager") from error
        self.name = tracker.model
        self._wanted = self._wanted or tracker.serial_number
        with suppress(Exception):  # The tracker may have no display area set up.
            area = tracker.get_display_area()
            if min(area.width, area.height) >= SMALLEST_DISPLAY_MM:
                self.size_mm = area.width, area.height
        if self._sdk.CAPABILITY_CAN_DO_SCREEN_BASED_CALIBRATION in tracker.device_capabilities:
            earlier = self._calibration.kept if self._calibration else None
            self.calibrator = self._calibration = TobiiCalibrator(self._sdk, tracker, earlier)

    def listen(self, deliver: Callable[[TrackerSample], None], stop: Event) -> None:
        sdk, lost = self._sdk, Event()
        errors: list[Exception] = []
        offset_s, heard_s = self._clock_offset_s(), time.perf_counter()

        # Callbacks hold the SDK's lock, and the SDK would swallow their exceptions.
        def on_gaze(data: dict[str, Any]) -> None:
            nonlocal heard_s
            heard_s = time.perf_counter()
            try:
                left, right = (_point(data, side) for side in _SIDES)
                t = data["system_time_stamp"] / 1e6 + offset_s
                pupils_mm = _pupil_mm(data, "left"), _pupil_mm(data, "right")
                deliver(TrackerSample(t, left, right, pupils_mm=pupils_mm))
            except Exception as error:
                errors.append(error)
                lost.set()

        with self._naming_licence_errors(), ExitStack() as subscriptions:
            subscriptions.callback(setattr, self, "head", None)
            self._subscribe(subscriptions, sdk.EYETRACKER_GAZE_DATA, on_gaze)
            self._subscribe(
                subscriptions, sdk.EYETRACKER_NOTIFICATION_CONNECTION_LOST, lambda _: lost.set()
            )
            with suppress(Exception):  # Not every tracker has a position guide.
                self._subscribe(subscriptions, sdk.EYETRACKER_USER_POSITION_GUIDE, self._on_head)
            while not stop.wait(WATCH_S) and not lost.is_set():
                offset_s = self._clock_offset_s()
                if self._calibration and self._calibration.active:
                    heard_s = time.perf_counter()
                if time.perf_counter() - heard_s > SILENCE_S:
                    return
            if errors:
                raise errors[0]

    @contextmanager
    def _naming_licence_errors(self) -> Iterator[None]:
        try:
            yield
        except self._sdk.EyeTrackerLicenseError as error:
            raise UnusableTrackerError(_NO_LICENCE) from error
        except self._sdk.EyeTrackerSavedLicenseFailedToApplyError as error:
            raise UnusableTrackerError(_EXPIRED_LICENCE) from error

    def _require_gaze(self) -> None:
        capabilities = self._tracker.device_capabilities
        if capabilities and self._sdk.CAPABILITY_HAS_GAZE_DATA not in capabilities:
            cause = f"the {self._tracker.model} gives no gaze to Tobii's research SDK"
            raise UnusableTrackerError(cause)
        # A missing licence shows only on subscribing.
        with ExitStack() as subscriptions:
            self._subscribe(subscriptions, self._sdk.EYETRACKER_GAZE_DATA, lambda _: None)

    def _find(self) -> Any:
        """The wanted tracker. Given an address, it connects without searching the network."""
        if self._wanted and "://" in self._wanted:
            return self._sdk.EyeTracker(self._wanted)
        found = self._sdk.find_all_eyetrackers()
        if not found:
            raise InputError(_NOT_FOUND)
        matching = [
            each for each in found if self._wanted in (None, each.serial_number, each.device_name)
        ]
        if len(matching) != 1:
            names = ", ".join(f"{each.serial_number} ({each.model})" for each in found)
            raise InputError(f"choose one of these trackers with --tracker: {names}")
        return matching[0]

    def _subscribe(self, stack: ExitStack, stream: str, callback: Callable[[Any], None]) -> None:
        # The SDK keeps even a subscription that failed, and would then never make it again.
        stack.callback(self._unsubscribe, stream, callback)
        self._tracker.subscribe_to(stream, callback, as_dictionary=True)

    def _unsubscribe(self, stream: str, callback: Callable[[Any], None]) -> None:
        with suppress(Exception):  # An error here would hide the one that ended the subscription.
            self._tracker.unsubscribe_from(stream, callback)

    def _clock_offset_s(self) -> float:
        return clock_offset_s(lambda: self._sdk.get_system_time_stamp() / 1e6)

    def _on_head(self, data: dict[str, Any]) -> None:
        eyes = [
            data[f"{side}_user_position"]
            for side in _SIDES
            if data[f"{side}_user_position_validity"]
        ]
        eyes = [eye for eye in eyes if math.isfinite(sum(eye))]
        depth = sum(z for _, _, z in eyes) / len(eyes) if eyes else 0.5
        self.head = Head(tuple((1 - x, y) for x, y, _ in eyes), depth)


class TobiiCalibrator:
    """The SDK's screen-based calibration, which clears the tracker's own on being entered."""

    def __init__(self, sdk: Any, tracker: Any, kept: bytes | None) -> None:
        """Reapplies the calibration `kept`, which a tracker that lost power may have forgotten."""
        self.active = False
        self.kept = kept
        self._cleared = bool(kept)
        """The tracker may no longer hold the kept calibration."""
        self._tracker = tracker
        self._failure = sdk.CALIBRATION_STATUS_FAILURE
        self._calibration = sdk.ScreenBasedCalibration(tracker)
        with suppress(Exception):  # If this fails, the tracker's own calibration is used.
            self._restore()

    def enter(self) -> None:
        if not self._cleared:
            self.keep()
        self.active = self._cleared = True
        self._calibration.enter_calibration_mode()

    def collect(self, point: Point) -> bool:
        return self._calibration.collect_data(*point) != self._failure

    def discard(self, point: Point) -> None:
        self._calibration.discard_data(*point)

    def apply(self) -> bool:
        self._cleared = True
        return self._calibration.compute_and_apply().status != self._failure

    def keep(self) -> None:
        self.kept, self._cleared = None, False
        with suppress(Exception):  # Some trackers cannot export their calibration.
            self.kept = self._tracker.retrieve_calibration_data()

    def leave(self) -> None:
        if not self.active:
            return
        self.active = False
        try:
            self._calibration.leave_calibration_mode()
        finally:
            self._restore()

    def _restore(self) -> None:
        if self._cleared and self.kept:
            self._tracker.apply_calibration_data(self.kept)
        self._cleared = False


def _point(data: dict[str, Any], side: str) -> Point:
    if data[f"{side}_gaze_point_validity"]:
        return data[f"{side}_gaze_point_on_display_area"]
    return NOWHERE


def _pupil_mm(data: dict[str, Any], side: str) -> float:
    return data[f"{side}_pupil_diameter"] if data.get(f"{side}_pupil_validity") else math.nan


def _import_sdk() -> Any:
    try:
        import tobii_research
    except ImportError as error:
        install = 'run pip install ".[tobii]" in the gazepen folder'
        if sys.version_info[:2] != (3, 10):
            raise InputError(
                "Tobii's SDK (tobii-research) exists only for Python 3.10, and this is "
                f"{sys.version_info[0]}.{sys.version_info[1]}. Make a Python 3.10 environment and "
                f"{install}, or stream the tracker through LSL and use --gaze lsl"
            ) from error
        raise InputError(f"Tobii's SDK (tobii-research) is not installed; {install}") from error
    return tobii_research
