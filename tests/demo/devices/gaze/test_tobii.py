import math
import sys
import threading
import time

import pygame
import pytest
from screeninfo import Monitor

from gazepen.demo.devices import display, tracking
from gazepen.demo.devices.gaze import tobii as tobii_source
from gazepen.demo.models import new_workspace
from gazepen.engine.document.objects import Picture
from gazepen.engine.errors import InputError
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Eye, Pen
from gazepen.engine.workspace.script.header import header_for
from support.tobii import HEAD, LICENCE_EXPIRED, NO_LICENCE
from support.tracking import options, wait_until, window_at

SECOND = Monitor(1920, 200, 2560, 1440, 600, 337)


def points(live, window=None):
    return [gaze.point for gaze in live.poll(window or window_at())]


def test_eyes_are_combined_by_validity(tobii, connect):
    live = connect()
    tobii.look((0.25, 0.5), (0.75, 0.5))
    tobii.look((0.25, 0.5), None)
    tobii.look(None, (0.75, 0.5))
    tobii.look(None, None)
    tobii.look((1e8, 1e8), (0.75, 0.5))
    assert points(live) == [(960, 540), (480, 540), (1440, 540), None, (1440, 540)]


def test_each_eye_is_delivered_with_its_pupil(tobii, connect):
    live = connect()
    tobii.look(None, (0.75, 0.5))
    assert live.poll(window_at())[0].eyes == (Eye(None), Eye((1440, 540), 3.5))


@pytest.mark.parametrize("call", ["subscribe_to", "find_all_eyetrackers"])
@pytest.mark.parametrize(("status", "cause"), [(NO_LICENCE, "allow"), (LICENCE_EXPIRED, "expired")])
def test_a_licence_error_is_named_at_the_start(tobii, connect, call, status, cause):
    setattr(tobii, call, lambda *_: (status,))
    with pytest.raises(InputError, match=f"licence .*{cause}"):
        connect()


def test_a_licence_error_on_reconnecting_is_named_and_ends_the_retries(tobii, connect):
    live = connect()
    tobii.subscribe_to = lambda *_: (NO_LICENCE,)
    tobii.unplug()
    tobii.serials = ["TPF-1"]
    wait_until(lambda: "licence" in live.status.text)
    wait_until(lambda: "gaze" not in [thread.name for thread in threading.enumerate()])
    assert not live.status.connected


def test_only_a_tracker_that_lists_no_gaze_among_its_capabilities_is_refused(tobii, connect):
    tobii.capabilities = ("capability_has_eye_images",)
    with pytest.raises(InputError, match="gives no gaze"):
        connect()
    tobii.capabilities = ()
    live = connect()
    tobii.look((0.5, 0.5), None)
    assert points(live) == [(960, 540)]


def test_times_are_on_the_pens_clock(tobii, connect):
    live = connect()
    seen_s = time.perf_counter() - 0.5
    tobii.look((0.5, 0.5), None, seen_s)
    tobii.look((0.5, 0.5), None, seen_s + 1000)
    late, from_the_future = live.poll(window_at())
    assert late.t == pytest.approx(seen_s, abs=0.005)
    assert from_the_future.t <= time.perf_counter()


def test_a_stream_on_a_foreign_clock_keeps_its_spacing(tobii, connect):
    live = connect()
    tobii.look((0.5, 0.5), None, 1.7e9)
    tobii.look((0.5, 0.5), None, 1.7e9 - 0.25)
    first, second = live.poll(window_at())
    assert abs(time.perf_counter() - first.t) < 60
    assert first.t - second.t == pytest.approx(0.25, abs=0.005)


def test_a_slow_frame_drops_no_samples(tobii, connect):
    live = connect()
    for number in range(12_000):
        tobii.look((number / 12_000, 0.5), None)
    assert [round(x / 1920 * 12_000) for x, _ in points(live)] == list(range(12_000))


@pytest.mark.parametrize(
    ("window", "words", "expected"),
    [
        (window_at(300, 200, (800, 600)), (), (660, 340)),
        (window_at(300, 200, (800, 600), scale=2), (), (1320, 680)),
        (window_at(2000, 300, (800, 600)), (), (-1040, 240)),
        (window_at(2000, 300, (800, 600)), ("--gaze-display", "2"), (1200, 620)),
    ],
)
def test_the_display_is_mapped_to_the_window(tobii, connect, monitors, window, words, expected):
    monitors.append(SECOND)
    live = connect(*words)
    tobii.look((0.5, 0.5), (0.5, 0.5))
    assert points(live, window) == [expected]
    assert live.status.connected == (expected[0] > 0)


def test_among_like_displays_the_tracker_is_on_the_windows(tobii, connect, monitors):
    monitors.append(Monitor(-1920, 0, 1920, 1080, 480, 270))
    live = connect()
    tobii.look((0.5, 0.5), None)
    assert points(live, window_at(-1900, 40, (800, 600))) == [(940, 500)]


def test_wayland_gives_gaze_only_in_full_screen(tobii, connect, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "wayland")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    live = connect()
    tobii.look((0.5, 0.5), None)
    assert points(live, window_at(size=(800, 600))) == [None]
    assert "full screen" in live.status.text
    tobii.look((0.5, 0.5), None)
    assert points(live) == [(960, 540)]


@pytest.mark.parametrize(("size_mm", "expected"), [((384, 216), 10), ((0, 0), None)])
def test_the_screens_size_comes_from_the_tracker(tobii, connect, size_mm, expected):
    tobii.size_mm = size_mm
    live = connect()
    live.poll(window_at(scale=2))
    assert live.px_per_mm == expected


@pytest.mark.parametrize(
    ("size_mm", "expected"), [((480, 270), 4), ((0, 0), None), ((16, 9), None), ((300, 300), None)]
)
def test_the_systems_size_is_taken_only_if_believable(monitors, size_mm, expected):
    monitors[0] = Monitor(0, 0, 1920, 1080, *size_mm)
    assert display.px_per_mm(window_at()) == expected


def test_positions_in_the_wrong_unit_are_pointed_out(tobii, connect):
    live = connect()
    for _ in range(200):
        tobii.look((1e8, 1e8), None)
    live.poll(window_at())
    assert live.status.connected
    for x in range(200):
        tobii.look((500 + x, 400), None)
    live.poll(window_at())
    assert "unit" in live.status.text


def test_an_unplugged_tracker_is_shown_and_found_again(tobii, connect):
    live = connect()
    tobii.look((0.5, 0.5), None)
    tobii.unplug()
    wait_until(lambda: not live.status.connected)
    assert points(live) == [(960, 540), None]

    tobii.serials = ["someone else's", "TPF-1"]
    wait_until(lambda: HEAD in tobii.subscribers)
    tobii.look((0.25, 0.5), None)
    assert points(live) == [(480, 540)]
    assert live.status.connected


def test_a_silent_tracker_is_subscribed_to_afresh(tobii, connect, monkeypatch):
    connect()
    before = len(tobii.called("subscribe_to"))
    monkeypatch.setattr(tobii_source, "SILENCE_S", 0)
    wait_until(lambda: len(tobii.called("subscribe_to")) > before)


def test_closing_unsubscribes(tobii, connect):
    connect().close()
    wait_until(lambda: not tobii.subscribers)


def test_an_address_spares_the_search(tobii, connect):
    connect("--tracker", "tobii-prp://TPF-1")
    assert not tobii.called("find_all_eyetrackers")


@pytest.mark.parametrize(
    ("serials", "words", "message"),
    [
        ([], (), "Eye Tracker Manager"),
        (["A", "B"], (), "--tracker: A .*, B"),
        (["A"], ("--tracker", "C"), "--tracker: A"),
        (["A"], ("--tracker", "tobii-prp://C"), "cannot reach tobii-prp://C"),
    ],
)
def test_finding_no_one_tracker_says_what_to_do(tobii, connect, serials, words, message):
    tobii.serials = serials
    with pytest.raises(InputError, match=message):
        connect(*words)


@pytest.mark.parametrize(
    ("version", "message"), [((3, 10, 4), r"pip install .*\[tobii\]"), ((3, 13, 0), "Python 3.10")]
)
def test_a_missing_sdk_says_what_to_do(monkeypatch, version, message):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "tobii_research", None)
        patch.setattr(sys, "version_info", version)
        with pytest.raises(InputError, match=message):
            tracking.connect(options("--gaze", "tobii"))


def test_no_source_is_touched_unasked():
    assert tracking.connect(options()) is None


def test_the_pen_goes_on_when_the_tracker_is_unplugged_mid_stroke(tobii, connect):
    live = connect()
    picture = Picture("a", Rect(700, 400, 400, 300))
    workspace = new_workspace(header_for(Screen(1920, 1080), objects=(picture,)))
    for step, phase in enumerate(["down", *["move"] * 38, "up"]):
        if step == 20:
            tobii.unplug()
            wait_until(lambda: not live.status.connected)
        tobii.look((0.45, 0.5), None)
        for gaze in live.poll(window_at()):
            workspace.handle(gaze)
        x, y = 900 + 60 * math.cos(step / 3), 550 + 60 * math.sin(step / 3)
        workspace.handle(Pen(time.perf_counter() + step / 60, phase, x, y))
    assert [reading.outcome for reading in workspace.readings] == ["draw"]
    assert workspace.document.ink_count == 1
