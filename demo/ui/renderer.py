"""Making surfaces on another thread, so that no frame waits for them."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

import pygame

Job = TypeVar("Job")


class Renderer(Generic[Job]):
    """A thread that does the newest job first, since older ones may have scrolled out of sight."""

    def __init__(self, render: Callable[[Job], pygame.Surface], most_waiting: int = 10**9) -> None:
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
        """In place of any job that is waiting in the same slot."""
        with self._lock:
            self._waiting.pop(slot, None)
            if job == self._current or any(job == done for done, _ in self._done):
                return
            self._waiting[slot] = job
            if len(self._waiting) > self._most_waiting:
                del self._waiting[next(iter(self._waiting))]
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="renderer")
                self._thread.start()

    def finished(self) -> Iterator[tuple[Job, pygame.Surface]]:
        while self._done:
            yield self._done.popleft()

    def _work(self) -> None:
        """Not a daemon, which exiting would stop in the middle of a library's call."""
        while True:
            with self._lock:
                if not (self._waiting and threading.main_thread().is_alive()):
                    self._thread = self._current = None
                    return
                job = self._current = self._waiting.popitem()[1]
            surface = self._render(job)
            with self._lock:
                self._done.append((job, surface))
