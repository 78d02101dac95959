"""Converts a tracker's own coordinates for each eye to one point in screen pixels."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ...numeric.samples import Floats
from ...screen import Screen
from .cleaning import is_marker, is_near

Unit = Literal["px", "fraction", "mm", "deg"]
Origin = Literal["top-left", "bottom-left", "centre", "centre-up"]

_ORIGINS: dict[Origin, tuple[float, float, int]] = {
    "top-left": (0, 0, 1),
    "bottom-left": (0, 1, -1),
    "centre": (0.5, 0.5, 1),
    "centre-up": (0.5, 0.5, -1),
}
"""Each origin's place in fractions of the screen, and the sign of y downwards."""


class Coordinates(NamedTuple):
    """The unit and origin in which a tracker gives positions."""

    unit: Unit = "px"
    origin: Origin = "top-left"

    @classmethod
    def of(cls, unit: Unit, origin: Origin | None) -> "Coordinates":
        """The coordinates, with the origin by default at the centre for angles, else top left."""
        return cls(unit, origin or ("centre" if unit == "deg" else "top-left"))

    def to_px(self, points: Floats, screen: Screen) -> Floats:
        """Converts rows of x and y to pixels from the top left, with NaN where the eye is lost.

        Markers are known only in the tracker's own units, and must not be averaged with a good eye.
        """
        size = np.array([screen.width_px, screen.height_px])
        across, down, sign = _ORIGINS[self.origin]
        with np.errstate(invalid="ignore", over="ignore"):
            placed = self._lengths_px(points, screen) * (1, sign) + size * (across, down)
        lost = ~is_near(placed[:, 0], placed[:, 1], None)
        if not self.origin.startswith("centre"):
            lost |= is_marker(points[:, 0], points[:, 1])
        placed[lost] = np.nan
        return placed

    def _lengths_px(self, points: Floats, screen: Screen) -> Floats:
        if self.unit == "fraction":
            return points * (screen.width_px, screen.height_px)
        if self.unit == "deg":
            angles = np.radians(np.where(np.abs(points) < 90, points, np.nan))
            return np.tan(angles) * screen.distance_mm * screen.px_per_mm
        return points * (screen.px_per_mm if self.unit == "mm" else 1)


def combined(eyes: Sequence[Floats]) -> Floats:
    """The mean of the eyes that are not NaN, row by row."""
    with np.errstate(invalid="ignore"):
        return np.nansum(eyes, axis=0) / np.isfinite(eyes).sum(axis=0)
