"""Exporting a page of ink as PDF, beside Xournal++: python -m benchmarks.speed.export

It needs Debian's `xournalpp`. Both programs are timed as whole processes, start included, and take
turns, so that a busy machine slows both alike. Xournal++ gets the strokes at one width, and then
with a width for each segment, which is how it keeps pressure. gazepen always varies the width.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks import sized

from .timing import write_bytecode
from .workloads import SCREEN, handwriting, page_of_ink, xournal_page

ROUNDS = sized(9, 1)


def seconds(line: list[object], folder: Path) -> float:
    environment = os.environ | {"GAZEPEN_HOME": str(folder), "HOME": str(folder)}
    start_s = time.perf_counter()
    subprocess.run(list(map(str, line)), env=environment, capture_output=True, check=True)
    return time.perf_counter() - start_s


def compare(count: int, folder: Path) -> None:
    rng = np.random.default_rng(count)
    strokes = [handwriting(rng, rng.uniform(0, SCREEN.rect[2:]), 0.5) for _ in range(count)]
    outputs = [folder / f"{name}.pdf" for name in ("ours", "even", "pressed")]
    lines: list[list[object]] = [
        [sys.executable, "-m", "gazepen.demo", "export", page_of_ink(folder, strokes), outputs[0]],
        ["xournalpp", xournal_page(folder / "even.xopp", strokes), "-p", outputs[1]],
        [
            "xournalpp",
            xournal_page(folder / "pressed.xopp", strokes, pressure=True),
            "-p",
            outputs[2],
        ],
    ]
    ours_s, *theirs = np.min([[seconds(line, folder) for line in lines] for _ in range(ROUNDS)], 0)
    sizes = [f"{path.stat().st_size / 2**20:.1f} MB" for path in outputs]
    print(f"{count:,} strokes: {ours_s:.2f} s, {sizes[0]}")
    for name, their_s, size in zip(
        ("at one width", "with pressure"), theirs, sizes[1:], strict=True
    ):
        print(f"  Xournal++ {name}: {their_s:.2f} s, {size}, {their_s / ours_s:.1f} times as long")


if __name__ == "__main__":
    write_bytecode()
    with tempfile.TemporaryDirectory() as scratch:
        for stroke_count in sized((100, 10_000), (10,)):
            compare(stroke_count, Path(scratch))
