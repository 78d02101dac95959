"""Calls a function in a child process, so that a native library's crash or stall stays there.

The process reads arguments from its input and writes results to its output, as MessagePack. It
ends with its input, however its parent ends.
"""

import atexit
import os
import struct
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import IO, Any, ClassVar

import msgspec

from ....errors import InputError

TIME_LIMIT_S = 30.0
"""A call that takes longer is given up, and its process is killed."""

_LENGTH = struct.Struct("<Q")


class ChildProcess:
    """Runs one top-level function, a call at a time. It starts when it is first needed."""

    _all: ClassVar[list["ChildProcess"]] = []

    def __init__(
        self, function: Callable[..., Any], failure: str, error: type[InputError] = InputError
    ) -> None:
        """If the process dies or runs out of time, `error` is raised with the cause `failure`."""
        self._function = function
        self._failure = failure
        self._error = error
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._all.append(self)
        atexit.register(self._stop)

    @classmethod
    def close_all(cls) -> None:
        """Kills every child process. Calls that are under way fail, and so do later ones."""
        for child in cls._all:
            child._closed = True
            if process := child._process:
                process.kill()

    def call(self, *arguments: object) -> Any:
        """Gives the function's result, or raises its `InputError`.

        A process that has died is started again, and the call is repeated once.
        """
        with self._lock:
            reply = self._ask(arguments) or self._ask(arguments)
        if reply is None:
            raise self._error(self._failure)
        result, cause = reply
        if cause:
            raise InputError(cause)
        return result

    def _ask(self, arguments: object) -> Any:
        """The process's reply, or None if it died."""
        if self._closed:
            return None
        process = self._process = self._process or self._start()
        assert process.stdin
        assert process.stdout
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(TIME_LIMIT_S, give_up)
        timer.daemon = True
        timer.start()
        try:
            _send(process.stdin, arguments)
            return _receive(process.stdout)
        except (OSError, EOFError) as error:
            self._stop()
            if late.is_set():
                raise self._error(f"{self._failure} (given up after {TIME_LIMIT_S:g} s)") from error
            return None
        finally:
            timer.cancel()

    def _start(self) -> subprocess.Popen[bytes]:
        names = self._function.__module__, self._function.__name__
        # It finds modules where this process does, and not in the user's folder.
        return subprocess.Popen(
            [sys.executable, "-c", f"from {__name__} import _serve; _serve{names}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=sys.prefix,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _send(pipe: IO[bytes], value: object) -> None:
    message = msgspec.msgpack.encode(value)
    pipe.write(_LENGTH.pack(len(message)))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    try:
        (length,) = _LENGTH.unpack(pipe.read(_LENGTH.size))
        return msgspec.msgpack.decode(pipe.read(length))
    except (struct.error, msgspec.DecodeError) as error:
        raise EOFError from error


def _serve(module: str, name: str) -> None:
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    function = getattr(import_module(module), name)
    with suppress(EOFError):
        while True:
            try:
                _send(results, (function(*_receive(sys.stdin.buffer)), None))
            except InputError as error:
                _send(results, (None, error.cause))
