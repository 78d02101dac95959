"""Finds the row at which a gaze table starts, and the format that its headings show."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ...errors import InputError
from ...files.importers.tables import SEPARATORS, Lines, Table, has_value, open_table
from ...files.importers.text import open_text
from . import eyelink
from .formats import Format, described, format_of

_LINES_TO_JUDGE = 10
_EXPECTED = (
    "no time and gaze columns that gazepen knows; "
    "name or number them with --columns TIME,X,Y, and give --time-unit and --position-unit"
)
_COLUMN_NUMBER = re.compile(r" *[1-9]\d{0,3} *")
_NUMBER = re.compile(r"[-+\d\s.,_eE]+")


@contextmanager
def open_gaze_table(
    path: Path, columns: Sequence[str] | None, encoding: str | None
) -> Iterator[tuple[Table, Format]]:
    """Opens a table of a known format, or one with these columns, given by heading or number."""
    with open_text(path, encoding or "utf-8") as file:
        lines = Lines(file, path)
        if not columns and eyelink.is_asc(path, lines.peek(_LINES_TO_JUDGE)):
            yield eyelink.asc_table(lines), eyelink.FORMAT
            return

    named = described(columns) if columns else None
    is_numbered = columns and all(map(_COLUMN_NUMBER.fullmatch, columns))
    numbers = [int(name) for name in columns] if columns and is_numbered else []

    def is_header(cells: list[str]) -> bool:
        if numbers and not _counts_up(cells):  # A sample may hold the same numbers by chance.
            return False
        return bool(named.eyes_in(cells) if named else format_of(cells))

    with open_table(
        path,
        [is_header],
        f"not all of the columns {', '.join(columns)}" if columns else _EXPECTED,
        encoding=encoding,
        separators=f"{SEPARATORS} ",
        first_row=partial(_is_sample, numbers) if numbers else None,
    ) as table:
        found = named or format_of(table.headings)
        if not isinstance(found, Format):
            cause = f"{found}, or choose columns with --columns TIME,X,Y"
            raise InputError(cause, path, table.header_line)
        yield table, found


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether a row is 0, 1, 2 and so on, as pandas heads columns that have no names."""
    names = [cell.strip() for cell in cells if cell.strip()]
    return any(names == [str(at + first) for at in range(len(names))] for first in (0, 1))


def _is_sample(numbers: Sequence[int], cells: Sequence[str]) -> bool:
    """Whether a row has a time in the first of these columns, and no words in the others."""
    if len(cells) < max(numbers):
        return False
    time, *axes = (cells[number - 1] for number in numbers)
    return all(map(_NUMBER.fullmatch, [time, *filter(has_value, axes)]))
