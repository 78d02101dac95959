"""Finds gaze among an LSL stream's channels, from the stream's description of them.

The convention is XDF's Gaze Meta-Data. Apps that do not follow it are read by their labels.
"""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....engine.errors import InputError
from ....engine.eyes.gaze.cleaning import LEAST_CONFIDENCE
from ....engine.eyes.gaze.coordinates import Unit
from ....engine.files.importers.tables import key_of
from ....engine.numeric.geometry import Point
from .source import NOWHERE, TrackerSample, UnusableTrackerError

PLAUSIBLE_PUPIL_MM = (0.5, 12.0)

EYES = "left", "right", "both"

_SIDES = {"left": "l(eft)?", "right": "r(ight)?", "both": "(b|best|combined|avg|average)?"}
_POINT = "(gaze)?{side}(eye)?(gaze|screen)?(point|pos|position|pog)?(ondisplayarea)?"
_POSITION = _POINT + "{axis}(px)?|(gaze|screen)?{axis}{side}(eye)?"
_VALIDITY = _POINT + "(v|valid|validity|conf|confidence)|(valid|validity|confidence){side}(eye)?"
_PUPIL = "{side}(eye)?(pupil(diameter|size)?(mm)?|pmm)|pupil(diameter|size)?{side}(eye)?"
_VALIDITY_TYPES = "validflag", "validity", "confidence"
_PUPIL_TYPES = "diameter", "pupildiameter", "pupilsize"
_HEAD_WORN_SYSTEMS = "world", "scene", "camera", "head", "eye"
_UNITS: dict[str, Unit] = {
    "px": "px",
    "pix": "px",
    "deg": "deg",
    "mm": "mm",
    "millim": "mm",
    "norm": "fraction",
    "frac": "fraction",
    "percent": "fraction",  # Gazepoint's name for values from 0 to 1.
}


class Channel(NamedTuple):
    """One channel's description, under XDF's names. A field that is not given is empty."""

    label: str = ""
    type: str = ""
    eye: str = ""
    unit: str = ""
    coordinate_system: str = ""


class PointChannels(NamedTuple):
    """The indices of the channels that describe one eye's point, or the two eyes' together."""

    x: int
    y: int
    validity: int | None
    pupil: int | None

    def point(self, values: Sequence[float]) -> Point:
        if self.validity is not None and values[self.validity] < LEAST_CONFIDENCE:
            return NOWHERE
        return values[self.x], values[self.y]

    def pupil_mm(self, values: Sequence[float]) -> float:
        least, most = PLAUSIBLE_PUPIL_MM
        size = math.nan if self.pupil is None else values[self.pupil]
        return size if least <= size <= most else math.nan


class ChannelMap:
    """Where in a stream's samples each eye's point, validity and pupil lie."""

    def __init__(self, channels: Sequence[Channel], wanted: Sequence[str] | None = None) -> None:
        """Finds the channels. `wanted` names x and y for one eye or two, by label or number."""
        self._channels = [Channel(*map(key_of, channel)) for channel in channels]
        pairs = self._named(wanted) if wanted else self._described()
        if not pairs:
            listed = ", ".join(f"{n} {each.label}".strip() for n, each in enumerate(channels, 1))
            raise InputError(
                f"choose the stream's x and y with --lsl-channels X,Y, among: {listed}"
            )
        first = self._channels[next(iter(pairs.values()))[0]]
        if first.coordinate_system.startswith(_HEAD_WORN_SYSTEMS):
            raise UnusableTrackerError(
                "this LSL stream gives gaze in a head-worn tracker's camera picture "
                f"(coordinate_system is {first.coordinate_system!r}), not on the display. "
                "Map it to the screen in the maker's software, and stream that"
            )
        self.unit = _unit_named(first.unit)
        self.points = {
            eye: PointChannels(x, y, self._validity(eye, x), self._pupil(eye))
            for eye, (x, y) in pairs.items()
        }

    def sample(self, t: float, values: Sequence[float]) -> TrackerSample:
        points = {eye: channels.point(values) for eye, channels in self.points.items()}
        left, right = (
            self.points[eye].pupil_mm(values) if eye in points else math.nan for eye in EYES[:2]
        )
        return TrackerSample(t, **points, pupils_mm=(left, right))

    def _named(self, wanted: Sequence[str]) -> dict[str, list[int]]:
        labels = [channel.label for channel in self._channels]
        known = {str(index + 1): index for index in range(len(labels))}
        known |= {label: index for index, label in enumerate(labels) if labels.count(label) == 1}
        if not all(key_of(name) in known for name in wanted):
            return {}
        indices = [known[key_of(name)] for name in wanted]
        return {"left": indices[:2], "right": indices[2:]} if indices[2:] else {"both": indices}

    def _described(self) -> dict[str, list[int]]:
        """Each eye's x and y channels, found by type, by label, or as the only two channels."""
        pairs = (
            self._pairs(lambda c, eye, axis: (c.type, _eye_of(c)) == (f"screen{axis}", eye))
            or self._pairs(lambda c, eye, axis: _is_labelled(c, _POSITION, eye, axis))
            or self._pairs(lambda c, eye, axis: (c.label, eye) == (f"fpog{axis}", "both"))
        )
        return pairs or ({"both": [0, 1]} if len(self._channels) == 2 else {})

    def _pairs(self, test: Callable[[Channel, str, str], bool]) -> dict[str, list[int]]:
        """The x and y channels of each eye for which exactly one of each passes `test`."""
        found = {
            eye: [[i for i, c in enumerate(self._channels) if test(c, eye, axis)] for axis in "xy"]
            for eye in EYES
        }
        return {eye: xs + ys for eye, (xs, ys) in found.items() if len(xs) == len(ys) == 1}

    def _validity(self, eye: str, x: int) -> int | None:
        """The index of the validity channel for the point whose x channel is `x`, if any.

        A channel named like x comes first, then one for the same eye, then one for both eyes.
        """
        channels = self._channels
        onwards = [*range(x, len(channels)), *range(x)]
        namesakes = [i for i in onwards if channels[i].label == channels[x].label[:-1] + "v"]
        flags = [
            i
            for side in (_eye_of(channels[x]) if channels[x].eye else eye, "both")
            for i in onwards
            if _is_labelled(channels[i], _VALIDITY, side)
            or (channels[i].type in _VALIDITY_TYPES and _eye_of(channels[i]) == side)
        ]
        return next(iter(namesakes + flags), None)

    def _pupil(self, eye: str) -> int | None:
        diameters = (
            index
            for index, each in enumerate(self._channels)
            if _is_labelled(each, _PUPIL, eye) or (each.type in _PUPIL_TYPES and each.eye == eye)
            if not each.unit or _unit_named(each.unit) == "mm"
        )
        return next(diameters, None)


def _eye_of(channel: Channel) -> str:
    return channel.eye if channel.eye in EYES else "both"


def _is_labelled(channel: Channel, pattern: str, eye: str, axis: str = "") -> bool:
    """Whether a channel's label matches `pattern` for an eye and axis.

    A label that names no eye, such as `x`, belongs to the eye in the channel's description.
    """
    side = f"({_SIDES[eye]})?" if channel.eye == eye else _SIDES[eye]
    others = channel.eye in EYES and channel.eye != eye
    return not others and bool(re.fullmatch(pattern.format(side=side, axis=axis), channel.label))


def _unit_named(name: str) -> Unit | None:
    return next((unit for start, unit in _UNITS.items() if name.startswith(start)), None)
