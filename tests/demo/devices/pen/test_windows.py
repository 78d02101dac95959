"""The Windows adapter, against a stand-in for user32's pointer functions.

On Windows and under Wine the window, its procedure and its messages are real.
"""

import ctypes
import struct
import sys
from types import SimpleNamespace

import pytest

from gazepen.demo.devices import sdl
from gazepen.demo.devices.pen import stream, windows
from support.tablet_window import listening, phases

UPDATE, DOWN, UP, LEAVE, CAPTURE_CHANGED = 0x245, 0x246, 0x247, 0x24A, 0x24C
TOUCH, PEN, MOUSE = 2, 3, 4
IN_CONTACT, CONFIDENCE, CANCELED = 0x4, 0x4000, 0x8000
ORIGIN = 100, 50
HIMETRIC_PER_PX = 20


def pointer_info(x, y, t, flags):
    """POINTER_INFO as its 96 documented bytes, so that the adapter's structures are tested too."""
    x, y = x + ORIGIN[0], y + ORIGIN[1]
    places = [int(x), int(y), round(x * HIMETRIC_PER_PX), round(y * HIMETRIC_PER_PX)] * 2
    return struct.pack("4I2Q8i4IQi4x", 0, 1, 0, flags, 9, 0, *places, 0, 1, 0, 0, round(t * 1e7), 0)


def pen(x, y, t=1.0, *, flags=IN_CONTACT, pen_flags=0, pressure=512):
    has_pressure = pressure is not None
    return pointer_info(x, y, t, flags) + struct.pack(
        "3I12x", pen_flags, has_pressure, pressure or 0
    )


def touch(x, y, *, flags=IN_CONTACT, size_px=40):
    return pointer_info(x, y, 1.0, flags) + struct.pack("24x4i8x", 0, 0, size_px, size_px)


class System:
    """Stands in for user32 and kernel32."""

    def __init__(self):
        self.kind, self.history, self.passed_on = PEN, [], []
        self.window = self.procedure = None
        self.feedback = {}
        self.real = ctypes.CDLL("user32.dll") if sys.platform == "win32" else None

    def library(self):
        def set_procedure(window, index, procedure):
            self.window, self.procedure = window, procedure
            return 1

        def pass_on(procedure, window, message, *rest):
            self.passed_on.append(message)
            return self.real.CallWindowProcW(procedure, window, message, *rest) if self.real else 0

        def give(reference, value):
            reference._obj.value = value
            return 1

        def pen_history(id, count, entries):
            if entries:
                ctypes.memmove(entries, b"".join(self.history), ctypes.sizeof(entries))
            return give(count, len(self.history))

        def device_rects(device, surface, display):
            display[2:] = 1920, 1080
            surface[2:] = 1920 * HIMETRIC_PER_PX, 1080 * HIMETRIC_PER_PX

        def client_to_screen(window, point):
            point[:] = ORIGIN

        def set_feedback(window, kind, flags, size, value):
            self.feedback[kind] = value._obj.value if size else "default"

        return SimpleNamespace(
            SetWindowFeedbackSetting=set_feedback,
            SetWindowLongPtrW=self.real.SetWindowLongPtrW if self.real else set_procedure,
            CallWindowProcW=pass_on,
            QueryPerformanceFrequency=lambda frequency: give(frequency, 10**7),
            GetPointerType=lambda id, kind: give(kind, self.kind),
            GetPointerPenInfoHistory=pen_history,
            GetPointerTouchInfo=lambda id, info: ctypes.memmove(info, self.history[0], 144),
            GetPointerDeviceRects=device_rects,
            ClientToScreen=client_to_screen,
        )

    def send(self, message, kind, *newest_first):
        self.kind, self.history = kind, newest_first
        (self.real.SendMessageW if self.real else self.procedure)(self.window, message, 1, 0)


@pytest.fixture
def system(monkeypatch):
    system = System()
    monkeypatch.setattr(windows, "load", lambda name: system.library())
    if not system.real:
        monkeypatch.setitem(stream.ADAPTERS, "dummy", stream.ADAPTERS["windows"])
        monkeypatch.setattr(sdl, "system_handles", lambda window: [1])
    return system


@pytest.fixture
def app(system):
    with listening(SDL_VIDEODRIVER="windows" if system.real else "dummy") as listener:
        system.window = ctypes.c_void_p(sdl.system_handles(listener.window.native)[0])
        system.passed_on.clear()
        yield listener


def test_a_stroke_has_every_coalesced_sample_and_never_reaches_sdl(system, app):
    system.send(DOWN, PEN, pen(10.25, 20.5, 1.000, pressure=256))
    system.send(UPDATE, PEN, pen(30, 20, 1.010, pressure=1024), pen(20.75, 20, 1.005))
    system.send(UP, PEN, pen(30, 20, 1.015, flags=0, pressure=0))
    assert system.passed_on == []
    pens = app.heard(4)
    assert [(each.phase, each.x, each.pressure) for each in pens] == [
        ("down", 10.25, 0.25),
        ("move", 20.75, 0.5),
        ("move", 30, 1),
        ("up", 30, 1),
    ]
    assert [each.t - pens[0].t for each in pens] == pytest.approx([0, 0.005, 0.01, 0.015], abs=2e-5)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"pen_flags": 1}, ("command", False, 0.5)),
        ({"pen_flags": 2}, (None, True, 0.5)),
        ({"pen_flags": 4}, (None, True, 0.5)),
        ({"pressure": None}, (None, False, None)),
    ],
)
def test_barrel_eraser_and_a_pen_without_pressure(system, app, fields, expected):
    system.send(DOWN, PEN, pen(10, 20, **fields))
    (down,) = app.heard(1)
    assert (down.force, down.eraser, down.pressure) == expected


@pytest.mark.parametrize(("message", "flags"), [(CAPTURE_CHANGED, 4), (LEAVE, 0), (UP, CANCELED)])
def test_a_pen_that_is_taken_away_is_cancelled(system, app, message, flags):
    system.send(DOWN, PEN, pen(10, 20))
    system.send(message, PEN, pen(10, 20, flags=flags))
    assert phases(app.heard(2)) == ["down", "cancel"]


def test_large_and_doubted_touches_are_palms(system, app):
    system.send(DOWN, TOUCH, touch(10, 20))
    system.send(UPDATE, TOUCH, touch(10, 20, size_px=200))
    system.send(UPDATE, TOUCH, touch(10, 20, flags=IN_CONTACT | CONFIDENCE))
    system.send(UPDATE, TOUCH, touch(10, 20))
    system.send(UP, TOUCH, touch(10, 20, flags=CANCELED))
    touches = app.heard(5)
    assert [each.palm for each in touches[:4]] == [False, True, False, True]
    assert (touches[0].x, touches[0].y, touches[-1].phase) == (10, 20, "cancel")


def test_the_mouse_is_left_to_sdl_and_so_is_the_pen_after_a_failure(system, app):
    system.send(UPDATE, MOUSE)
    system.send(DOWN, TOUCH, touch(10, 20))
    system.send(DOWN, TOUCH)  # With no data, the stand-in raises.
    system.send(UP, PEN, pen(10, 20))
    assert system.passed_on == [UPDATE, DOWN, UP]
    assert phases(app.heard()) == ["down", "cancel"]
    assert app.window.input.adapter.name == "SDL's mouse"


def test_windows_draws_no_ring_during_a_hold_until_the_adapter_closes(system, app):
    pen_hold, touch_hold, query_gestures, no_press_and_hold = 5, 9, 0x2CC, 1
    assert (system.feedback[pen_hold], system.feedback[touch_hold]) == (False, False)
    send = system.real.SendMessageW if system.real else system.procedure
    assert send(system.window, query_gestures, 0, 0) & no_press_and_hold
    app.window.input.close()
    assert set(system.feedback.values()) == {"default"}
