"""Turns a table's timestamps into seconds, or says why they cannot be trusted."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...numeric.samples import Floats

SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
_ALL_SECONDS = SECONDS | {"tick": 1e-7}
"""The seconds in each unit, including Gazepoint's tick."""

RATES_HZ = (2.05, 2_040)
"""The range of trackers' rates. It spans under a factor of 1,000, so only one unit fits."""

IMPOSSIBLE_RATE_HZ = 20_000
"""The mean rate above which a table cannot have the one time unit that its format allows."""

COARSEST_S = 0.021
MOST_SHARED_TIMES = 0.1
"""The largest share of samples that may repeat a time, on a clock coarser than `COARSEST_S`."""

FEWEST_TO_JUDGE, MOST_TO_JUDGE = 10, 100_000
NANOSECOND_DIGITS = 9
MAX_STEP_BACK_S = 0.1
MAX_DURATION_S = 24 * 3600

_DATE = re.compile(r"(\d{4})(\d\d)(\d\d)_(\d\d)(\d\d)(\d\d)(\d{3})")
"""A date and a time to the millisecond, as iMotions writes them: 20200102_100059900."""


def seconds_from(
    ticks: Floats,
    units: tuple[str, ...],
    *,
    told: bool,
    heading: str,
    path: Path,
    lines: NDArray[Any],
) -> Floats:
    """Times from the first sample, never decreasing.

    Unless the user `told` it, the unit is the one of `units` that gives a tracker's rate.
    """
    if not (finite := np.isfinite(ticks)).all():
        raise InputError(f"{heading} has no value", path, int(lines[finite.argmin()]))
    units_s = tuple(_ALL_SECONDS[unit] for unit in units)
    unit_s = units_s[0] if told else _fitting_unit(ticks, units_s)
    if unit_s is None:
        raise InputError(
            f"the unit of {heading} is unclear, with samples {usual_step(ticks):g} apart; "
            "give it with --time-unit",
            path,
        )

    with np.errstate(over="ignore"):
        times = ticks - ticks[0]
        times *= unit_s
        times.round(NANOSECOND_DIGITS, out=times)
    _refuse_time_of_day(ticks, times, unit_s, heading, path)
    latest = np.maximum.accumulate(times) if (times[1:] < times[:-1]).any() else times
    if latest is not times and (back := times < latest - MAX_STEP_BACK_S).any():
        row = back.argmax()
        raise InputError(
            f"{heading} goes back by {latest[row] - times[row]:g} s; "
            "if this file holds several recordings, use --each COLUMN or --where COLUMN=VALUE",
            path,
            int(lines[row]),
        )
    if latest[-1] > MAX_DURATION_S:
        cause = f"{heading} is over {MAX_DURATION_S // 3600} hours after the first sample"
        raise InputError(cause, path, int(lines[(latest > MAX_DURATION_S).argmax()]))
    return latest


def dates_as_ms(cells: NDArray[Any]) -> NDArray[Any]:
    """A clock's cells, with dates such as 20200102_100059900 converted to milliseconds."""
    if cells.dtype != object or not any("_" in cell for cell in cells[:FEWEST_TO_JUDGE]):
        return cells
    return np.array([_date_as_ms(cell.strip()) for cell in cells.tolist()], object)


def check_resolution(times: Floats, x: Floats, heading: str, path: Path) -> None:
    """Refuses times that were rounded so far that the samples of a whole saccade share one."""
    repeats = np.flatnonzero(times[1:] == times[:-1])
    if np.sum(abs(x[repeats + 1] - x[repeats]) > 0) > max(MOST_SHARED_TIMES * len(times), 2):
        step_s = usual_step(times)
        if not 0 < step_s <= COARSEST_S:
            raise InputError(
                f"{heading} is too coarse for the rate: different samples share one time, and "
                f"the next is {step_s:g} s later; export it again with more decimals",
                path,
            )


def usual_step(ticks: Floats) -> float:
    """The median positive step between timestamps, near the start of the table."""
    with np.errstate(over="ignore"):
        steps = np.diff(ticks[:MOST_TO_JUDGE])
    forward = steps[steps > 0]
    return float(np.median(forward)) if len(forward) else 0.0


def _date_as_ms(cell: str) -> str:
    if date := _DATE.fullmatch(cell):
        with suppress(ValueError):
            return str(
                np.datetime64("{}-{}-{}T{}:{}:{}.{}".format(*date.groups())).astype(np.int64)
            )
    return cell


def _refuse_time_of_day(
    ticks: Floats, times: Floats, unit_s: float, heading: str, path: Path
) -> None:
    """Raises `InputError` for times written as hhmmss, which jump by 40 at each minute."""
    leaps = np.flatnonzero(np.diff(times) > 40)
    before_s, after_s = (ticks[[leaps, leaps + 1]] * unit_s).round(3) % 100
    if np.any((before_s // 1 == 59) & (after_s < 1)):
        cause = f"{heading} is a time of day, not a count; name another clock with --columns"
        raise InputError(cause, path)


def _fitting_unit(ticks: Floats, units_s: tuple[float, ...]) -> float | None:
    if len(ticks) == 1 or (len(units_s) == 1 and len(ticks) < FEWEST_TO_JUDGE):
        return units_s[0]
    step = usual_step(ticks)
    slowest_hz, fastest_hz = RATES_HZ
    if len(units_s) == 1:
        # Stamps taken on arrival come in bursts, so here the mean step judges what is too fast.
        unit_s, span = units_s[0], float(ticks.max()) - float(ticks.min())
        too_fast = span * unit_s * IMPOSSIBLE_RATE_HZ < len(ticks)
        return unit_s if 0 < step * unit_s < 1 / slowest_hz and not too_fast else None
    # Allow for repeated stamps, or whole seconds would pass for milliseconds. Two rows, one for
    # each eye, may share a stamp.
    first = ticks[:MOST_TO_JUDGE]
    step /= max(len(first) / len(np.unique(first)) / 2, 1)
    return next((each for each in units_s if 1 / fastest_hz < step * each < 1 / slowest_hz), None)
