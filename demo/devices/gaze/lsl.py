"""Any maker's tracker, through a Lab Streaming Layer stream."""

import argparse
import time
from collections.abc import Callable
from threading import Event
from typing import Any, get_args

from ....engine.errors import InputError
from ....engine.eyes.gaze.coordinates import Coordinates, Origin, Unit
from .clock import clock_offset_s
from .lsl_channels import Channel, ChannelMap
from .source import SILENCE_S, Calibrator, Head, TrackerSample

SEARCH_S = 1.5
OPENING_S = 3.0
WAIT_S = 0.1
OTHER_TYPES = "eyetracker", "eyetracking"
"""The stream types, other than "gaze", under which some apps publish gaze."""
LARGEST_FRACTION = 2
PIXEL_RANGE = (90, 8000)
"""The range of values taken for pixels: above any angle, and below the codes for lost gaze."""


class LslSource:
    """Gaze from an LSL stream. What the options do not say is taken from the stream itself."""

    size_mm: tuple[float, float] | None = None
    head: Head | None = None
    calibrator: Calibrator | None = None

    def __init__(self, options: argparse.Namespace) -> None:
        self.name = "LSL stream"
        self.coordinates = Coordinates("fraction")
        self.tells_eyes_apart = False
        self._lsl = import_lsl()
        self._options = options
        self._stream: str | None = options.lsl_stream

    @staticmethod
    def add_options(add: Callable[..., object]) -> None:
        add("--lsl-stream", metavar="NAME", help="its name or source ID (default: the Gaze stream)")
        add("--lsl-channels", type=_names, metavar="X,Y[,X,Y]", help="labels, or numbers from 1")
        add("--lsl-unit", choices=get_args(Unit), help="(default: as described, or as it looks)")
        add("--lsl-origin", choices=get_args(Origin), help="(default: top-left)")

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
        self._channels = ChannelMap(_described(info), self._options.lsl_channels)
        unit = self._options.lsl_unit or self._channels.unit
        self._guess = None if unit else UnitGuess()
        self.coordinates = Coordinates.of(unit or "fraction", self._options.lsl_origin)
        self.tells_eyes_apart = list(self._channels.points) != ["both"]
        self._inlet, self._uid, self.name = inlet, found.uid(), found.name()
        self._stream = self._stream or found.name()

    def listen(self, deliver: Callable[[TrackerSample], None], stop: Event) -> None:
        alive_s = time.perf_counter()
        try:
            while not stop.is_set():
                values, t = self._inlet.pull_sample(WAIT_S)
                if values is not None:
                    t += clock_offset_s(self._lsl.local_clock)
                    sample = self._channels.sample(t, values)
                    if self._guess:
                        self.coordinates = self.coordinates._replace(unit=self._guess.after(sample))
                    deliver(sample)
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
            matching = matching or [each for each in numeric if each.type().lower() in OTHER_TYPES]
        if len(matching) == 1:
            return matching[0]
        if not numeric:
            raise InputError(
                "no LSL stream was found. Start your tracker's LSL app first, "
                "and check that the firewall lets it through"
            )
        names = ", ".join(f"{each.name()!r} (ID {each.source_id()!r})" for each in numeric)
        raise InputError(f"choose one of these LSL streams with --lsl-stream: {names}")


class UnitGuess:
    """Tells pixels from fractions of the display, in a stream that names no unit."""

    def __init__(self) -> None:
        self._pixel_lead = 0
        self._last = 0.0

    def after(self, sample: TrackerSample) -> Unit:
        """Updates the guess with a sample, and returns the likelier unit.

        Repeated values are ignored, so that a constant code for lost gaze cannot decide.
        """
        values = [*sample.left, *sample.right, *sample.both]
        largest = max((value for value in values if 0 < value < PIXEL_RANGE[1]), default=0)
        if largest != self._last:
            self._pixel_lead += largest > PIXEL_RANGE[0]
            self._pixel_lead -= 0 < largest < LARGEST_FRACTION
        self._last = largest
        return "px" if self._pixel_lead > 0 else "fraction"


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


def _described(info: Any) -> list[Channel]:
    channels, node = [], info.desc().child("channels").child("channel")
    for _ in range(info.channel_count()):
        channels.append(Channel(*map(node.child_value, Channel._fields)))
        node = node.next_sibling()
    return channels


def _names(text: str) -> list[str]:
    names = text.split(",")
    if len(names) not in (2, 4):
        raise argparse.ArgumentTypeError("give x and y for one eye, or for the left and the right")
    return names
