"""Running a program on a display of its own, and watching its pixels."""

import ctypes
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import POINTER, c_int, c_ulong, c_void_p
from pathlib import Path

import psutil

from tests.support.tablet import Tablet


class _Image(ctypes.Structure):
    _fields_ = (("header", c_int * 4), ("data", POINTER(ctypes.c_ubyte)))


class Pixels:
    """Reads single pixels of the screen, much faster than a screenshot."""

    def __init__(self, display: str) -> None:
        x = self._x = ctypes.CDLL("libX11.so.6")
        x.XOpenDisplay.restype, x.XGetImage.restype = c_void_p, POINTER(_Image)
        self._display = c_void_p(x.XOpenDisplay(display.encode()))
        self._root = c_ulong(x.XDefaultRootWindow(self._display))

    def colour(self, x: int, y: int) -> tuple[int, int, int]:
        image = self._x.XGetImage(self._display, self._root, x, y, 1, 1, c_ulong(0xFFFFFF), 2)
        blue, green, red = image.contents.data[:3]
        self._x.XDestroyImage(image)
        return red, green, blue


@contextmanager
def started(command: Sequence[object], tablet: Tablet, home: Path) -> Iterator[psutil.Popen]:
    """The running program, which keeps its settings in `home` and is killed afterwards."""
    environment = {**tablet.environment, "GAZEPEN_HOME": str(home), "HOME": str(home)}
    environment |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(list(map(str, command)), env=environment, **quiet) as program:
        try:
            yield program
        finally:
            program.kill()
