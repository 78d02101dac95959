"""Delimited text as spreadsheets and trackers save it: any separator, a title, empty rows."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from ..errors import InputError
from ..numeric.samples import Floats

MAX_LINE_CHARACTERS = 100_000
MAX_LINES_ABOVE_HEADER = 100
SEPARATORS = "\t;,| "
TOO_LONG = f"a line must be shorter than {MAX_LINE_CHARACTERS:,} characters"
MISQUOTED = 'a cell that starts with a quote must end with one; write a quote inside it as ""'

_NO_VALUE = {"", ".", "-", "na", "n/a", "#n/a", "nan", "none", "null"}
_DECIMAL_COMMA = re.compile(r",(?!\d{3}\b)|\d{4},|\b0,")
_DECIMAL_POINT = re.compile(r"\.(?!\d{3}\b)|\d{4}\.|\b0\.")
"""Each finds a mark that cannot be one between thousands."""

_csv_reader = partial(csv.reader, skipinitialspace=True, strict=True)

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


class Column(NamedTuple):
    """Some rows' cells under one heading."""

    heading: str
    cells: Sequence[str]


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    """Just the letters and digits, in lower case: what two spellings of a heading share."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def has_value(cell: str) -> bool:
    return cell.strip().lower() not in _NO_VALUE


class Table:
    """The headings of an open file, and one pass over the rows below them."""

    def __init__(
        self,
        path: Path,
        separator: str,
        header: Row,
        ahead: list[str],
        first_line: int,
        file: TextIO,
    ) -> None:
        """`ahead` are the lines from `first_line` on that have been read from `file` already."""
        self.path = path
        self.separator = separator
        self.header_line = header[0]
        self.headings = [heading.strip() for heading in header[1]]
        self.first_line = first_line
        self.decimal_mark = "."
        self.ends_mid_line = False
        """Known once the last of `pieces` has been taken."""
        self._ahead = ahead
        self._file = file

    def rows(self) -> Iterator[Row]:
        """Empty rows are left out. The others may be shorter or longer than the header."""
        unread = _lines(self._file, self.path, self.first_line + len(self._ahead))
        reader = _csv_reader(chain(self._ahead, unread), delimiter=self.separator)
        line = self.first_line
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield line, cells
                line = self.first_line + reader.line_num
        except csv.Error:
            raise InputError(MISQUOTED, self.path, line) from None

    def pieces(self, characters: int) -> Iterator[bytes]:
        """In place of `rows`, their UTF-8: cut anywhere, but ending in a line break."""
        read = partial(self._file.read, characters)
        for text in chain(["".join(self._ahead) + read()], iter(read, "")):
            if piece := text.encode().replace(b"\0", b""):
                self.ends_mid_line = not piece.endswith(b"\n")
                yield piece
        if self.ends_mid_line:
            yield b"\n"

    def only(self, matches: Sequence[int]) -> int:
        """The column that a name matched, unless it matched several."""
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
        cause = f"more cells than headings; put quotes around a cell with {self.separator!r}"
        return InputError(cause, self.path, line)

    def numbers(self, lines: Sequence[int], columns: Sequence[Column]) -> list[Floats]:
        """Each column's values, with NaN for none.

        A comma is a decimal mark once any number so far has shown it, since 1,024 alone does not.
        """
        texts = [" ".join(column.cells) for column in columns]
        if any("," in text and _DECIMAL_COMMA.search(text) for text in texts):
            self.decimal_mark = ","
        return [self._parse(lines, *each) for each in zip(columns, texts, strict=True)]

    def _parse(self, lines: Sequence[int], column: Column, text: str) -> Floats:
        has_commas = self.decimal_mark == ","
        if has_commas and "." in text and not _DECIMAL_POINT.search(text):
            self._refuse_thousands(lines, column)
        values = dict.fromkeys(column.cells, np.nan)
        for cell in filter(has_value, values):
            try:
                values[cell] = float(cell.replace(",", ".") if has_commas else cell)
            except ValueError:
                cause = _why_no_number(column.heading, cell.strip())
                raise InputError(cause, self.path, lines[column.cells.index(cell)]) from None
        return np.array([values[cell] for cell in column.cells])

    def _refuse_thousands(self, lines: Sequence[int], column: Column) -> None:
        for line, cell in zip(lines, column.cells, strict=True):
            if "." in cell:
                raise InputError(_why_no_number(column.heading, cell.strip()), self.path, line)


@contextmanager
def open_table(
    path: Path, is_header: Callable[[list[str]], bool], expected: str, errors: str = "strict"
) -> Iterator[Table]:
    """Opens UTF-8 text at the first row that `is_header` accepts, under any separator.

    `expected` tells the user what such a row holds, and `errors` is as for `open`.
    """
    with path.open(encoding="utf-8-sig", errors=errors) as file:
        top = list(islice(_lines(file, path), MAX_LINES_ABOVE_HEADER + 1))
        widest: Row = (1, [])
        for separator in SEPARATORS:
            for line, cells, next_line in _possible_headers(top, separator):
                if is_header(cells):
                    ahead = top[next_line - 1 :]
                    yield Table(path, separator, (line, cells), ahead, next_line, file)
                    return
                if separator != " " and sum(map(_is_word, cells)) > len(widest[1]):
                    widest = line, list(filter(_is_word, cells))
    if not any(map(str.strip, top)):
        raise InputError("the file is empty", path)
    raise InputError(f"found {_listed(widest[1])}, but {expected}", path, widest[0])


def _lines(file: TextIO, path: Path, first_line: int = 1) -> Iterator[str]:
    lines = iter(partial(file.readline, MAX_LINE_CHARACTERS), "")
    try:
        for number, line in enumerate(lines, first_line):
            if len(line) == MAX_LINE_CHARACTERS:
                raise InputError(TOO_LONG, path, number)
            yield line.replace("\0", "")
    except UnicodeDecodeError:
        raise InputError('this is not UTF-8 text; save it as "CSV UTF-8"', path) from None


def _possible_headers(top: list[str], separator: str) -> Iterator[tuple[int, list[str], int]]:
    """The row that would start on each line, and the line after it.

    Quotes may be misplaced in a title, and under the wrong separator, so that is no fault.
    """
    for index in range(len(top)):
        reader = _csv_reader(top[index:], delimiter=separator)
        with suppress(csv.Error):
            yield index + 1, next(reader), index + 1 + reader.line_num


def _is_word(cell: str) -> bool:
    return cell.strip()[:1].isalpha() and cell.isprintable()


def _listed(headings: Sequence[str], limit: int = 12) -> str:
    if not headings:
        return "no headings"
    names = ", ".join(repr(heading.strip()[:40]) for heading in headings[:limit])
    return f"the headings {names}" + (", …" if len(headings) > limit else "")


def _why_no_number(heading: str, cell: str) -> str:
    if re.fullmatch(r"-?\d{1,3}([,.]\d{3})+([,.]\d*)?", cell):
        return (
            f"{heading} is {cell!r}, in which a mark could be for decimals or thousands; "
            "save numbers with a decimal point and nothing between thousands"
        )
    return f"{heading} is {cell[:40]!r}, which is not a number"
