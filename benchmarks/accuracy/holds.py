"""Scores holding the pen still before and after people's strokes. The rests are simulated."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from gazepen.engine.files.models import Parts
from gazepen.engine.numeric.paths import length_of, positions
from gazepen.engine.numeric.samples import Samples

from .. import sized
from .folds import Fold, Folds
from .recordings import DRAGS, INK, RATE_HZ, STRAIGHT, Source, directness_of
from .scripts import SCREEN, is_command, on_stage, percent, play, print_table

MOST_A_SOURCE = sized(800, 10)
HOLD_S = 0.7
TREMOR_PX = 1.0
WRITING = 0.5
"""The chord of a loop or a letter is less than this share of its path."""
SHORTEST_MM = 10


def rest(at: Samples, rng: Generator) -> Samples:
    times = np.arange(1, HOLD_S * RATE_HZ + 1) / RATE_HZ
    return np.column_stack([times, rng.normal(0, TREMOR_PX, (len(times), 2)).round()]) + at


def score(parts: Parts, source: Source, pen: Samples, rng: Generator) -> Iterator[tuple[str, bool]]:
    later = pen[1:] + np.array([HOLD_S, 0, 0])
    (held_first,) = play(parts, [np.vstack([pen[:1], rest(pen[0], rng), later])])
    if source.drags:
        yield "Hold, then a drag: runs", is_command(held_first)
        return
    if directness_of(pen) < WRITING:
        yield "Hold, then loops or letters: stays ink", not is_command(held_first)
    (held_last,) = play(parts, [np.vstack([pen, rest(pen[-1], rng)])])
    yield "Ink, then a hold: stays ink", not is_command(held_last)
    if directness_of(pen) > STRAIGHT:
        shape = held_last.shape
        yield "A line, then a hold: is straightened", shape is not None and shape.name == "line"


def report(folds: list[Fold]) -> None:
    rng = np.random.default_rng(0)
    scores: dict[str, dict[Source, list[bool]]] = defaultdict(lambda: defaultdict(list))
    counts: dict[Source, int] = defaultdict(int)
    for parts, drawings, _ in folds:
        for drawing in (drawings[place] for place in rng.permutation(len(drawings))):
            pens = on_stage(drawing, rng) if counts[drawing.source] < MOST_A_SOURCE else ()
            for pen in pens:
                if len(pen) > 2 and length_of(positions(pen)) > SHORTEST_MM * SCREEN.px_per_mm:
                    counts[drawing.source] += 1
                    for name, right in score(parts, drawing.source, pen, rng):
                        scores[name][drawing.source].append(right)
    sources = (*DRAGS, *INK)
    rows = [
        [name, *(percent(row[each]) for each in sources)] for name, row in sorted(scores.items())
    ]
    print_table("Holds, each source unseen", ["", *(each.title for each in sources)], rows)


if __name__ == "__main__":
    report(Folds.from_command_line("holds", __doc__).by_study())
