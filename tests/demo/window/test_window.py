"""The real window, on a virtual X display, under real pointer events."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import ImageGrab

from gazepen.demo import Driver
from gazepen.demo.ui.theme import LIGHT
from gazepen.engine.document.store import read_document
from support.canvas import loops
from support.tablet import until

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"]
    command += ["-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_a_live_run_is_shown_saved_and_replayed_alike(display, gazepen, tmp_path):
    environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    path, recording = tmp_path / "a.gazepen", tmp_path / "a.jsonl"
    Driver(objects=[{"id": "a", "kind": "picture", "rect": [300, 200, 400, 300]}]).save(path)

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words)], check=True, env=environment)

    def stroke(points, button):
        moves = [
            word for x, y in points for word in ("mousemove", round(x), round(y), "sleep", 0.01)
        ]
        xdotool(*moves[:5], "mousedown", button, *moves, "mouseup", button)

    def is_paper(point):
        return ImageGrab.grab(xdisplay=display).getpixel(point) == LIGHT.paper

    command = [sys.executable, "-m", "gazepen.demo", path, "--record", recording]
    with subprocess.Popen(command, env=environment) as window:
        try:
            until(lambda: is_paper((900, 400)))
            stroke(loops(400, 350), button=1)
            until(lambda: read_document(path).document.ink_count == 1)
            stroke([(600 + 10 * step, 450) for step in range(31)], button=3)
            until(lambda: is_paper((350, 250)) and not is_paper((900, 400)))
            xdotool("key", "ctrl+q")
            assert window.wait(60) == 0
        finally:
            window.kill()

    replayed = json.loads(gazepen("replay", recording, "--json")[1])
    assert [each["outcome"] for each in replayed["strokes"]] == ["draw", "drag"]
    assert replayed["objects"][0]["rect"] == [600, 200, 400, 300]
    assert Driver.replaying(recording).workspace.document == read_document(path).document
