"""SDL's own stream, which is all there is without an adapter."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.devices.pen.stream import DeviceClock
from gazepen.engine.workspace.events import Touch
from support.tablet_window import phases

LEFT = {"button": 1, "pos": (40, 30)}


def test_a_finger_that_sdl_mirrors_as_a_mouse_comes_once(app):
    finger = {"touch_id": 7, "finger_id": 2**40, "x": 0.5, "y": 0.25}
    app.post(pygame.MOUSEBUTTONDOWN, touch=True, **LEFT)
    app.post(pygame.FINGERDOWN, **finger)
    app.post(pygame.MOUSEBUTTONUP, touch=True, **LEFT)
    app.post(pygame.FINGERUP, **finger)
    down, up = app.heard()
    width, height = app.window.native.size
    assert (type(down), down.x, down.y) == (Touch, width / 2, height / 4)
    assert (up.phase, up.id) == ("up", down.id)


def test_a_second_button_goes_on_with_the_stroke(app):
    app.post(pygame.MOUSEBUTTONDOWN, button=3, pos=(40, 30))
    app.post(pygame.MOUSEBUTTONDOWN, **LEFT)
    app.post(pygame.MOUSEBUTTONUP, button=3, pos=(40, 30))
    app.post(pygame.MOUSEBUTTONUP, **LEFT)
    pens = app.heard()
    assert (phases(pens), pens[0].force) == (["down", "move", "move", "up"], "command")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (pygame.MOUSEMOTION, {"pos": (900, 700), "buttons": (0, 0, 0)}),
        (pygame.MOUSEBUTTONDOWN, {"pos": (900, 700), "button": 1}),
        (pygame.WINDOWFOCUSLOST, {}),
    ],
)
def test_a_lost_release_ends_the_stroke_where_it_was(app, kind, fields):
    app.post(pygame.MOUSEBUTTONDOWN, **LEFT)
    app.post(kind, **fields)
    cancel = app.heard()[1]
    assert (cancel.phase, cancel.x, cancel.y) == ("cancel", 40, 30)


@given(st.floats(-1e9, 1e9), st.lists(st.integers(1, 400), min_size=2, max_size=20))
def test_stalls_change_no_interval_between_a_devices_reports(offset_s, batch_sizes):
    clock, count, since_s = DeviceClock(), 0, 0.0
    for size in batch_sizes:
        true = [0.005 * (count + step) for step in range(1, size + 1)]
        now = true[-1] + (0.004 if count else 0)
        converted = clock.convert([t + offset_s for t in true], since_s, now)
        assert converted == pytest.approx(true, abs=0.0041)
        assert converted[-1] - converted[0] == pytest.approx(true[-1] - true[0], abs=1e-6)
        count, since_s = count + size, now


@pytest.mark.parametrize("jump_s", [-(2**32) / 1000, -60, 3600])
def test_a_clock_that_wraps_or_sleeps_is_found_again(jump_s):
    clock = DeviceClock()
    clock.convert([5000.0], 0.99, 1.0)
    later = [5001 + jump_s, 5001.005 + jump_s]
    assert clock.convert(later, 1.99, 2.005) == pytest.approx([2.0, 2.005])


@pytest.mark.parametrize(("macos", "notch_up"), [(False, (0, 1)), (True, (-1, 0))])
def test_shift_turns_the_wheel_sideways_once(app, monkeypatch, macos, notch_up):
    monkeypatch.setattr("gazepen.demo.devices.pen.pointer.SHIFT_SWAPS_WHEEL", macos)
    monkeypatch.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_LSHIFT)
    app.post(pygame.MOUSEWHEEL, precise_x=notch_up[0], precise_y=notch_up[1])
    (wheel,) = app.heard(1)
    assert (wheel.action.dx > 0, wheel.action.dy) == (True, 0)
