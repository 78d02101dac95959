"""What the columns of gaze tables are called, maker by maker.

A column is given as a pattern for its heading's `key_of`, which has no spaces or punctuation.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...files.importers.tables import key_of
from ..gaze.cleaning import LEAST_CONFIDENCE
from ..gaze.coordinates import Coordinates
from .conditions import RowCondition

_PIXELS = Coordinates()
_TRUE = frozenset(
    {"1", "true", "t", "yes", "y", "ok", "good", "valid", "wahr", "vrai", "verdadero", ""}
)
"""The values of a validity flag that mark a good sample. An empty flag counts as good."""


class Clock(NamedTuple):
    """A column of timestamps, and the units that the maker uses under its heading."""

    column: str
    units: tuple[str, ...]


class EyeColumns(NamedTuple):
    """The columns that give one eye's position."""

    x: str
    y: str
    """The same pattern as `x` if one cell holds both, as in `(0.5, 0.25)`."""
    flags: tuple[str, ...] = ()
    """Validity columns. Of those that the table has, one must be good."""


@dataclass(frozen=True)
class Format:
    """One maker's kind of gaze table."""

    name: str
    clocks: tuple[Clock, ...]
    """The possible columns of timestamps, best first."""
    eyes: tuple[tuple[EyeColumns, ...], ...]
    """The ways in which positions may be given, best first."""
    coordinates: Coordinates = _PIXELS
    good: frozenset[str] = _TRUE
    """The flags, in lower case, that mark a good eye."""
    valid: tuple[RowCondition, ...] = ()
    """Further conditions that a good sample meets, if the table has their columns."""
    samples: tuple[RowCondition, ...] = ()
    """Conditions that tell samples from events and other sensors' rows, if they apply."""
    sample_marks: tuple[str, ...] = ()
    """Columns that are filled in every sample, even a lost one. Used if `samples` do not apply."""
    event_marks: tuple[str, ...] = ()
    """Columns that mark a row without gaze as an event. Used if there are no `sample_marks`."""
    slowest_hz: float = 0
    """The lowest rate of samples. Slower rows are fixations under the same headings."""

    @property
    def is_plain(self) -> bool:
        """Whether this is the generic format, rather than a maker's."""
        return self.name == _PLAIN

    def eyes_in(self, headings: Sequence[str]) -> tuple[EyeColumns, ...]:
        """The best positions under these headings, or none if this is not their format."""
        if any(columns_like(clock.column, headings) for clock in self.clocks):
            for eyes in self.eyes:
                if all(columns_like(axis, headings) for eye in eyes for axis in (eye.x, eye.y)):
                    return eyes
        return ()


class Unusable(NamedTuple):
    """A column that marks an export with no gaze samples on the screen, and what to do about it."""

    column: str
    why: str
    beside: str = ".*"
    """A second column that must be present, if the first alone is ambiguous."""

    def fits(self, headings: Sequence[str]) -> bool:
        """Whether the headings mark this export. Fewer than three cells may be a title."""
        marks = self.column, self.beside
        return len(headings) > 2 and all(columns_like(mark, headings) for mark in marks)


def columns_like(pattern: str, headings: Sequence[str]) -> list[int]:
    """The indices of the headings whose `key_of` matches a pattern."""
    matches = re.compile(pattern).fullmatch
    return [index for index, text in enumerate(headings) if matches(key_of(text))]


def described(names: Sequence[str]) -> Format:
    """A format in pixels, from the headings of the time and of each eye's x and y.

    The time is in seconds, or if its column has only a number, in the unit that fits the rate.
    """
    time, *axes = map(key_of, names)
    eyes = tuple(EyeColumns(x, y, _VALID) for x, y in zip(axes[::2], axes[1::2], strict=True))
    return Format(_PLAIN, (Clock(time, _ANY_UNIT if time.isdecimal() else _S),), (eyes,))


def format_of(headings: Sequence[str]) -> Format | str | None:
    """The format with these headings, or why a known maker's export has no gaze on the screen."""
    for each in FORMATS:
        if isinstance(each, Format) and each.eyes_in(headings):
            return each
        if isinstance(each, Unusable) and each.fits(headings):
            return each.why
    return None


def _pairs(
    x: str, y: str, flag: str = "", sides: Sequence[str] = ("left", "right")
) -> list[EyeColumns]:
    """The columns of both eyes, from patterns with {0} for the side."""
    return [
        EyeColumns(x.format(at), y.format(at), (flag.format(at),) if flag else ()) for at in sides
    ]


def _both_or_either(
    eyes: Sequence[EyeColumns], *merged: EyeColumns
) -> tuple[tuple[EyeColumns, ...], ...]:
    return tuple(eyes), *((eye,) for eye in (*merged, *eyes))


_PLAIN = "plain table"
_S, _MS, _US, _NS = ("s",), ("ms",), ("us",), ("ns",)
_ANY_UNIT = _S + _MS + _US + _NS
_TIME = "(t|time|timestamp)(in)?"
_SIDES = ("l(eft)?", "r(ight)?")
_VALID = ("(is|gaze)?valid",)
_ON_DISPLAY = "(dacspx|adcspx)?"
_SDK_POINT = "{0}gazepointondisplayarea"
_SDK_FLAG = "{0}gazepointvalid(ity)?"
_FRACTIONS = Coordinates("fraction")
_HEAD_WORN = (
    "it is from a head-worn tracker, whose positions are in its camera's picture; "
    "export gaze that is mapped to a surface"
)
_FIXATIONS = "it has fixations but no gaze points; export the gaze samples as well"

RECORDING_COLUMNS = "recording(id|name)|(participant|respondent|subject)(id|name)?"
"""The headings of columns whose change of value, in any format, starts another recording."""

FORMATS = (
    described(("t", "x", "y")),
    Format(
        "Pupil Core surface",
        clocks=(Clock("gazetimestamp", _S),),
        eyes=((EyeColumns("xnorm", "ynorm"),),),
        coordinates=Coordinates("fraction", "bottom-left"),
        valid=(RowCondition("confidence", ">=", str(LEAST_CONFIDENCE)),),
    ),
    Format(
        "Pupil Neon or Invisible surface",
        clocks=(Clock("timestampns", _NS),),
        eyes=(
            (EyeColumns("gazepositiononsurfacexnormalized", "gazepositiononsurfaceynormalized"),),
        ),
        coordinates=_FRACTIONS,
    ),
    Unusable("onsu?rf|fixationdetectedonsurface", _FIXATIONS),
    # Pupil Core; Neon and Invisible; Tobii Glasses; SMI's glasses.
    Unusable("normposx", _HEAD_WORN),
    Unusable("worn|azimuthdeg|gazepositioninreferenceimagexpx", _HEAD_WORN),
    Unusable("gazexpx", _HEAD_WORN, beside="timestampns"),
    Unusable("(gazepoint3d|gazeposition3d|pupilpositionleft)x.*", _HEAD_WORN),
    # An EEG headset has such sensors too, but only Tobii's glasses have them under Tobii's clock.
    Unusable("(gyro|accelerometer)x.*", _HEAD_WORN, beside="recordingtimestamp.*"),
    Unusable("(bpor|pointofregardbinocular)xpx", _HEAD_WORN),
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
                _SIDES,
            ),
            EyeColumns(
                "gazepointx" + _ON_DISPLAY,
                "gazepointy" + _ON_DISPLAY,
                ("validityleft", "validityright"),
            ),
        ),
        good=frozenset({"valid", "0", "1"}),
        samples=(RowCondition("Sensor", "=", "Eye Tracker"),),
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
        coordinates=_FRACTIONS,
        sample_marks=(_SDK_FLAG.format("(left|right)"), "devicetimestamp"),
    ),
    Format(
        "Tobii TX300 log",
        clocks=(Clock("reltimestamp", _MS), Clock("time", _US)),
        eyes=_both_or_either(_pairs("{0}gazepos2dx", "{0}gazepos2dy", "{0}validity", "lr")),
        coordinates=_FRACTIONS,
        good=frozenset({"0", "1"}),
    ),
    Format(
        "Gazepoint",
        # TIME starts again with each stimulus; TIMETICK runs on.
        clocks=(Clock(r"time(\d.*|insecs)?", _S), Clock("timetickf10000000", ("tick",))),
        eyes=(
            (EyeColumns("bpogx", "bpogy", ("bpogv",)),),
            *_both_or_either(_pairs("{0}pogx", "{0}pogy", "{0}pogv", "lr")),
            (EyeColumns("fpogx", "fpogy", ("fpogv",)),),
        ),
        coordinates=_FRACTIONS,
        slowest_hz=15,
    ),
    Format(
        "iMotions",
        clocks=(Clock("timestamp(ms)?", _MS),),
        eyes=_both_or_either(_pairs("(et)?gaze{0}x", "(et)?gaze{0}y", "(et)?validity{0}(eye)?")),
        good=frozenset({"0", "1", ""}),
        sample_marks=("(et)?validity(left|right)(eye)?", "(et)?gaze(left|right)x"),
    ),
    Format(
        "SMI",
        clocks=(Clock("recordingtimems", _MS), Clock("time", _US + _MS)),
        eyes=_both_or_either(
            _pairs("(pointofregard{0}|{0}por)xpx", "(pointofregard{0}|{0}por)ypx", "", _SIDES)
        ),
        samples=(RowCondition("Type", "=", "SMP"), RowCondition("Category Group", "=", "Eye")),
    ),
    Unusable(
        "gazepoint.*mcs(px|norm)",
        "its gaze points are relative to the stimulus (MCS); export those on the display as well",
    ),
    Format(
        _PLAIN,
        clocks=(
            Clock(_TIME + "(s|secs?|seconds)", _S),
            Clock(_TIME + "(ms|msec|milliseconds)", _MS),
            Clock(_TIME + "([μu]s|microseconds)", _US),
            Clock(_TIME + "(ns|nanoseconds)", _NS),
            Clock("time|timestamp", _ANY_UNIT),
            Clock("t", _S),
        ),
        eyes=_both_or_either(
            _pairs(
                "({0}(gaze)?x|(gaze)?x{0})(px)?",
                "({0}(gaze)?y|(gaze)?y{0})(px)?",
                "{0}valid|valid{0}|valid",
                _SIDES,
            ),
            EyeColumns("(gaze)?x(px|pix|pixels)?", "(gaze)?y(px|pix|pixels)?", _VALID),
        ),
        samples=(RowCondition("stream", "!=", "pen"),),
    ),
    Unusable("fpogx|(mapped)?fixation(point)?x.*|currentfixx", _FIXATIONS),
)
"""The known formats. The first that fits a table's headings is taken."""
