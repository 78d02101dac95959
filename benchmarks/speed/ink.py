"""Pen-up for each gesture on ink, on 100,000 strokes: python -m benchmarks.speed.ink

Frames are drawn while the pen is down, so a hold has found its ink before the pen lifts.
"""

import time

import numpy as np

from gazepen.demo.models import new_workspace
from gazepen.engine.document.ink import CANVAS, Ink, Nib
from gazepen.engine.numeric.paths import Points, evenly_spaced
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.pen.strokes.judging import judged
from gazepen.engine.workspace.events import Do
from gazepen.engine.workspace.events.actions import Edit
from gazepen.engine.workspace.script.header import header_for

from .. import sized
from .workloads import RATE_HZ, SCREEN, TARGETS, stroke_events

STROKES = sized(100_000, 2_000)
REPEATS = sized(21, 1)
LETTER_PX, LINE_PX, LETTERS_A_LINE = 18, 50, 300
WORD = complex(5 * 6 * LETTER_PX, 15 * LINE_PX)
"""The top left of a word of five letters."""


def timed(path: Points, before_s: float = 0, after_s: float = 0) -> Samples:
    even = evenly_spaced(path, RATE_HZ)
    pen = np.column_stack([np.linspace(before_s, before_s + 1, RATE_HZ), even.real, even.imag])
    return np.vstack([pen[0] - (before_s, 0, 0), pen, pen[-1] + (after_s, 0, 0)])


def page_of_words() -> list[Ink]:
    letter = timed(np.array([0, 24j, 1 + 12j, 10 + 10j, 12 + 24j]))[::6]
    ink = []
    for id in range(STROKES):
        line, place = divmod(id, LETTERS_A_LINE if STROKES > 10_000 else 50)
        corner = 0, (place + place // 5) * LETTER_PX, line * LINE_PX
        ink.append(Ink.written(id + 1, CANVAS, Nib(), letter + corner, SCREEN.px_per_mm))
    return ink


GESTURES = {
    "a letter": timed(WORD + np.array([0, 20j, 10, 10 + 20j])),
    "a letter at a picture's edge": timed(775 + 640j + np.array([0, 20j, 10, 10 + 20j])),
    "a scribble": timed(WORD + np.linspace(0, 86, 15) + 24j * (np.arange(15) % 2)),
    "a ring": timed(WORD + 42 + 12j + 60 * np.exp(1j * np.linspace(0, 6.4, 40))),
    "a tidied box": timed(WORD + np.array([0, 200, 200 + 90j, 90j, 0]), after_s=0.8),
    "a held word": timed(WORD + 40 + 12j + np.array([0, 200 + 100j]), before_s=1),
}


def main() -> None:
    header = header_for(SCREEN, ink=tuple(page_of_words()), objects=TARGETS)
    workspace, t = new_workspace(header), 0.0
    print(f"| On {STROKES:,} strokes | Outcome | Deciding, ms | With the edit and chips, ms |")
    print("|---|---|---|---|")
    for name, pen in GESTURES.items():
        deciding, whole = [], []
        for _ in range(REPEATS):
            t += 60
            *events, up = stroke_events(pen + np.array([t, 0, 0]))
            for event in events:
                workspace.handle(event)
            live = workspace.reader.live
            assert live is not None
            live.extend(up.t, (up.x, up.y), None)
            live.estimate(live.so_far(up.t))
            start = time.process_time()
            judged(live, live.estimate(live.whole()), None)
            middle = time.process_time()
            workspace.handle(up)
            whole.append(time.process_time() - middle)
            deciding.append(middle - start)
            outcome = workspace.readings[-1].outcome
            workspace.handle(Do(up.t, Edit("undo")))
        medians = " | ".join(f"{1e3 * np.median(times):.1f}" for times in (deciding, whole))
        print(f"| {name} | {outcome} | {medians} |")


if __name__ == "__main__":
    main()
