"""Any maker's tracker, through a Lab Streaming Layer stream."""

import re
import time
from collections.abc import Callable, Sequence
from threading import Event
from typing import Any

from ...engine.errors import InputError
from ...engine.gaze.coordinates import Coordinates, Origin, Unit
from ...engine.importers.tables import key_of
from .source import SILENCE_S, Calibrator, Eyes, Head, clock_offset_s

SEARCH_S = 1.5
OPENING_S = 3.0
WAIT_S = 0.1

_EYE = "(gaze)?{side}(eye)?(gaze)?(point)?(ondisplayarea)?{axis}|(gaze)?{axis}{side}"
_USUAL_LABELS = (
    [_EYE.format(side=side, axis=axis) for side in ("l(eft)?", "r(ight)?") for axis in "xy"],
    [f"(gaze|bpog|screen)?(point)?{axis}" for axis in "xy"],
)
_UNITS: dict[str, Unit] = {"pix": "px", "px": "px", "deg": "deg", "mm": "mm", "millim": "mm"}


class LslSource:
    size_mm: tuple[float, float] | None = None
    head: Head | None = None
    calibrator: Calibrator | None = None

    def __init__(
        self,
        stream: str | None = None,
        channels: Sequence[str] | None = None,
        unit: Unit | None = None,
        origin: Origin | None = None,
    ) -> None:
        """What is not given is taken from the stream's own description."""
        self.name = "LSL stream"
        self.coordinates = Coordinates("fraction")
        self.binocular = False
        self._lsl = import_lsl()
        self._stream, self._channels, self._unit, self._origin = stream, channels, unit, origin
        self._inlet: Any = None
        self._uid = ""
        self._indices: list[int] = []

    def connect(self) -> None:
        lsl, found = self._lsl, self._find()
        try:
            inlet = lsl.StreamInlet(found, recover=False, processing_flags=lsl.proc_clocksync)
            info = inlet.info(OPENING_S)
            inlet.time_correction(OPENING_S)
            inlet.open_stream(OPENING_S)
        except RuntimeError as error:
            cause = f"the LSL stream {found.name()!r} does not answer; check the firewall"
            raise InputError(cause) from error
        labels, units = (_described(info, field) for field in ("label", "unit"))
        self._indices = choose_channels(labels, self._channels)
        unit = self._unit or unit_named(units[self._indices[0]])
        self.coordinates = Coordinates.of(unit, self._origin)
        self.binocular = len(self._indices) == 4
        self._inlet, self._uid, self.name = inlet, found.uid(), found.name()
        self._stream = self._stream or found.name()

    def listen(self, deliver: Callable[[Eyes], None], stop: Event) -> None:
        left_x, left_y, right_x, right_y = (self._indices * 2)[:4]
        alive_s = time.perf_counter()
        try:
            while not stop.is_set():
                values, t = self._inlet.pull_sample(WAIT_S)
                if values is not None:
                    t += clock_offset_s(self._lsl.local_clock)
                    deliver((t, values[left_x], values[left_y], values[right_x], values[right_y]))
                elif time.perf_counter() - alive_s < SILENCE_S:
                    continue
                # Some streams are silent while the eyes are away, so ask before giving one up.
                elif not self._lsl.resolve_byprop("uid", self._uid, timeout=SEARCH_S):
                    return
                alive_s = time.perf_counter()
        finally:
            self._inlet.close_stream()

    def _find(self) -> Any:
        streams = self._lsl.resolve_streams(SEARCH_S)
        numeric = [each for each in streams if each.channel_format() != self._lsl.cf_string]
        if self._stream:
            matching = [each for each in numeric if self._stream in (each.name(), each.source_id())]
        else:
            matching = [each for each in numeric if each.type().lower() == "gaze"]
        if len(matching) == 1:
            return matching[0]
        if not numeric:
            raise InputError(
                "no LSL stream was found. Start your tracker's LSL app first, "
                "and check that the firewall lets it through"
            )
        names = ", ".join(f"{each.name()!r} (ID {each.source_id()!r})" for each in numeric)
        raise InputError(f"choose one of these LSL streams with --lsl-stream: {names}")


def choose_channels(labels: Sequence[str], wanted: Sequence[str] | None) -> list[int]:
    """The indices of x and y for one eye or two. Each wanted one is a label, or counts from 1."""
    keys = [key_of(label) for label in labels]
    if wanted:
        known = {str(index + 1): index for index in range(len(keys))}
        known |= {key: index for index, key in enumerate(keys) if keys.count(key) == 1}
        if all(key_of(name) in known for name in wanted):
            return [known[key_of(name)] for name in wanted]
    else:
        for patterns in _USUAL_LABELS:
            matches = [[key for key in keys if re.fullmatch(each, key)] for each in patterns]
            if all(len(match) == 1 for match in matches):
                return [keys.index(match[0]) for match in matches]
        if len(labels) == 2:
            return [0, 1]
    listed = ", ".join(f"{number} {label}".strip() for number, label in enumerate(labels, 1))
    raise InputError(f"choose the stream's x and y with --lsl-channels X,Y, among: {listed}")


def unit_named(name: str) -> Unit:
    """Streams that name no unit mostly give fractions of the display."""
    return next(
        (unit for start, unit in _UNITS.items() if key_of(name).startswith(start)), "fraction"
    )


def import_lsl() -> Any:
    try:
        import pylsl
    except ImportError as error:
        cause = 'pylsl is not installed; run pip install ".[lsl]" in the gazepen folder'
        raise InputError(cause) from error
    except RuntimeError as error:
        cause = "pylsl cannot load liblsl; install that, or set PYLSL_LIB to its path"
        raise InputError(cause) from error
    return pylsl


def _described(info: Any, field: str) -> list[str]:
    """One value for each channel, empty where the stream gives none."""
    values, channel = [], info.desc().child("channels").child("channel")
    for _ in range(info.channel_count()):
        values.append(channel.child_value(field))
        channel = channel.next_sibling()
    return values
