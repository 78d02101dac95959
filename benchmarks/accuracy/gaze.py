"""What gaze adds, and what bad gaze costs. All gaze is simulated, but for the picture viewers'."""

import math
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from gazepen.engine import Intent, Reading, Target
from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.numeric.samples import NO_SAMPLES, Samples
from gazepen.engine.simulation.eyes import GLANCES, glancing
from gazepen.engine.simulation.tracker import Tracker

from .. import sized
from .folds import Fold, Folds
from .lines import smooth_line
from .pen import calibration_error
from .recordings import HANDWRITING, MOUSE_DRAGS, Drawing
from .scripts import MIDDLE, SCREEN, is_command, on_stage, percent, play, print_table
from .viewers import FAULTS, expected_gaze, unrelated_gaze

STROKES_PER_FOLD = sized(150, 3)
LINE_MM = (50, 210)
LINE_S = (1, 2.5)
CONDITIONS = ("none", "good", *FAULTS, "unrelated", *GLANCES)

BOX = Rect.around(MIDDLE, 800, 600)
AIMING_ERROR = math.radians(15)


def gaze_for(condition: str, intent: Intent, pen: Samples, fold: Fold, rng: Generator) -> Samples:
    if condition == "none":
        return NO_SAMPLES
    if condition == "unrelated":
        return unrelated_gaze(fold.viewings[rng.integers(len(fold.viewings))], pen, SCREEN, rng)
    tracker = Tracker.sample(rng)
    if condition in FAULTS:
        tracker = FAULTS[condition](tracker, rng)
    gaze = expected_gaze(intent, pen, SCREEN, rng)
    if condition in GLANCES:
        gaze = glancing(gaze, condition, pen, SCREEN, rng)
    return tracker.record(gaze, SCREEN, rng)


def some_of(fold: Fold, suits: Callable[[Drawing], bool], rng: Generator) -> list[Drawing]:
    drawings = [each for each in fold.drawings if suits(each)]
    return [drawings[at] for at in rng.permutation(len(drawings))[:STROKES_PER_FOLD]]


def cases(fold: Fold, rng: Generator) -> dict[tuple[str, Intent], list[list[Samples]]]:
    """Scripts' strokes, by what they are and what was meant."""
    lines = [
        [smooth_line(MIDDLE, rng.uniform(*LINE_MM) * SCREEN.px_per_mm, rng.uniform(*LINE_S), rng)]
        for _ in range(STROKES_PER_FOLD)
    ]
    drags = some_of(fold, lambda each: each.source == MOUSE_DRAGS, rng)
    ink = some_of(fold, lambda each: not each.source.drags, rng)
    writing = some_of(fold, lambda each: each.source == HANDWRITING, rng)
    return {
        ("Lines meant as drags", Intent.DRAG): lines,
        ("Lines meant as ink", Intent.DRAW): lines,
        ("Mouse drags", Intent.DRAG): [on_stage(each, rng) for each in drags],
        ("Human ink, first strokes", Intent.DRAW): [on_stage(each, rng)[:1] for each in ink],
        ("Human handwriting", Intent.DRAW): [on_stage(each, rng) for each in writing],
    }


def report_conditions(folds: list[Fold]) -> None:
    rng = np.random.default_rng(0)
    readings: dict[str, dict[str, list[Reading]]] = defaultdict(lambda: defaultdict(list))
    for fold in folds:
        for (name, intent), scripts in cases(fold, rng).items():
            for condition in CONDITIONS:
                for strokes in scripts:
                    gaze = gaze_for(condition, intent, np.concatenate(strokes), fold, rng)
                    readings[condition][name] += play(fold.parts, strokes, gaze)
    rows = [
        [condition, *(percent([*map(is_command, some)]) for some in by_case.values())]
        for condition, by_case in readings.items()
    ]
    print_table("Run as a command", ["Gaze", *readings["good"]], rows)
    report_lines(readings["good"]["Lines meant as drags"], readings["good"]["Lines meant as ink"])


def report_lines(drags: list[Reading], ink: list[Reading]) -> None:
    rows = []
    for moment, estimate in (("Halfway", lambda r: r.p_halfway), ("At pen-up", lambda r: r.p)):
        as_drags, as_ink = [*map(estimate, drags)], [*map(estimate, ink)]
        error = calibration_error(as_drags + as_ink, [True] * len(drags) + [False] * len(ink))
        right_drags = percent([p[Intent.DRAG] > p[Intent.DRAW] for p in as_drags])
        right_ink = percent([p[Intent.DRAW] > p[Intent.DRAG] for p in as_ink])
        rows.append([moment, right_drags, right_ink, f"{error:.3f}"])
    columns = ["Lines with good gaze", "Drags", "Ink", "Calibration error"]
    print_table("The likeliest intent is right", columns, rows)


def aim(intent: Intent, rng: Generator) -> tuple[Target, Point, float]:
    """An object, and where and in which direction a command on it begins."""
    target = Target(BOX, scroll_room_px=(3000 * (intent is Intent.SCROLL), 0))
    if intent is Intent.DRAG:
        return target, MIDDLE, rng.uniform(0, math.tau)
    error = rng.uniform(-AIMING_ERROR, AIMING_ERROR)
    if intent is Intent.SCROLL:
        return target, MIDDLE, error - math.pi / 2
    x, y = BOX.corners[rng.integers(4)]
    outwards = math.atan2(y - MIDDLE[1], x - MIDDLE[0])
    return target, (x, y), error + outwards + (math.pi if intent is Intent.MINIMIZE else 0)


def report_commands(folds: list[Fold]) -> None:
    rng = np.random.default_rng(1)
    rows = []
    for intent in (Intent.DRAG, Intent.MAXIMIZE, Intent.MINIMIZE, Intent.SCROLL):
        right: dict[str, list[bool]] = {"none": [], "good": []}
        for fold in folds:
            for drawing in some_of(fold, lambda each: each.source == MOUSE_DRAGS, rng):
                target, start, heading = aim(intent, rng)
                (pen,) = on_stage(drawing, rng, start, heading)
                for condition, flags in right.items():
                    gaze = gaze_for(condition, intent, pen, fold, rng)
                    flags.append(play(fold.parts, [pen], gaze, target)[0].outcome is intent)
        rows.append([intent.value, *map(percent, right.values())])
    print_table("The right command runs", ["Mouse drags aimed as", "Pen alone", "With gaze"], rows)


def main() -> None:
    folds = Folds.from_command_line("gaze", __doc__).by_person()
    report_conditions(folds)
    report_commands(folds)


if __name__ == "__main__":
    main()
