"""Making surfaces on another thread, so that no frame waits for them."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

import pygame

from .. import background

Job = TypeVar("Job")


class Renderer(Generic[Job]):
    """A thread that does the newest job first, since older ones may have scrolled out of sight."""

    def __init__(
        self,
        render: Callable[[Job], pygame.Surface],
        most_waiting: int = 10**9,
        when_idle: Callable[[], object] = lambda: None,
    ) -> None:
        """Takes the function that renders a job. A job that raises is reported, and not retried.

        The thread calls `when_idle` each time that it has done the last waiting job.
        """
        self._when_idle = when_idle
        self._failed: set[Job] = set()
        self._render = render
        self._most_waiting = most_waiting
        self._waiting: dict[Hashable, Job] = {}
        self._done: deque[tuple[Job, pygame.Surface]] = deque()
        self._current: Job | None = None
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def busy(self) -> bool:
        return self._thread is not None or bool(self._done)

    def request(self, slot: Hashable, job: Job) -> None:
        """Queues a job, in place of any that is waiting in the same slot."""
        with self._lock:
            self._waiting.pop(slot, None)
            done = (each for each, _ in self._done)
            if job == self._current or job in self._failed or job in done:
                return
            self._waiting[slot] = job
            if len(self._waiting) > self._most_waiting:
                del self._waiting[next(iter(self._waiting))]
            if self._thread is None:
                self._thread = background.start("Drawing a picture", self._work)

    def finished(self) -> Iterator[tuple[Job, pygame.Surface]]:
        while self._done:
            yield self._done.popleft()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting or background.ending.is_set():
                    self._thread = self._current = None
                    return
                job = self._current = self._waiting.popitem()[1]
            try:
                surface = self._render(job)
            except Exception as error:
                self._failed.add(job)
                background.report("Drawing a picture", error)
            else:
                with self._lock:
                    self._done.append((job, surface))
            if not self._waiting:
                with background.reporting("Drawing a picture"):
                    self._when_idle()
