"""Holding the pen still, before and after human strokes: python -m benchmarks.accuracy.holds DATA

The rests are simulated, with a tremor of one pixel. The strokes are people's.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gazepen.engine import Reading, StrokeReader, Target
from gazepen.engine.numeric.paths import length_of, positions
from gazepen.engine.numeric.samples import Samples

from .recordings import RATE_HZ, read_drawings
from .scripts import PICTURE, SCREEN, on_stage, percent, print_table

MOST_A_SOURCE = 600
HOLD_S = 0.7
STRAIGHT, WRITING = 0.95, 0.5
"""A stroke's chord, as a share of its path, is above the one or below the other."""
SHORTEST_MM = 10


def rest(at: Samples, rng: Generator) -> Samples:
    times = np.arange(1, HOLD_S * RATE_HZ + 1) / RATE_HZ
    return np.column_stack([times, rng.normal(0, 1, (len(times), 2)).round()]) + at


def read(pen: Samples) -> Reading:
    reader = StrokeReader(SCREEN.px_per_mm)
    (t, *start), *others = pen.tolist()
    reader.down(t, tuple(start), Target(PICTURE.rect))
    for t, *point in others:
        reader.move(t, tuple(point))
    reading = reader.up(t, tuple(point))
    assert reading is not None
    return reading


def score(pen: Samples, is_drag: bool, rng: Generator) -> dict[str, bool]:
    path = positions(pen)
    directness = abs(path[-1] - path[0]) / length_of(path)
    before = np.vstack([pen[:1], rest(pen[0], rng), pen[1:] + np.array([HOLD_S, 0, 0])])
    if is_drag:
        return {"Hold, then a drag: runs": read(before).outcome == "drag"}
    after = read(np.vstack([pen, rest(pen[-1], rng)]))
    scores = {"Ink, then a hold: stays ink": after.outcome == "draw"}
    if directness < WRITING:
        scores["Hold, then writing: stays ink"] = read(before).outcome == "draw"
    if directness > STRAIGHT:
        scores["A line, then a hold: is straightened"] = bool(
            after.shape and after.shape.name == "line"
        )
    return scores


def main(data: Path) -> None:
    rng, drawings = np.random.default_rng(0), read_drawings(data)
    scores: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    counts: dict[str, int] = defaultdict(int)
    for drawing in (drawings[place] for place in rng.permutation(len(drawings))):
        if counts[drawing.source] >= MOST_A_SOURCE:
            continue
        for pen in on_stage(drawing, rng):
            if len(pen) > 2 and length_of(positions(pen)) > SHORTEST_MM * SCREEN.px_per_mm:
                counts[drawing.source] += 1
                for name, right in score(pen, drawing.source.startswith("drags"), rng).items():
                    scores[name][drawing.source].append(right)
    sources = sorted(counts)
    rows = [
        [name, *(percent(row[each]) for each in sources)] for name, row in sorted(scores.items())
    ]
    print_table("Human strokes, with simulated rests", ["", *sources], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
