"""Keeps a source connected and its samples queued, whatever the window is doing."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import Any, TypeVar

from .clock import ClockFollower
from .source import SILENCE_S, GazeSource, TrackerSample, UnusableTrackerError

RETRY_S = 0.5
CLOSING_S = 1.0
LAST_CALLS_S = 5.0
"""How long closing waits for calls, since the last of them may be restoring a calibration."""

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Link:
    """The threads that talk to a source: one listens and reconnects, and others make calls."""

    def __init__(self, source: GazeSource) -> None:
        """Takes a source that has just connected."""
        self.connected = True
        self.refusal = ""
        """Why the link has given up, if it has."""
        self._source = source
        self._queue: deque[TrackerSample] = deque()
        self._heard_s = time.perf_counter()
        self._clock = ClockFollower()
        self._last_call: Thread | None = None
        self._stop = Event()
        self._thread = Thread(target=self._keep_listening, name="gaze", daemon=True)
        self._thread.start()

    @property
    def silent(self) -> bool:
        return time.perf_counter() - self._heard_s > SILENCE_S

    def take(self) -> list[TrackerSample]:
        """All that has arrived since the last call. A lost sample marks each disconnection."""
        return [self._queue.popleft() for _ in range(len(self._queue))]

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Runs calls in turn. An executor would wait at exit for one that never returns."""
        future: Future[T] = Future()
        before = self._last_call

        def call() -> None:
            if before is not None:
                before.join()
            try:
                future.set_result(function(*arguments))
            except Exception as error:  # The devices' errors have no common base.
                future.set_exception(error)

        self._last_call = Thread(target=call, name="calibration", daemon=True)
        self._last_call.start()
        return future

    def close(self) -> None:
        if self._last_call is not None:
            self._last_call.join(LAST_CALLS_S)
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
            except Exception:  # The devices' errors have no common base, and all mean "try again".
                _log.debug("no gaze from %s", self._source.name, exc_info=True)
            if self.connected:
                self._queue.append(TrackerSample(time.perf_counter()))
            self.connected, self._clock = False, ClockFollower()
            self._stop.wait(RETRY_S)

    def _deliver(self, sample: TrackerSample) -> None:
        self._heard_s = now = time.perf_counter()
        self._queue.append(sample._replace(t=self._clock.corrected(sample.t, now)))
        self.connected = True
