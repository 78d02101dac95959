"""What the columns of gaze tables are called, maker by maker.

A column is given as a pattern for its heading's `key_of`, which has no spaces or punctuation.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...gaze.coordinates import Unit
from ..tables import key_of

PLAIN = "plain table"
SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


class Clock(NamedTuple):
    column: str
    ticks_s: tuple[float, ...]
    """The units that the maker uses under this heading."""


class Eye(NamedTuple):
    x: str
    y: str
    """The same as `x` where one cell holds both, as in `(0.5, 0.25)`."""
    flags: tuple[str, ...] = ()
    """Validity columns. Of those that the table has, one must be good."""


@dataclass(frozen=True)
class Format:
    name: str
    clocks: tuple[Clock, ...]
    """Best first."""
    eyes: tuple[tuple[Eye, ...], ...]
    """The ways in which positions may be given, best first."""
    unit: Unit
    good: frozenset[str] = frozenset()
    """The flags, in lower case, that mark a good eye."""
    sensor: str | None = None
    """A column that reads "Eye Tracker" in samples, and something else in other rows."""
    sample_marks: tuple[str, ...] = ()
    """Without that: columns that are filled in every sample, even a lost one."""
    event_marks: tuple[str, ...] = ()
    """Without those: columns whose being filled, with no gaze, marks an event."""

    def eyes_in(self, headings: Sequence[str]) -> tuple[Eye, ...]:
        """The best positions under these headings, or none if this is not their format."""
        if any(columns_like(clock.column, headings) for clock in self.clocks):
            for eyes in self.eyes:
                if all(columns_like(axis, headings) for eye in eyes for axis in (eye.x, eye.y)):
                    return eyes
        return ()


def columns_like(pattern: str, headings: Sequence[str]) -> list[int]:
    return [index for index, text in enumerate(headings) if re.fullmatch(pattern, key_of(text))]


def plain(names: Sequence[str] = ("t", "x", "y")) -> Format:
    """A table in seconds and pixels: the time's heading, then those of x and y for each eye."""
    time, *axes = map(key_of, names)
    eyes = tuple(map(Eye, axes[::2], axes[1::2]))
    return Format(PLAIN, (Clock(time, (SECONDS["s"],)),), (eyes,), "px")


def why_unusable(headings: Sequence[str]) -> str | None:
    """For the headings of a known maker's export that lacks gaze on the screen; not for a title."""
    if len(headings) < 3:
        return None
    return next((why for each, why in _UNUSABLE.items() if columns_like(each, headings)), None)


def _pairs(x: str, y: str, flag: str, sides: Sequence[str] = ("left", "right")) -> list[Eye]:
    """Both eyes, from patterns with {0} for the side."""
    return [Eye(x.format(side), y.format(side), (flag.format(side),)) for side in sides]


def _both_or_either(eyes: Sequence[Eye], *merged: Eye) -> tuple[tuple[Eye, ...], ...]:
    return tuple(eyes), *((eye,) for eye in (*merged, *eyes))


_S, _MS, _US = (SECONDS["s"],), (SECONDS["ms"],), (SECONDS["us"],)
_ON_DISPLAY = "(dacspx|adcspx)?"
_SDK_POINT = "{0}gazepointondisplayarea"
_SDK_FLAG = "{0}gazepointvalid(ity)?"

_UNUSABLE = {
    "gazepoint.*mcs(px|norm)": (
        "its gaze points are relative to the stimulus (MCS); export those on the display as well"
    ),
    "fpogx|(mapped)?fixationpointx.*": (
        "it has fixations but no gaze points; export the gaze samples as well"
    ),
}

FORMATS = (
    plain(),
    Format(
        "Tobii Pro Lab or Studio",
        clocks=(
            Clock("recordingtimestampms", _MS),
            Clock("recordingtimestamp([μu]?s)?", _MS + _US),
            Clock("timestamp", _MS),
            Clock("eyetrackertimestamp([mμu]?s)?", _MS + _US),
            Clock("computertimestamp([mμu]?s)?", _MS + _US),
        ),
        eyes=_both_or_either(
            _pairs(
                "gazepoint({0}x|x{0})" + _ON_DISPLAY,
                "gazepoint({0}y|y{0})" + _ON_DISPLAY,
                "validity{0}",
                ("l(eft)?", "r(ight)?"),
            ),
            Eye(
                "gazepointx" + _ON_DISPLAY,
                "gazepointy" + _ON_DISPLAY,
                ("validityleft", "validityright"),
            ),
        ),
        unit="px",
        good=frozenset({"valid", "0", "1"}),
        sensor="sensor",
        sample_marks=("validity(left|right|l|r)", "eyetrackertimestamp.*", "number|gazepointindex"),
        event_marks=("(studio|mouse|keypress|external)?event(index)?", "mouseposition[xy].*"),
    ),
    Format(
        "Tobii Pro SDK",
        clocks=(Clock("devicetimestamp", _US), Clock("systemtimestamp", _US)),
        eyes=(
            *_both_or_either(_pairs(_SDK_POINT + "[x0]", _SDK_POINT + "[y1]", _SDK_FLAG)),
            *_both_or_either(_pairs(_SDK_POINT, _SDK_POINT, _SDK_FLAG)),
        ),
        unit="fraction",
        good=frozenset({"1", "true"}),
        sample_marks=(_SDK_FLAG.format("(left|right)"), "devicetimestamp"),
    ),
    Format(
        "Tobii TX300 log",
        clocks=(Clock("reltimestamp", _MS), Clock("time", _US)),
        eyes=_both_or_either(_pairs("{0}gazepos2dx", "{0}gazepos2dy", "{0}validity", "lr")),
        unit="fraction",
        good=frozenset({"0", "1"}),
    ),
    Format(
        "Gazepoint",
        # TIME starts again with each stimulus; TIMETICK runs on.
        clocks=(Clock(r"time(\d.*)?", _S), Clock("timetickf10000000", (1e-7,))),
        eyes=(
            (Eye("bpogx", "bpogy", ("bpogv",)),),
            *_both_or_either(_pairs("{0}pogx", "{0}pogy", "{0}pogv", "lr")),
        ),
        unit="fraction",
        good=frozenset({"1", "true"}),
    ),
)
