"""Background work: starting threads, reporting their failures, and ending them.

A failure is logged, and waits in `failures` until the window shows it. Work that a window does
between frames is a generator, which yields often and hands its slow parts to a `thread_pool`.
"""

import logging
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..engine.errors import InputError, explained
from ..engine.files.importers.pictures.process import ChildProcess

Result = TypeVar("Result")

ENDING_S = 0.4
"""How long the program's end waits for work that is still running."""
SLICE_S = 0.004
"""How long a frame may be kept waiting by work that is done between frames."""

_MOST_THREADS = 8

ending = threading.Event()
"""Set when the program is ending, after which no new work should begin."""
failures: deque[str] = deque(maxlen=16)
"""Messages that the user has not been shown yet, oldest first."""

log = logging.getLogger(__name__)


def report(work: str, error: Exception) -> str:
    """Tells the user that `work` failed, and returns the message. A bug's traceback is logged."""
    expected = isinstance(error, InputError | OSError)
    cause = explained(error) if isinstance(error, InputError | OSError) else repr(error)
    message = f"{work} failed: {cause}"
    if not (ending.is_set() and expected):
        log.error("%s", message, exc_info=None if expected else error)
        failures.append(message)
    return message


@contextmanager
def reporting(work: str) -> Iterator[None]:
    """Reports any exception as a failure of `work`, such as "Drawing a picture", and goes on."""
    try:
        yield
    except Exception as error:
        report(work, error)


def start(work: str, job: Callable[[], object]) -> threading.Thread:
    """Runs `job` on a new thread. An exception is reported as a failure of `work`."""
    thread = threading.Thread(target=reporting(work)(job), name=work, daemon=True)
    thread.start()
    return thread


def end(status: int) -> None:
    """Stops all background work as the program ends. The user's files must be closed by now.

    Python would wait for a thread that is busy in a native library, or crash beneath it. If one
    outlasts `ENDING_S`, the process exits at once with `status`.
    """
    ending.set()
    ChildProcess.close_all()
    deadline_s = time.perf_counter() + ENDING_S
    foreign = threading._DummyThread  # Threads that native libraries started cannot be joined.
    ours = [each for each in threading.enumerate() if not isinstance(each, foreign)]
    ours.remove(threading.current_thread())
    for thread in ours:
        thread.join(max(deadline_s - time.perf_counter(), 0))
    if any(thread.is_alive() for thread in ours):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        os._exit(status)


class CallQueue:
    """Runs calls in the background, one at a time and in order."""

    def __init__(self, work: str) -> None:
        """Starts empty. `work` names the calls in the report of a failure."""
        self._work = work
        self._last: threading.Thread | None = None

    def add(self, job: Callable[[], object]) -> None:
        """Queues a job whose result nobody waits for. An exception is reported."""
        before = self._last

        def in_turn() -> None:
            if before is not None:
                before.join()
            job()

        self._last = start(self._work, in_turn)

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Queues a call. The caller must read its result or exception from the future."""
        future: Future[Result] = Future()

        def call() -> None:
            try:
                future.set_result(function(*arguments))
            except Exception as error:
                future.set_exception(error)

        self.add(call)
        return future

    def finish(self, timeout_s: float) -> None:
        """Waits for the queued calls, and reports a failure if they take longer than this."""
        if self._last is not None:
            self._last.join(timeout_s)
            if self._last.is_alive():
                report(self._work, TimeoutError("it did not finish in time"))


class Jobs:
    """A queue of generators, which are advanced between frames and run in order."""

    def __init__(self, work: str) -> None:
        """Starts empty. `work` names the jobs in the report of a failure."""
        self._work = work
        self._queue: deque[Iterator[object]] = deque()

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(self, job: Iterator[object]) -> None:
        self._queue.append(job)

    def clear(self) -> None:
        self._queue.clear()

    def advance(self) -> None:
        """Works for one slice of time. A job that raises is reported and dropped."""
        deadline_s = time.perf_counter() + SLICE_S
        while self._queue and time.perf_counter() < deadline_s:
            with reporting(self._work):
                try:
                    next(self._queue[0])
                except StopIteration:
                    self._queue.popleft()


@contextmanager
def thread_pool() -> Iterator[ThreadPoolExecutor]:
    """A thread pool that cancels, on exit, the calls that have not started."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "pool")
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def awaited(future: Future[Result]) -> Generator[None, None, Result]:
    """Yields until a future is done, and returns its result. It always yields at least once."""
    yield
    while not wait([future], SLICE_S).done:
        yield
    return future.result()


def on_thread(pool: ThreadPoolExecutor, job: Callable[[], Result]) -> Generator[None, None, Result]:
    """Runs `job` in the pool, yielding until it is done.

    If the generator is closed, it still waits for a job that has started, since that job may be
    writing a file.
    """
    future = pool.submit(job)
    try:
        return (yield from awaited(future))
    finally:
        if not future.cancel():
            wait([future])
