"""A real window on a real X server, under the virtual stylus and touchscreen."""

import time
from itertools import pairwise

import pytest

from gazepen.demo.devices.pen import xinput
from gazepen.engine.workspace.events import Key, Pen, Touch
from gazepen.engine.workspace.events.actions import Pan, Wheel
from support import tablet as virtual
from support.tablet_window import listening, phases

pytestmark = pytest.mark.skipif(not virtual.AVAILABLE, reason=virtual.NEEDS)

LINE = [(300.25, 300.5), (310.5, 302.75), (320.75, 305.0)]


@pytest.fixture
def tablet():
    with virtual.virtual_tablet() as tablet:
        yield tablet


@pytest.fixture
def app(tablet):
    with listening(**tablet.environment) as listener:
        yield listener


def write_beside_a_palm(tablet):
    screen, stylus = tablet.touchscreen, tablet.stylus
    screen.touch("down", 1, (700, 500))
    stylus.down(LINE[0])
    stylus.sync()
    screen.touch("move", 1, (720, 510))
    stylus.move(LINE[1], 0.5)
    stylus.sync()
    screen.touch("move", 1, (740, 520))
    stylus.up()
    screen.touch("up", 1, (740, 520))


def test_samples_keep_pressure_fractions_and_their_own_times_through_a_stall(tablet, app):
    tablet.stylus.stroke(LINE, [0.1, 0.5, 1.0], step_s=0.04)
    time.sleep(0.3)
    pens = app.heard(4)
    assert app.window.stack.pen_source == "XInput 2"
    assert phases(pens) == ["down", "move", "move", "up"]
    assert [(pen.x, pen.y) for pen in pens] == [*LINE, LINE[-1]]
    assert [pen.pressure for pen in pens] == [0.1, 0.5, 1.0, 1.0]
    assert {(pen.device, pen.eraser, pen.force) for pen in pens} == {("pen", False, None)}
    assert min(later.t - pen.t for pen, later in pairwise(pens[:3])) > 0.035


def test_the_eraser_end_says_so(tablet, app):
    tablet.eraser.stroke(LINE)
    assert [pen.eraser for pen in app.heard(4)] == [True] * 4


@pytest.mark.parametrize("button", [virtual.LOWER_BARREL, virtual.UPPER_BARREL])
def test_a_barrel_button_commands_once_the_pen_touches(tablet, app, button):
    """Even if the driver then leaves the tip's own button alone."""
    tablet.stylus.move(LINE[0])
    tablet.stylus.button(button, True)
    tablet.stylus.move(LINE[1], 0.4)
    tablet.stylus.move(LINE[2], 0)
    down, up = app.heard(2)
    assert (down.phase, down.force, down.x, up.phase) == ("down", "command", LINE[1][0], "up")


@pytest.mark.parametrize(("source", "device"), [("", "pen"), ("sdl", None)])
def test_a_palm_comes_once_as_touches_and_leaves_the_stroke_whole(tablet, source, device):
    with listening(**tablet.environment, GAZEPEN_PEN=source) as app:
        write_beside_a_palm(tablet)
        events = app.heard(7)
    pens = [event for event in events if type(event) is Pen]
    assert phases(event for event in events if type(event) is Touch) == [
        "down",
        "move",
        "move",
        "up",
    ]
    assert phases(pens) == ["down", "move", "up"]
    assert {pen.device for pen in pens} == {device}
    assert max(pen.x for pen in pens) < 311


def test_a_mouse_cannot_move_or_cut_the_pens_stroke(tablet, app):
    tablet.stylus.down(LINE[0])
    tablet.stylus.sync()
    tablet.run("xdotool", "mousemove_relative", 200, 0)
    tablet.stylus.move(LINE[1], 0.5)
    tablet.stylus.up()
    pens = app.heard(4, hovers=True)
    assert [(pen.phase, pen.x) for pen in pens[-3:]] == [
        ("down", LINE[0][0]),
        ("move", LINE[1][0]),
        ("up", LINE[1][0]),
    ]


def test_the_mouse_works_and_keys_keep_their_place_among_strokes(tablet, app):
    words = "mousemove 50 50 click 1 key a click 3 key b click 4 mousedown 2 mousemove 60 70"
    tablet.run("xdotool", *words.split())
    down, _, a, right, _, b, wheel, pan = app.heard(8)
    assert (down.device, down.force, right.force) == ("mouse", None, "command")
    assert (a.key, b.key) == ("a", "b")
    assert (wheel.action, pan.action) == (Wheel((50, 50), 0, 60), Pan(10, 20))


def test_sdl_takes_over_a_stroke_when_the_adapter_fails(tablet, app, monkeypatch):
    tablet.stylus.down(LINE[0])
    pens = app.heard(1)
    monkeypatch.setattr(xinput.Connection, "events", lambda _: 1 / 0)
    pens += app.heard()
    tablet.stylus.move(LINE[1], 0.5)
    pens += app.heard(1)
    tablet.stylus.up()
    pens += app.heard(1)
    tablet.stylus.stroke(LINE)
    pens += app.heard(4)
    assert phases(pens) == ["down", "move", "up", "down", "move", "move", "up"]
    app.window.stack.frame_due_s = 0
    time.sleep(0.01)
    app.heard()
    assert app.window.stack.pen_source == "SDL's mouse"
    assert app.window.stack.pen_trouble == "division by zero"


def test_a_request_that_the_server_refuses_leaves_sdl_in_charge(tablet, monkeypatch):
    no_such_device = {99: xinput.DeviceInfo("gone", True, False, None)}
    monkeypatch.setattr(xinput.Connection, "devices", lambda _: no_such_device)
    with listening(**tablet.environment) as app:
        tablet.stylus.stroke(LINE)
        assert phases(app.heard(4)) == ["down", "move", "move", "up"]
        assert "refused" in app.window.stack.pen_trouble


def test_shortcuts_follow_the_letters_of_latin_layouts_and_the_places_of_others(tablet, app):
    control, q, w, y, z, slash = 37, 24, 25, 29, 52, 61
    expected = {
        "us": {z: "z"},
        "ru": {z: "z", q: "q"},
        "gr": {z: "z", q: "q"},
        "il": {z: "z", q: "q", w: "w"},
        "fr": {w: "z", z: "w", q: "a"},
        "de": {y: "z", z: "y"},
        "us(dvorak)": {slash: "z", z: ";", q: "'"},
    }
    app.window.stack.panes[0].may_quit = lambda: app.events.append(Key(0, "ctrl+q"))
    tablet.run("xdotool", "key", control)  # The first key changes the keyboard, and its layout.
    for layout, letters in expected.items():
        tablet.run("setxkbmap", layout)
        app.heard()
        tablet.run("xdotool", "keydown", control, "key", *letters, "keyup", control)
        keys = [key.key for key in app.heard(1 + len(letters))[1:]]
        assert keys == [f"ctrl+{letter}" for letter in letters.values()], layout


@pytest.mark.parametrize("accelerated", [{}, {"SDL_FRAMEBUFFER_ACCELERATION": "1"}])
def test_a_wayland_desktop_has_pressure(tablet, monkeypatch, accelerated):
    monkeypatch.delenv("SDL_FRAMEBUFFER_ACCELERATION", raising=False)
    with listening(**tablet.environment, **accelerated, WAYLAND_DISPLAY="absent") as app:
        tablet.stylus.stroke(LINE, [0.1, 0.5, 1.0])
        assert max(event.pressure or 0 for event in app.heard(4)) == pytest.approx(1, abs=0.01)
