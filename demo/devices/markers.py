"""Publishes what a workspace decides as an LSL marker stream, one JSON object a marker."""

import os
import time
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import msgspec

from ...engine.pen.strokes.reading import Reading
from ...engine.workspace.summary import reading_summary
from ...engine.workspace.workspace import Workspace
from .gaze.clock import clock_offset_s
from .gaze.lsl import import_lsl

STREAM_NAME = "gazepen"
WATCHED_READINGS = 32
"""Corrections are looked for among this many of the latest strokes."""


class Markers:
    """An LSL outlet for strokes, corrections, browsing states and a study's own events."""

    def __init__(self, epoch_s: float) -> None:
        """Opens the stream to the network, so make it only after consent.

        Nothing from before this moment is ever published. The window's time is zero when
        `time.perf_counter` reads `epoch_s`.
        """
        self._lsl = lsl = import_lsl()
        source_id = f"{STREAM_NAME}-{os.getpid()}"
        info = lsl.StreamInfo(STREAM_NAME, "Markers", 1, lsl.IRREGULAR_RATE, "string", source_id)
        self._outlet = lsl.StreamOutlet(info)
        self._epoch_s = epoch_s
        self._opened_s = time.perf_counter() - epoch_s
        self._workspace: Workspace | None = None
        self._start_s = 0.0
        self._latest_s: dict[str, float] = {}
        self._corrected: dict[int, object] = {}

    def publish(self, event: str, t: float, /, **fields: Any) -> None:
        """Sends one marker, stamped with the window's time `t`."""
        text = msgspec.json.encode({"event": event, **fields}, enc_hook=float).decode()
        self._outlet.push_sample([text], self._epoch_s + t - clock_offset_s(self._lsl.local_clock))

    def follow(self, workspace: Workspace, start_s: float = 0.0) -> None:
        """Publishes what is new since the last call. `start_s` is the workspace's time zero."""
        if workspace is not self._workspace:
            self._workspace, self._start_s = workspace, start_s
            self._latest_s, self._corrected = {}, {}
        for reading in self._new("stroke", workspace.readings):
            self._publish_reading("stroke", reading.t, reading)
        for reading in workspace.readings[-WATCHED_READINGS:]:
            if self._corrected.get(reading.number, reading.corrected) != reading.corrected:
                self._publish_reading("correction", workspace.state.now, reading)
        browsing = workspace.catalog.browsing
        for event, changes in ("state", browsing.states), ("adaptation", browsing.adaptations):
            for change in self._new(event, changes):
                self._publish_fields(event, change.t, change)

    def close(self) -> None:
        self._outlet = None

    def _new(self, event: str, changes: Sequence[Any]) -> list[Any]:
        latest_s = self._latest_s.get(event, self._opened_s - self._start_s)
        new = list(takewhile(lambda change: change.t > latest_s, reversed(changes)))
        if new:
            self._latest_s[event] = new[0].t
        return new[::-1]

    def _publish_reading(self, event: str, t: float, reading: Reading) -> None:
        self._corrected[reading.number] = reading.corrected
        self._publish_fields(event, t, {"stroke": reading.number, **reading_summary(reading)})

    def _publish_fields(self, event: str, t: float, change: object) -> None:
        fields = msgspec.to_builtins(change, enc_hook=float)
        del fields["t"]
        self.publish(event, self._start_s + t, **fields)
