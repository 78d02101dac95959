"""Work that an export hands to other threads, and waits for without stopping a window."""

import os
import zlib
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

Result = TypeVar("Result")

_MOST_THREADS = 8
_PAUSE_S = 0.004
_CHUNK_BYTES = 2**19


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


class Deflater:
    """One zlib stream, whose pieces are compressed side by side while more is being written."""

    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self._pool = pool
        self._pending = bytearray()
        self._pieces: list[Future[bytes]] = []
        self._checksum = zlib.adler32(b"")

    def write(self, data: bytes) -> None:
        self._pending += data
        if len(self._pending) >= _CHUNK_BYTES:
            self._hand_over(zlib.Z_SYNC_FLUSH)

    def finish(self) -> Generator[None, None, bytes]:
        self._hand_over(zlib.Z_FINISH)
        pieces = [b"\x78\x01"]
        for piece in self._pieces:
            pieces.append((yield from awaited(piece)))
        return b"".join([*pieces, self._checksum.to_bytes(4, "big")])

    def _hand_over(self, ending: int) -> None:
        chunk, self._pending = self._pending, bytearray()
        self._checksum = zlib.adler32(chunk, self._checksum)
        self._pieces.append(self._pool.submit(_deflated, chunk, ending))


def _deflated(chunk: bytearray, ending: int) -> bytes:
    compressor = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    return compressor.compress(chunk) + compressor.flush(ending)
