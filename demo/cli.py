"""The command line. A subcommand is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import errno
import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from types import ModuleType
from typing import Any, TextIO, cast

from ..engine.errors import InputError, explained
from ..engine.files.kinds import PARTICIPANT_FILE

SUBCOMMANDS = {
    "open": "open the window (the default)",
    "tour": "play a short demonstration",
    "replay": "run scripts or recordings",
    "export": "write a document as SVG, PNG or PDF",
    "interpret": "analyse gaze that was recorded elsewhere",
    "profile": "list, reset or freeze personal profiles",
    "study": "run a study protocol with a participant",
    "simulate": "take simulated people through a protocol",
    "tables": "write study data as tidy CSV and BIDS",
    "train": "fit models to study data",
    "evaluate": "cross-validate study data and report",
}
OBJECTS_A_COLLECTION = 30_000
"""The garbage collector's threshold, raised because documents and studies are long-lived."""


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a subcommand and returns its exit status.

    With no `argv`, it reads `sys.argv` and assumes that the process ends when it returns.
    """
    # A pipe on Windows takes only the local code page, which lacks many of our users' characters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="gazepen: %(message)s", force=True)
    words = list(sys.argv[1:] if argv is None else argv)
    name = words.pop(0) if words and words[0] in SUBCOMMANDS else _opener_of(words)
    with outliving_readers():
        with _quick_imports() if argv is None else nullcontext():
            # Only the subcommand that runs is imported, since some take a second to load.
            command = importlib.import_module(f".subcommands.{name}", __package__)
        status = _run(name, command, words)
    if argv is None and (background := sys.modules.get(f"{__package__}.background")):
        background.end(status)
    if argv is None:
        gc.freeze()  # This skips a slow garbage collection at exit.
    return status


@contextmanager
def _quick_imports() -> Iterator[None]:
    """Keeps the garbage collector and OpenBLAS's threads from slowing the program's start."""
    # OpenBLAS's threads busy-wait while NumPy loads, and long jobs start their own threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(OBJECTS_A_COLLECTION)
        gc.enable()


def _run(name: str, command: ModuleType, words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="gazepen" if name == "open" else f"gazepen {name}",
        description=command.__doc__,
        epilog=_overview() if name == "open" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.configure(parser)
    try:
        try:
            command.run(parser.parse_intermixed_args(words))
        finally:
            print(end="", flush=True)  # A full disk must fail here, where it can be explained.
    except (InputError, OSError) as error:
        print(f"gazepen: {explained(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _opener_of(words: Sequence[str]) -> str:
    """The subcommand for a command line that names none, as when a file manager opens a file."""
    is_study = any(word.lower().endswith(PARTICIPANT_FILE.suffixes) for word in words)
    return "study" if is_study else "open"


def _overview() -> str:
    rows = (f"  {name:<11}{purpose}" for name, purpose in SUBCOMMANDS.items())
    return "\n".join(["commands (each has its own --help):", *rows])


@contextmanager
def outliving_readers() -> Iterator[None]:
    """Discards what is printed after a pipe's reader, such as `head`, has gone."""
    out, error = (cast(TextIO, each and _Stream(each)) for each in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(error):
        yield


class _Stream:
    """A text stream that is redirected to the null device once a write fails."""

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
        """Redirects to the null device, and raises `error` unless it means a closed pipe.

        Windows reports a closed pipe as EINVAL.
        """
        with open(os.devnull, "wb") as null:  # noqa: PTH123
            os.dup2(null.fileno(), self._stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise error
