"""Loading compiled kernels in the background, so that the window never waits for them."""

import queue
import threading
from collections.abc import Callable


class Warmup:
    def __init__(self) -> None:
        self._asked: set[Callable[[], object]] = set()
        self._done: set[Callable[[], object]] = set()
        self._jobs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        threading.Thread(target=self._work, name="warm-up", daemon=True).start()

    def ready(self, job: Callable[[], object]) -> bool:
        """Whether the job has been done. The first call starts it."""
        if job not in self._asked:
            self._asked.add(job)
            self._jobs.put(job)
        return job in self._done

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            job()
            self._done.add(job)


def browsing() -> None:
    from ..engine.browsing.live import warm_up

    warm_up()
