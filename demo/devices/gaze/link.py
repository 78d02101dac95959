"""The background connection to a gaze source, which reconnects and queues samples."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event
from typing import Any, TypeVar

from ... import background
from .clock import ClockFollower
from .source import SILENCE_S, GazeSource, TrackerSample, UnusableTrackerError

RETRY_S = 0.5
CLOSING_S = 0.3
LAST_CALLS_S = 1.0
"""How long closing waits for calls, since the last of them may be restoring a calibration."""

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Link:
    """The threads that talk to a source: one listens and reconnects, and others make calls."""

    def __init__(self, source: GazeSource) -> None:
        """Starts listening to `source`, which must already be connected."""
        self.connected = True
        self.refusal = ""
        """Why the link has given up or keeps failing, unless the device has simply gone."""
        self._source = source
        self._queue: deque[TrackerSample] = deque()
        self._heard_s = time.perf_counter()
        self._clock = ClockFollower()
        self._calls = background.CallQueue("Calibrating the tracker")
        self._reported: dict[str, str] = {}
        self._stop = Event()
        self._thread = background.start("Reading gaze", self._keep_listening)

    @property
    def silent(self) -> bool:
        return time.perf_counter() - self._heard_s > SILENCE_S

    def take(self) -> list[TrackerSample]:
        """Returns the samples since the last call. An invalid sample marks each disconnection."""
        return [self._queue.popleft() for _ in range(len(self._queue))]

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Queues a blocking call to the source, to run on a background thread."""
        return self._calls.submit(function, *arguments)

    def close(self) -> None:
        self._calls.finish(LAST_CALLS_S)
        self._stop.set()
        self._thread.join(CLOSING_S)

    def _keep_listening(self) -> None:
        while not self._stop.is_set():
            try:
                if not self.connected:
                    self._source.connect()
                self._source.listen(self._deliver, self._stop)
            except UnusableTrackerError as error:
                _log.warning("%s", error)
                self.refusal = str(error)
                self._stop.set()
            except Exception as error:  # The devices' errors have no common base.
                self._note(error)
            if self.connected:
                self._queue.append(TrackerSample(time.perf_counter()))
            self.connected, self._clock = False, ClockFollower()
            self._stop.wait(RETRY_S)

    def _note(self, error: Exception) -> None:
        """Logs a device or system error, and reports any other error once as a bug."""
        if type(error).__module__ != "builtins" or isinstance(error, OSError):
            _log.debug("no gaze from %s", self._source.name, exc_info=True)
            return
        kind = type(error).__name__
        if kind not in self._reported:
            self._reported[kind] = background.report("Reading gaze", error)
        self.refusal = self._reported[kind]

    def _deliver(self, sample: TrackerSample) -> None:
        self._heard_s = now = time.perf_counter()
        self._queue.append(sample._replace(t=self._clock.corrected(sample.t, now)))
        self.connected, self.refusal = True, ""
