"""Work that an export hands to other threads, and waits for without stopping a window."""

import os
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

Result = TypeVar("Result")

_MOST_THREADS = 8
_PAUSE_S = 0.004


@contextmanager
def thread_pool() -> Iterator[ThreadPoolExecutor]:
    """What has not begun by the end is dropped, so that cancelling is quick."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "export")
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def awaited(future: Future[Result]) -> Generator[None, None, Result]:
    """Pauses until the result is there, and at least once, since many short waits add up."""
    yield
    while not wait([future], _PAUSE_S).done:
        yield
    return future.result()


def on_thread(pool: ThreadPoolExecutor, job: Callable[[], Result]) -> Generator[None, None, Result]:
    """If it is cancelled, it still waits for the job, which may be writing to a file."""
    future = pool.submit(job)
    try:
        return (yield from awaited(future))
    finally:
        if not future.cancel():
            wait([future])
