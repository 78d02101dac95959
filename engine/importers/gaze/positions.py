"""Refuses a table whose positions belie the unit, the origin or the screen that was taken."""

from pathlib import Path

import numpy as np

from ...errors import InputError
from ...gaze.cleaning import is_near
from ...numeric.samples import Floats
from ...screen import Screen
from .timing import FEWEST_TO_JUDGE

MOST_OFF_SCREEN = 0.15
EDGE_DEG = 0.5
"""A look at the screen's edge is measured up to about this far beyond it."""


def check_pixels(points: Floats, path: Path) -> None:
    """For positions that were only assumed to be pixels."""
    x, y = _seen(points)
    if len(x) >= FEWEST_TO_JUDGE and np.mean((abs(x) < 2) & (abs(y) < 2)) > 0.5:
        raise InputError("positions look like fractions of the screen; give --position-unit", path)


def check_on_screen(points: Floats, screen: Screen, path: Path) -> None:
    x, y = _seen(points)
    page = screen.rect.grown(EDGE_DEG * screen.px_per_deg)
    before, beyond = (x < page.x) | (y < page.y), (x > page.right) | (y > page.bottom)
    # One value that stands far off for sample after sample is some tracker's code for no eyes.
    is_code = ~is_near(x, y, screen.rect) & (np.diff(x, prepend=np.nan) == 0)
    if (
        len(x) < FEWEST_TO_JUDGE
        or (share := np.mean((before | beyond) & ~is_code)) <= MOST_OFF_SCREEN
    ):
        return
    if before.sum() > beyond.sum():
        advice = "with negative positions; say where zero lies with --origin"
    else:
        reach = np.percentile([x, y], 99, axis=1)
        advice = f"reaching to {reach[0]:.0f}x{reach[1]:.0f}; check --screen"
    raise InputError(
        f"{share:.0%} of the gaze is off the {screen.width_px}x{screen.height_px} screen, "
        f"{advice}, or give --allow-off-screen if the person did look away",
        path,
    )


def _seen(points: Floats) -> Floats:
    return points.T.compress(~np.isnan(points[:, 0]), axis=1)
