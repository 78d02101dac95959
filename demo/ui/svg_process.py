"""Rendering SVG in a process of its own.

The renderer holds Python's interpreter lock while it works, so on a mere thread it would stop the
window. The process reads pictures from its input and writes their pixels to its output, and ends
with its input, however its parent ends.
"""

import atexit
import os
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import IO

from PIL import Image

from ...engine.errors import InputError
from ...engine.importers.pictures import svg
from . import fonts

_HEADER = struct.Struct("<III")
"""Width, height and the count of bytes that follow. An answer with no width holds a message."""

wanted = threading.Event()
"""Set once there is a live window. Without one, starting the process is not worth its time."""
_lock = threading.Lock()


def render_here(data: bytes, box: tuple[int, int]) -> Image.Image:
    return svg.render(data, box, fonts.own_files(), fonts.FAMILIES[0])


def render(data: bytes, box: tuple[int, int]) -> Image.Image:
    if not wanted.is_set():
        return render_here(data, box)
    with _lock:
        process = _process()
        assert process.stdin
        assert process.stdout
        try:
            _send(process.stdin, box, data)
            size, answer = _receive(process.stdout)
        except (OSError, struct.error) as error:
            _stop(process)
            _process.cache_clear()
            raise InputError("the SVG picture cannot be drawn") from error
    if not size[0]:
        raise InputError(answer.decode())
    return Image.frombytes("RGBA", size, answer)


@cache
def _process() -> subprocess.Popen[bytes]:
    # It finds modules where this process does, and not in the user's folder as `-m` would.
    process = subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=sys.prefix,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    )
    atexit.register(_stop, process)
    return process


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def _send(pipe: IO[bytes], size: tuple[int, int], data: bytes) -> None:
    pipe.write(_HEADER.pack(*size, len(data)))
    pipe.write(data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> tuple[tuple[int, int], bytes]:
    width, height, count = _HEADER.unpack(pipe.read(_HEADER.size))
    return (width, height), pipe.read(count)


def _serve() -> None:
    with suppress(struct.error):
        while True:
            box, data = _receive(sys.stdin.buffer)
            try:
                image = render_here(data, box)
                _send(sys.stdout.buffer, image.size, image.tobytes())
            except InputError as error:
                _send(sys.stdout.buffer, (0, 0), error.cause.encode())


if __name__ == "__main__":
    _serve()
