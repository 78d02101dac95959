"""Fitting straight sides to a path: polygons, and elbows whose legs are level or upright."""

import cmath
import math
from itertools import pairwise

import numpy as np

from ...numeric.paths import Points, distances_to, length_of

MOST_CORNERS = 10
CORNER_RADIANS = math.radians(27)
"""The least turn that counts as a corner."""
UPRIGHT_RADIANS = math.radians(7)
"""The lean below which a side or an axis is set straight."""
LEG_RADIANS = math.radians(20)
"""The most by which an elbow's leg may lean."""
MOST_LEGS = 4
ELBOW_ERROR = 0.024
"""The largest RMS distance of a stroke from its elbow, as a share of the elbow's length."""

_TOLERANCE = 0.055
"""The share of a path's size by which a side may bow."""
_SHORTEST_SIDE = 0.5
"""The shortest side, as a share of the mean. A shorter one is a rounded corner."""
_SHARP = (0.74, 0.4)
"""How much of a corner's turn must lie close to it: on average, and at the bluntest corner."""
_SKEW_RADIANS = math.radians(14)
"""The skew below which a quadrilateral is taken for a hasty rectangle."""
_IRREGULAR_RADIANS = math.radians(24)


def corners_of(path: Points, size: float) -> list[int]:
    """The indices of the path's ends and corners, by the method of Douglas and Peucker (1973)."""
    found, spans = [0, len(path) - 1], [(0, len(path) - 1)]
    while spans and len(found) <= 2 * MOST_CORNERS:
        first, last = spans.pop()
        bows = distances_to(path[[first, last]], path[first : last + 1])
        if bows.max() > _TOLERANCE * size:
            found.append(middle := first + int(bows.argmax()))
            spans += (first, middle), (middle, last)
    found.sort()
    while len(found) > 2 and (turns := np.abs(turns_of(path[found]))).min() < CORNER_RADIANS:
        del found[1 + int(turns.argmin())]
    return found


def turns_of(corners: Points) -> np.ndarray:
    """The angle by which a path turns at each corner between its ends, in radians."""
    sides = np.diff(corners)
    return np.angle(sides[1:] * sides[:-1].conj())


def polygon(loop: Points, size: float) -> tuple[str, Points] | None:
    """The name and closed corners of a polygon of four sides or more that is no rectangle."""
    loop = np.roll(loop, -int(np.abs(loop - loop.mean()).argmax()))
    path = np.append(loop, loop[0])
    found = corners_of(path, size)
    if not 4 < len(found) <= MOST_CORNERS + 1:
        return None
    if min(np.diff(found)) < _SHORTEST_SIDE * len(loop) / len(found) or not _is_sharp(loop, found):
        return None
    sides = [_fitted_line(path[first : last + 1]) for first, last in pairwise(found)]
    corners = np.array([_meeting(a, b) for a, b in pairwise([sides[-1], *sides])])
    if not np.abs(corners - path[found[:-1]]).max() < 0.25 * size:
        return None
    named = _quadrilateral(corners) if len(corners) == 4 else _many_sided(corners)
    return named and (named[0], np.append(named[1], named[1][0]))


def elbow(path: Points, size: float) -> Points | None:
    """The corners of a path whose legs are level and upright by turns."""
    found = corners_of(path, size)
    # A rounded bend shows as a short, slanting leg, which is left out.
    legs = [
        path[first : last + 1]
        for first, last in pairwise(found)
        if abs(cmath.phase((path[last] - path[first]) ** 4)) / 4 <= LEG_RADIANS
    ]
    level = [abs((leg[-1] - leg[0]).real) > abs((leg[-1] - leg[0]).imag) for leg in legs]
    if not 2 <= len(legs) <= MOST_LEGS or any(a == b for a, b in pairwise(level)):
        return None
    if sum(len(leg) - 1 for leg in legs) < 0.88 * len(path):
        return None
    middles = [complex(np.median(leg.real), np.median(leg.imag)) for leg in legs]
    lines = [(middle, 1 if flat else 1j) for middle, flat in zip(middles, level, strict=True)]
    first, last = (path[0], 1j * lines[0][1]), (path[-1], 1j * lines[-1][1])
    corners = np.array([_meeting(a, b) for a, b in pairwise([first, *lines, last])])
    error = math.sqrt(np.mean(distances_to(corners, path) ** 2))
    return corners if error <= ELBOW_ERROR * length_of(corners) else None


def straightened(heading: complex) -> complex:
    """The heading, snapped to an axis if it leans from one by less than `UPRIGHT_RADIANS`."""
    lean = cmath.phase(heading**4) / 4
    return heading * cmath.rect(1, -lean) if abs(lean) < UPRIGHT_RADIANS else heading


def _is_sharp(loop: Points, found: list[int]) -> bool:
    """Whether the loop turns at these corners, and not all the way round as a lumpy oval does."""
    at = np.array(found[:-1])
    before, corners, after = (loop[(at + step) % len(loop)] for step in (-4, 0, 4))
    close = np.angle((after - corners) / (corners - before + 1e-9))
    whole = turns_of(np.concatenate([corners[-1:], corners, corners[:1]]))
    shares = (close / (whole + 1e-9)).clip(0, 1)
    return bool(shares.mean() >= _SHARP[0] and shares.min() >= _SHARP[1])


def _fitted_line(side: Points) -> tuple[complex, complex]:
    """A point on the line of least squares, and its direction. Rounded ends are left out."""
    inner = side[len(side) // 8 : len(side) - len(side) // 8]
    heading = cmath.rect(1, cmath.phase(((inner - inner.mean()) ** 2).sum()) / 2)
    return complex(inner.mean()), straightened(heading)


def _meeting(a: tuple[complex, complex], b: tuple[complex, complex]) -> complex:
    """Where two lines cross. Parallel lines meet far away."""
    return a[0] + a[1] * ((b[0] - a[0]) / b[1]).imag / ((a[1] / b[1]).imag or 1e-9)


def _quadrilateral(corners: Points) -> tuple[str, Points] | None:
    centre, (a, b, c, d) = corners.mean(), corners.tolist()
    wide, tall = sorted(((c - a) / 2, (d - b) / 2), key=lambda half: abs(half.imag / half))
    if abs(wide.imag) < 0.2 * abs(wide) and abs(tall.real) < 0.2 * abs(tall):
        across, down = abs(wide), 1j * abs(tall)
        return "diamond", centre + np.array([-down, across, down, -across])
    one, other = (b - a + c - d) / 4, (d - a + c - b) / 4
    splay = max(abs(cmath.phase((b - a) / (c - d))), abs(cmath.phase((d - a) / (c - b))))
    if splay > _IRREGULAR_RADIANS:
        return "polygon", corners
    if abs(abs(cmath.phase(one / other)) - math.pi / 2) < _SKEW_RADIANS:
        return None
    one, other = straightened(one), straightened(other)
    return "parallelogram", centre + np.array([-one - other, one - other, one + other, other - one])


def _many_sided(corners: Points) -> tuple[str, Points]:
    """The name and corners of a polygon, made regular and level if it nearly is."""
    count, centre = len(corners), corners.mean()
    sense = np.sign(((corners[1] - centre) / (corners[0] - centre)).imag)
    regular = np.exp(sense * 2j * np.pi * np.arange(count) / count)
    radius = ((corners - centre) / regular).mean()
    if np.abs(centre + radius * regular - corners).max() < 0.14 * abs(radius):
        side = radius * (np.roll(regular, 1) - regular)
        leans = np.angle(side**4) / 4
        if abs(lean := leans[np.abs(leans).argmin()]) < UPRIGHT_RADIANS:
            radius *= cmath.rect(1, -lean)
        corners = centre + radius * regular
    return {5: "pentagon", 6: "hexagon"}.get(count, "polygon"), corners
