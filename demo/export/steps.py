"""Work in short steps that ends in a file's bytes."""

from collections.abc import Generator, Iterator
from contextlib import closing

FileWork = Generator[None, None, bytes]
"""Pauses between pieces of work, and returns the file. Nothing is on the disk until then."""


def reporting(work: FileWork, shares: Iterator[float]) -> Generator[float, None, bytes]:
    """The same work, which yields the next of `shares` at each pause."""
    with closing(work):
        try:
            while True:
                next(work)
                yield next(shares)
        except StopIteration as finished:
            return finished.value
