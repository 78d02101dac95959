"""Reads gaze that was recorded elsewhere, a block of rows at a time."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..samples import Floats, Samples
from ..screen import Screen
from ..tables import Column, CutOffError, Table, has_value, key_of, open_table
from .coordinates import FARTHEST_SCREENS, Coordinates, Origin, Unit, combined
from .formats import FORMATS, PLAIN, SECONDS, Eye, Format, columns_like, plain
from .timing import FEWEST_TO_JUDGE, seconds_from

MAX_SAMPLES = 20_000_000
BLOCK_ROWS = 4096
FARTHEST_FLAGGED_SCREENS = 100
"""A tracker's own word that an eye is good is taken much further than a bare number."""

_EXPECTED = (
    "no time and gaze columns that gazepen knows; "
    "name them with --columns TIME,X,Y, and give --time-unit and --position-unit"
)

_Mask = NDArray[np.bool_]
_Cells = dict[int, Sequence[str]]
"""A block's cells, by column."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hints:
    """What the user says about a table. Each overrides what its headings would say."""

    columns: tuple[str, ...] | None = None
    """The time's heading, then those of x and y for one eye or two."""
    time_unit: str | None = None
    position_unit: Unit | None = None
    origin: Origin | None = None
    lost: float | None = None
    """The value that x and y both take when the eye is lost."""
    valid: tuple[str, str] | None = None
    """A heading, and the value under it in good samples."""
    where: tuple[str, str] | None = None
    """A heading, and the value under it in the only rows to read."""


class Recording(NamedTuple):
    format: str
    gaze: Samples
    """In screen pixels, with times from the first sample."""


def read_gaze(path: Path, screen: Screen, hints: Hints | None = None) -> Recording:
    hints = hints or Hints()
    formats = [plain(hints.columns)] if hints.columns else FORMATS
    expected = f"not all of {', '.join(hints.columns)}" if hints.columns else _EXPECTED

    def is_header(cells: list[str]) -> bool:
        return any(each.eyes_in(cells) for each in formats)

    # Only numbers are read, so other columns may hold text in any encoding.
    with open_table(path, is_header, expected, errors="replace") as table:
        found = next(each for each in formats if each.eyes_in(table.headings))
        return Recording(found.name, _Reader(table, found, hints, screen).read())


class _Reader:
    def __init__(self, table: Table, found: Format, hints: Hints, screen: Screen) -> None:
        self._table = table
        self._hints = hints
        self._screen = screen
        self._eyes = found.eyes_in(table.headings)
        if hints.valid:
            flags = (self._named(hints.valid[0]),)
            self._eyes = tuple(eye._replace(flags=flags) for eye in self._eyes)
            found = replace(found, good=frozenset({_word(hints.valid[1])}))
        self._format = found
        self._coordinates = Coordinates.of(hints.position_unit or found.unit, hints.origin)

        self._columns: dict[str, list[int]] = {}
        self._clocks = [clock for clock in found.clocks if self._need(clock.column)]
        for eye in self._eyes:
            self._need(eye.x, eye.y, *eye.flags)
        self._sensors = self._need(found.sensor) if found.sensor else []
        self._sample_marks = self._need(*found.sample_marks)
        self._event_marks = self._need(*found.event_marks)
        if hints.where:
            self._need(self._named(hints.where[0]))

    def read(self) -> Samples:
        blocks = []
        count = 0
        for lines, cells in _blocks(self._table, sorted(set().union(*self._columns.values()))):
            kept = self._wanted_rows(cells, len(lines))
            if not kept.all():
                lines = list(compress(lines, kept))
                cells = {index: list(compress(column, kept)) for index, column in cells.items()}
            if (count := count + len(lines)) > MAX_SAMPLES:
                cause = f"a recording may hold {MAX_SAMPLES:,} samples; split it"
                raise InputError(cause, self._table.path, lines[-1])
            blocks.append(self._parse(lines, cells))
        if not count:
            where = f" where {'='.join(self._hints.where)}" if self._hints.where else ""
            raise InputError(f"there are no gaze samples{where}", self._table.path)

        rows = np.concatenate(blocks)
        del blocks
        self._check_positions(rows[:, 1:3])
        return np.column_stack([self._times(rows[:, 0], rows[:, 3:].T), rows[:, 1:3]])

    def _need(self, *patterns: str) -> list[int]:
        """The columns that match, which are then read from every row."""
        for pattern in patterns:
            self._columns[pattern] = columns_like(pattern, self._table.headings)
        return [index for pattern in patterns for index in self._columns[pattern]]

    def _named(self, heading: str) -> str:
        if not columns_like(key_of(heading), self._table.headings):
            cause = f"no column is called {heading!r}"
            raise InputError(cause, self._table.path, self._table.header_line)
        return key_of(heading)

    def _column(self, pattern: str, cells: _Cells) -> Column:
        index = self._table.only(self._columns[pattern])
        return Column(self._table.headings[index], cells[index])

    def _wanted_rows(self, cells: _Cells, count: int) -> _Mask:
        """The samples, as against events and other sensors' rows."""

        def filled(columns: Sequence[int]) -> _Mask:
            return np.any([_test(cells[index], has_value) for index in columns], axis=0)

        if self._sensors:
            kept = _test(cells[self._sensors[0]], lambda cell: key_of(cell) == "eyetracker")
        elif self._sample_marks:
            kept = filled(self._sample_marks)
        elif self._event_marks:
            positions = [self._columns[eye.x][0] for eye in self._eyes]
            kept = filled(positions) | ~filled(self._event_marks)
        else:
            kept = np.ones(count, bool)
        if self._hints.where:
            heading, value = self._hints.where
            column = self._column(key_of(heading), cells)
            kept &= _test(column.cells, lambda cell: cell.strip() == value)
        return kept

    def _parse(self, lines: Sequence[int], cells: _Cells) -> Floats:
        """Rows of line, x, y and each clock's ticks."""
        axes = [axis for eye in self._eyes for axis in self._axes(eye, cells)]
        clocks = [self._column(clock.column, cells) for clock in self._clocks]
        values = self._table.numbers(lines, axes + clocks)
        eyes = [
            self._place(eye, np.column_stack(values[2 * number : 2 * number + 2]), cells)
            for number, eye in enumerate(self._eyes)
        ]
        return np.column_stack([lines, combined(eyes), *values[len(axes) :]])

    def _axes(self, eye: Eye, cells: _Cells) -> list[Column]:
        if eye.x != eye.y:
            return [self._column(eye.x, cells), self._column(eye.y, cells)]
        heading, pairs = self._column(eye.x, cells)
        halves = [pair.strip("()[] ").partition("," if "," in pair else " ") for pair in pairs]
        return [Column(heading, list(map(itemgetter(half), halves))) for half in (0, 2)]

    def _place(self, eye: Eye, points: Floats, cells: _Cells) -> Floats:
        flags = [cells[index] for flag in eye.flags for index in self._columns[flag]]
        if flags:
            good = [_test(flag, lambda cell: _word(cell) in self._format.good) for flag in flags]
            points[~np.any(good, axis=0)] = np.nan
        if self._hints.lost is not None:
            points[(points == self._hints.lost).all(axis=1)] = np.nan
        farthest = FARTHEST_FLAGGED_SCREENS if flags else FARTHEST_SCREENS
        return self._coordinates.to_px(points, self._screen, farthest)

    def _times(self, lines: Floats, clocks: Floats) -> Floats:
        """By the best clock that is sound. If none is, the best one's fault is reported."""
        told = self._hints.time_unit
        faults = []
        for clock, ticks in zip(self._clocks, clocks, strict=True):
            try:
                return seconds_from(
                    ticks,
                    (SECONDS[told],) if told else clock.ticks_s,
                    told=bool(told),
                    heading=self._table.headings[self._columns[clock.column][0]],
                    path=self._table.path,
                    lines=lines,
                )
            except InputError as fault:
                faults.append(fault)
        raise faults[0]

    def _check_positions(self, points: Floats) -> None:
        """Refuses a unit or an origin that was only assumed, and that the values belie."""
        path, screen = self._table.path, self._screen
        x, y = points[np.isfinite(points[:, 0])].T
        if len(x) < FEWEST_TO_JUDGE:
            return
        tiny = np.mean((abs(x) < 2) & (abs(y) < 2) & (x != 0))
        if not self._hints.position_unit and self._coordinates.unit == "px" and tiny > 0.5:
            cause = "positions look like fractions of the screen; give --position-unit"
            raise InputError(cause, path)
        around_zero = 0.5 < np.mean((x < 0) | (y < 0)) < 1
        if self._format.name == PLAIN and not self._hints.origin and around_zero:
            cause = "most positions are negative; say where zero lies with --origin"
            raise InputError(cause, path)
        if np.mean((x < 0) | (y < 0) | (x > screen.width_px) | (y > screen.height_px)) > 0.5:
            _log.warning("%s: most of the gaze is off the screen; check --screen", path)


def _blocks(table: Table, wanted: Sequence[int]) -> Iterator[tuple[Sequence[int], _Cells]]:
    """The rows' lines and wanted cells. A last row that was cut off is left out."""
    pick, width = itemgetter(*wanted), len(table.headings)
    lines: list[int] = []
    rows: list[tuple[str, ...]] = []
    length = previous_length = width
    cut_line = None
    try:
        for line, cells in table.rows:
            if len(rows) == BLOCK_ROWS:
                yield lines, dict(zip(wanted, zip(*rows, strict=True), strict=True))
                lines, rows = [], []
            previous_length, length = length, len(cells)
            if length < width:
                cells += [""] * (width - length)
            elif length > width and table.separator == ",":
                table.check_width(line, cells)
            lines.append(line)
            rows.append(pick(cells))
        if length < min(previous_length, width):
            cut_line = lines.pop()
            rows.pop()
    except CutOffError as error:
        cut_line = error.line
    if cut_line:
        _log.warning("%s", InputError("left out, as it is cut off", table.path, cut_line))
    if rows:
        yield lines, dict(zip(wanted, zip(*rows, strict=True), strict=True))


def _test(cells: Sequence[str], test: Callable[[str], Any]) -> _Mask:
    """Tests each distinct cell once."""
    passing = set(filter(test, set(cells)))
    return np.fromiter(map(passing.__contains__, cells), bool, len(cells))


def _word(flag: str) -> str:
    """The same for 1 and 1.0, and for True and TRUE."""
    return re.sub(r"[.,]0+$", "", flag.strip().lower())
