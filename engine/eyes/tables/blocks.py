"""Splits a long table into blocks of rows, with each wanted column as an array.

An hour's export has hundreds of millions of cells, of which few are wanted. NumPy's reader picks
those out several times as fast as the `csv` module, which is left the blocks that are irregular.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...files.importers.tables import Column, MisquotedError, NumberedRow, Table, has_value
from ...numeric.samples import Floats

BLOCK_CHARACTERS = 2**18
_ROWS_TO_JUDGE = 10

Cells = NDArray[Any]
"""Strings, or floats where a numeric column could be read as such."""
Mask = NDArray[np.bool_]
LineNumbers = NDArray[np.int64]

_log = logging.getLogger(__name__)


class RowBlock(NamedTuple):
    """Successive rows of a table: the line of each, and their cells by column."""

    lines: LineNumbers
    columns: dict[int, Cells]
    """A row that is too short for a column has an empty cell there."""

    def keep(self, rows: Mask) -> RowBlock:
        if rows.all():
            return self
        return RowBlock(self.lines[rows], {key: cells[rows] for key, cells in self.columns.items()})


def blocks(
    table: Table, wanted: Sequence[int], numeric: Collection[int] = ()
) -> Iterator[RowBlock]:
    """Yields a table's rows in blocks, leaving out a last row that was cut off.

    The `numeric` columns come as numbers from a block in which they hold nothing else.
    """
    if not any(map(str.isdigit, "".join(table.lines.peek(1)))):
        next(iter(table.lines), None)  # It holds units, or a second row of headings.
    splitter = _Splitter(table, wanted, numeric)
    for first, lines in table.lines.batches(BLOCK_CHARACTERS):
        yield splitter.regular(first, lines) or splitter.irregular(first, lines)


def check_aligned(table: Table) -> None:
    """Raises an error if rows are wider than the headings, as when R writes row names."""
    rows = table.peek(_ROWS_TO_JUDGE)
    if rows and all(_filled(cells) > len(table.headings) for cells in rows):
        raise table.too_wide(table.lines.number)


def warn_of_cut(table: Table, line: int) -> None:
    """Logs that a line was left out because it is cut off."""
    _log.warning("%s", InputError("left out, as it is cut off", table.path, line))


def passing(cells: Cells, test: Callable[[str], bool]) -> Mask:
    """Whether each cell passes a test, which is called once for each run of equal cells."""
    starts = np.ones(len(cells), bool)
    starts[1:] = cells[1:] != cells[:-1]
    return np.array(list(map(test, cells[starts].tolist())), bool)[starts.cumsum() - 1]


def filled(cells: Cells) -> Mask:
    """Whether each cell has a value."""
    values = plain_numbers(cells)
    return passing(cells, has_value) if values is None else ~np.isnan(values)


def plain_numbers(cells: Cells) -> Floats | None:
    """The cells as floats, with NaN for empty ones, or None if any is not a plain number."""
    if cells.dtype == object and (empty := cells == "").any():
        cells = np.where(empty, "nan", cells)
    with suppress(ValueError):
        return cells.astype(float)
    return None


def numbers(table: Table, block: RowBlock, columns: Sequence[tuple[str, Cells]]) -> list[Floats]:
    """Parses columns as `Table.numbers` does, but faster if they hold only plain numbers."""
    if table.decimal_mark == ".":
        values = [each for _, cells in columns if (each := plain_numbers(cells)) is not None]
        if len(values) == len(columns):
            return values
    texts = [Column(heading, list(map(str, cells.tolist()))) for heading, cells in columns]
    return table.numbers(block.lines.tolist(), texts)


class _Splitter:
    """Splits each batch of lines into a `RowBlock`."""

    def __init__(self, table: Table, wanted: Sequence[int], numeric: Collection[int]) -> None:
        self._table = table
        self._wanted = wanted
        self._row_types = [
            np.dtype([("", kind if index in numeric else object) for index in wanted])
            for kind in (float, object)
        ]
        self._all_numeric = set(wanted) <= set(numeric)
        self._filled = len(table.headings)
        """The number of cells in the latest irregular row, up to its last that is not empty."""
        self._separators: int | None = None
        """The number of separators in that row, including any between quotes."""

    def regular(self, first: int, lines: list[str]) -> RowBlock | None:
        """Splits lines quickly with NumPy, or returns None if they differ from the last row."""
        separator = self._table.separator
        # Only commas make a row too wide, and only the last row can be cut off.
        counted = lines if separator == "," else lines[-1:]
        if self._separators is None or lines[-1].count('"') % 2:
            return None
        if "".join(counted).count(separator) != self._separators * len(counted):
            return None
        if self._all_numeric:
            lines = _with_nan_in_gaps(lines, separator)
        for row_type in self._row_types[self._table.decimal_mark != "." :]:
            with suppress(ValueError):
                rows = np.loadtxt(
                    lines, row_type, None, separator, usecols=self._wanted, ndmin=1, quotechar='"'
                )
                columns = {index: rows[f"f{at}"] for at, index in enumerate(self._wanted)}
                whole = len(rows) == len(lines)
                return RowBlock(np.arange(first, first + len(rows)), columns) if whole else None
        return None

    def irregular(self, first: int, lines: list[str]) -> RowBlock:
        """Splits lines row by row, checking each row's width."""
        table = self._table
        width = len(table.headings)
        rows = [row for row in self._rows(first, lines) if any(map(str.strip, row[1]))]
        for number, cells in rows if table.separator == "," else ():
            if any(map(str.strip, cells[width:])):
                raise table.too_wide(number)

        above = _filled(rows[-2][1]) if len(rows) > 1 else self._filled
        if rows and len(rows[-1][1]) < min(above, width) and self._at_end():
            number, cells = rows.pop()
            is_remark = not table.lines.ends_mid_line and any(cell[:1].isalpha() for cell in cells)
            if not is_remark:
                warn_of_cut(table, number)
        if rows:
            self._filled = _filled(rows[-1][1])
            line = lines[rows[-1][0] - first]
            # NumPy's reader does not skip the spaces before a cell.
            is_plain = table.separator != " " and f'{table.separator} "' not in line
            self._separators = line.count(table.separator) if is_plain else None

        padding = [""] * width
        padded = (cells if len(cells) >= width else cells + padding for _, cells in rows)
        picked = [[cells[index] for index in self._wanted] for cells in padded]
        columns = np.array(picked, object).reshape(-1, len(self._wanted)).T
        numbers = np.array([number for number, _ in rows], int)
        return RowBlock(numbers, dict(zip(self._wanted, columns, strict=True)))

    def _rows(self, first: int, lines: list[str]) -> Iterator[NumberedRow]:
        """The rows that start on these lines. The last may go on below them."""
        if self._table.separator == "\t":
            # Trackers do not escape quotes in tab-separated files, so quotes are not parsed.
            for number, line in enumerate(lines, first):
                cells = line.rstrip("\n").split("\t")
                yield number, [cell.strip('"') for cell in cells] if '"' in line else cells
            return
        unread = iter(lines)
        try:
            for row in self._table.split(first, unread):
                yield row
                if not length_hint(unread):
                    return
        except MisquotedError as fault:
            if fault.line != self._table.lines.number - 1 or not self._table.lines.ends_mid_line:
                raise
            warn_of_cut(self._table, fault.line)

    def _at_end(self) -> bool:
        return not any(map(str.strip, self._table.lines.peek(10)))


def _with_nan_in_gaps(lines: list[str], separator: str) -> list[str]:
    """Writes "nan" in empty cells, as in a blink, which NumPy cannot read as numbers."""
    gap, end = 2 * separator, f"{separator}\n"
    mended, mended_end = f"{separator}nan{separator}", f"{separator}nan\n"
    return [
        line.replace(gap, mended).replace(gap, mended).replace(end, mended_end)
        if gap in line
        else line
        for line in lines
    ]


def _filled(cells: list[str]) -> int:
    return max(index for index, cell in enumerate(cells, 1) if cell.strip())
