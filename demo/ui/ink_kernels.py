"""Ink as a chain of discs: smoothing a stroke for display, and covering pixels with it.

The kernels are plain Python that numba can compile. They run as they are until `warm_up` has
finished, so the very first stroke never waits for the compiler.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...engine.document.document import Document
from ...engine.document.ink import WIDEST_SHARE
from ...engine.numeric.on_demand import OnDemandKernel
from ...engine.numeric.samples import Floats

Values = Any
"""A number, or an array of numbers when an export works on many strokes at once."""

NEIGHBOURS = 3
SMOOTHING_MM = 0.2
"""The furthest that smoothing moves a sample sideways, which is enough to hide pixel steps."""
LONGEST_TANGENT_MM = 3.5
SLOWEST_SHARE = 1.25
FASTEST_SHARE = 0.6
LIGHTEST_SHARE = 0.3
"""This and the two shares above are fractions of the nib's nominal width."""
HALFWAY_SPEED_MM_S = 180.0
STEP_PX = 4.0
MOST_STEPS = 32
FAINTEST_SHARE = 0.4
WORTH_COMPILING_MM = 1500
"""The amount of ink from which compiling pays off, with each sample counted as 1 mm."""


def share_by_speed(travel_mm: Values, elapsed_s: Values) -> Values:
    """The line's share of its nominal width, where the pen went this far in this time."""
    haste = (elapsed_s > 0) * travel_mm / (travel_mm + HALFWAY_SPEED_MM_S * abs(elapsed_s))
    return SLOWEST_SHARE + (FASTEST_SHARE - SLOWEST_SHARE) * haste


def share_by_pressure(before: Values, here: Values, after: Values) -> Values:
    """The line's share of its nominal width, at these three pressures from 0 to 255."""
    pressure = (before + 2.0 * here + after) / (4 * 255)
    return LIGHTEST_SHARE + (WIDEST_SHARE - LIGHTEST_SHARE) * pressure


def spline(s: Values, knots: tuple[Values, ...], leaving: Values, arriving: Values) -> Values:
    """The Hermite spline at share `s` of the way from the second of four knots to the third."""
    before, start, end, after = knots
    return (
        start
        + s * s * (3 - 2 * s) * (end - start)
        + s * (1 - s) ** 2 * leaving * (end - before)
        - s * s * (1 - s) * arriving * (after - start)
    )


@OnDemandKernel
def trace(
    rows: NDArray[np.float32],
    pressures: NDArray[np.uint8],
    scale: float,
    mm: float,
    radius: float,
    even: bool,
) -> Floats:
    """Rows of x, y and radius in pixels, from rows of time, x and y.

    `scale` takes the rows' units to pixels. `mm` is, in pixels, what was a millimetre under the
    pen. Unless it is `even`, the line widens with pressure, or without any it thins with speed.
    """
    count = len(rows)
    knots = np.empty((count, 3))
    kept = 0
    for i in range(count):
        first, last = max(i - NEIGHBOURS, 0), min(i + NEIGHBOURS, count - 1)
        dx, dy = (rows[last, 1] - rows[first, 1]) * scale, (rows[last, 2] - rows[first, 2]) * scale
        chord = math.sqrt(dx * dx + dy * dy) + 1e-9
        reach = min(i - first, last - i)
        aside = 0.0
        for j in range(i - reach, i + reach + 1):
            across = (rows[j, 2] - rows[i, 2]) * dx - (rows[j, 1] - rows[i, 1]) * dy
            aside += across * scale / chord * (reach + 1 - abs(j - i)) / (reach + 1) ** 2
        aside = min(max(aside, -SMOOTHING_MM * mm), SMOOTHING_MM * mm)
        x, y = rows[i, 1] * scale - aside * dy / chord, rows[i, 2] * scale + aside * dx / chord
        if 0 < i < count - 1:
            gap = abs(x - knots[kept - 1, 0]) + abs(y - knots[kept - 1, 1])
            if gap < max(radius / 3, 0.7):
                continue
        share = share_by_speed(chord / mm, rows[last, 0] - rows[first, 0])
        if len(pressures):
            share = share_by_pressure(pressures[first], pressures[i], pressures[last])
        share = 1.0 if even else share
        knots[kept, 0], knots[kept, 1], knots[kept, 2] = x, y, radius * share
        kept += 1

    # A Hermite spline through the knots, with tangents short enough never to loop.
    lengths = np.zeros(kept + 1)
    steps = np.zeros(kept, np.int64)
    for i in range(1, kept):
        dx, dy = knots[i, 0] - knots[i - 1, 0], knots[i, 1] - knots[i - 1, 1]
        lengths[i] = math.sqrt(dx * dx + dy * dy) + 1e-9
        steps[i] = int(min(lengths[i] / max(STEP_PX, radius) + 1, MOST_STEPS))
    path = np.empty((steps.sum() + 1, 3))
    path[0, 0], path[0, 1], path[0, 2] = knots[0, 0], knots[0, 1], knots[0, 2]
    row = 1
    for i in range(1, kept):
        tangent = min(lengths[i], LONGEST_TANGENT_MM * mm)
        leaving = tangent / (lengths[i - 1] + lengths[i])
        arriving = tangent / (lengths[i] + lengths[i + 1])
        before, after = max(i - 2, 0), min(i + 1, kept - 1)
        for step in range(1, steps[i] + 1):
            s = step / steps[i]
            for axis in range(3):
                around = knots[before, axis], knots[i - 1, axis], knots[i, axis], knots[after, axis]
                path[row, axis] = spline(s, around, leaving, arriving)
            row += 1
    return path


@OnDemandKernel
def cover(
    pixels: NDArray[np.uint32],
    path: Floats,
    origin: tuple[float, float],
    area: tuple[int, int, int, int],
    rgb: int,
    opacity: int,
) -> None:
    """Rasterises `path` into `area` (left, top, right, bottom) of an array of ARGB pixels.

    Each pixel takes its greatest coverage by any segment, so joins are round and never darker.
    """
    left, top, right, bottom = area
    pixels[top:bottom, left:right] = rgb
    for i in range(min(len(path) - 1, 1), len(path)):
        start, end = path[max(i - 1, 0)], path[i]
        x0, y0 = start[0] + origin[0] - 0.5, start[1] + origin[1] - 0.5
        dx, dy, growth = end[0] - start[0], end[1] - start[1], end[2] - start[2]
        reach = max(start[2], end[2], 0.5) + 0.5
        low_x, high_x = max(x0 + min(dx, 0) - reach, left), min(x0 + max(dx, 0) + reach, right - 1)
        low_y, high_y = max(y0 + min(dy, 0) - reach, top), min(y0 + max(dy, 0) + reach, bottom - 1)
        if not (low_x <= high_x and low_y <= high_y):
            continue
        per_length = 1 / (dx * dx + dy * dy + 1e-12)
        # A line thinner than a pixel keeps that width and pales instead.
        strength = opacity * min(max(2 * start[2], FAINTEST_SHARE), 1.0)
        for y in range(max(math.ceil(low_y), top), min(int(high_y) + 1, bottom)):
            first_x, last_x = low_x, high_x
            if abs(dy) > reach:
                crossing, spread = x0 + (y - y0) * dx / dy, reach * (1 + abs(dx / dy))
                first_x, last_x = max(low_x, crossing - spread), min(high_x, crossing + spread)
            for x in range(max(math.ceil(first_x), left), min(int(last_x) + 1, right)):
                along = min(max(((x - x0) * dx + (y - y0) * dy) * per_length, 0.0), 1.0)
                distance = math.sqrt((x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2)
                depth = max(start[2] + along * growth, 0.5) + 0.5 - distance
                if depth > 0:
                    pixels[y, x] = max(pixels[y, x], int(strength * min(depth, 1.0)) << 24 | rgb)


def prepare(document: Document) -> None:
    """Compiles now, if that is the quicker way to draw all of this document's ink."""
    millimetres = 0.0
    for layer in document.layers.values():
        for ink in layer.unordered():
            millimetres += (
                ink.sample_count + (ink.bounds.width + ink.bounds.height) / ink.units_per_mm
            )
            if millimetres > WORTH_COMPILING_MM:
                warm_up()
                return


def warm_up() -> None:
    dot = np.frombuffer(bytes(12), np.float32).reshape(1, 3)
    trace.compiled(dot, np.frombuffer(b"", np.uint8), 1.0, 1.0, 1.0, False)
    cover.compiled(np.zeros((1, 1), np.uint32), np.ones((1, 3)), (0.0, 0.0), (0, 0, 1, 1), 0, 255)
