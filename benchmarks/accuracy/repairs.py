"""What second tries and the page repair, and what they cost, on strokes by unseen people."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from msgspec import structs
from numpy.random import Generator

from gazepen.engine import Intent, StrokeReader, Target
from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.numeric.paths import positions
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.pen.prediction.default import DefaultPredictor
from gazepen.engine.pen.prediction.profile import Profile

from .. import sized
from .folds import Fold, Folds
from .recordings import (
    DIAGONAL_PX,
    DRAGS,
    INK,
    MOUSE_DRAGS,
    PHONE_SCROLLS,
    RATE_HZ,
    STRAIGHT,
    Source,
    directness_of,
    log_uniform,
    resampled,
    rested,
)
from .scripts import MIDDLE, PICTURE, SCREEN, feed, is_command, percent, play, print_table

MOST_A_SET = sized(500, 5)
"""Strokes of each set, for each fold."""
MM = SCREEN.px_per_mm
LEFT, RIGHT = Rect(300, 400, 400, 400), Rect(0, 400, 400, 400)
LIST = Target(Rect.around(MIDDLE, 400, 900), scroll_room_px=(9000, 9000))
SCROLLS_IN_A_ROW = 9
UNDOS = 37
"""As many corrections as version 2 took from the undos of an hour's work."""

Scores = dict[str, dict[Source, list[bool]]]


def by_person(fold: Fold, source: Source, rng: Generator) -> Iterator[tuple[Samples, Samples]]:
    """Pairs of one person's drags or straight lines. Someone with only one repeats it."""
    own = defaultdict(list)
    for drawing in fold.drawings:
        for pen in drawing.strokes if drawing.source == source else ():
            if directness_of(pen) > (0 if source.drags else STRAIGHT):
                own[drawing.person].append(pen)
    pairs = [(pen, pens[at - 1]) for pens in own.values() for at, pen in enumerate(pens)]
    return (pairs[at] for at in rng.permutation(len(pairs))[:MOST_A_SET])


def laid(pen: Samples, start: Point, shift: complex, down_s: float = 0) -> Samples:
    """Turned and scaled to go by `shift` from `start`, and sampled evenly in whole pixels."""
    offsets = positions(pen) - positions(pen)[0]
    path = complex(*start) + offsets * shift / offsets[-1]
    times = pen[:, 0] - pen[0, 0] + down_s
    return resampled(np.column_stack([times, path.real, path.imag]), RATE_HZ)


def any_shift(pen: Samples, source: Source, rng: Generator) -> complex:
    """Of a random length. Ink keeps its direction, and a drag gets any."""
    own = complex(*(pen[-1, 1:] - pen[0, 1:]))
    heading = np.exp(1j * rng.uniform(0, math.tau)) if source.drags else own / abs(own)
    return complex(log_uniform(DIAGONAL_PX, rng) * heading)


def second_try(
    fold: Fold, first: Samples, second: Samples, shift: complex, rng: Generator
) -> tuple[bool, bool]:
    """Whether each ran. The second is a little off in place, length and direction."""
    reader = StrokeReader(model=fold.parts)
    (reading,) = feed(reader, [laid(first, MIDDLE, shift)])
    reader.undo(reading.t + 1, reading)
    x, y = rng.normal(MIDDLE, 4 * MM)
    shift *= np.exp(rng.normal(0, 0.15) + 1j * rng.normal(0, math.radians(7)))
    again = feed(reader, [laid(second, (x, y), shift, reading.t + rng.uniform(1.5, 4))])[-1]
    return is_command(reading), is_command(again)


def connector_runs(fold: Fold, line: Samples, rng: Generator) -> bool:
    """From just inside one object's edge to about another's, with a rest of 0.1 to 0.3 s."""
    other = RIGHT._replace(x=LEFT.right + log_uniform(DIAGONAL_PX, rng))
    y0, y1 = rng.uniform(LEFT.y, LEFT.bottom, 2)
    start, end_x = (LEFT.right - rng.uniform(0, 4) * MM, y0), other.x + rng.uniform(-3, 4) * MM
    pen = rested(laid(line, start, complex(end_x - start[0], y1 - y0)), 0, rng.uniform(0.1, 0.3))
    return is_command(play(fold.parts, [pen], target=Target(LEFT, neighbours=(other,)))[0])


def drag_taken_back(fold: Fold, first: Samples, second: Samples, rng: Generator) -> bool | None:
    """Another drag follows at once from its end, in any direction. None if the first was missed."""
    pen = laid(first, MIDDLE, any_shift(first, MOUSE_DRAGS, rng))
    shift, down_s = any_shift(second, MOUSE_DRAGS, rng), pen[-1, 0] + rng.uniform(0.3, 1)
    reading, _ = play(fold.parts, [pen, laid(second, (pen[-1, 1], pen[-1, 2]), shift, down_s)])
    return reading.corrected is not None if is_command(reading) else None


def score(fold: Fold, source: Source, scores: Scores, rng: Generator) -> None:
    for first, second in by_person(fold, source, rng):
        ran, runs = second_try(fold, first, second, any_shift(first, source, rng), rng)
        if source.drags:
            name = "A drag that ran, made again, runs" if ran else "A missed drag, made again, runs"
            scores[name][source].append(runs)
            if (taken := drag_taken_back(fold, first, second, rng)) is not None:
                scores["A drag is taken back by the next"][source].append(taken)
        else:
            name = "A line that ran" if ran else "A line that stayed ink"
            scores[f"{name}, made again, stays ink"][source].append(not runs)
            scores["A connector stays ink"][source].append(not connector_runs(fold, first, rng))


def report_tries(folds: list[Fold]) -> None:
    rng = np.random.default_rng(0)
    for sources in (DRAGS, INK):
        scores: Scores = defaultdict(lambda: defaultdict(list))
        for fold in folds:
            for source in sources:
                score(fold, source, scores, rng)
        rows = [
            [name, *(f"{percent(row[each]) or 'none'} of {len(row[each]):,}" for each in sources)]
            for name, row in sorted(scores.items())
        ]
        print_table("Repairs", ["Case", *(each.title for each in sources)], rows)


def report_scrolling(folds: list[Fold]) -> None:
    """Each person's scrolls, upwards on a list: alone, and in rows with half a second between."""
    rng, alone, in_rows = np.random.default_rng(1), [], []
    for fold in folds:
        row: list[Samples] = []
        for pen, _ in by_person(fold, PHONE_SCROLLS, rng):
            x, y = rng.normal((MIDDLE[0], MIDDLE[1] + 200), 4 * MM)
            shift = complex(rng.normal(0, 0.1), -1) * log_uniform((130, 400), rng)
            row.append(laid(pen, (x, y), shift, row[-1][-1, 0] + 0.5 if row else 0))
            alone += play(fold.parts, row[-1:], target=LIST)
            if len(row) == SCROLLS_IN_A_ROW:
                in_rows += play(fold.parts, row, target=LIST)
                row = []
    shares = (percent(each.outcome is Intent.SCROLL for each in some) for some in (alone, in_rows))
    print("Phone scrolls that scroll a list: {} alone, and {} in rows of nine\n".format(*shares))


def report_old_profiles(folds: list[Fold]) -> None:
    """Version 2 took each promptly undone drag for ink."""
    rng, runs = np.random.default_rng(2), defaultdict(list)
    for fold in folds:
        predictor = DefaultPredictor.from_arrays(fold.parts["intent"])
        drags = [pen for pen, _ in by_person(fold, MOUSE_DRAGS, rng)]
        pens = [laid(pen, MIDDLE, any_shift(pen, MOUSE_DRAGS, rng)) for pen in drags]
        undone = (play(fold.parts, [pen], target=PICTURE)[0].stroke for pen in pens[:UNDOS])
        examples = filter(None, (predictor.example(stroke, Intent.DRAW) for stroke in undone))
        old = Profile(corrections=tuple(structs.replace(each, certain=False) for each in examples))
        for name, profile in (("no profile", Profile()), ("that profile", old)):
            runs[name] += (
                is_command(play(fold.parts, [pen], profile=profile)[0]) for pen in pens[UNDOS:]
            )
    shares = ", ".join(f"{percent(flags)} with {name}" for name, flags in runs.items())
    print(f"Mouse drags that run after {UNDOS} undos were learned as ink: {shares}\n")


def main() -> None:
    folds = Folds.from_command_line("repairs", __doc__).by_person()
    report_tries(folds)
    report_scrolling(folds)
    report_old_profiles(folds)


if __name__ == "__main__":
    main()
