"""The form of every exporter: a generator that works in short steps and returns the file."""

from collections.abc import Generator, Iterator
from contextlib import closing

from ...engine.errors import InputError

FileWork = Generator[None, None, bytes]
"""A generator that yields between steps and returns a file's bytes, writing nothing to disk."""


class SignatureError(InputError):
    """Raised when a signed PDF can be exported only without its signature."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(
            f"this PDF's signature cannot be kept, since {reason}; use --drop-signature"
        )


def with_progress(work: FileWork, shares: Iterator[float]) -> Generator[float, None, bytes]:
    """Runs `work`, and yields the next of `shares` after each step."""
    with closing(work):
        try:
            while True:
                next(work)
                yield next(shares)
        except StopIteration as finished:
            return finished.value
