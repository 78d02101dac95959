"""Reads gaze that was recorded elsewhere, a block of rows at a time."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...gaze.coordinates import Coordinates, Origin, Unit, combined
from ...numeric.samples import Floats, Samples
from ...screen import Screen
from ..tables import Table, has_value, key_of, open_table
from .blocks import Block, Cells, Mask, blocks, numbers, passing, plain_numbers, warn_of_cut
from .formats import FORMATS, PLAIN, SECONDS, Eye, Format, columns_like, plain, why_unusable
from .timing import FEWEST_TO_JUDGE, seconds_from

MAX_SAMPLES = 20_000_000

_EXPECTED = (
    "no time and gaze columns that gazepen knows; "
    "name them with --columns TIME,X,Y, and give --time-unit and --position-unit"
)

_LINE, _POINT, _BEST_CLOCK = 0, slice(1, 3), 3
"""The columns of parsed rows. Spare clocks follow the best."""

_PUNCTUATION_TO_SPACES = bytes.maketrans(b"()[],", b"     ")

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

    def format_of(headings: list[str]) -> Format | None:
        return next((each for each in formats if each.eyes_in(headings)), None)

    def is_header(cells: list[str]) -> bool:
        return bool(format_of(cells) or (not hints.columns and why_unusable(cells)))

    # Only numbers are read, so other columns may hold text in any encoding.
    with open_table(path, is_header, expected, errors="replace") as table:
        if (found := format_of(table.headings)) is None:
            cause = f"{why_unusable(table.headings)}, or choose columns with --columns TIME,X,Y"
            raise InputError(cause, path, table.header_line)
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
        rows = self._parsed_rows()
        self._check_positions(rows[:, _POINT])
        times = self._times(rows[:, _LINE], rows[:, _BEST_CLOCK:].T)
        return np.column_stack([times, rows[:, _POINT]])

    def _parsed_rows(self) -> Floats:
        parsed = []
        count = 0
        for block in blocks(self._table, sorted(set().union(*self._columns.values()))):
            samples = block.keep(self._wanted_rows(block))
            if (count := count + len(samples.lines)) > MAX_SAMPLES:
                cause = f"a recording may hold {MAX_SAMPLES:,} samples; split it"
                raise InputError(cause, self._table.path, int(samples.lines[-1]))
            parsed.append(self._parse(samples))
        if not count:
            where = f" where {'='.join(self._hints.where)}" if self._hints.where else ""
            raise InputError(f"there are no gaze samples{where}", self._table.path)

        rows = np.concatenate(parsed)
        # A cut in the last cell leaves the row its length, and shows only if that is the time.
        *earlier, last = rows[-2:, _BEST_CLOCK]
        if self._table.ends_mid_line and earlier and (np.isnan(last) or 0 < last < earlier[0] / 2):
            warn_of_cut(self._table, int(rows[-1, _LINE]))
            return rows[:-1]
        return rows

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

    def _column(self, pattern: str, block: Block) -> tuple[str, Cells]:
        index = self._table.only(self._columns[pattern])
        return self._table.headings[index], block.columns[index]

    def _wanted_rows(self, block: Block) -> Mask:
        """The samples, as against events and other sensors' rows."""
        if self._sensors:
            sensors = block.columns[self._sensors[0]]
            kept = passing(sensors, lambda cell: key_of(cell) == "eyetracker")
        elif self._sample_marks:
            kept = _any_filled(block, self._sample_marks)
        else:
            kept = ~_any_filled(block, self._event_marks)
            positions = [self._columns[eye.x][0] for eye in self._eyes]
            kept[~kept] = _any_filled(block.keep(~kept), positions)
        if self._hints.where:
            heading, value = self._hints.where
            _, cells = self._column(key_of(heading), block)
            kept &= passing(cells, lambda cell: cell.strip() == value)
        return kept

    def _parse(self, block: Block) -> Floats:
        """A spare clock may never be needed, so nothing in its column is a fault yet."""
        best, *spares = (clock.column for clock in self._clocks)
        columns = [axis for eye in self._eyes for axis in self._axes(eye, block)]
        *axes, ticks = numbers(self._table, block.lines, [*columns, self._column(best, block)])
        # Transposed, each axis lies together in memory, which speeds the arithmetic on it.
        eyes = [
            self._place(eye, np.array([x, y]).T, block)
            for eye, x, y in zip(self._eyes, axes[::2], axes[1::2], strict=True)
        ]
        spare_ticks = [
            plain_numbers(self._table, block.columns[self._columns[spare][0]]) for spare in spares
        ]
        return np.column_stack([block.lines, combined(eyes), ticks, *spare_ticks])

    def _axes(self, eye: Eye, block: Block) -> list[tuple[str, Cells]]:
        if eye.x != eye.y:
            return [self._column(eye.x, block), self._column(eye.y, block)]
        heading, pairs = self._column(eye.x, block)
        return [(heading, half) for half in _halves(pairs)]

    def _place(self, eye: Eye, points: Floats, block: Block) -> Floats:
        flags = [block.columns[index] for flag in eye.flags for index in self._columns[flag]]
        if flags:
            good = [passing(flag, lambda cell: _word(cell) in self._format.good) for flag in flags]
            points[~np.any(good, axis=0)] = np.nan
        if self._hints.lost is not None:
            points[(points == self._hints.lost).all(axis=1)] = np.nan
        return self._coordinates.to_px(points, self._screen)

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


def _any_filled(block: Block, columns: Sequence[int]) -> Mask:
    filled = np.zeros(len(block.lines), bool)
    for index in columns:
        filled[~filled] = passing(block.columns[index][~filled], has_value)
    return filled


def _halves(pairs: Cells) -> tuple[Cells, Cells]:
    """Of cells such as `(0.5, 0.25)` and `[0.5 0.25]`."""
    if not len(pairs):
        return pairs, pairs
    spaced = np.frombuffer(pairs.tobytes().translate(_PUNCTUATION_TO_SPACES), pairs.dtype)
    first, _, second = np.strings.partition(np.strings.strip(spaced), b" ")
    return first, np.strings.strip(second)


def _word(flag: str) -> str:
    """The same for 1 and 1.0, and for True and TRUE."""
    return re.sub(r"[.,]0+$", "", flag.strip().lower())
