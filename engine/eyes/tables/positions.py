"""Checks gaze positions against the unit, origin and screen size that were assumed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...numeric.samples import Floats
from ...screen import Screen
from ..gaze.cleaning import is_near
from .timing import FEWEST_TO_JUDGE, MOST_TO_JUDGE

MOST_NEGATIVE = 1 / 3
MOST_OFF_SCREEN = 0.1
EDGE_DEG = 0.5
"""How far beyond the screen's edge a look at that edge may be measured."""


def doubts_about(
    points: Floats, screen: Screen, path: Path, *, unit_assumed: bool, origin_assumed: bool
) -> Iterator[str]:
    """Yields a warning if much gaze is off screen, and raises for a wrong unit or origin."""
    sample = points[:: len(points) // MOST_TO_JUDGE + 1]
    x, y = sample[~np.isnan(sample[:, 0])].T
    if len(x) < FEWEST_TO_JUDGE:
        return
    if unit_assumed and np.mean((abs(x) < 2) & (abs(y) < 2)) > 0.5:
        cause = "positions look like fractions of the screen; give --position-unit and --origin"
        raise InputError(cause, path)

    page = screen.rect.grown(EDGE_DEG * screen.px_per_deg)
    # A far-off value that repeats from sample to sample is a tracker's code for lost eyes.
    real = is_near(x, y, screen.rect) | (np.diff(x, prepend=np.nan) != 0)
    before = real & ((x < page.x) | (y < page.y))
    beyond = real & ((x > page.right) | (y > page.bottom))
    if origin_assumed and before.mean() > MOST_NEGATIVE:
        cause = f"{before.mean():.0%} of the gaze is negative; say where zero is with --origin"
        raise InputError(cause, path)
    if (share := np.mean(before | beyond)) > MOST_OFF_SCREEN:
        across, down = np.percentile([x[real], y[real]], [1, 99], axis=1).T
        yield (
            f"{share:.0%} of the gaze is off the screen, with x from {across[0]:.0f} to "
            f"{across[1]:.0f} and y from {down[0]:.0f} to {down[1]:.0f}; "
            "check --screen and --origin"
        )
