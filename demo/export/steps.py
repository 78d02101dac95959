"""What every exporter is: work in short steps, which ends in a file's bytes."""

from collections.abc import Generator, Iterator
from contextlib import closing

from ...engine.errors import InputError

FileWork = Generator[None, None, bytes]
"""Pauses between pieces of work, and returns the file. Nothing is on the disk until then."""


class SignatureError(InputError):
    """A signed PDF can be exported only without its signature."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(
            f"this PDF's signature cannot be kept, since {reason}; use --drop-signature"
        )


def with_progress(work: FileWork, shares: Iterator[float]) -> Generator[float, None, bytes]:
    """The same work, which yields the next of `shares` at each pause."""
    with closing(work):
        try:
            while True:
                next(work)
                yield next(shares)
        except StopIteration as finished:
            return finished.value
