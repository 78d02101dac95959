"""Draws in one document again and again, each time until `kill -9`, and checks what is left.

It runs as a program, so that it can fork without threads or imports: `killing.py DIR LANES KILLS`.
"""

import itertools
import multiprocessing
import os
import random
import signal
import struct
import sys
import time
from pathlib import Path

from gazepen.demo.models import new_workspace
from gazepen.demo.studio.open_document import OpenDocument
from gazepen.engine.document.store import read_document
from gazepen.engine.workspace.events import Pen
from gazepen.engine.workspace.script.header import Header

REPORT = struct.Struct("di")
LONG_LIVES = 2
"""In each lane. Only a life of over a second has work that must be on disk."""


def draw_for_ever(path, pipe):
    header, revision = Header(1), None
    if path.exists():
        document, _, revision = read_document(path)
        header = header.holding(document)
    session = OpenDocument(header, path, revision, "default")
    for t in itertools.count():
        for step, phase in enumerate(["down", *["move"] * 3, "up"]):
            session.send(Pen(t + step / 20, phase, 100 + 8 * step, 100 + t % 500))
        os.write(pipe, REPORT.pack(time.monotonic(), session.workspace.document.ink_count))
        time.sleep(0.03)


def kill_repeatedly(path, seed, kills):
    rng, kept = random.Random(seed), 0
    lives_s = [1 + 0.6 * rng.random() for _ in range(LONG_LIVES)]
    lives_s += [0.2 * rng.random() for _ in range(kills - LONG_LIVES)]
    rng.shuffle(lives_s)
    for number, life_s in enumerate(lives_s, 1):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            draw_for_ever(path, writing)
        os.close(writing)
        time.sleep(life_s)
        while number == kills and not path.exists() and not os.waitpid(child, os.WNOHANG)[0]:
            time.sleep(0.1)  # On a busy machine, no life so far may have been long enough.
        killed_s = time.monotonic()
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        with os.fdopen(reading, "rb") as reports:
            due = [count for t, count in REPORT.iter_unpack(reports.read()) if t < killed_s - 1]
        found = read_document(path).document.ink_count if path.exists() else 0
        assert found >= max([kept, *due])
        kept = found
    assert kept > 0


def main(folder, lanes, kills):
    """The lanes mostly wait, so they run side by side, each on a document of its own."""
    new_workspace(Header(1))  # Loads the models once for all.
    fork = multiprocessing.get_context("fork")
    processes = [
        fork.Process(target=kill_repeatedly, args=(folder / f"{seed}.gazepen", seed, kills))
        for seed in range(lanes)
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * lanes


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
