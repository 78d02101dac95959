"""Long work, done a little at a time between frames."""

import time
from collections import deque
from collections.abc import Iterator

SLICE_S = 0.004


class Jobs:
    """A queue of generators, each of which pauses often. They run in order."""

    def __init__(self) -> None:
        self._queue: deque[Iterator[object]] = deque()

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(self, job: Iterator[object]) -> None:
        self._queue.append(job)

    def clear(self) -> None:
        self._queue.clear()

    def advance(self) -> None:
        """Works for one slice of time."""
        deadline_s = time.perf_counter() + SLICE_S
        while self._queue and time.perf_counter() < deadline_s:
            try:
                next(self._queue[0])
            except StopIteration:
                self._queue.popleft()
