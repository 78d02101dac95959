"""Reads gaze that was recorded elsewhere, a block of rows at a time."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...files.importers.tables import Table, has_value, key_of
from ...numeric.samples import Floats, Samples
from ...screen import Screen
from ..gaze.coordinates import Coordinates, Origin, Unit, combined
from . import eyelink
from .blocks import (
    Cells,
    Mask,
    RowBlock,
    blocks,
    check_aligned,
    filled,
    numbers,
    passing,
    plain_numbers,
    warn_of_cut,
)
from .conditions import RowCondition, word_of
from .formats import RECORDING_COLUMNS, EyeColumns, Format, columns_like
from .header import open_gaze_table
from .positions import doubts_about
from .timing import check_resolution, dates_as_ms, seconds_from, usual_step

MAX_SAMPLES = 20_000_000

_LINE, _GROUP, _POINT, _BEST_CLOCK = 0, 1, slice(2, 4), 4
"""The columns of parsed rows. Spare clocks follow the best. Times then replace the groups."""

_PUNCTUATION_TO_SPACES = str.maketrans("()[],", "     ")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hints:
    """What the user says about a table. Each overrides what its headings would say."""

    columns: tuple[str, ...] | None = None
    """The time's heading, then those of x and y for one eye or two; or their numbers."""
    time_unit: str | None = None
    position_unit: Unit | None = None
    origin: Origin | None = None
    lost: float | None = None
    """The value that x and y both take when the eye is lost."""
    valid: Sequence[RowCondition] = ()
    """Conditions that a good sample meets, in place of the table's own flags."""
    where: Sequence[RowCondition] = ()
    """Conditions that a row must meet to be read."""
    each: str | None = None
    """The heading of a column whose every value has a recording of its own."""
    encoding: str | None = None


class ImportedGaze(NamedTuple):
    """One recording from a gaze table."""

    format: str
    group: str | None
    """The recording's value in the column that `Hints.each` names."""
    gaze: Samples
    """Samples in screen pixels, timed from the first, with NaN where the eyes were lost."""
    warnings: Sequence[str] = ()
    """Reasons to doubt that the file was read as it was meant. They are logged too."""


def read_gaze(path: Path, screen: Screen, hints: Hints | None = None) -> list[ImportedGaze]:
    """The recordings in a gaze table: one, unless `hints.each` parts the rows into several."""
    hints = hints or Hints()
    with open_gaze_table(path, hints.columns, hints.encoding) as (table, found):
        return _Reader(table, found, hints, screen).read()


class _Reader:
    """Reads one table whose format is known."""

    def __init__(self, table: Table, found: Format, hints: Hints, screen: Screen) -> None:
        self._table = table
        self._format = found
        self._hints = hints
        self._screen = screen
        unit, origin = found.coordinates
        self._coordinates = Coordinates.of(
            hints.position_unit or unit, hints.origin or (None if origin == "top-left" else origin)
        )
        self._groups: dict[str, int] = {}
        self._recordings: dict[tuple[int, float], str] = {}
        """The first value in each of the `RECORDING_COLUMNS`, by column and group."""

        self._columns: dict[str, list[int]] = {}
        self._eyes = [
            eye._replace(flags=()) if hints.valid else eye for eye in found.eyes_in(table.headings)
        ]
        for eye in self._eyes:
            self._need(eye.x, eye.y, *eye.flags)
        self._clocks = [clock for clock in found.clocks if self._need(clock.column)]
        headings = [each.heading for each in (*hints.valid, *hints.where)] + [hints.each]
        self._named = [self._user_column(heading) for heading in headings if heading is not None]
        self._recording_columns = self._need(RECORDING_COLUMNS)
        self._valid = hints.valid or self._applicable(found.valid)
        self._samples = self._applicable(found.samples)
        self._sample_marks = [] if self._samples else self._need(*found.sample_marks)
        self._event_marks = [] if self._samples else self._need(*found.event_marks)

    def read(self) -> list[ImportedGaze]:
        rows = self._parsed_rows()
        warnings = list(self._doubts(rows[:, _POINT]))
        for cause in warnings:
            _log.warning("%s", InputError(cause, self._table.path))
        if not self._groups:
            return [ImportedGaze(self._format.name, None, self._timed(rows), warnings)]
        rows = rows[rows[:, _GROUP].argsort(kind="stable")]
        parts = np.split(rows, np.flatnonzero(np.diff(rows[:, _GROUP])) + 1)
        return [
            ImportedGaze(self._format.name, group, self._timed(part), warnings)
            for group, part in zip(self._groups, parts, strict=False)
        ]

    def _blocks(self) -> Iterator[RowBlock]:
        wanted = sorted(set().union(*self._columns.values()))
        axes = [axis for eye in self._eyes if eye.x != eye.y for axis in (eye.x, eye.y)]
        numeric = {*self._need(*axes, *(clock.column for clock in self._clocks))} - {*self._named}
        if self._format is eyelink.FORMAT:
            return eyelink.asc_blocks(self._table, wanted, numeric)
        if self._format.is_plain:
            check_aligned(self._table)
        return blocks(self._table, wanted, numeric)

    def _parsed_rows(self) -> Floats:
        parsed = []
        count = 0
        for block in self._blocks():
            samples = self._samples_in(block)
            if (count := count + len(samples.lines)) > MAX_SAMPLES:
                cause = f"a recording may hold {MAX_SAMPLES:,} samples; split it"
                raise InputError(cause, self._table.path, int(samples.lines[-1]))
            if len(samples.lines):
                parsed.append(self._parse(samples))
        if not count:
            tests = " and ".join(map(str, self._hints.where))
            where = f" where {tests}" if tests else ""
            raise InputError(f"there are no gaze samples{where}", self._table.path)

        rows = np.concatenate(parsed, axis=1).T
        # A file that is cut within its last cell can be detected only if that cell is the time.
        *earlier, last = rows[-2:, _BEST_CLOCK]
        is_short = earlier and (np.isnan(last) or 0 < last < earlier[0] / 2)
        if is_short and self._table.lines.ends_mid_line:
            warn_of_cut(self._table, int(rows[-1, _LINE]))
            return rows[:-1]
        return rows

    def _need(self, *patterns: str) -> list[int]:
        """Finds the columns that match the patterns, and marks them to be read."""
        for pattern in patterns:
            self._columns[pattern] = columns_like(pattern, self._table.headings)
        return [index for pattern in patterns for index in self._columns[pattern]]

    def _user_column(self, heading: str) -> int:
        if not (matches := self._need(key_of(heading))):
            cause = f"no column is called {heading!r}"
            raise InputError(cause, self._table.path, self._table.header_line)
        return self._table.only(matches)

    def _applicable(self, conditions: Sequence[RowCondition]) -> list[RowCondition]:
        return [each for each in conditions if self._need(key_of(each.heading))]

    def _column(self, pattern: str, block: RowBlock) -> tuple[str, Cells]:
        index = self._table.only(self._columns[pattern])
        return self._table.headings[index], block.columns[index]

    def _meets(self, condition: RowCondition, block: RowBlock) -> Mask:
        column = self._table.only(self._columns[key_of(condition.heading)])
        return condition.holds(self._table, block, column)

    def _samples_in(self, block: RowBlock) -> RowBlock:
        """The block's wanted samples, without events, empty rows and other sensors' rows."""
        for condition in (*self._samples, *self._hints.where):
            block = block.keep(self._meets(condition, block))
        if self._sample_marks:
            return block.keep(_any_filled(block, self._sample_marks))
        _, times = self._column(self._clocks[0].column, block)
        kept = filled(times) & ~_any_filled(block, self._event_marks)
        positions = [self._columns[eye.x][0] for eye in self._eyes]
        kept[~kept] = _any_filled(block.keep(~kept), positions)
        return block.keep(kept)

    def _parse(self, block: RowBlock) -> Floats:
        """Parses a block into line numbers, groups, x, y and clocks. A bad spare clock is NaN."""
        best, *spares = (clock.column for clock in self._clocks)
        columns = [axis for eye in self._eyes for axis in self._axes(eye, block)]
        heading, times = self._column(best, block)
        *axes, ticks = numbers(self._table, block, [*columns, (heading, dates_as_ms(times))])
        # Transposed, each axis lies together in memory, which speeds the arithmetic on it.
        eyes = [
            self._place(eye, np.array([x, y]).T, block)
            for eye, x, y in zip(self._eyes, axes[::2], axes[1::2], strict=True)
        ]
        points = combined(eyes)
        for condition in self._valid:
            points[~self._meets(condition, block)] = np.nan
        spare_ticks = [plain_numbers(block.columns[self._columns[each][0]]) for each in spares]
        clocks = [ticks, *(ticks * np.nan if each is None else each for each in spare_ticks)]
        groups = np.asarray(self._group_numbers(block))
        for column in self._recording_columns:
            self._check_one_recording(column, block, groups)
        return np.vstack([block.lines, groups, points.T, *clocks])

    def _check_one_recording(self, column: int, block: RowBlock, groups: Floats) -> None:
        """Raises `InputError` if a column that names the recording changes within a group."""
        cells = block.columns[column]
        changes = np.flatnonzero((cells[1:] != cells[:-1]) | (groups[1:] != groups[:-1])) + 1
        for row in (0, *changes.tolist()):
            name = word_of(cells[row])
            if has_value(name) and self._recordings.setdefault((column, groups[row]), name) != name:
                heading = self._table.headings[column]
                raise InputError(
                    f"{heading} changes, so this file holds several recordings; "
                    f'use --each "{heading}", or choose one with --where "{heading}=…"',
                    self._table.path,
                    int(block.lines[row]),
                )

    def _group_numbers(self, block: RowBlock) -> Sequence[int] | Floats:
        if self._hints.each is None:
            return np.zeros(len(block.lines))
        _, cells = self._column(key_of(self._hints.each), block)
        return [self._groups.setdefault(cell.strip(), len(self._groups)) for cell in cells.tolist()]

    def _axes(self, eye: EyeColumns, block: RowBlock) -> list[tuple[str, Cells]]:
        if eye.x != eye.y:
            return [self._column(eye.x, block), self._column(eye.y, block)]
        heading, pairs = self._column(eye.x, block)
        return [(heading, half) for half in _halves(pairs)]

    def _place(self, eye: EyeColumns, points: Floats, block: RowBlock) -> Floats:
        flags = [block.columns[index] for flag in eye.flags for index in self._columns[flag]]
        if flags:
            good = [
                passing(flag, lambda cell: word_of(cell) in self._format.good) for flag in flags
            ]
            points[~np.any(good, axis=0)] = np.nan
        if self._hints.lost is not None:
            points[(points == self._hints.lost).all(axis=1)] = np.nan
        return self._coordinates.to_px(points, self._screen)

    def _timed(self, rows: Floats) -> Samples:
        """The samples, timed by the best usable clock. If none is, raises the best one's error."""
        path, told = self._table.path, self._hints.time_unit
        slowest_hz = self._format.slowest_hz
        if slowest_hz and len(rows) > 2 and usual_step(rows[:, _BEST_CLOCK]) * slowest_hz > 1:
            cause = "its rows are fixations, too far apart for samples; export all the gaze"
            raise InputError(cause, path)
        faults = []
        for clock, ticks in zip(self._clocks, rows[:, _BEST_CLOCK:].T, strict=True):
            heading = self._table.headings[self._columns[clock.column][0]]
            try:
                units = (told,) if told else clock.units
                times = seconds_from(
                    ticks, units, told=bool(told), heading=heading, path=path, lines=rows[:, _LINE]
                )
                check_resolution(times, rows[:, _POINT.start], heading, path)
                rows[:, _GROUP] = times
                return rows[:, _GROUP : _POINT.stop]
            except InputError as fault:
                faults.append(fault)
        raise faults[0]

    def _doubts(self, points: Floats) -> Iterator[str]:
        """Yields warnings about how the table was read. Only pixels have a doubtful unit."""
        hints, in_pixels = self._hints, self._format.coordinates.unit == "px"
        if not hints.encoding:
            yield from self._table.encoding_notice("--encoding")
        flags = self._need(*(flag for eye in self._eyes for flag in eye.flags))
        if flags and np.isnan(points[:, 0]).all():
            yield f"no sample is good by {self._table.headings[flags[0]]!r}; see --valid"
        yield from doubts_about(
            points,
            self._screen,
            self._table.path,
            unit_assumed=in_pixels and not hints.position_unit,
            origin_assumed=in_pixels and not hints.origin,
        )


def _any_filled(block: RowBlock, columns: Sequence[int]) -> Mask:
    found = np.zeros(len(block.lines), bool)
    for index in columns:
        found[~found] = filled(block.columns[index][~found])
    return found


def _halves(pairs: Cells) -> Cells:
    """The two columns of cells such as `(0.5, 0.25)` and `[0.5 0.25]`."""
    words = " ".join(pairs.tolist()).translate(_PUNCTUATION_TO_SPACES).split()
    if len(words) == 2 * len(pairs):
        return np.array(words, object).reshape(-1, 2).T
    cells = (cell.translate(_PUNCTUATION_TO_SPACES).split(None, 1) for cell in pairs.tolist())
    return np.array([(*cell, "", "")[:2] for cell in cells], object).T
