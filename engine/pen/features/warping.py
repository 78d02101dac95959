"""Dynamic time warping of one pair of curves, in double precision (Sakoe & Chiba 1978)."""

import math

import numpy as np
from numpy.typing import NDArray

from ...numeric.compiled import kernel, subroutine
from ...numeric.samples import Floats


@kernel
def dtw_distance(a: Floats, b: Floats) -> float:
    """The root of the least sum of squared differences, for finite curves of any magnitude."""
    largest = 0.0
    for curve in (a, b):
        for value in curve:
            largest = max(largest, abs(value))
    # A power of two scales exactly. This one leaves the squares the most room either way.
    exponent = max(math.frexp(largest)[1] - 480, -1000)
    scale = math.ldexp(1.0, -exponent)

    above, costs = _boundary(len(b)), np.empty(len(b) + 1)
    for value in a:
        _fill_row(costs, above, value, b, scale)
        above, costs = costs, above
    return math.sqrt(above[-1]) / scale


@kernel
def alignment(a: Floats, b: Floats) -> NDArray[np.intp]:
    """The best path, as rows of an index into `a` and one into `b`. Ties take the diagonal."""
    costs = np.empty((len(a) + 1, len(b) + 1))
    above = _boundary(len(b))
    for row in range(len(a)):
        _fill_row(costs[row], above, a[row], b, 1.0)
        above = costs[row]

    path = np.empty((len(a) + len(b), 2), np.intp)
    i, j = len(a) - 1, len(b) - 1
    for step in range(len(path) - 1, 0, -1):
        path[step, 0], path[step, 1] = i, j
        if i == 0 and j == 0:
            break
        both = costs[i - 1, j] if i else np.inf
        only_a = costs[i - 1, j + 1] if i else np.inf
        only_b = costs[i, j]
        if both <= min(only_a, only_b):
            i, j = i - 1, j - 1
        elif only_a <= only_b:
            i -= 1
        else:
            j -= 1
    return path[step:]


@subroutine
def _boundary(length: int) -> Floats:
    """The row of costs before the first. Like every row, it starts with a boundary column."""
    costs = np.empty(length + 1)
    for column in range(length + 1):
        costs[column] = np.inf if column else 0.0
    return costs


@subroutine
def _fill_row(costs: Floats, above: Floats, value: float, b: Floats, scale: float) -> None:
    costs[0] = cost = np.inf
    for column in range(len(b)):
        difference = value * scale - b[column] * scale
        cost = difference * difference + min(min(above[column], above[column + 1]), cost)
        costs[column + 1] = cost
