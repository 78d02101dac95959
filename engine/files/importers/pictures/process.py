"""Calling a function in a process of its own, where a native library can stall or crash alone.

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
from typing import IO, Any

import msgspec

from ....errors import InputError

_LENGTH = struct.Struct("<Q")


class ChildProcess:
    """Runs one top-level function, a call at a time. It starts when it is first needed."""

    def __init__(self, function: Callable[..., Any], failure: str) -> None:
        """`failure` is the cause to give if the process dies."""
        self._function = function
        self._failure = failure
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def call(self, *arguments: object) -> Any:
        """Gives the function's result, or raises its `InputError`."""
        with self._lock:
            process = self._process = self._process or self._start()
            assert process.stdin
            assert process.stdout
            try:
                _send(process.stdin, arguments)
                result, cause = _receive(process.stdout)
            except (OSError, EOFError) as error:
                self._stop()
                raise InputError(self._failure) from error
        if cause:
            raise InputError(cause)
        return result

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
