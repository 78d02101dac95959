"""The pen alone, on human strokes by people and devices that the model has not seen."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from gazepen.engine import Intent, Reading
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.pen.prediction.decision import decide
from gazepen.engine.pen.prediction.stroke import Device, Probabilities

from .folds import Fold, Folds
from .recordings import (
    DRAGS,
    INK,
    MOUSE_DRAGS,
    SKETCHES,
    STRAIGHT,
    Source,
    coarsened,
    directness_of,
    heading_of,
    jittered,
    rested,
    turned,
)
from .scripts import is_command, is_within_a_tap, on_stage, percent, play, print_table

CALIBRATION_BINS = 10
THINNING = 3
"""The tables of changes are made from one drawing in this many."""
PAUSES_S = (1, 5, 15, 40)

Readings = dict[Source, list[Reading]]
Change = Callable[[Samples, Generator], Samples]

CHANGES: dict[str, Change] = {
    "Timing jitter": jittered,
    "Sampled at 12 to 35 Hz": coarsened,
    "Turned to any angle": lambda pen, rng: turned(pen, rng.uniform(0, math.tau)),
    "Turned to the nearest axis": lambda pen, _: turned(
        pen, round(heading_of(pen) / (math.pi / 2)) * math.pi / 2
    ),
    "A pause of 0.4 s first": lambda pen, _: rested(pen, 0.4, 0),
    "A rest of 0.2 s at the end": lambda pen, _: rested(pen, 0, 0.2),
    "A hold of 1 s at the end": lambda pen, _: rested(pen, 0, 1),
}


def lone(folds: list[Fold], change: Change | None = None, *, named: bool = False) -> Readings:
    """Each drag, and each straight stroke of ink, alone. `named` tells the reader of fingers."""
    rng, changes = np.random.default_rng(0), np.random.default_rng(1)
    readings: Readings = defaultdict(list)
    for fold in folds:
        for drawing in fold.drawings:
            device: Device | None = "finger" if named and drawing.source.finger else None
            for raw in drawing.strokes:
                if drawing.source in DRAGS or (
                    drawing.source in INK and directness_of(raw) > STRAIGHT
                ):
                    (pen,) = on_stage(drawing._replace(strokes=[raw]), rng)
                    pen = change(pen, changes) if change else pen
                    readings[drawing.source] += play(fold.parts, [pen], device=device)
    return readings


def whole(folds: list[Fold]) -> Iterator[tuple[Source, list[Reading]]]:
    """Each drawing, with its strokes in order."""
    rng = np.random.default_rng(0)
    for fold in folds:
        for drawing in fold.drawings:
            if not drawing.source.drags:
                yield drawing.source, play(fold.parts, on_stage(drawing, rng))


def calibration_error(estimates: list[Probabilities], commands: list[bool]) -> float:
    """The mean gap between the probability of a command and how often it was one, in even bins."""
    p = np.array([1 - estimate[Intent.DRAW] for estimate in estimates])
    bins = np.minimum(p * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, p - commands)).sum() / len(p))


def report_sets(title: str, folds: list[Fold]) -> Readings:
    alone, drawings = lone(folds), defaultdict(list)
    for source, readings in whole(folds):
        drawings[source] += readings
    drawings_and_lines = [(source.title, drawings[source], alone[source]) for source in INK]
    everything = [[r for source in INK for r in kind[source]] for kind in (drawings, alone)]
    rows = [
        [
            name,
            f"{len(lines):,}",
            percent(map(is_command, lines)),
            f"{len(strokes):,}",
            percent(map(is_command, strokes), 2),
            percent(bool(each.offered) for each in strokes),
        ]
        for name, strokes, lines in (*drawings_and_lines, ("All", *everything))
    ]
    columns = ["Ink", "Lone lines", "Run", "Strokes of drawings", "Run", "Raise a chip"]
    print_table(title, columns, rows)
    by_rule = (is_command(each) and not each.predicted for each in everything[0])
    print(f"Strokes of drawings that a pause picked up: {percent(by_rule, 2)}")
    guesses = (each for each in everything[0] if is_command(each) and each.predicted)
    print(f"Predicted commands taken back: {percent(bool(each.corrected) for each in guesses)}\n")
    rows = [
        [source.title, f"{len(alone[source]):,}"]
        + [percent(map(test, alone[source])) for test in (is_command, is_within_a_tap)]
        for source in DRAGS
    ]
    print_table(title, ["Drags", "Count", "Run", "Run or offered"], rows)
    return alone


def report_changes(folds: list[Fold], plain: Readings) -> None:
    def row(
        name: str, readings: Readings, runs: Callable[[Reading], bool] = is_command
    ) -> list[str]:
        return [name, *(percent(map(runs, readings[source])) for source in (*DRAGS, *INK))]

    def at_eagerness(eagerness: float) -> list[str]:
        name = f"Eagerness {eagerness:g}"
        return row(name, plain, lambda r: decide(r.p, eagerness).intent is not Intent.DRAW)

    rows = [
        row("None", plain),
        *map(at_eagerness, (0, 1)),
        row("Fingers named", lone(folds, named=True)),
    ]
    rows += [row(name, lone(folds, change)) for name, change in CHANGES.items()]
    columns = ["Change", *(source.title for source in (*DRAGS, *INK))]
    print_table("Drags and lone lines that run as a command", columns, rows)


def report_after_ink(folds: list[Fold]) -> None:
    """Each mouse drag follows a sketch, and starts where that did."""
    rng = np.random.default_rng(0)
    readings = defaultdict(list)
    for fold in folds:
        sketches = [each for each in fold.drawings if each.source == SKETCHES]
        drags = [each for each in fold.drawings if each.source == MOUSE_DRAGS]
        for sketch, drag in zip(sketches, drags, strict=False):
            ink, (pen,) = on_stage(sketch, rng), on_stage(drag, rng)
            for pause_s in PAUSES_S:
                later = pen + np.array([ink[-1][-1, 0] + pause_s, 0, 0])
                readings[pause_s].append(play(fold.parts, [*ink, later])[-1])
    rows = [
        [f"{pause_s} s", percent(map(is_command, some)), percent(map(is_within_a_tap, some))]
        for pause_s, some in readings.items()
    ]
    print_table("Mouse drags that start on a sketch", ["After", "Run", "Run or offered"], rows)


def report_calibration(alone: Readings) -> None:
    drags = [each for source in DRAGS for each in alone[source]]
    lines = [each for source in INK for each in alone[source]]
    lines = lines[:: len(lines) // len(drags)]
    commands = [True] * len(drags) + [False] * len(lines)
    error = calibration_error([each.p for each in drags + lines], commands)
    print(f"Expected calibration error, with as many drags as lone lines: {error:.3f}\n")


def main() -> None:
    folds = Folds.from_command_line("pen", __doc__)
    by_person = folds.by_person()
    alone = report_sets("Leaving out people", by_person)
    report_calibration(alone)
    some = [fold._replace(drawings=fold.drawings[::THINNING]) for fold in by_person]
    report_changes(some, lone(some))
    report_after_ink(some)
    report_sets("Leaving out a whole study", folds.by_study())


if __name__ == "__main__":
    main()
