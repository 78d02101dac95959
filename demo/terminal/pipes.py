"""Standard output and error that outlive their reader, so that a command finishes its files."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


@contextmanager
def outliving_readers() -> Iterator[None]:
    """Discards what is printed after a pipe's reader, such as `head`, has gone."""
    out, error = (cast(TextIO, each and _Stream(each)) for each in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(error):
        yield


class _Stream:
    """A text stream that turns into the null device when it can take no more."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        """Raises any error but a closed pipe, which Windows reports as EINVAL."""
        with open(os.devnull, "wb") as null:  # noqa: PTH123
            os.dup2(null.fileno(), self._stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise error
