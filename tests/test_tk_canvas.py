"""The manual's example in another toolkit, on a virtual X display."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[1] / "docs" / "tk_canvas.py"
PROGRAM = """
import runpy, sys, time, tkinter

now = 0
time.monotonic = lambda: now
canvas = runpy.run_path(sys.argv[1])["PenCanvas"](tkinter.Tk())
canvas.pack()
canvas.update()

def stroke(points, hold_s):
    global now
    now += 5
    canvas.event_generate("<ButtonPress-1>", x=points[0][0], y=points[0][1])
    now += hold_s
    for x, y in points:
        now += 1 / 60
        canvas.event_generate("<B1-Motion>", x=x, y=y)
    canvas.event_generate("<ButtonRelease-1>", x=x, y=y)

stroke([(300 + step, 250 + 5 * abs(step % 12 - 6)) for step in range(90)], hold_s=0)
stroke([(300 + 5 * step, 200) for step in range(41)], hold_s=0.7)
lines = [canvas.itemcget(line, "state") for line in canvas.find_all()[1:]]
print(canvas.coords(canvas.card), lines, "pygame" in sys.modules)
"""


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_it_draws_and_drags():
    pytest.importorskip("tkinter")
    command = ["xvfb-run", "-a", sys.executable, "-c", PROGRAM, EXAMPLE]
    printed = subprocess.check_output(command, text=True).strip()
    assert printed == "[400.0, 150.0, 700.0, 350.0] ['normal', 'hidden'] False"
