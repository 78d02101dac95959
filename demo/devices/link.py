"""Keeps a source connected and its samples queued, whatever the window is doing."""

import logging
import math
import time
from collections import deque
from threading import Event, Thread

from .source import SILENCE_S, Eyes, Source

RETRY_S = 0.5
CLOSING_S = 1.0
FOREIGN_CLOCK_S = 5.0
"""A first sample this far from the present was stamped by some other clock than it claims."""

_log = logging.getLogger(__name__)


class Link:
    def __init__(self, source: Source) -> None:
        """Takes a source that has just connected."""
        self.connected = True
        self._source = source
        self._queue: deque[Eyes] = deque()
        self._heard_s = time.perf_counter()
        self._skew_s: float | None = None
        self._stop = Event()
        self._thread = Thread(target=self._keep_listening, name="gaze", daemon=True)
        self._thread.start()

    @property
    def silent(self) -> bool:
        return time.perf_counter() - self._heard_s > SILENCE_S

    def take(self) -> list[Eyes]:
        """All that has arrived since the last call. A lost sample marks each disconnection."""
        return [self._queue.popleft() for _ in range(len(self._queue))]

    def close(self) -> None:
        self._stop.set()
        self._thread.join(CLOSING_S)

    def _keep_listening(self) -> None:
        while not self._stop.is_set():
            try:
                if not self.connected:
                    self._source.connect()
                self._source.listen(self._deliver, self._stop)
            except Exception:  # The devices' errors have no common base, and all mean "try again".
                _log.debug("no gaze from %s", self._source.name, exc_info=True)
            if self.connected:
                self._queue.append((time.perf_counter(), math.nan, math.nan, math.nan, math.nan))
            self.connected, self._skew_s = False, None
            self._stop.wait(RETRY_S)

    def _deliver(self, eyes: Eyes) -> None:
        now = time.perf_counter()
        if self._skew_s is None:
            lag_s = now - eyes[0]
            self._skew_s = lag_s if abs(lag_s) > FOREIGN_CLOCK_S else 0.0
        self.connected, self._heard_s = True, now
        self._queue.append((min(now, eyes[0] + self._skew_s), *eyes[1:]))
