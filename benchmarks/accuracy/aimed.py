"""What real gaze adds to recorded mouse moves that end in a click, each played as a stroke."""

import argparse
import csv
import gzip
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gazepen.engine import Target
from gazepen.engine.files.models import Parts
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.paths import positions
from gazepen.engine.numeric.samples import NO_SAMPLES, Samples, between

from .recordings import RATE_HZ, directness_of, resampled
from .scripts import SCREEN, is_command, is_within_a_tap, percent, play, print_table

DIRECT = 0.85
NEAR_DEG = 2.0


class Move(NamedTuple):
    """One recorded move, with gaze from before it until after it."""

    pointer: Samples
    gaze: Samples


def read_moves(data: Path) -> list[Move]:
    rows: dict[tuple[str, str], dict[str, list[list[float]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    with gzip.open(data / "aimed-moves.csv.gz", "rt", newline="") as file:
        for row in csv.DictReader(file):
            sample = [float(row[name] or "nan") for name in "txy"]
            rows[row["person"], row["move"]][row["stream"]].append(sample)
    return [
        Move(resampled(np.array(each["pointer"]), RATE_HZ), np.array(each["gaze"]).reshape(-1, 3))
        for each in rows.values()
    ]


def report_eyes(moves: list[Move]) -> None:
    """Where the eyes were, which is what the simulator's `roaming` follows."""
    visited, ahead, misses_deg = [], [], []
    for pointer, gaze in moves:
        seen, (down_s, up_s) = gaze[~np.isnan(gaze[:, 1])], pointer[[0, -1], 0]
        start, end = positions(pointer[[0, -1]])
        before = positions(between(seen, -np.inf, down_s + 0.1))
        late = positions(between(seen, (down_s + up_s) / 2, up_s))
        if len(before) and len(late):
            visited.append(np.abs(before - start).min() < NEAR_DEG * SCREEN.px_per_deg)
            ahead.append(abs(before[-1] - end) < abs(before[-1] - start))
            misses_deg.append(abs(late.mean() - end) / SCREEN.px_per_deg)
    print(f"Of {len(visited)} moves with gaze before them and in their second half:")
    print(f"the eyes came within {NEAR_DEG:g} degrees of the start in {percent(visited, 0)},")
    print(f"were already nearer to the end in {percent(ahead, 0)},")
    print(f"and rested a median of {np.median(misses_deg):.1f} degrees from the end.\n")


def report_readings(moves: list[Move], parts: Parts) -> None:
    direct = [move for move in moves if directness_of(move.pointer) > DIRECT]
    rows = []
    for name, some in (("All", moves), ("Direct", direct)):
        rows.append([name, str(len(some))])
        for test in (is_command, is_within_a_tap):
            for looking in (False, True):
                readings = (
                    play(parts, [pen], gaze if looking else NO_SAMPLES, _picture_under(pen))[0]
                    for pen, gaze in some
                )
                rows[-1].append(percent(map(test, readings), 0))
    columns = ["Moves", "Count", "Run", "With gaze", "Run or offered", "With gaze"]
    print_table("Recorded moves that end in a click", columns, rows)


def _picture_under(pen: Samples) -> Target:
    return Target(Rect.around((pen[0, 1], pen[0, 2]), 400, 300))


def main() -> None:
    parser = argparse.ArgumentParser(f"python -m {__package__}.aimed", None, __doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    parser.add_argument("--model", type=Path, help="a model file, in place of the shipped one")
    arguments = parser.parse_args()
    moves = read_moves(arguments.data)
    report_eyes(moves)
    report_readings(moves, load_parts(arguments.model))


if __name__ == "__main__":
    main()
