"""Tobii Pro trackers, through the tobii-research SDK."""

import math
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Event
from typing import Any

from ...engine.errors import InputError
from ...engine.gaze.coordinates import Coordinates
from ...engine.numeric.geometry import Point
from .source import SILENCE_S, Calibrator, Eyes, Head, clock_offset_s

WATCH_S = 0.1
SMALLEST_DISPLAY_MM = 50

_SIDES = ("left", "right")
_NOT_FOUND = (
    "no Tobii tracker was found. Check that Tobii Pro Eye Tracker Manager shows it, or give its "
    "address with --tracker. The Eye Tracker 5 is reported not to work with Tobii's research SDK"
)


class TobiiSource:
    coordinates = Coordinates("fraction")
    binocular = True

    def __init__(self, wanted: str | None = None) -> None:
        """`wanted` is a serial number, a name, or an address, which spares the network a search."""
        self.name = "Tobii tracker"
        self.size_mm: tuple[float, float] | None = None
        self.head: Head | None = None
        self.calibrator: Calibrator | None = None
        self._sdk = _import_sdk()
        self._wanted = wanted
        self._tracker: Any = None
        self._calibration: _Calibration | None = None

    def connect(self) -> None:
        try:
            tracker = self._find()
        except InputError:
            raise
        except Exception as error:  # The SDK's errors have no common base.
            cause = f"cannot reach {self._wanted or 'a Tobii tracker'}: {error}"
            raise InputError(f"{cause}. Check its cable and Eye Tracker Manager") from error
        capabilities = tracker.device_capabilities
        if capabilities and self._sdk.CAPABILITY_HAS_GAZE_DATA not in capabilities:
            raise InputError(f"the {tracker.model} gives no gaze to Tobii's research SDK")
        self._tracker, self.name = tracker, tracker.model
        self._wanted = self._wanted or tracker.serial_number
        with suppress(Exception):  # No display has been set up for it.
            area = tracker.get_display_area()
            if min(area.width, area.height) >= SMALLEST_DISPLAY_MM:
                self.size_mm = area.width, area.height
        if self._sdk.CAPABILITY_CAN_DO_SCREEN_BASED_CALIBRATION in capabilities:
            earlier = self._calibration.applied if self._calibration else None
            self.calibrator = self._calibration = _Calibration(self._sdk, tracker, earlier)

    def listen(self, deliver: Callable[[Eyes], None], stop: Event) -> None:
        sdk, lost = self._sdk, Event()
        offset_s, heard_s = self._clock_offset_s(), time.perf_counter()

        # Callbacks hold the SDK's lock, so they only pass the sample on.
        def on_gaze(data: dict[str, Any]) -> None:
            nonlocal heard_s
            heard_s = time.perf_counter()
            left, right = (_point(data, side) for side in _SIDES)
            deliver((data["system_time_stamp"] / 1e6 + offset_s, *left, *right))

        with ExitStack() as subscriptions:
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

    def _find(self) -> Any:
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
        stack.callback(self._tracker.unsubscribe_from, stream, callback)
        self._tracker.subscribe_to(stream, callback, as_dictionary=True)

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


class _Calibration:
    def __init__(self, sdk: Any, tracker: Any, applied: bytes | None) -> None:
        """A tracker that lost power may have forgotten its calibration, so `applied` is resent."""
        self.active = False
        self.applied = applied
        self._tracker = tracker
        self._failure = sdk.CALIBRATION_STATUS_FAILURE
        self._calibration = sdk.ScreenBasedCalibration(tracker)
        if applied:
            with suppress(Exception):  # Gaze under the tracker's own calibration beats none.
                tracker.apply_calibration_data(applied)

    def enter(self) -> None:
        self._calibration.enter_calibration_mode()
        self.active = True

    def collect(self, point: Point) -> bool:
        return self._calibration.collect_data(*point) != self._failure

    def discard(self, point: Point) -> None:
        self._calibration.discard_data(*point)

    def apply(self) -> bool:
        if self._calibration.compute_and_apply().status == self._failure:
            return False
        with suppress(Exception):  # It holds even if it cannot be kept for a reconnection.
            self.applied = self._tracker.retrieve_calibration_data()
        return True

    def leave(self) -> None:
        self.active = False
        self._calibration.leave_calibration_mode()


def _point(data: dict[str, Any], side: str) -> Point:
    if data[f"{side}_gaze_point_validity"]:
        return data[f"{side}_gaze_point_on_display_area"]
    return math.nan, math.nan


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
