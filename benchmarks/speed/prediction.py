"""A live prediction, and pen-up to decision: python -m benchmarks.speed.prediction"""

import time

import numpy as np

from benchmarks import sized
from gazepen.demo.models import new_workspace
from gazepen.engine.workspace.script.header import header_for

from .workloads import SCREEN, TARGETS, handwriting, stroke_events

DURATIONS_S = (1, 30)
STROKES = sized(300, 2)


def times_ms(seconds: float, seed: int, *, gaze: bool) -> tuple[float, float]:
    workspace = new_workspace(header_for(SCREEN, objects=TARGETS))
    pen = handwriting(np.random.default_rng(seed), (500, 450), seconds)
    *events, up = stroke_events(pen, (600, 500) if gaze else None)
    for event in events:
        workspace.handle(event)
    workspace.reader.preview(up.t)  # The frame before has just done the same.
    start_s = time.perf_counter()
    workspace.reader.preview(up.t)
    live_s = time.perf_counter()
    workspace.handle(up)
    return 1000 * (live_s - start_s), 1000 * (time.perf_counter() - live_s)


def main() -> None:
    print(f"{'ms: median, p99':24}{'1 s stroke':>14}{'30 s stroke':>14}   ratio")
    for gaze in (False, True):
        times = [[times_ms(s, seed, gaze=gaze) for s in DURATIONS_S] for seed in range(STROKES + 1)]
        median, p99 = np.percentile(times[1:], [50, 99], axis=0)
        for column, name in enumerate(("live", "pen-up")):
            cells = (f"{median[row, column]:8.2f}{p99[row, column]:6.2f}" for row in range(2))
            title = f"{name}, {'with gaze' if gaze else 'pen alone'}"
            print(f"{title:24}{''.join(cells)}{median[1, column] / median[0, column]:8.1f}")


if __name__ == "__main__":
    main()
