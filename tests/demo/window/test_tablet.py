"""The whole program in its real window, under the virtual stylus and touchscreen."""

import json
import signal
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest

from gazepen.demo import Driver
from gazepen.demo.ui.theme import LIGHT
from gazepen.engine.document.store import read_document
from gazepen.engine.workspace.events.palms import PEN_NEAR_S
from support import tablet as virtual
from support.tablet import until

pytestmark = pytest.mark.skipif(not virtual.AVAILABLE, reason=virtual.NEEDS)


def line(x, y, dx=200, dy=0):
    return [(x + dx * step / 20, y + dy * step / 20) for step in range(21)]


@pytest.fixture
def opened(tmp_path):
    path, recording = tmp_path / "a.gazepen", tmp_path / "a.jsonl"
    Driver(objects=[{"id": "a", "kind": "picture", "rect": [700, 100, 300, 200]}]).save(path)
    command = [sys.executable, "-m", "gazepen.demo", path, "--record", recording]
    # Under nohup, the program would inherit a hang-up that is ignored.
    heed_hang_up = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with (
        virtual.virtual_tablet() as tablet,
        subprocess.Popen(command, env=tablet.environment, preexec_fn=heed_hang_up) as app,
    ):
        try:
            until(lambda: tablet.screenshot().getpixel((600, 600)) == LIGHT.paper)
            yield tablet, app, path, recording
        finally:
            app.kill()


def width_px(tablet, x, y):
    column = np.array(tablet.screenshot().convert("L"), float)[y - 10 : y + 10, x]
    return (column[0] - column).sum() / (column[0] - LIGHT.inks["black"][1])


def test_the_pen_writes_fingers_move_things_and_a_palm_does_nothing(opened, gazepen):
    tablet, app, path, recording = opened
    stylus, screen = tablet.stylus, tablet.touchscreen
    screen.touch("down", 9, (500, 600))
    screen.touch("move", 9, (530, 620))
    stylus.stroke(line(200, 200), 0.1)
    screen.swipe(line(400, 500))
    stylus.stroke(line(200, 300), 1.0)
    screen.touch("up", 9, (530, 620))
    stylus.stroke(line(200, 400))
    tablet.eraser.stroke(line(300, 370, 0, 60))
    stylus.stroke(line(800, 200, 0, 100), barrel=virtual.LOWER_BARREL)
    until(lambda: tablet.screenshot().getpixel((800, 150)) == LIGHT.paper)
    assert width_px(tablet, 300, 300) > 2 * width_px(tablet, 300, 200) > 1
    time.sleep(PEN_NEAR_S)
    screen.swipe(line(800, 300, 0, 100))
    screen.swipe(line(400, 600, -50), line(500, 600, 50))
    until(lambda: tablet.screenshot().getpixel((300, 300)) == LIGHT.paper)
    tablet.run("xdotool", "key", "ctrl+q")
    assert app.wait(60) == 0

    saved = read_document(path)
    assert [round(ink.origin[1]) for ink in saved.document.ink()] == [200, 300]
    assert [max(ink.pressures) for ink in saved.document.ink()] == [26, 255]
    assert saved.view.scale == pytest.approx(2, abs=0.01)
    replayed = json.loads(gazepen("replay", recording, "--json")[1])
    assert replayed["objects"][0]["rect"] == pytest.approx([700, 300, 300, 200], abs=0.1)
    assert Driver.replaying(recording).workspace.document == saved.document


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stall_multiplies_no_undo_and_a_signal_keeps_the_stroke_under_the_pen(opened, name):
    tablet, app, path, _ = opened
    app.send_signal(signal.SIGSTOP)
    for y in (200, 300, 400):
        tablet.stylus.stroke(line(200, y), step_s=0.001)
    tablet.run("xdotool", "key", "ctrl+z")
    tablet.stylus.down((200, 500))
    tablet.stylus.move((400, 500), 0.5)
    tablet.stylus.sync()
    tablet.screenshot()  # By its answer, the server has sent the window its events.
    app.send_signal(getattr(signal, name))
    app.send_signal(signal.SIGCONT)
    assert app.wait(60) == 0
    assert [round(ink.origin[1]) for ink in read_document(path).document.ink()] == [200, 300, 500]
