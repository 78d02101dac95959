"""A stand-in for the native module of Tobii's SDK, under the SDK's real Python layer.

With the `tobii` fixture in place, nothing searches the network.
"""

import importlib.util
import math
import sys
import time
from types import ModuleType

import pytest

NATIVE = "tobiiresearch.interop.python3.tobii_research_interop"
OK, LICENCE_EXPIRED, NO_LICENCE, FAILED_TO_CONNECT, OPERATION_FAILED = 0, 18, 201, 204, 214
GAZE, NOTIFICATIONS, HEAD = 1, 5, 7
CLOCK_AHEAD_S = 123_456.0


class StandIn:
    """The trackers on one machine. A method answers the native function of its name."""

    current = None

    def __init__(self):
        self.serials = ["TPF-1"]
        self.size_mm = (480.0, 270.0)
        self.capabilities = (
            "capability_has_gaze_data",
            "capability_can_do_screen_based_calibration",
        )
        self.calibration = b"earlier"
        self.calls = []
        self.subscribers = {}

    def call(self, name, arguments):
        self.calls.append((name, *arguments))
        return getattr(self, name, lambda *_: (OK,))(*arguments)

    def called(self, name):
        """The arguments of each call, after the tracker's handle."""
        return [call[2:] for call in self.calls if call[0] == name]

    def look(self, left, right, t=None):
        """Sends one sample. An eye is a fraction of the display, or None."""
        data = {"system_time_stamp": round(((t or time.perf_counter()) + CLOCK_AHEAD_S) * 1e6)}
        for side, point in (("left", left), ("right", right)):
            data[f"{side}_gaze_point_on_display_area"] = point or (math.nan, math.nan)
            data[f"{side}_gaze_point_validity"] = int(point is not None)
            data[f"{side}_pupil_diameter"] = 3.5 if point else math.nan
            data[f"{side}_pupil_validity"] = int(point is not None)
        self.send(GAZE, data)

    def sit(self, x, y, z):
        data = {"left_user_position": (x + 0.08, y, z), "right_user_position": (x - 0.08, y, z)}
        self.send(HEAD, data | {f"{key}_validity": 1 for key in data})

    def send(self, stream, data):
        if callback := self.subscribers.get(stream):
            callback(data)

    def unplug(self):
        self.serials = []
        self.send(NOTIFICATIONS, {"notification_type": "eyetracker_notification_connection_lost"})
        self.subscribers = {}

    def get_sdk_version(self):
        return OK, "2.1.0"

    def get_system_time_stamp(self):
        return OK, round((time.perf_counter() + CLOCK_AHEAD_S) * 1e6)

    def find_all_eyetrackers(self):
        return OK, [_device(serial) for serial in self.serials]

    def get_device(self, address):
        serial = address.partition("://")[2]
        return (OK, _device(serial)) if serial in self.serials else (FAILED_TO_CONNECT,)

    def get_display_area(self, _):
        width, height = self.size_mm
        corners = (0, height, 0), (width, height, 0), (0, 0, 0)
        return OK, dict(zip(("top_left", "top_right", "bottom_left"), corners, strict=True))

    def subscribe_to(self, stream, _, callback):
        self.subscribers[stream] = callback
        return (OK,)

    def unsubscribe_from(self, stream, _):
        return (OK if self.subscribers.pop(stream, None) else FAILED_TO_CONNECT,)

    def screen_based_calibration_get_calibration_points(self, _):
        point = dict.fromkeys(("position", "left_sample_position", "right_sample_position"), (0, 0))
        return OK, [point | {"left_validity": 1, "right_validity": 1}]

    def calibration_retrieve(self, _):
        return OK, self.calibration

    def calibration_apply(self, _, data):
        self.calibration = data
        return (OK,)

    def calibration_enter_calibration_mode(self, _):
        self.calibration = None
        return (OK,)

    def calibration_compute_and_apply(self, _):
        self.calibration = b"new %d" % len(self.called("calibration_compute_and_apply"))
        return (OK,)


def _device(serial):
    return dict.fromkeys(("device_name", "firmware_version", "runtime_version"), "") | {
        "address": f"tobii-prp://{serial}",
        "serial_number": serial,
        "model": "Tobii stand-in",
        "device_capabilities": StandIn.current.capabilities,
        "core_eyetracker": serial,
    }


def _call_function(name, arguments, done):
    done(StandIn.current.call(name, arguments))
    return OK


_native = ModuleType(NATIVE)
_native.startup = _native.cleanup = lambda: None
_native.call_function = _call_function


@pytest.fixture
def tobii():
    if importlib.util.find_spec("tobii_research") is None:
        pytest.skip("Tobii's SDK is not installed")
    assert sys.modules.setdefault(NATIVE, _native) is _native, "the real native module is loaded"
    StandIn.current = StandIn()
    return StandIn.current
