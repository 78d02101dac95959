"""The geometry that turns pixels into millimetres and degrees."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .numeric.geometry import Rect, clamp

STANDARD_PX_PER_MM = 3.8
"""The density of a 96 dpi display, on which one point of the interface is one pixel."""

SMALLEST_LAYOUT_PT = (1000, 640)
"""The long and short sides of the smallest window that the interface is laid out for."""
TARGET_MM = 8.0
RAIL_PT = 72

_RAIL_MARGINS_PT = 26


@dataclass(frozen=True)
class Screen:
    """The geometry of a window, which converts its pixels to millimetres and degrees.

    `width_px` and `height_px` are its size, `px_per_mm` the display's density, and `distance_mm`
    its distance from the eyes.
    """

    width_px: int = 1920
    height_px: int = 1200
    px_per_mm: float = STANDARD_PX_PER_MM
    distance_mm: float = 650.0

    @classmethod
    def measured(
        cls, size_px: tuple[int, int], size_mm: tuple[float, float], distance_mm: float
    ) -> Screen:
        """The screen of a display's `size_px`, `size_mm` and `distance_mm`, with square pixels."""
        px_per_mm = math.sqrt(size_px[0] * size_px[1] / (size_mm[0] * size_mm[1]))
        return cls(*size_px, px_per_mm, distance_mm)

    @property
    def rect(self) -> Rect:
        """The window's rectangle, with its top left at the origin."""
        return Rect(0, 0, self.width_px, self.height_px)

    @property
    def target_px(self) -> float:
        """The least size of a button that a pen or finger hits reliably."""
        return TARGET_MM * self.px_per_mm

    @property
    def rail_px(self) -> float:
        """The width of the strips at the window's edges in which the toolbars lie."""
        return max(RAIL_PT * self.px_per_pt, self.target_px + _RAIL_MARGINS_PT * self.px_per_pt)

    @property
    def px_per_deg(self) -> float:
        """Pixels in one degree of visual angle, straight ahead."""
        return self.px_per_mm * self.distance_mm * math.tan(math.radians(1))

    @property
    def px_per_pt(self) -> float:
        """The interface's scale, in quarter steps: true to size as far as the window has room."""
        short, long = sorted((self.width_px, self.height_px))
        room = min(long / SMALLEST_LAYOUT_PT[0], short / SMALLEST_LAYOUT_PT[1])
        return math.floor(4 * clamp(self.px_per_mm / STANDARD_PX_PER_MM + 0.1, 1, room)) / 4
