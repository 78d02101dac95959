"""The one definition of lost gaze, applied where gaze enters. All later code tests only for NaN.

Trackers say "no eyes" with NaN, with a code such as 0, -1 or 9999 on both axes, or with an absurd
position such as 1e8. A position further off the window than the window's own size says nothing
about what is in it, and is lost too.
"""

from typing import Any

import numpy as np

from ...numeric.geometry import Point, Rect
from ...numeric.samples import Floats

FARTHEST_PX = 30_000
"""The largest plausible coordinate, which is the limit if the window's size is not known."""

LEAST_CONFIDENCE = 0.6
"""The least confidence of a good sample, for a tracker that rates them from 0 to 1."""


def clean_point(point: Point | None, window: Rect | None = None) -> Point | None:
    """A live sample's position in pixels, or None if it is lost."""
    if point is None or is_marker(*point) or not is_near(*point, window):
        return None
    return point


def clean_samples(rows: Floats, window: Rect | None = None) -> Floats:
    """A copy of rows that end in x and y, in pixels, with NaN for both where gaze is lost."""
    cleaned = np.array(rows, np.float64, order="C")
    x, y = cleaned[:, -2], cleaned[:, -1]
    cleaned[is_marker(x, y) | ~is_near(x, y, window), -2:] = np.nan
    return cleaned


def is_marker(x: Any, y: Any) -> Any:
    """Whether x and y are a tracker's code for lost eyes, in any unit measured from a corner."""
    return (x == y) & ((x <= 0) | (x == 9999))


def is_near(x: Any, y: Any, window: Rect | None) -> Any:
    """Whether x and y, in pixels, could be gaze at or around the window. NaN could not."""
    if window is None:
        return (abs(x) < FARTHEST_PX) & (abs(y) < FARTHEST_PX)
    left, top, width, height = window
    # Comparisons alone make no copies of an hour's samples.
    return (x > left - width) & (x < left + 2 * width) & (y > top - height) & (y < top + 2 * height)
