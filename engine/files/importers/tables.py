"""Tables as spreadsheets and trackers save them: any separator, a title, empty rows."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import chain, islice, pairwise, product
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from ...errors import InputError
from ...numeric.samples import Floats
from .text import MAX_TEXT_BYTES, texts_in

MAX_LINE_CHARACTERS = 2**20
MAX_LINES_ABOVE_HEADER = 100
SEPARATORS = "\t;,|"
MISQUOTED = 'a cell that starts with a quote must end with one; write a quote inside it as ""'

_OTHER_FORMATS = {
    "XML or HTML": re.compile(r"\s*<[?!]|\s*<\w+(\s+[\w:]+=[^>]*)?>\s*<"),
    "JSON": re.compile(r'[\s\[]*\{\s*"[^"]*"\s*:'),
}
_NO_VALUE = {"", ".", "-", "na", "n/a", "#n/a", "nan", "none", "null"}
_USUAL_GAPS = _NO_VALUE | {each.upper() for each in _NO_VALUE}
_GROUPED = re.compile(
    r"""(?<![\d.,]) \d{1,3} (?: ([ '’]) \d{3} (?:\1\d{3})* (?!\d)
                           | ([.,]) \d{3} (?:\2\d{3})* (?= (?!\2) [.,] \d ) )""",
    re.VERBOSE,
)
"""The whole part of a number whose marks can only be between thousands: 1 024 or 1,024.5."""
_DECIMAL_COMMA = re.compile(r",(?!\d{3}\b)|\d{4},|\b0,")
_DECIMAL_POINT = re.compile(r"\.(?!\d{3}\b)|\d{4}\.|\b0\.")
"""Patterns that find a comma, or a point, that cannot be a thousands separator."""

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
_csv_reader = partial(csv.reader, skipinitialspace=True, strict=True)

NumberedRow = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

HeaderTest = Callable[[list[str]], bool]


class Column(NamedTuple):
    """Some rows' cells under one heading."""

    heading: str
    cells: Sequence[str]


class MisquotedError(InputError):
    """A row whose quotes do not pair up."""


class MissingHeadingsError(InputError):
    """A table of text whose headings are not those that were looked for."""


@lru_cache(maxsize=4096)
def key_of(text: str) -> str:
    """A heading's letters and digits in lower case, by which its spellings are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def has_value(cell: str) -> bool:
    """Whether a cell is neither empty nor a mark for a missing value, such as NA."""
    return cell.strip().lower() not in _NO_VALUE


class Lines:
    """One pass over the lines of an open text, taken singly or in batches."""

    def __init__(self, file: TextIO, path: Path) -> None:
        self.path = path
        self.encoding = file.encoding or "utf-8"
        self.number = 1
        """The number of the next line."""
        self.ends_mid_line = False
        """Whether what has been read so far lacks a last line break."""
        self._file = file
        self._ahead: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while line := self._ahead.pop() if self._ahead else self._read_line():
            self.number += 1
            yield line

    def peek(self, count: int) -> list[str]:
        """The next lines, without consuming them."""
        lines = list(islice(self, count))
        self._ahead += reversed(lines)
        self.number -= len(lines)
        return lines

    def batches(self, characters: int) -> Iterator[tuple[int, list[str]]]:
        """Runs of lines of about this size, each with the number of its first."""
        while lines := self._ahead[::-1] + self._read_lines(characters):
            lines[-1] = self._latest(lines[-1])
            first, self._ahead = self.number, []
            self.number += len(lines)
            yield first, lines

    def _read_line(self) -> str:
        return self._latest(self._rest_of_line(self.number))

    def _read_lines(self, characters: int) -> list[str]:
        lines = io.StringIO(self._file.read(characters)).readlines()
        if lines and not lines[-1].endswith("\n"):
            lines[-1] += self._rest_of_line(self.number + len(self._ahead) + len(lines) - 1)
        return lines

    def _rest_of_line(self, number: int) -> str:
        line = self._file.readline(MAX_LINE_CHARACTERS)
        if len(line) == MAX_LINE_CHARACTERS:
            cause = f"a line must be shorter than {MAX_LINE_CHARACTERS:,} characters"
            raise InputError(cause, self.path, number)
        return line

    def _latest(self, line: str) -> str:
        """Drops a line's null bytes, which a crashed logger can leave, and notes how it ends."""
        if line := line.replace("\0", ""):
            self.ends_mid_line = not line.endswith("\n")
        return line


class Table:
    """The headings of an open file, and one pass over the rows below them."""

    def __init__(self, lines: Lines, separator: str, header: NumberedRow) -> None:
        self.lines = lines
        self.path = lines.path
        self.separator = separator
        self.header_line = header[0]
        self.headings = [heading.strip() for heading in header[1]]
        if separator == " " and self.headings[0] == "#":  # As NumPy and gnuplot write them.
            del self.headings[0]
        self.decimal_mark = "."

    def encoding_notice(self, option: str) -> list[str]:
        """For text that is not Unicode, a sentence that names its encoding and this option."""
        if self.lines.encoding.startswith("utf"):
            return []
        return [
            f"it is not Unicode, and was read as {self.lines.encoding}; "
            f"if letters look wrong, give its encoding with {option}"
        ]

    def rows(self) -> Iterator[NumberedRow]:
        """Yields the rows that are not empty. They may be shorter or longer than the header."""
        return (row for row in self.split(self.lines.number) if any(map(str.strip, row[1])))

    def peek(self, lines: int) -> list[list[str]]:
        """The non-empty rows that start on the next lines, without consuming them."""
        rows = _possible_rows(self.lines.peek(lines), self.separator)
        return [row.cells for row in rows if any(map(str.strip, row.cells))]

    def split(self, first_line: int, taken: Iterable[str] = ()) -> Iterator[NumberedRow]:
        """The rows of lines that were already `taken`, and then those of the lines to come."""
        reader = _csv_reader(chain(taken, self.lines), delimiter=self.separator)
        line = first_line
        try:
            for cells in reader:
                yield line, cells
                line = first_line + reader.line_num
        except csv.Error:
            raise MisquotedError(MISQUOTED, self.path, line) from None

    def only(self, matches: Sequence[int]) -> int:
        """The one column that a name matched. Raises `InputError` if it matched several."""
        if len(matches) > 1:
            first, second = matches[:2]
            raise InputError(
                f"columns {first + 1} and {second + 1} are both called {self.headings[first]!r}; "
                "rename or remove one",
                self.path,
                self.header_line,
            )
        return matches[0]

    def too_wide(self, line: int) -> InputError:
        """The error for a row that has more cells than there are headings."""
        cause = (
            "more cells than headings; give every column a heading, "
            f"and put quotes around a cell with {self.separator!r}"
        )
        return InputError(cause, self.path, line)

    def numbers(self, lines: Sequence[int], columns: Sequence[Column]) -> list[Floats]:
        """Parses each column's cells as numbers, with NaN for a missing value.

        A comma is a decimal mark once any number so far has shown it, since 1,024 alone does not.
        """
        texts = [_ungrouped("\0".join(column.cells)) for column in columns]
        if any("," in text and _DECIMAL_COMMA.search(text) for text in texts):
            self.decimal_mark = ","
        return [self._parse(lines, *each) for each in zip(columns, texts, strict=True)]

    def _parse(self, lines: Sequence[int], column: Column, text: str) -> Floats:
        if self.decimal_mark == ",":
            if "." in text and not _DECIMAL_POINT.search(text):
                self._refuse_thousands(lines, column)
            text = text.replace(",", ".")
        cells = text.split("\0") if column.cells else []
        if len(cells) != len(lines):
            raise InputError(f"{column.heading} holds bytes that are not text", self.path, lines[0])
        with suppress(ValueError):
            return np.array(["nan" if cell in _USUAL_GAPS else cell for cell in cells], float)
        values = np.full(len(cells), np.nan)
        for row, cell in enumerate(cells):
            try:
                values[row] = float(cell) if has_value(cell) else np.nan
            except ValueError:
                cause = _why_no_number(column.heading, column.cells[row].strip())
                raise InputError(cause, self.path, lines[row]) from None
        return values

    def _refuse_thousands(self, lines: Sequence[int], column: Column) -> None:
        for line, cell in zip(lines, column.cells, strict=True):
            if "." in cell and has_value(cell):
                raise InputError(_why_no_number(column.heading, cell.strip()), self.path, line)


@contextmanager
def open_table(
    path: Path,
    tests: Sequence[HeaderTest],
    expected: str,
    *,
    encoding: str | None = None,
    separators: str = SEPARATORS,
    max_bytes: int = MAX_TEXT_BYTES,
    first_row: HeaderTest | None = None,
    guess: bool = False,
) -> Iterator[Table]:
    """Opens a table at the first row that passes one of the `tests`, which are tried in order.

    `expected` tells the user what such a row holds. If there is none, the table starts at a row
    that passes `first_row`, under the headings 1, 2, 3 and so on; or with `guess`, at the row that
    looks most like headings.
    """
    faults = []
    for file in texts_in(path, encoding, max_bytes):
        with file:
            lines = Lines(file, path)
            top = lines.peek(MAX_LINES_ABOVE_HEADER + 1)
            _refuse_other_formats("".join(top), path)
            if found := _first_passing(top, tests, separators) or (guess and _likeliest(top)):
                list(islice(lines, found.last_line))
                yield Table(lines, found.separator, (found.line, found.cells))
                return
            if first_row and (found := _first_passing(top, [first_row], separators)):
                list(islice(lines, found.line - 1))
                numbers = [str(number) for number, _ in enumerate(found.cells, 1)]
                yield Table(lines, found.separator, (found.line, numbers))
                return
            if any(map(str.strip, top)):
                faults.append(_no_header(top, expected, path))
    raise faults[0] if faults else InputError("the file is empty", path)


class _PossibleRow(NamedTuple):
    """A row as it would be if it started on this line and had this separator."""

    line: int
    cells: list[str]
    last_line: int
    separator: str

    @property
    def words(self) -> list[str]:
        """The cells that could be headings."""
        cells = map(str.strip, self.cells)
        return [cell for cell in cells if cell[:1].isalpha() and cell.isprintable()]


def _refuse_other_formats(start: str, path: Path) -> None:
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.match(start):
            raise InputError(f"this is {name}, which is not read; save it as a CSV table", path)


def _first_passing(
    top: list[str], tests: Sequence[HeaderTest], separators: str
) -> _PossibleRow | None:
    rows = (
        row
        for passes, separator in product(tests, separators)
        for row in _possible_rows(top, separator)
        if passes(row.cells)
    )
    return next(rows, None)


def _likeliest(top: list[str]) -> _PossibleRow | None:
    """The first row that is mostly words and as wide as the next, or else the wordiest row."""
    tables = [[row for row in _possible_rows(top, each) if any(row.cells)] for each in SEPARATORS]
    fitting = [
        row
        for rows in tables
        for row, below in pairwise(rows)
        if len(row.cells) == len(below.cells) and len(row.words) > max(len(row.cells) / 2, 1)
    ]
    if fitting:
        return min(fitting, key=lambda row: (row.line, -len(row.words)))
    wordy = (row for row in chain(*tables) if row.words)
    return max(wordy, key=lambda row: len(row.words), default=None)


def _possible_rows(top: list[str], separator: str) -> Iterator[_PossibleRow]:
    """The row that would start on each line.

    Quotes may be misplaced in a title, and under the wrong separator, so that is no fault.
    """
    for index in range(len(top)):
        reader = _csv_reader(top[index:], delimiter=separator)
        with suppress(csv.Error):
            yield _PossibleRow(index + 1, next(reader), index + reader.line_num, separator)


def _no_header(top: list[str], expected: str, path: Path, limit: int = 12) -> InputError:
    """The error for a table whose headings were not found, which quotes the likeliest row."""
    if "\N{REPLACEMENT CHARACTER}" in "".join(top):
        return InputError("this is neither a table of text nor a workbook", path)
    if (row := _likeliest(top)) is None:
        return InputError(f"found no headings, and {expected}", path, 1)
    names = ", ".join(repr(word[:40]) for word in row.words[:limit])
    more = ", …" * (len(row.words) > limit)
    cause = f"found the headings {names}{more}, but {expected}"
    return MissingHeadingsError(cause, path, row.line)


def _ungrouped(text: str) -> str:
    """The text with its numbers in ASCII, and without unambiguous thousands separators."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if sum(mark in text for mark in ".,") > 1 or any(mark in text for mark in " '’"):
        return _GROUPED.sub(lambda whole: whole[0].replace(whole[1] or whole[2], ""), text)
    return text


def _why_no_number(heading: str, cell: str) -> str:
    if re.fullmatch(r"-?\d{1,3}([,.]\d{3})+([,.]\d*)?", cell):
        return (
            f"{heading} is {cell!r}, in which a mark could be for decimals or thousands; "
            "save numbers with a decimal point and nothing between thousands"
        )
    return f"{heading} is {cell[:40]!r}, which is not a number"
