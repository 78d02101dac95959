"""The pen alone, on human strokes by people and tablets that the model has not seen."""

import argparse
from collections import defaultdict

import numpy as np

from gazepen.engine.intent.decision import decide
from gazepen.engine.intent.stroke import Intent, Probabilities
from gazepen.engine.workspace.writing import Reading

from .folds import Fold, add_options, held_out, without_tablets
from .recordings import CHARACTERS, DRAGS, HANDWRITING, jittered
from .scripts import is_command, on_stage, percent, play, print_table

CALIBRATION_BINS = 10

Readings = dict[tuple[str, str], list[Reading]]
"""By source and person."""


def read_all(folds: list[Fold], *, singly: bool = False, jitter: bool = False) -> Readings:
    """One drawing a script. `singly`, each stroke is a drawing: larger, and with nothing before."""
    rng = np.random.default_rng(0)
    readings: Readings = defaultdict(list)
    for fold in folds:
        for drawing in fold.drawings:
            for strokes in [[pen] for pen in drawing.strokes] if singly else [drawing.strokes]:
                pens = on_stage(drawing._replace(strokes=strokes), rng)
                workspace = play(
                    fold.parts, [jittered(pen, rng) for pen in pens] if jitter else pens
                )
                readings[drawing.source, drawing.person] += workspace.readings
    return readings


def of_source(readings: Readings, source: str) -> list[Reading]:
    return [each for key, some in readings.items() if key[0] == source for each in some]


def calibration_error(estimates: list[Probabilities], commands: list[bool]) -> float:
    """The mean gap between the probability of a command and how often it was one, in even bins."""
    p = np.array([1 - estimate[Intent.DRAW] for estimate in estimates])
    bins = np.minimum(p * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, p - commands)).sum() / len(p))


def report_outcomes(folds: list[Fold], readings: Readings, no_tablets: Readings) -> None:
    singly, jitter = read_all(folds, singly=True), read_all(folds, jitter=True)

    def row(name: str, some: list[Reading]) -> list[str]:
        ran = [is_command(each) for each in some]
        near = [is_command(each) or Intent.DRAG in each.offered for each in some]
        return [name, f"{len(some):,}", percent(ran), percent(near)]

    tablets = [some for key, some in readings.items() if key[0] == HANDWRITING]
    rows = [
        row("Drags", of_source(readings, DRAGS)),
        row("Characters", of_source(readings, CHARACTERS)),
        row("Handwriting", of_source(readings, HANDWRITING)),
        row(
            "Handwriting, worst tablet", max(tablets, key=lambda r: np.mean([*map(is_command, r)]))
        ),
        row("Handwriting, no tablet in training", of_source(no_tablets, HANDWRITING)),
        row("Characters, each stroke alone", of_source(singly, CHARACTERS)),
        row("Handwriting, each stroke alone", of_source(singly, HANDWRITING)),
        row("Drags, with timing jitter", of_source(jitter, DRAGS)),
        row("Characters, with timing jitter", of_source(jitter, CHARACTERS)),
        row("Handwriting, with timing jitter", of_source(jitter, HANDWRITING)),
    ]
    print_table("Pen alone", ["Human strokes", "Count", "Run as a drag", "Run or offered"], rows)


def report_calibration(readings: Readings) -> None:
    drags = of_source(readings, DRAGS)
    ink = of_source(readings, CHARACTERS) + of_source(readings, HANDWRITING)
    rows = []
    for name, mix in (
        ("All strokes", ink),
        ("As many drags as ink", ink[:: len(ink) // len(drags)]),
    ):
        commands = [True] * len(drags) + [False] * len(mix)
        at_end = calibration_error([each.p for each in drags + mix], commands)
        halfway = calibration_error([each.p_halfway for each in drags + mix], commands)
        rows.append([name, f"{at_end:.3f}", f"{halfway:.3f}"])
    print_table("Expected calibration error", ["Mix", "At pen-up", "Halfway"], rows)


def report_eagerness(readings: Readings) -> None:
    rows = [
        [f"{eagerness:g}"]
        + [
            percent(
                [decide(r.p, eagerness).intent is Intent.DRAG for r in of_source(readings, name)]
            )
            for name in (DRAGS, CHARACTERS, HANDWRITING)
        ]
        for eagerness in (0, 0.25, 0.5, 0.75, 1)
    ]
    print_table("Run as a drag", ["Eagerness", "Drags", "Characters", "Handwriting"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy.pen", description=__doc__)
    add_options(parser)
    arguments = parser.parse_args()
    folds = held_out(arguments.data, arguments.keep)
    readings = read_all(folds)
    no_tablets = read_all([without_tablets(arguments.data, arguments.keep)])
    report_outcomes(folds, readings, no_tablets)
    report_calibration(readings)
    report_eagerness(readings)


if __name__ == "__main__":
    main()
