"""Splits a long table into blocks of rows, with each wanted column as an array.

An hour's export has hundreds of millions of cells, of which few are wanted. The `csv` module would
make a string of each, so kernels pick out those few and read their digits.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...numeric.compiled import kernel, subroutine
from ...numeric.samples import Floats
from ..tables import MAX_LINE_CHARACTERS, MISQUOTED, TOO_LONG, Column, Table

BLOCK_CHARACTERS = 2**20
MAX_CELL_BYTES = 200
"""No time, position or flag is longer, so the rest of a cell is ignored."""

_NEWLINE, _TAB, _SPACE, _QUOTE, _MINUS, _ZERO = b'\n\t "-0'
_MAX_DIGITS_VALUE = 10**17
_ROW = np.dtype([("line", int), ("cells", int), ("filled", int), ("misquoted", bool)])
"""Its first line, counted from 0; its cells; and those up to the last that is not empty."""

Cells = NDArray[np.bytes_]
Mask = NDArray[np.bool_]
_Bytes = NDArray[np.uint8]
_Integers = NDArray[np.int64]

_log = logging.getLogger(__name__)


class Block(NamedTuple):
    lines: _Integers
    columns: dict[int, Cells]
    """A row that is too short for a column has an empty cell there."""

    def keep(self, rows: Mask | slice) -> Block:
        return Block(self.lines[rows], {key: cells[rows] for key, cells in self.columns.items()})


def blocks(table: Table, wanted: Sequence[int]) -> Iterator[Block]:
    """Empty rows are left out, and so is a last row that stops short of the values above it."""
    width = len(table.headings)
    filled = [width]
    held = None
    for rows, block in _split_table(table, wanted):
        if held is not None:
            yield held
        if table.separator == "," and (wide := rows["filled"] > width).any():
            raise table.too_wide(int(block.lines[wide.argmax()]))
        held, last_cells = block, rows["cells"][-1]
        filled = [filled[-1], *rows["filled"][-2:]]
    if held is None:
        return
    if last_cells < min(filled[-2], width):
        warn_of_cut(table, int(held.lines[-1]))
        held = held.keep(slice(-1))
    yield held


def warn_of_cut(table: Table, line: int) -> None:
    _log.warning("%s", InputError("left out, as it is cut off", table.path, line))


def passing(cells: Cells, test: Callable[[str], bool]) -> Mask:
    """Flags seldom change from row to row, so each run of equal cells is tested once."""
    starts = np.ones(len(cells), bool)
    starts[1:] = cells[1:] != cells[:-1]
    runs = cells[starts].tolist()
    results = {cell: test(cell.decode(errors="replace")) for cell in set(runs)}
    return np.array([results[cell] for cell in runs], bool)[starts.cumsum() - 1]


def plain_numbers(table: Table, cells: Cells) -> Floats:
    """NaN for each cell that is more than digits, a minus and the table's decimal mark."""
    characters = np.ascontiguousarray(cells).view(np.uint8).reshape(-1, cells.itemsize)
    return _decimals(characters, ord(table.decimal_mark))


def numbers(table: Table, lines: _Integers, columns: Sequence[tuple[str, Cells]]) -> list[Floats]:
    """As `Table.numbers`, to which only the cells that are not plain numbers are left."""
    mark = table.decimal_mark
    values = [plain_numbers(table, cells) for _, cells in columns]
    odd = np.any(
        [np.isnan(each) & (cells != b"") for each, (_, cells) in zip(values, columns, strict=True)],
        axis=0,
    )
    texts = [
        Column(heading, [cell.decode(errors="replace") for cell in cells[odd].tolist()])
        for heading, cells in columns
    ]
    for each, rest in zip(values, table.numbers(lines[odd].tolist(), texts), strict=True):
        each[odd] = rest
    return values if table.decimal_mark == mark else numbers(table, lines, columns)


def _split_table(table: Table, wanted: Sequence[int]) -> Iterator[tuple[NDArray[np.void], Block]]:
    slots = np.full(max(wanted) + 1, -1)
    slots[wanted] = range(len(wanted))
    line, rest = table.first_line, b""
    for piece in table.pieces(BLOCK_CHARACTERS):
        text = rest + piece
        data = np.frombuffer(text, np.uint8)
        rows = np.zeros(np.count_nonzero(data == _NEWLINE) + 1, _ROW)
        spans = np.zeros((len(wanted), len(rows), 2), np.int64)
        used_bytes, used_lines = _split(data, ord(table.separator), slots, rows, spans)
        rows["line"] += line
        line, rest = line + used_lines, text[used_bytes:]

        if rows["misquoted"].any():
            raise InputError(MISQUOTED, table.path, int(rows["line"][rows["misquoted"].argmax()]))
        if len(rest) >= MAX_LINE_CHARACTERS:
            raise InputError(MISQUOTED if b"\n" in rest else TOO_LONG, table.path, line)
        if (filled := rows["filled"] > 0).any():
            columns = [_cells(data, column[filled]) for column in spans]
            yield rows[filled], Block(rows["line"][filled], dict(zip(wanted, columns, strict=True)))
    if b"\n" in rest.rstrip():
        raise InputError(MISQUOTED, table.path, line)
    if rest:
        warn_of_cut(table, line)


def _cells(text: _Bytes, spans: _Integers) -> Cells:
    width = np.clip((spans[:, 1] - spans[:, 0]).max(), 1, MAX_CELL_BYTES)
    characters = np.zeros((len(spans), width), np.uint8)
    _copy(text, spans, characters)
    return characters.view(f"S{width}")[:, 0]


@kernel
def _split(
    text: _Bytes, separator: int, slots: _Integers, rows: NDArray[np.void], spans: _Integers
) -> tuple[int, int]:
    """Fills in `rows`, and by slot the `spans` of their wanted cells, without quotes.

    Returns the bytes and the lines that whole rows take up. Trackers write a typed quote between
    tabs as it is, so there a quote protects nothing.
    """
    row = column = filled = start = line = used_bytes = used_lines = 0
    in_quotes = False
    last_special = max(separator, _QUOTE)
    for at in range(len(text)):
        byte = text[at]
        if byte > last_special:
            continue
        line += byte == _NEWLINE
        if byte == _SPACE and at == start:
            start += 1
        elif byte == _QUOTE and text[start] == _QUOTE and separator != _TAB:
            in_quotes = not in_quotes
        elif not in_quotes and (byte == separator) | (byte == _NEWLINE):
            start, end, unclosed = _unquoted(text, start, at)
            rows[row]["misquoted"] |= unclosed and separator != _TAB
            if column < len(slots) and slots[column] >= 0:
                spans[slots[column], row, 0], spans[slots[column], row, 1] = start, end
            column += 1
            filled = column if end > start else filled
            start = at + 1
            if byte == _NEWLINE:
                found = rows[row]
                found["line"], found["cells"], found["filled"] = used_lines, column, filled
                row, column, filled, used_bytes, used_lines = row + 1, 0, 0, start, line
    rows[row]["line"] = used_lines
    return used_bytes, used_lines


@subroutine
def _unquoted(text: _Bytes, start: int, end: int) -> tuple[int, int, bool]:
    """A cell's span inside its quotes, and whether it has only the opening one."""
    if text[start] != _QUOTE:
        return start, end, False
    if end > start + 1 and text[end - 1] == _QUOTE:
        return start + 1, end - 1, False
    return start, end, True


@kernel
def _copy(text: _Bytes, spans: _Integers, characters: _Bytes) -> None:
    for row in range(len(spans)):
        start, end = spans[row, 0], spans[row, 1]
        for at in range(min(end - start, characters.shape[1])):
            characters[row, at] = text[start + at]


@kernel
def _decimals(characters: _Bytes, mark: int) -> Floats:
    """Exact up to 15 digits, and within a rounding of it beyond. Zeros pad each row."""
    values = np.empty(len(characters))
    for row in range(len(characters)):
        digits, divisor, sign = 0, 1.0, 1
        has_digit = past_mark = False
        for at in range(characters.shape[1]):
            byte = characters[row, at]
            if _ZERO <= byte <= _ZERO + 9 and digits < _MAX_DIGITS_VALUE:
                digits, has_digit = 10 * digits + (byte - _ZERO), True
                divisor *= 10 if past_mark else 1
            elif byte == mark and not past_mark:
                past_mark = True
            elif byte == _MINUS and at == 0:
                sign = -1
            else:
                has_digit &= byte == 0
                break
        values[row] = sign * digits / divisor if has_digit else np.nan
    return values
