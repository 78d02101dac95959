"""Strokes as PDF path operators, formatted with NumPy for speed."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....engine.numeric.transform import Transform
from ...ui.theme import Colour
from ..display_list import Strokes
from ..outlines import outlines_of

_STEPS_A_MM = 40
"""The grid to which corners are rounded, in steps per millimetre as the stroke was written."""
_MATRIX = b" %.7f %.7f %.7f %.7f %.3f %.3f cm "
_MOST_DIGITS = 5
_CELL = np.dtype("<u8")
"""An 8-byte cell of text: a number, a space, and room for an operator, padded with NUL."""
_LINE_TO, _MOVE_TO = (np.frombuffer(bytes(6) + name, _CELL)[0] for name in (b"l ", b"m "))


def ink_operators(run: Strokes, view: Transform, fills: Mapping[Colour, bytes]) -> bytes:
    """The operators that fill each stroke's outline. `view` maps the canvas to the page."""
    inks = [ink for ink, _ in run.strokes]
    corners, counts = outlines_of(inks)
    left, top, right, bottom = run.boxes
    mm = np.array([ink.units_per_mm for ink in inks]) * run.frame.scale
    step = np.maximum(
        mm / _STEPS_A_MM, np.maximum(right - left, bottom - top) / (10**_MOST_DIGITS - 2)
    )
    low = left + 1j * top
    origins = Transform.of(run.frame).points(np.array([ink.origin for ink in inks])) @ (1, 1j)
    corners *= (mm / step).astype(np.float32).repeat(counts)
    corners += ((origins - low) / step + (0.5 + 0.5j)).astype(np.complex64).repeat(counts)
    grid = corners.view(np.float32).astype(np.intp)

    cells = _cells(min(len(str(grid.max())), _MOST_DIGITS)).take(grid, mode="clip")
    cells[1::2] |= _LINE_TO
    ends = 2 * counts.cumsum()
    cells[ends - 2 * counts + 1] ^= _LINE_TO ^ _MOVE_TO

    factor, shift = run.turn.then(view)
    scales, places = step * factor, low * factor + shift
    terms = scales.real, scales.imag, -scales.imag, scales.real, places.real, places.imag
    matrices = [_MATRIX % matrix for matrix in zip(*(each.tolist() for each in terms), strict=True)]
    parts, start = list[Any](), 0
    for (_, colour), matrix, end in zip(run.strokes, matrices, ends.tolist(), strict=True):
        parts += b"q ", fills[colour], matrix, cells[start:end], b"f Q\n"
        start = end
    return b"".join(parts).translate(None, b"\0")


@cache
def _cells(digits: int) -> NDArray[np.uint64]:
    """The cell for each number of up to this many digits."""
    numbers, powers = np.arange(10**digits)[:, None], 10 ** np.arange(digits)[::-1]
    characters = np.zeros((len(numbers), _CELL.itemsize), np.uint8)
    written = (numbers >= powers) | (powers == 1)
    characters[:, :digits] = (ord("0") + numbers // powers % 10) * written
    characters[:, digits] = ord(" ")
    return characters.view(_CELL)[:, 0]
