"""Fixations against a human coder, sample by sample, on the picture viewings of Lund 2013.

Samples that the coder called fixation, saccade or blink are scored: one agrees if it lies in a
fixation just when the coder says so. Each viewer is scored with the limits that did best on
the others.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np

from gazepen.engine.eyes.gaze.fixations import (
    DEFAULT_FIXATION_LIMITS,
    FixationLimits,
    SeenGaze,
    find_fixations,
)
from gazepen.engine.eyes.gaze.saccades import find_saccades
from gazepen.engine.numeric.samples import Floats

from .saccades import NOISE_DRAWS, SCREEN, Viewing, degraded, read_viewings

FIXATION_CODE = 1
SCORED_CODES = (FIXATION_CODE, 2, 5)
GRID = [
    FixationLimits(*values) for values in product((0.03, 0.04, 0.06), (0, 0.006, 0.012), (5, 8, 12))
]


def agreement(viewing: Viewing, fixating: Floats) -> tuple[int, int]:
    """The scored samples that agree, and all that are scored."""
    coded = viewing.codes[:, 0]
    agrees = (fixating == (coded == FIXATION_CODE))[np.isin(coded, SCORED_CODES)]
    return agrees.sum(), len(agrees)


def tally(viewings: list[Viewing]) -> Floats:
    """Those two counts, by limits and viewer."""
    viewers = sorted({viewing.viewer for viewing in viewings})
    counts = np.zeros((len(GRID), len(viewers), 2))
    for viewing in viewings:
        times = viewing.gaze[:, 0]
        seen, scanpath = SeenGaze(viewing.gaze), find_saccades(viewing.gaze, SCREEN)
        for row, limits in zip(counts, GRID, strict=True):
            starts, ends = find_fixations(seen, scanpath, SCREEN, limits)[:, :2].T
            fixating = starts.searchsorted(times, "right") > ends.searchsorted(times)
            row[viewers.index(viewing.viewer)] += agreement(viewing, fixating)
    return counts


def share(counts: Floats) -> Floats:
    totals = counts.sum(axis=-2)
    return totals[..., 0] / totals[..., 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    viewings = read_viewings(parser.parse_args().data)
    rng = np.random.default_rng(0)
    recorded = tally(viewings)
    noisy = tally([degraded(each, 60, rng) for each in viewings * NOISE_DRAWS])
    viewers = range(recorded.shape[1])
    best = [share(np.delete(recorded, viewer, axis=1)).argmax() for viewer in viewers]

    print(f"human: {len(viewers)} viewers, {recorded[0, :, 1].sum():,.0f} samples")
    for name, counts in (("as recorded", recorded), ("noisy 60 Hz", noisy)):
        unseen, shipped = counts[best, viewers], counts[GRID.index(DEFAULT_FIXATION_LIMITS)]
        print(
            f"{name:<14}{share(unseen):.1%} on unseen viewers, {share(unseen[:, None]).min():.1%} "
            f"on the worst ({share(shipped):.1%} with the shipped limits)"
        )
    second = [agreement(each, each.codes[:, 1] == FIXATION_CODE) for each in viewings]
    print(f"second coder  {share(np.array(second)):.1%}")


if __name__ == "__main__":
    main()
