import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest

from gazepen.demo import Driver, background
from gazepen.demo.background import CallQueue, Jobs, awaited, thread_pool
from gazepen.demo.devices.gaze.link import Link
from gazepen.demo.ui import svg_process
from gazepen.demo.ui.renderer import Renderer
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.errors import InputError
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Tick
from support.tracking import wait_until

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


@pytest.fixture(autouse=True)
def no_earlier_failures():
    background.failures.clear()
    yield
    background.failures.clear()


def test_a_run_of_quick_jobs_lets_the_window_turn_between_them():
    def gather(pool):
        for number in range(20):
            results.append((yield from awaited(pool.submit(abs, -number))))

    results = []
    with thread_pool() as pool:
        done_at_each_pause = {len(results) for _ in gather(pool)}
    assert results == sorted(done_at_each_pause) == list(range(20))


def test_the_renderer_reports_a_failure_once_and_goes_on():
    renderer = Renderer(lambda side: pygame.Surface((8 // side, 1)))
    for side in (0, 0, 2):
        renderer.request(side, side)
        wait_until(lambda: background.failures)
    done = []
    wait_until(lambda: done.extend(renderer.finished()) or not renderer.busy)
    assert [side for side, _ in done] == [2]
    assert ["ZeroDivisionError" in each for each in background.failures] == [True]


def test_a_failed_call_or_job_is_reported_and_the_next_one_runs():
    calls, jobs, ran = CallQueue("Saving"), Jobs("Copying"), []
    calls.add(lambda: {}["key"])
    calls.add(lambda: ran.append("call"))
    calls.finish(10)
    jobs.add(1 / each for each in [0])
    jobs.add(map(ran.append, ["job"]))
    while jobs:
        jobs.advance()
    assert ran == ["call", "job"]
    assert [each.split(":")[0] for each in background.failures] == [
        "Saving failed",
        "Copying failed",
    ]


def test_a_live_window_shows_a_failure_for_a_while():
    def frame(t):
        stack.handle(Tick(t))
        return pygame.image.tobytes(stack.draw(), "RGB")

    stack = PaneStack(Screen(640, 480), live=True)
    calm = frame(0)
    background.report("Saving", OSError("no room"))
    assert frame(1) != calm == frame(60)


@pytest.mark.parametrize(("error", "is_bug"), [(TypeError("a bug"), True), (OSError(), False)])
def test_a_bug_in_a_gaze_source_is_not_taken_for_a_lost_tracker(error, is_bug):
    def listen(deliver, stop):
        raise error

    link = Link(SimpleNamespace(name="Tracker", connect=lambda: None, listen=listen))
    wait_until(lambda: not link.connected)
    link.close()
    assert ("a bug" in link.refusal, len(background.failures)) == (is_bug, is_bug)


def test_an_export_fails_rather_than_lack_a_picture(tmp_path, monkeypatch):
    def die(data, box):
        raise svg_process.NotDrawnError("it died")

    (tmp_path / "a.svg").write_bytes(SVG)
    driver = Driver().do("add", kind="picture", file=tmp_path / "a.svg")
    monkeypatch.setattr(svg_process, "render", die)
    for name in ("a.png", "a.pdf"):
        with pytest.raises(InputError, match="it died"):
            driver.export(tmp_path / name)
        assert not (tmp_path / name).exists()


def test_the_program_ends_although_a_thread_is_still_busy():
    program = """
import time
from gazepen.demo import background
with background.thread_pool() as pool:
    busy = pool.submit(time.sleep, 600)
    while not busy.running():
        time.sleep(0.001)
print("saved")
background.end(3)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout.strip()) == (3, b"saved")
