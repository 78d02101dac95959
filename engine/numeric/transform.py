"""Moving, scaling and turning the plane, as one multiplication and addition of complex numbers."""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple

import numpy as np

from .geometry import Frame, Point, Rect
from .samples import Floats


class Transform(NamedTuple):
    """A similarity, which takes the point x + iy to `factor * (x + iy) + shift`."""

    factor: complex = 1
    shift: complex = 0

    @classmethod
    def of(cls, frame: Frame) -> Transform:
        return cls(frame.scale, complex(frame.x, frame.y))

    @classmethod
    def about(cls, centre: Point, scale: float = 1, degrees: float = 0) -> Transform:
        """Scales and turns clockwise, keeping `centre` in place."""
        factor = cmath.rect(scale, math.radians(degrees))
        return cls(factor, complex(*centre) * (1 - factor))

    @property
    def scale(self) -> float:
        return abs(self.factor)

    @property
    def degrees(self) -> float:
        return math.degrees(cmath.phase(self.factor))

    @property
    def inverse(self) -> Transform:
        return Transform(1 / self.factor, -self.shift / self.factor)

    def then(self, later: Transform) -> Transform:
        """The transform that applies this one and then `later`."""
        return Transform(self.factor * later.factor, self.shift * later.factor + later.shift)

    def behind(self, view: Frame) -> Transform:
        """Converts this transform of window pixels to the units that `view` shows in the window."""
        origin = complex(view.x, view.y)
        return Transform(self.factor, (self.shift + origin * (self.factor - 1)) / view.scale)

    def point(self, point: Point) -> Point:
        moved = complex(*point) * self.factor + self.shift
        return moved.real, moved.imag

    def points(self, points: Floats) -> Floats:
        """Transforms rows of x and y."""
        moved = (points[..., 0] + 1j * points[..., 1]) * self.factor + self.shift
        return np.stack([moved.real, moved.imag], axis=-1)

    def bounds(self, rect: Rect) -> Rect:
        """The upright box around what `rect` becomes."""
        factor, shift = self
        if factor.imag == 0 and factor.real > 0:
            return Frame(factor.real, shift.real, shift.imag).rect(rect)
        along, across = abs(factor.real), abs(factor.imag)
        width, height = rect.width, rect.height
        size = along * width + across * height, across * width + along * height
        return Rect.around(self.point(rect.centre), *size)

    def boxes(self, rects: Floats) -> Floats:
        """`bounds` for rows of x, y, width and height."""
        along, across = abs(self.factor.real), abs(self.factor.imag)
        x, y, width, height = rects.T
        centres = (x + width / 2 + 1j * (y + height / 2)) * self.factor + self.shift
        width, height = along * width + across * height, across * width + along * height
        return np.array([centres.real - width / 2, centres.imag - height / 2, width, height]).T


IDENTITY = Transform()
