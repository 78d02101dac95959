"""The real window's start, rest and memory: python -m benchmarks.speed.window

It needs what the tests' virtual tablet needs.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from PIL import ImageGrab

from benchmarks import sized
from gazepen.demo import warmup
from gazepen.demo.storage.settings import Settings
from gazepen.demo.studio.editor import Opening
from gazepen.demo.studio.studio import Studio
from gazepen.demo.ui.theme import LIGHT
from gazepen.demo.window.window import open_window
from gazepen.engine.document.document import Document
from gazepen.engine.document.store import read_document
from tests.support.tablet import virtual_tablet

from .timing import write_bytecode
from .workloads import TARGETS, writing_events

STARTS = sized(5, 1)
EARLY_STROKES = sized(12, 2)
IDLE_S = sized(10, 1)
HOUR_S = sized(3600, 4)


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


@contextmanager
def inking_window(folder: Path, **environment: str) -> Iterator[tuple[psutil.Popen, float]]:
    """Yields the process, and the seconds until a pen that kept touching it left a mark."""
    x, y = (side // 2 for side in ImageGrab.grab().size)
    variables = {**os.environ, "GAZEPEN_HOME": str(folder), **environment}
    start_s = time.perf_counter()
    with psutil.Popen(
        [sys.executable, "-m", "gazepen.demo", folder / "a.gazepen"], env=variables
    ) as app:
        try:
            while ImageGrab.grab().getpixel((x, y)) != LIGHT.inks["black"]:
                xdotool("mousemove", x, y, "click", 1)
            yield app, time.perf_counter() - start_s
        finally:
            app.terminate()


def importing_s() -> float:
    start_s = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import pygame, numba"], check=True, capture_output=True)
    return time.perf_counter() - start_s


def time_starts(folder: Path) -> None:
    times = []
    for number in range(STARTS):
        home = folder / f"start-{number}"
        with inking_window(home, NUMBA_CACHE_DIR=str(home / "cache")) as (_, start_s):
            for stroke in range(EARLY_STROKES):
                moves = [
                    w
                    for step in range(20)
                    for w in ("mousemove", 500 + 4 * step, 250 + 9 * stroke, "sleep", 0.008)
                ]
                xdotool(*moves[:5], "mousedown", 1, *moves, "mouseup", 1)
        lines = [
            ink for ink in read_document(home / "a.gazepen").document.ink() if len(ink.points) >= 20
        ]
        times.append((start_s, importing_s(), EARLY_STROKES - len(lines)))
    start_s, import_s, _ = np.median(times, axis=0)
    print(f"first start to ink: {start_s:.2f} s, {start_s / import_s:.2f}× the two imports")
    print(f"strokes lost or cut while kernels compile: {sum(lost for *_, lost in times)}")


def time_rest(folder: Path) -> None:
    warmup.wait(warmup.ink)
    with inking_window(folder / "rest") as (app, _):
        time.sleep(sized(5, 0))
        print(f"an idle window: {app.cpu_percent(IDLE_S):.1f}% of a core")


def measure_an_hour(folder: Path) -> None:
    """Its events are fed in as fast as they go, with a frame for every fifth of a second."""
    os.environ["GAZEPEN_HOME"] = str(folder / "hour")
    warmup.wait(warmup.ink, warmup.browsing)
    with open_window(Settings()) as window:
        studio, stack = Studio(window, Opening(Document(TARGETS))), window.stack
        stack.open(studio)
        for number, event in enumerate(writing_events(HOUR_S, gaze=True), 1):
            stack.handle(event)
            if number % 38 == 0:
                stack.draw(window.native.get_surface())
            if number % (192 * HOUR_S // 4) == 0:
                memory_mb = psutil.Process().memory_info().rss / 2**20
                print(f"after {event.t / 60:.0f} min of writing with gaze: {memory_mb:.0f} MB")


def main() -> None:
    write_bytecode()
    with tempfile.TemporaryDirectory() as folder, virtual_tablet() as tablet:
        os.environ.update(tablet.environment)
        for measure in (time_starts, time_rest, measure_an_hour):
            measure(Path(folder))


if __name__ == "__main__":
    main()
