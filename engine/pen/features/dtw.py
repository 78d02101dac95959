"""Dynamic time warping distances between collections of curves (Sakoe & Chiba 1978).

One collection is written on a tape of `LANES` tracks, each holding curves end to end, and each
curve of the other is warped against all the tracks at once, in single precision. A pair whose
rounding error could pass `TOLERANCE` is done again in double precision.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError
from ...numeric.compiled import kernel, subroutine
from ...numeric.samples import Floats
from .lanes import LANES, everywhere, least, load, plus_squared_difference, replaced, store
from .warping import dtw_distance

TOLERANCE = 1e-4
"""The most by which a distance can be wrong, as a share of it."""

CURVES_PER_TAPE = 8 * LANES
"""The curves on one tape: enough to fill the tracks evenly, and few enough to stay cached."""

ROWS_PER_SWEEP = 5
"""Rows of costs that advance together. Five fill the 16 vector registers of AVX2."""

_MARGIN = ROWS_PER_SWEEP - 1
"""Blank columns at each end of a tape."""

_ROUNDING = 2.0**-24
_SMALLEST_TRUSTED = 1e-15
"""The smallest distance that is trusted. Smaller squares underflow in single precision."""

Indices = NDArray[np.intp]
Singles = NDArray[np.float32]


def dtw_matrix(a: Iterable[ArrayLike], b: Iterable[ArrayLike]) -> Floats:
    """The dynamic time warping distance from each curve in `a` to each curve in `b`.

    The result is an array of `len(a)` by `len(b)`, each value right to one part in 10,000. A
    distance is the root of the least sum of squared differences, with no window. Curves are
    one-dimensional and may differ in length. An empty or non-finite curve is a `ValueError`.
    """
    try:
        a_count, values, lengths = _end_to_end(a, b)
    except (TypeError, ValueError) as error:
        raise InputError("a and b must hold curves, each a flat sequence of numbers") from error

    distances = np.empty((a_count, len(lengths) - a_count))
    faulty = _fill(distances, values, lengths)
    if faulty >= 0:
        name, index = ("a", faulty) if faulty < a_count else ("b", faulty - a_count)
        cause = "has a value that is not finite" if lengths[faulty] else "is empty"
        raise InputError(f"curve {index} of {name} {cause}")
    return distances


def _end_to_end(a: Any, b: Any) -> tuple[int, Floats, Indices]:
    """How many curves `a` has, then the values of all curves in one array, and their lengths."""
    if type(a) is type(b) is np.ndarray and a.ndim == b.ndim == 2:
        pieces = [a.ravel(), b.ravel()]
        lengths = a.shape[1:] * len(a) + b.shape[1:] * len(b)
    else:
        a = [*a]
        pieces = [*a, *b]
        lengths = (*map(len, pieces),)
    values = np.concatenate(pieces or [np.empty(0)], dtype=float)
    if values.ndim != 1:
        raise ValueError("the curves are not one-dimensional")
    return len(a), values, _as_indices(lengths)


@lru_cache(maxsize=8)
def _as_indices(lengths: tuple[int, ...]) -> Indices:
    """The lengths as an array, cached since converting them is a tenth of a small call's time."""
    return np.array(lengths, np.intp)


@kernel
def _fill(distances: Floats, values: Floats, lengths: Indices) -> int:
    """Fills `distances`. Returns the index of the first empty or non-finite curve, or -1."""
    starts = np.empty(len(lengths) + 1, np.intp)
    starts[0] = 0
    for index, length in enumerate(lengths):
        starts[index + 1] = starts[index] + length
        if length == 0 or not _is_finite(values[starts[index] : starts[index + 1]]):
            return index

    a, b = starts[: len(distances) + 1], starts[len(distances) :]
    # The larger collection fills a tape better.
    few, many, table = (a, b, distances) if len(a) <= len(b) else (b, a, distances.T)
    for first in range(0, len(many) - 1, CURVES_PER_TAPE):
        _fill_from_tape(table[:, first:], values, few, many[first : first + CURVES_PER_TAPE + 1])
    return -1


@subroutine
def _fill_from_tape(distances: Floats, values: Floats, rows: Indices, starts: Indices) -> None:
    """Fills the distances from some curves to those of one tape.

    `rows` and `starts` say where each set's curves start in `values`, and where its last ends.
    """
    # Single precision is finest around zero, and a shared offset changes no distance.
    centre = 0.0
    for value in values[rows[0] : rows[-1]]:
        centre += value
    centre /= rows[-1] - rows[0]
    tape, ends = _write_tape(values, starts, centre)
    costs = np.empty(tape.shape, np.float32)
    for row in range(len(rows) - 1):
        curve = values[rows[row] : rows[row + 1]]
        reach = _warp(curve, centre, tape, ends, starts, costs)
        for index in range(len(ends)):
            distance = math.sqrt(np.float64(costs[ends[index, 0], ends[index, 1]]))
            if not _is_trusted(distance, reach, len(curve) + starts[index + 1] - starts[index]):
                other = values[starts[index] : starts[index + 1]]
                distance = 0.0 if _are_equal(curve, other) else dtw_distance(curve, other)
            distances[row, index] = distance


@subroutine
def _write_tape(values: Floats, starts: Indices, centre: float) -> tuple[Singles, Indices]:
    """The tape, and the column and track of each curve's last value.

    The longest curves go first, each on the emptiest track. An infinite value stands before each
    curve, so that no path runs on from one into the next.
    """
    count = len(starts) - 1
    ends = np.zeros((count, 2), np.intp)
    filled = np.zeros(LANES, np.intp)
    columns = 0
    for _ in range(count):
        longest = length = track = 0
        for index in range(count):
            if ends[index, 0] == 0 and starts[index + 1] - starts[index] > length:
                longest, length = index, starts[index + 1] - starts[index]
        for lane in range(LANES):
            if filled[lane] < filled[track]:
                track = lane
        ends[longest, 0], ends[longest, 1] = _MARGIN + filled[track] + length, track
        filled[track] += length + 1
        columns = max(columns, filled[track])

    tape = np.empty((columns + 2 * _MARGIN, LANES), np.float32)
    _erase(tape)
    for index in range(count):
        curve = values[starts[index] : starts[index + 1]]
        place = tape[ends[index, 0] + 1 - len(curve) :, ends[index, 1]]
        for step in range(len(curve)):
            place[step] = curve[step] - centre
    return tape, ends


@subroutine
def _erase(array: Singles) -> None:
    for column in range(len(array)):
        store(array, column, everywhere(np.inf))


@subroutine
def _warp(
    curve: Floats, centre: float, tape: Singles, ends: Indices, starts: Indices, costs: Singles
) -> float:
    """Warps a curve against a whole tape, leaving the last row of costs in `costs`.

    Returns the curve's greatest distance from `centre`.
    """
    _erase(costs)
    for index in range(len(ends)):
        costs[ends[index, 0] - (starts[index + 1] - starts[index]), ends[index, 1]] = 0
    # Whole sweeps have a call of their own, which is compiled for a constant count.
    spare = len(curve) % ROWS_PER_SWEEP
    if spare:
        _sweep(curve, 0, spare, centre, tape, costs)
    for first in range(spare, len(curve), ROWS_PER_SWEEP):
        _sweep(curve, first, ROWS_PER_SWEEP, centre, tape, costs)
    reach = 0.0
    for value in curve:
        reach = max(reach, abs(value - centre))
    return reach


@subroutine
def _sweep(
    curve: Floats, first: int, count: int, centre: float, tape: Singles, costs: Singles
) -> None:
    """Moves `costs` down by `count` rows, from `first`. The rows between stay in registers.

    Each row runs one column behind the row above it, so that none waits for another.
    """
    far = everywhere(np.inf)
    points = latest = diagonal = (far, far, far, far, far)
    for row in range(ROWS_PER_SWEEP):
        if row < count:
            points = replaced(points, row, everywhere(curve[first + row] - centre))
    for column in range(_MARGIN, len(tape)):
        above = (load(costs, column), *latest[:-1])
        for row in range(ROWS_PER_SWEEP):
            cost = above[row]
            if row < count:
                cheapest = least(least(diagonal[row], cost), latest[row])
                cost = plus_squared_difference(cheapest, points[row], load(tape, column - row))
            latest = replaced(latest, row, cost)
        diagonal = above
        store(costs, column - _MARGIN, latest[-1])


@subroutine
def _is_trusted(distance: float, reach: float, steps: int) -> bool:
    """Whether a single-precision distance, along up to `steps` steps, is within `TOLERANCE`.

    One curve's `reach` is enough: where the other strays further, the distance grows with it.
    """
    error = _ROUNDING * (2 * reach * math.sqrt(steps) + (steps / 2 + 3) * distance)
    return _SMALLEST_TRUSTED < distance < np.inf and error < TOLERANCE * distance


@subroutine
def _is_finite(curve: Floats) -> bool:
    finite = True
    for index in range(len(curve)):
        finite &= abs(curve[index]) < np.inf
    return finite


@subroutine
def _are_equal(a: Floats, b: Floats) -> bool:
    equal = len(a) == len(b)
    for index in range(min(len(a), len(b))):
        equal &= a[index] == b[index]
    return equal
