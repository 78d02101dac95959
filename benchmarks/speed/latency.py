"""From a stylus sample to its ink on screen, beside Xournal++: python -m benchmarks.speed.latency

It needs what the tests' virtual tablet needs, and Debian's `xournalpp`. Both programs are open on
X servers of their own, and take turns to be written on, so that a busy machine slows both alike.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pikepdf

from benchmarks import sized
from gazepen.demo import warmup
from gazepen.engine.numeric.samples import Samples
from tests.support.tablet import Tablet, virtual_tablet

from .screen import Pixels, started
from .workloads import SCREEN, handwriting, page_of_ink, xournal_page

SIZE = SCREEN.width_px, SCREEN.height_px
RATE_HZ = 200
LINE_X = range(660, 1260, 6)
LINE_Y = range(400, sized(880, 401), 24)
SETTLING_S = 6
LOOK_EVERY_S = 0.0001
DARK = 128
"""New ink has less red in it than this. The paper and the orange strokes that were there, more."""


def write_line(tablet: Tablet, pixels: Pixels, y: int) -> list[float]:
    """The seconds until each sample showed. The pen keeps its pace, whether or not ink keeps up."""
    tablet.stylus.down((LINE_X[0] - LINE_X.step, y + 0.5), 0.9)
    sent_s: list[float] = []
    waits: list[float] = []
    start_s = time.perf_counter()
    while len(waits) < len(LINE_X):
        now = time.perf_counter()
        if now > start_s + 10:
            raise SystemExit("no ink appeared")
        if len(sent_s) < min(int((now - start_s) * RATE_HZ), len(LINE_X)):
            tablet.stylus.move((LINE_X[len(sent_s)], y + 0.5), 0.9)
            sent_s.append(now)
        while len(waits) < len(sent_s) and pixels.colour(LINE_X[len(waits)] - 1, y)[0] < DARK:
            waits.append(time.perf_counter() - sent_s[len(waits)])
        time.sleep(LOOK_EVERY_S)
    tablet.stylus.up()
    return waits


def gazepen(folder: Path, strokes: list[Samples]) -> list[object]:
    return [sys.executable, "-m", "gazepen.demo", page_of_ink(folder, strokes)]


def xournal(folder: Path, strokes: list[Samples]) -> list[object]:
    return ["xournalpp", xournal_page(folder / "page.xopp", strokes)]


@contextmanager
def running(command: list[object], folder: Path) -> Iterator[Tablet]:
    """With its default settings, in a window that fills the screen."""
    with virtual_tablet(SIZE) as tablet, started(command, tablet, folder):
        find = "search", "--sync", "--onlyvisible", "--class", "."
        tablet.run("xdotool", *find, "windowsize", *SIZE, "windowmove", "%1", 0, 0)
        yield tablet


def compare(stroke_count: int) -> None:
    rng = np.random.default_rng(stroke_count)
    strokes = [handwriting(rng, rng.uniform(0, SIZE), 0.5) for _ in range(stroke_count)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        tablets = [
            stack.enter_context(running(program(folder, strokes), folder))
            for program in (gazepen, xournal)
        ]
        screens = [Pixels(tablet.display) for tablet in tablets]
        time.sleep(SETTLING_S)
        waits: list[list[float]] = [[], []]
        for y in LINE_Y:
            for tablet, pixels, its_waits in zip(tablets, screens, waits, strict=True):
                its_waits += write_line(tablet, pixels, y)
                time.sleep(0.15)
    ours, theirs = (1000 * np.percentile(each, [50, 95]) for each in waits)
    for name, our_ms, their_ms in zip(("median", "95th percentile"), ours, theirs, strict=True):
        print(
            f"{stroke_count} strokes, {name} of {len(waits[0])} samples: {our_ms:.2f} ms; "
            f"Xournal++ {their_ms:.1f} ms, {their_ms / our_ms:.1f} times as long"
        )


def first_strokes() -> None:
    """In a PDF, the first stroke is written while the compiled kernels load."""
    with tempfile.TemporaryDirectory() as name, pikepdf.new() as pdf:
        pdf.add_blank_page()
        pdf.save(path := Path(name, "blank.pdf"))
        with running([sys.executable, "-m", "gazepen.demo", path], Path(name)) as tablet:
            pixels = Pixels(tablet.display)
            time.sleep(SETTLING_S)
            for number, y in enumerate(LINE_Y[:3], 1):
                median, worst = 1000 * np.percentile(write_line(tablet, pixels, y), [50, 100])
                print(f"stroke {number} in a PDF: median {median:.1f} ms, worst {worst:.0f} ms")
                time.sleep(0.15)


def main() -> None:
    warmup.wait(warmup.ink)
    for stroke_count in sized((0, 10_000), (10,)):
        compare(stroke_count)
    first_strokes()


if __name__ == "__main__":
    main()
