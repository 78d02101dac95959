"""From starting to a long PDF's first page, beside Xournal++: python -m benchmarks.speed.start

It needs what the tests' virtual tablet needs, and Debian's `xournalpp`. The programs take turns, in
windows of one size. Memory is the resident set of each program and all its child processes.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks import sized
from gazepen.demo import warmup
from gazepen.demo.storage.settings import Settings
from tests.support.tablet import Tablet, virtual_tablet

from .screen import Pixels, started
from .timing import write_bytecode
from .workloads import book

PAGES = sized((300, 3, 3000), (3,))
ROUNDS = sized(9, 1)
SIZE = 1280, 720
PAPER = 204, 255, 204
"""The colour of the book's pages, which nothing else in either window has."""
PROBES = [[(x + 3 * step, 330 + step) for step in range(8)] for x in (480, 980)]
"""Some pixels at each side of the page, of which at least one misses the text."""
SETTLING_S = sized(3, 0)
LONGEST_S = 120


def give_window_size(home: Path) -> None:
    os.environ["GAZEPEN_HOME"] = str(home)
    Settings(window=SIZE).save()
    sizes = zip(("mainWndWidth", "mainWndHeight"), SIZE, strict=True)
    properties = "".join(f'<property name="{name}" value="{px}"/>' for name, px in sizes)
    (folder := home / ".config" / "xournalpp").mkdir(parents=True)
    (folder / "settings.xml").write_text(f"<settings>{properties}</settings>", "utf-8")


def sides_shown(pixels: Pixels) -> list[bool]:
    return [any(pixels.colour(*probe) == PAPER for probe in side) for side in PROBES]


def await_page(pixels: Pixels) -> None:
    deadline_s = time.perf_counter() + LONGEST_S
    while not all(sides_shown(pixels)):
        if time.perf_counter() > deadline_s:
            raise SystemExit("no page appeared")
        time.sleep(0.002)


def start_s(command: list[object], tablet: Tablet, pixels: Pixels, home: Path) -> float:
    while any(sides_shown(pixels)):
        time.sleep(0.01)
    began_s = time.perf_counter()
    with started(command, tablet, home):
        await_page(pixels)
        return time.perf_counter() - began_s


def settled_mb(program: psutil.Process) -> float:
    time.sleep(SETTLING_S)
    family = program, *program.children(recursive=True)
    return float(sum(each.memory_info().rss for each in family) / 2**20)


def memory_mb(command: list[object], tablet: Tablet, pixels: Pixels, home: Path) -> list[float]:
    """With the first page showing, and after a line has been written on it."""
    with started(command, tablet, home) as program:
        await_page(pixels)
        reading_mb = settled_mb(program)
        tablet.stylus.stroke([(500 + 4 * step, 500 + step % 5) for step in range(40)])
        return [reading_mb, settled_mb(program)]


def compare(pages: int, tablet: Tablet, home: Path) -> None:
    give_window_size(home)
    (path := home / "book.pdf").write_bytes(book(pages, PAPER))
    commands: list[list[object]] = [
        [sys.executable, "-m", "gazepen.demo", path],
        ["xournalpp", path],
    ]
    scene = tablet, Pixels(tablet.display), home
    rounds = [[start_s(command, *scene) for command in commands] for _ in range(ROUNDS)]
    ours_s, theirs_s = np.median(rounds, axis=0)
    print(
        f"{pages} pages, the first: {ours_s:.3f} s; "
        f"Xournal++ {theirs_s:.3f} s, {theirs_s / ours_s:.2f} times as long"
    )
    memories = [memory_mb(command, *scene) for command in commands]
    for when, ours, theirs in zip(("then", "after writing"), *memories, strict=True):
        print(f"  memory {when}: {ours:.0f} MB, {ours / theirs:.2f} times their {theirs:.0f} MB")


def main() -> None:
    write_bytecode()
    warmup.wait(warmup.ink)
    with virtual_tablet(SIZE) as tablet:
        for pages in PAGES:
            with tempfile.TemporaryDirectory() as home:
                compare(pages, tablet, Path(home))


if __name__ == "__main__":
    main()
