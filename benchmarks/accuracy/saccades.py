"""Finest-scale saccades against a human coder, on the picture viewings of Lund 2013."""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gazepen.engine.gaze.saccades import find_saccades
from gazepen.engine.samples import Floats, Samples
from gazepen.engine.screen import Screen

SCREEN = Screen.measured((1024, 768), (380, 300), 670)
SACCADE_CODE = 2
TOLERANCE_S = 0.02
NOISE_DEG = 0.2
NOISE_DRAWS = 10


class Viewing(NamedTuple):
    viewer: str
    gaze: Samples
    saccades: Floats
    """The coder's, as rows of start and end."""


def read_viewings(data: Path) -> list[Viewing]:
    viewings = []
    for path in sorted((data / "saccades").glob("*.csv")):
        table = np.genfromtxt(path, delimiter=",", skip_header=1)
        edges = np.diff(table[:, 3] == SACCADE_CODE, prepend=False, append=False).nonzero()[0]
        saccades = table[edges.reshape(-1, 2) - (0, 1), 0]
        viewings.append(Viewing(path.stem.partition("_")[0], table[:, :3].copy(), saccades))
    return viewings


def degraded(viewing: Viewing, rate_hz: float, rng: np.random.Generator) -> Viewing:
    times = viewing.gaze[:, 0]
    gaze = viewing.gaze[times.searchsorted(np.arange(times[0], times[-1], 1 / rate_hz))]
    gaze[:, 1:] += rng.normal(0, NOISE_DEG * SCREEN.px_per_deg, (len(gaze), 2))
    return viewing._replace(gaze=gaze)


def count_matches(found: Floats, coded: Floats) -> int:
    """Pairs events one to one, in order, where they overlap within the tolerance."""
    matches = i = j = 0
    while i < len(found) and j < len(coded):
        if found[i, 1] < coded[j, 0] - TOLERANCE_S:
            i += 1
        elif coded[j, 1] < found[i, 0] - TOLERANCE_S:
            j += 1
        else:
            matches, i, j = matches + 1, i + 1, j + 1
    return matches


def pooled_f1(viewings: list[Viewing]) -> float:
    matches = events = 0
    for viewing in viewings:
        found = find_saccades(viewing.gaze, SCREEN).saccades
        matches += count_matches(found, viewing.saccades)
        events += len(found) + len(viewing.saccades)
    return 2 * matches / events


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    viewings = read_viewings(parser.parse_args().data)
    rng = np.random.default_rng(0)
    print(f"human: {len(viewings)} viewings, {sum(len(v.saccades) for v in viewings)} saccades")
    print(f"as recorded    F1 {pooled_f1(viewings):.3f}")
    for rate_hz in (120, 60, 30):
        noisy = [degraded(viewing, rate_hz, rng) for viewing in viewings * NOISE_DRAWS]
        print(f"noisy {rate_hz:>3} Hz   F1 {pooled_f1(noisy):.3f}")


if __name__ == "__main__":
    main()
