"""Publishes what a workspace decides as an LSL marker stream, one JSON object a marker."""

import os
import time
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import msgspec

from ...engine.strokes.reading import Reading
from ...engine.workspace.summary import reading_summary
from ...engine.workspace.workspace import Workspace
from .lsl import import_lsl
from .source import clock_offset_s

STREAM_NAME = "gazepen"


class Markers:
    def __init__(self, epoch_s: float) -> None:
        """Opens the stream to the network, so make it only after consent.

        Nothing from before this moment is ever published. The workspace's time is zero when
        `time.perf_counter` reads `epoch_s`.
        """
        self._lsl = lsl = import_lsl()
        source_id = f"{STREAM_NAME}-{os.getpid()}"
        info = lsl.StreamInfo(STREAM_NAME, "Markers", 1, lsl.IRREGULAR_RATE, "string", source_id)
        self._outlet = lsl.StreamOutlet(info)
        self._epoch_s = epoch_s
        self._opened_s = time.perf_counter() - epoch_s
        self._latest_s: dict[str, float] = {}
        self._correction: tuple[float, object] | None = None

    def follow(self, workspace: Workspace) -> None:
        """Publishes what is new since the last call."""
        readings, browsing = workspace.readings, workspace.catalog.browsing
        self._publish_new("stroke", readings)
        if readings and (last := readings[-1]).corrected and last.t > self._opened_s:
            correction = last.t, last.corrected
            if correction != self._correction:
                self._correction = correction
                self._publish("correction", workspace.state.now, last)
        if browsing is not None:
            self._publish_new("state", browsing.states)
            self._publish_new("adaptation", browsing.adaptations)

    def close(self) -> None:
        self._outlet = None

    def _publish_new(self, event: str, changes: Sequence[Any]) -> None:
        latest_s = self._latest_s.get(event, self._opened_s)
        new = list(takewhile(lambda change: change.t > latest_s, reversed(changes)))
        for change in reversed(new):
            self._publish(event, change.t, change)
            self._latest_s[event] = change.t

    def _publish(self, event: str, t: float, change: object) -> None:
        fields = reading_summary(change) if isinstance(change, Reading) else change
        marker = {"event": event, **msgspec.to_builtins(fields, enc_hook=float)}
        del marker["t"]
        text = msgspec.json.encode(marker).decode()
        self._outlet.push_sample([text], self._epoch_s + t - clock_offset_s(self._lsl.local_clock))
