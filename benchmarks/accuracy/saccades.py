"""Finest-scale saccades against a human coder, on the picture viewings of Lund 2013.

Each viewer is scored with the limits that did best on the other viewers, as recorded and at a noisy
60 Hz together. The shipped limits were chosen on all of them, and are shown for comparison.
"""

import argparse
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import sized
from gazepen.engine.eyes.gaze.cleaning import clean_samples
from gazepen.engine.eyes.gaze.saccades import DEFAULT_LIMITS, Limits, find_saccades
from gazepen.engine.numeric.samples import Floats, Samples
from gazepen.engine.screen import Screen

SCREEN = Screen.measured((1024, 768), (380, 300), 670)
SACCADE_CODE = 2
TOLERANCE_S = 0.02
NOISE_DEG = 0.2
NOISE_DRAWS = sized(20, 1)
NOISY_RATES_HZ = (60, 30, 120)
FACTORS = sized((0.8, 1.0, 1.25), (1.0,))


class Viewing(NamedTuple):
    viewer: str
    gaze: Samples
    saccades: Floats
    """The coder's, as rows of start and end."""
    codes: Floats
    """For each sample, the labels of that coder and of a second."""


def read_viewings(data: Path) -> list[Viewing]:
    viewings = []
    for path in sorted((data / "saccades").glob("*.csv")):
        table = np.genfromtxt(path, delimiter=",", skip_header=1)
        edges = np.diff(table[:, 3] == SACCADE_CODE, prepend=False, append=False).nonzero()[0]
        saccades = table[edges.reshape(-1, 2) - (0, 1), 0]
        gaze = clean_samples(table[:, :3], SCREEN.rect)
        viewings.append(Viewing(path.stem.partition("_")[0], gaze, saccades, table[:, 3:]))
    return viewings


def degraded(viewing: Viewing, rate_hz: float, rng: np.random.Generator) -> Viewing:
    times = viewing.gaze[:, 0]
    first_s = times[0] + rng.random() / rate_hz
    kept = times.searchsorted(np.arange(first_s, times[-1], 1 / rate_hz))
    gaze = viewing.gaze[kept]
    gaze[:, 1:] += rng.normal(0, NOISE_DEG * SCREEN.px_per_deg, (len(gaze), 2))
    return viewing._replace(gaze=gaze, codes=viewing.codes[kept])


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


def tally(viewings: list[Viewing], limits: Limits) -> Floats:
    """For each viewer, the matches and the events on both sides."""
    viewers = sorted({viewing.viewer for viewing in viewings})
    counts = np.zeros((len(viewers), 2))
    for viewer, gaze, coded, _ in viewings:
        found = find_saccades(gaze, SCREEN, limits).saccades
        counts[viewers.index(viewer)] += count_matches(found, coded), len(found) + len(coded)
    return counts


def pooled_f1(counts: Floats) -> Floats:
    totals = counts.sum(axis=-2)
    return 2 * totals[..., 0] / totals[..., 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    viewings = read_viewings(parser.parse_args().data)
    rng = np.random.default_rng(0)
    variants = {"as recorded": viewings} | {
        f"noisy {rate_hz} Hz": [degraded(each, rate_hz, rng) for each in viewings * NOISE_DRAWS]
        for rate_hz in NOISY_RATES_HZ
    }
    choices = ([default * factor for factor in FACTORS] for default in DEFAULT_LIMITS)
    grid = [Limits(*values) for values in product(*choices)]
    # By limits, variant and viewer.
    counts = np.array([[tally(each, limits) for each in variants.values()] for limits in grid])

    held_out = np.empty_like(counts[0])
    for viewer in range(counts.shape[2]):
        best = pooled_f1(np.delete(counts[:, :2], viewer, axis=2)).sum(axis=1).argmax()
        held_out[:, viewer] = counts[best, :, viewer]
    shipped = counts[grid.index(DEFAULT_LIMITS)]
    print(f"human: {counts.shape[2]} viewers, {sum(len(v.saccades) for v in viewings)} saccades")
    for name, unseen, seen in zip(variants, pooled_f1(held_out), pooled_f1(shipped), strict=True):
        print(f"{name:<14}F1 {unseen:.3f} on unseen viewers ({seen:.3f} with the shipped limits)")


if __name__ == "__main__":
    main()
