"""The macOS adapter, against a stand-in for AppKit with the documented constants."""

import ctypes
import sys
from types import SimpleNamespace

import pytest

from gazepen.demo.devices import sdl
from gazepen.demo.devices.pen import stream
from support.tablet_window import listening, phases

TYPES = {
    "LeftMouseDown": 1,
    "LeftMouseUp": 2,
    "RightMouseDown": 3,
    "RightMouseUp": 4,
    "MouseMoved": 5,
    "LeftMouseDragged": 6,
    "RightMouseDragged": 7,
    "TabletPoint": 23,
    "TabletProximity": 24,
    "OtherMouseDown": 25,
    "OtherMouseUp": 26,
    "OtherMouseDragged": 27,
}
PEN, ERASER = 1, 3


def cocoa(**values):
    """An object whose properties are methods, as PyObjC's are."""
    return SimpleNamespace(**{name: lambda value=value: value for name, value in values.items()})


WINDOW = cocoa(
    __c_void_p__=ctypes.c_void_p(1),
    isKeyWindow=True,
    contentView=cocoa(frame=SimpleNamespace(size=(800, 600))),
)


class Events:
    """Stands in for the class NSEvent."""

    def addLocalMonitorForEventsMatchingMask_handler_(self, mask, handler):  # noqa: N802
        self.mask, self.handler = mask, handler
        return "monitor"

    def removeMonitor_(self, monitor):  # noqa: N802
        self.mask = 0

    def setMouseCoalescingEnabled_(self, enabled):  # noqa: N802
        self.coalescing = enabled

    def reaches_sdl(self, name, at=(10.5, 580), subtype=1, **values):
        usual = {"timestamp": 1.0, "pressure": 0.5, "buttonMask": 0, "window": WINDOW}
        usual["buttonNumber"] = int(name.startswith("Right"))
        event = cocoa(type=TYPES[name], subtype=subtype, locationInWindow=at, **usual | values)
        return not self.mask >> TYPES[name] & 1 or self.handler(event) is event


@pytest.fixture
def events(monkeypatch):
    appkit = SimpleNamespace(
        **{f"NSEventType{name}": number for name, number in TYPES.items()},
        NSEventSubtypeTabletPoint=1,
        NSEventSubtypeTabletProximity=2,
        NSEventButtonMaskPenLowerSide=2,
        NSEventButtonMaskPenUpperSide=4,
        NSPointingDeviceTypeEraser=ERASER,
        NSEvent=Events(),
    )
    monkeypatch.setitem(sys.modules, "AppKit", appkit)
    monkeypatch.setitem(stream.ADAPTERS, "dummy", stream.ADAPTERS["cocoa"])
    monkeypatch.setattr(sdl, "system_handles", lambda window: [1])
    yield appkit.NSEvent
    del sys.modules["gazepen.demo.devices.pen.macos"]


@pytest.fixture
def app(events):
    with listening() as listener:
        yield listener


def test_a_stroke_is_taken_from_sdl_with_its_pressures(events, app):
    assert not events.coalescing
    assert not events.reaches_sdl("LeftMouseDown", pressure=0.25)
    assert not events.reaches_sdl("TabletPoint", at=(0, 0), timestamp=1.005)
    assert not events.reaches_sdl("LeftMouseDragged", at=(900, 500), timestamp=1.01, pressure=1)
    assert not events.reaches_sdl("LeftMouseUp", at=(900, 500), subtype=0, timestamp=1.015)
    assert [(pen.phase, pen.x, pen.y, pen.pressure) for pen in app.heard()] == [
        ("down", 10.5, 20, 0.25),
        ("move", 10.5, 20, 0.5),
        ("move", 900, 100, 1),
        ("up", 900, 100, 1),
    ]


def test_the_end_that_came_near_is_the_one_in_use(events, app):
    for end in (ERASER, PEN):
        events.reaches_sdl("TabletProximity", isEnteringProximity=True, pointingDeviceType=end)
        events.reaches_sdl("LeftMouseDown")
        events.reaches_sdl("TabletProximity", isEnteringProximity=False)
    pens = app.heard()
    assert phases(pens) == ["down", "cancel"] * 2
    assert (pens[0].eraser, pens[2].eraser) == (True, False)


def test_the_barrel_commands_only_once_the_pen_touches(events, app):
    events.reaches_sdl("RightMouseDown", pressure=0)
    assert app.heard() == []
    events.reaches_sdl("RightMouseDragged")
    assert [(pen.phase, pen.force) for pen in app.heard()] == [("down", "command")]


def test_the_mouse_and_the_title_bar_are_left_alone(events, app):
    assert events.reaches_sdl("LeftMouseDown", subtype=0)
    assert events.reaches_sdl("LeftMouseDown", at=(10, 610))
    assert events.reaches_sdl("LeftMouseDragged")
    assert events.reaches_sdl("LeftMouseUp")
    assert app.heard() == []


def test_a_failure_gives_the_pen_back_to_sdl(events, app):
    assert events.reaches_sdl("LeftMouseDown", at=None)
    assert app.heard() == []
    assert (app.window.input.adapter.name, events.mask) == ("SDL's mouse", 0)
