"""Solving two-class SVMs by sequential minimal optimisation (Fan, Chen & Lin 2005).

It reaches LIBSVM's solutions. A grid search needs thousands of them, and here each cost starts
from the solution for the one before, with nothing to set up and the interpreter's lock released.
"""

import numpy as np
from numpy.typing import NDArray

from ...numeric.compiled import kernel, subroutine
from ...numeric.samples import Floats
from .paper_svm import Labels

Singles = NDArray[np.float32]

MAX_STEPS_A_ROW = 1000
"""Far more than a solution takes. It ends one that rounding keeps from settling."""

_ZERO, _TWO, _LEAST_CURVATURE, _FAR = np.array([0, 2, 1e-6, 1e30], np.float32)


@kernel
def solve(
    gram: Singles, rows: Labels, signs: Floats, costs: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    """For each of the rising `costs`: the signed weights of `rows`, and the intercept.

    `gram` is a Gaussian kernel's matrix, and `signs` gives the class of each of `rows` as ±1.
    """
    count = len(rows)
    block = np.empty((count, count), np.float32)
    for i in range(count):
        for j in range(count):
            block[i, j] = gram[rows[i], rows[j]]

    solutions, intercepts = np.empty((len(costs), count)), np.empty(len(costs))
    weights, slopes = np.zeros(count), np.empty(count, np.float32)
    lowest, highest = np.empty(count), np.empty(count)
    for i in range(count):
        slopes[i] = signs[i]
    for index, cost in enumerate(costs):
        for i in range(count):
            lowest[i], highest[i] = min(0.0, cost * signs[i]), max(0.0, cost * signs[i])
        intercepts[index] = _ascend(block, weights, slopes, lowest, highest, tolerance)
        for i in range(count):
            solutions[index, i] = weights[i]
    return solutions, intercepts


@subroutine
def _ascend(
    gram: Singles, weights: Floats, slopes: Singles, lowest: Floats, highest: Floats, within: float
) -> float:
    """Moves weight from row to row until the dual's slopes are level, and gives that level."""
    count = len(weights)
    scores, against = np.empty(count, np.float32), np.empty(count, np.float32)
    for _ in range(MAX_STEPS_A_ROW * count):
        for row in range(count):
            scores[row] = slopes[row] - (_ZERO if weights[row] < highest[row] else _FAR)
            against[row] = -slopes[row] - (_ZERO if weights[row] > lowest[row] else _FAR)
        up = _argmax(scores)
        top, bottom = slopes[up], slopes[_argmax(against)]
        if top - bottom < within:
            break

        up_row = gram[up]
        for row in range(count):
            gap = max(top + against[row], _ZERO)
            scores[row] = gap * gap / max(_TWO - _TWO * up_row[row], _LEAST_CURVATURE)
        down = _argmax(scores)
        room_up, room_down = highest[up] - weights[up], weights[down] - lowest[down]
        step = min(scores[down] / (top - slopes[down]), room_up, room_down)
        weights[up] = highest[up] if step == room_up else weights[up] + step
        weights[down] = lowest[down] if step == room_down else weights[down] - step
        down_row, single_step = gram[down], np.float32(step)
        for row in range(count):
            slopes[row] -= single_step * (up_row[row] - down_row[row])
    return (top + bottom) / 2


@subroutine
def _argmax(values: Singles) -> int:
    """It compares the numbers' bits as integers, since LLVM vectorises only that search."""
    bits = values.view(np.int32)
    greatest = np.int32(-(2**31))
    for index in range(len(bits)):
        greatest = max(greatest, _ordered(bits[index]))
    wanted, first = _ordered(greatest), np.int32(len(bits))
    for index in range(len(bits)):
        first = min(first, np.int32(index if bits[index] == wanted else len(bits)))
    return int(first)


@subroutine
def _ordered(bits: np.int32) -> np.int32:
    """Reverses the order of negative numbers' bits, which is its own inverse."""
    return np.int32(bits ^ ((bits >> 31) & 0x7FFFFFFF))
