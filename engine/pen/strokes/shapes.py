"""Tidying a stroke into the line, arrow, elbow, polygon or ellipse that it is near."""

import cmath
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...numeric.paths import (
    Points,
    area_of,
    distances_to,
    evenly_spaced,
    length_of,
    positions,
    subdivided,
)
from ...numeric.samples import Samples
from . import polylines

SMALLEST_MM = 6.0
LINE_BOW = 0.16
"""The furthest that a line strays from its chord, as a share of its length."""
LINE_DETOUR = 1.12
"""The most that a line's path may be longer than its chord, as a factor."""
NEAR = 0.055
"""The largest RMS distance of a closed stroke from its shape, over the root of its area."""
BARB_RADIANS = math.radians(28)
LONGEST_BARB_MM = 35.0
LEVEL_RADIANS = math.radians(2)
"""The lean below which a line or an arrow is set straight."""

TIDIED_PRESSURE = 0.6
"""The constant pressure with which a tidied shape is drawn."""

_POINTS = 96
_HEADINGS = np.exp(1j * np.linspace(0, np.pi / 2, 45, endpoint=False))
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 73))


class Shape(NamedTuple):
    """A tidied stroke."""

    name: str
    corners: Points
    route: int = 0
    """How many of the corners lead from a connector's start to its tip. A closed shape has 0."""
    bands: tuple[float, ...] = ()
    """For highlighted words, the width of the band on each line. Each has two of the corners."""

    def band_lines(self) -> Iterator[tuple["Shape", float]]:
        """The line along each band, and the band's width in pixels."""
        for index, width in enumerate(self.bands):
            yield Shape(self.name, self.corners[2 * index : 2 * index + 2]), width

    def samples(self, px_per_mm: float, start_s: float, end_s: float) -> Samples:
        """Rows of time, x and y to draw."""
        path, _ = subdivided(self.corners, px_per_mm)
        return np.column_stack([np.linspace(start_s, end_s, len(path)), path.real, path.imag])


def nearest_shape(pen: Samples, px_per_mm: float, *, basic: bool = False) -> Shape | None:
    """The shape that a stroke is near, or None if it is small or near none.

    With `basic` there are only lines, two-barbed arrows, rectangles, triangles and ellipses, as
    recordings of format 2 assume.
    """
    path = evenly_spaced(positions(pen), _POINTS)
    size = math.hypot(np.ptp(path.real), np.ptp(path.imag))
    if size < SMALLEST_MM * px_per_mm:
        return None
    if (arrow := _arrow(path)) is not None:
        return Shape("arrow", arrow, 2)
    if closed := _closed_shape(path, size, basic):
        return closed
    if not basic and (headed := _with_head(path, size, px_per_mm)):
        return headed
    if _is_straight(path):
        return Shape("line", _line(path), 2)
    elbow = None if basic else polylines.elbow(path, size)
    return None if elbow is None else Shape("elbow", elbow, len(elbow))


def _line(path: Points) -> Points:
    return np.array([path[0], path[0] + _levelled(path[-1] - path[0])])


def _with_head(path: Points, size: float, px_per_mm: float) -> Shape | None:
    """Fits a line or an elbow that ends in one barb or more, drawn back from its tip."""
    steps = path[2:] - path[:-2]
    turned_back = np.abs(np.angle(steps[2:] * steps[:-2].conj())) > math.radians(95)
    turned_back[: _POINTS // 3] = False
    if not turned_back.any():
        return None
    near = int(turned_back.argmax()) + 1
    tip = near + int((path[near : near + 4] * np.conj(steps[near - 3])).real.argmax())
    shaft, head = path[: tip + 1], path[tip:] - path[tip]
    route = _line(shaft) if _is_straight(shaft) else polylines.elbow(shaft, size)
    if route is None:
        return None
    leg, barb = route[-1] - route[-2], head[np.abs(head).argmax()]
    longest = min(0.45 * length_of(route), LONGEST_BARB_MM * px_per_mm)
    if not (2 * px_per_mm <= abs(barb) <= longest and 0.15 < abs(cmath.phase(-barb / leg)) < 1.2):
        return None
    back = -leg * abs(barb / leg)
    one, other = (route[-1] + back * cmath.rect(1, side * BARB_RADIANS) for side in (1, -1))
    name = "arrow" if len(route) == 2 else "elbow"
    return Shape(name, np.append(route, [one, route[-1], other]), len(route))


def _is_straight(path: Points) -> bool:
    chord = abs(path[-1] - path[0])
    bow = distances_to(path[[0, -1]], path).max()
    return bool(
        bow <= LINE_BOW * chord and length_of(np.append(path[::4], path[-1])) <= LINE_DETOUR * chord
    )


def _arrow(path: Points) -> Points | None:
    """Fits an arrow: a shaft, and then a head that is drawn to both sides of its tip."""
    reach = np.abs(path - path[0])
    slack = 0.1 * reach.max()
    turned = (np.maximum.accumulate(reach) - reach > 0.3 * slack) & (reach > reach.max() / 2)
    if not turned.any():
        return None
    tip = int(reach[: turned.argmax()].argmax())
    shaft = path[tip] - path[0]
    if tip < _POINTS / 5 or not _is_straight(path[: tip + 1]):
        return None
    head = (path[tip:] - path[tip]) / shaft
    left, right = head[head.imag.argmin()], head[head.imag.argmax()]
    narrow, wide = sorted((-left.imag, right.imag))
    if narrow < max(0.02, wide / 4) or np.abs(head).max() > 0.6 or head.real.max() > 0.25:
        return None
    length = (abs(left) + abs(right)) / 2
    leaving = head[(np.abs(head) > length / 3).argmax()]
    if leaving.real > -0.45 * abs(leaving):  # A loop leaves the tip sideways, and a barb backwards.
        return None
    one, other = (1 - cmath.rect(min(length, 0.45), side * BARB_RADIANS) for side in (1, -1))
    return path[0] + _levelled(shaft) * np.array([0, 1, one, 1, other])


def _closed_shape(path: Points, size: float, basic: bool) -> Shape | None:
    # A stroke may stop short of its start, or run on past it.
    last_third = 2 * _POINTS // 3
    gaps = np.abs(path[last_third:] - path[0])
    if min(gaps.min(), np.abs(path[: _POINTS // 4] - path[-1]).min()) > 0.3 * size:
        return None
    loop = evenly_spaced(path[: last_third + int(gaps.argmin()) + 1], _POINTS)
    area = area_of(loop)
    if area < 0.04 * size**2:
        return None
    shapes = [Shape(name, fit(loop)) for name, fit in _CLOSED.items()]
    errors = [_error(shape.corners, loop) for shape in shapes]
    best, error = shapes[int(np.argmin(errors))], min(errors)
    if not basic and (polygon := polylines.polygon(loop, size)):
        name, corners = polygon
        skewed = best.name == "rectangle" and name in ("diamond", "parallelogram")
        # More corners fit any loop better, so a polygon has to win clearly.
        margin = 0.85 if best.name == "ellipse" and len(corners) <= 7 else 0.55
        if (own := _error(corners, loop)) < margin * error or skewed:
            best, error = Shape(name, corners), own
    as_long = 0.75 < length_of(loop) / length_of(best.corners) < 1.2
    stray = distances_to(best.corners, path).max() > 0.2 * size
    return best if as_long and not stray and error <= NEAR * math.sqrt(area) else None


def _error(corners: Points, loop: Points) -> float:
    return math.sqrt(np.mean(distances_to(corners, loop) ** 2))


def _rectangle(loop: Points) -> Points:
    turned = loop[:, None] / _HEADINGS
    heading = _HEADINGS[(np.ptp(turned.real, axis=0) * np.ptp(turned.imag, axis=0)).argmin()]
    heading = _straightened(heading)
    x, y = (loop / heading).real, (loop / heading).imag
    edges = np.array([x.min(), y.min(), x.max(), y.max()])
    along = np.array([x, y, x, y])
    nearest = np.abs(along - edges[:, None]).argmin(axis=0)
    left, top, right, bottom = (
        along[side, nearest == side].mean() if side in nearest else edges[side] for side in range(4)
    )
    xs, ys = np.array([[left, right, right, left, left], [top, top, bottom, bottom, top]])
    return (xs + 1j * ys) * heading


def _triangle(loop: Points) -> Points:
    """Fits a triangle: the largest inscribed one, with each side moved onto its nearest points."""
    a = loop[np.abs(loop - loop.mean()).argmax()]
    b = c = loop[np.abs(loop - a).argmax()]
    for _ in range(6):
        a, b, c = b, loop[np.abs(((loop - a) * np.conj(b - a)).imag).argmax()], a
    corners = np.array([a, b, c])
    sides = np.roll(corners, -1) - corners
    headings = sides / np.abs(sides)
    aside = ((loop[:, None] - corners) / headings).imag
    nearest = np.abs(aside).argmin(axis=1)
    shifts = [aside[nearest == side, side].mean() if side in nearest else 0 for side in range(3)]
    on_side = corners + 1j * headings * shifts
    earlier, its_heading = np.roll(on_side, 1), np.roll(headings, 1)
    along = ((on_side - earlier) / headings).imag / (its_heading / headings).imag
    met = earlier + along * its_heading
    return np.append(met, met[0])


def _ellipse(loop: Points) -> Points:
    """Fits an ellipse by least squares on the conic's equation, along the loop's own axes."""
    centred = loop - loop.mean()
    heading = _straightened(cmath.rect(1, cmath.phase((centred**2).sum()) / 2))
    x, y = (centred / heading).real, (centred / heading).imag
    terms = np.column_stack([x * x, y * y, x, y])
    xx, yy, by_x, by_y = np.linalg.lstsq(terms, np.ones(len(loop)))[0].tolist()
    xx, yy = max(xx, 1e-12), max(yy, 1e-12)
    centre = complex(-by_x / xx, -by_y / yy) / 2
    level = 1 + xx * centre.real**2 + yy * centre.imag**2
    across, down = math.sqrt(level / xx), math.sqrt(level / yy)
    if 0.9 < across / down < 1 / 0.9:
        across = down = (across + down) / 2
    return (centre + across * _CIRCLE.real + 1j * down * _CIRCLE.imag) * heading + loop.mean()


def _levelled(line: complex) -> complex:
    lean = cmath.phase(line**4) / 4
    return line * cmath.rect(math.cos(lean), -lean) if abs(lean) < LEVEL_RADIANS else line


def _straightened(heading: complex) -> complex:
    return 1 if abs(cmath.phase(heading**4)) / 4 < polylines.UPRIGHT_RADIANS else heading


_CLOSED: dict[str, Callable[[Points], Points]] = {
    "rectangle": _rectangle,
    "triangle": _triangle,
    "ellipse": _ellipse,
}
