"""Points and rectangles, with y growing downwards."""

from __future__ import annotations

import math
from typing import NamedTuple

Point = tuple[float, float]

MAX_COORDINATE_PX = 1e6
"""The largest distance from the window's corner that is accepted in any input."""


class Rect(NamedTuple):
    """An axis-aligned rectangle, given by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def spanning(cls, a: Point, b: Point) -> Rect:
        """The rectangle with these two opposite corners."""
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]), abs(a[1] - b[1]))

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Rect:
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """The corners, clockwise from the top left, so that opposite corners are two apart."""
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return (x, y), (right, y), (right, bottom), (x, bottom)

    def contains(self, point: Point) -> bool:
        x, y, width, height = self
        return x <= point[0] <= x + width and y <= point[1] <= y + height

    def overlaps(self, other: Rect) -> bool:
        x, y, width, height = self
        return (
            x < other.x + other.width
            and other.x < x + width
            and y < other.y + other.height
            and other.y < y + height
        )

    def distance_to(self, point: Point) -> float:
        """The distance from a point to the rectangle, which is zero for a point inside."""
        return math.hypot(
            max(self.x - point[0], 0, point[0] - self.right),
            max(self.y - point[1], 0, point[1] - self.bottom),
        )

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: float) -> Rect:
        """The rectangle enlarged by `margin` on every side. A negative margin shrinks it."""
        x, y, width, height = self
        return Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def scaled(self, factor: float, about: Point = (0, 0)) -> Rect:
        return Rect(
            about[0] + (self.x - about[0]) * factor,
            about[1] + (self.y - about[1]) * factor,
            self.width * factor,
            self.height * factor,
        )

    def part(self, shares: Rect) -> Rect:
        """The sub-rectangle whose place and size are `shares` of this one's width and height."""
        x, y, width, height = self
        across, down = shares.width * width, shares.height * height
        return Rect(x + shares.x * width, y + shares.y * height, across, down)

    def union(self, other: Rect) -> Rect:
        return Rect.spanning(
            (min(self.x, other.x), min(self.y, other.y)),
            (max(self.right, other.right), max(self.bottom, other.bottom)),
        )

    def clipped(self, bounds: Rect) -> Rect:
        """The part inside `bounds`, which has no area if they do not overlap."""
        x, y, width, height = self
        left, top, across, down = bounds
        if left <= x and top <= y and x + width <= left + across and y + height <= top + down:
            return self
        right, bottom = min(x + width, left + across), min(y + height, top + down)
        x, y = max(x, left), max(y, top)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

    def kept_inside(self, bounds: Rect) -> Rect:
        """The rectangle moved as little as it takes to lie inside `bounds`."""
        x = clamp(self.x, bounds.x, bounds.right - self.width)
        y = clamp(self.y, bounds.y, bounds.bottom - self.height)
        return Rect(x, y, self.width, self.height)

    def fitted(self, width: float, height: float) -> Rect:
        """The largest centred rectangle inside this one with the given proportions."""
        factor = min(self.width / width, self.height / height)
        return Rect.around(self.centre, width * factor, height * factor)


def clamp(value: float, low: float, high: float) -> float:
    """Limits a value to a range. If the limits cross, the result is `low`."""
    return max(low, min(value, high))


def ramp(value: float, low: float, high: float) -> float:
    """A linear ramp that is 0 up to `low`, and 1 from `high`."""
    return clamp((value - low) / (high - low), 0, 1)


class Frame(NamedTuple):
    """A scaling and then a shift, from an object's own units to those around it."""

    scale: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @property
    def inverse(self) -> Frame:
        return Frame(1 / self.scale, -self.x / self.scale, -self.y / self.scale)

    def point(self, point: Point) -> Point:
        return point[0] * self.scale + self.x, point[1] * self.scale + self.y

    def rect(self, rect: Rect) -> Rect:
        scale, x, y = self
        return Rect(rect.x * scale + x, rect.y * scale + y, rect.width * scale, rect.height * scale)

    def within(self, outer: Frame) -> Frame:
        """This frame, followed by `outer`."""
        return Frame(self.scale * outer.scale, *outer.point((self.x, self.y)))
