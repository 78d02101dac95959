"""Reading any format from X11's clipboard, as the ICCCM describes.

SDL reads only text, and repeats the last text when there is none. copykitten reads only PNG.
"""

import ctypes
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_int, c_long, c_ulong, c_void_p

import pygame

REPLY_S = 2.0
"""How long the program that holds the clipboard may take over each reply."""

_PROPERTY_NOTIFY, _SELECTION_NOTIFY = 28, 31
_PROPERTY_CHANGE_MASK = 1 << 22
_MOST_BYTES = 2**28


def formats() -> list[str]:
    """The names of the formats on offer, such as `UTF8_STRING` or `image/jpeg`."""
    with _reader() as reader:
        return [
            reader.name_of(atom) for atom in memoryview(reader.read("TARGETS")).cast("L") if atom
        ]


def read(name: str) -> bytes:
    """The clipboard's content in the format `name`, or empty bytes if it is not offered."""
    with _reader() as reader:
        return reader.read(name)


class _Reader:
    """A hidden window, into whose property the clipboard's owner writes."""

    def __init__(self, x: ctypes.CDLL, display: c_void_p) -> None:
        self._x, self._display = x, display
        root, none = c_ulong(x.XDefaultRootWindow(display)), c_ulong(0)
        self._window = c_ulong(x.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, none, none))
        self._property = self._atom("GAZEPEN_PASTE")
        x.XSelectInput(display, self._window, c_long(_PROPERTY_CHANGE_MASK))

    def name_of(self, atom: int) -> str:
        name = c_void_p(self._x.XGetAtomName(self._display, c_ulong(atom)))
        text = ctypes.cast(name, c_char_p).value or b""
        self._x.XFree(name)
        return text.decode("latin-1")

    def read(self, name: str) -> bytes:
        asked = self._atom("CLIPBOARD"), self._atom(name), self._property
        self._x.XConvertSelection(self._display, *asked, self._window, c_ulong(0))
        self._wait_for(_SELECTION_NOTIFY)
        kind, data = self._take()
        if kind != self._atom("INCR").value:
            return data
        pieces = bytearray()  # A large picture comes in pieces, of which the last is empty.
        while True:
            kind, data = self._take()
            if not kind:
                self._wait_for(_PROPERTY_NOTIFY)
            elif not data:
                return bytes(pieces)
            pieces += data
            if len(pieces) > _MOST_BYTES:
                raise OSError(f"the clipboard holds more than {_MOST_BYTES >> 20} MB")

    def _atom(self, name: str) -> c_ulong:
        return c_ulong(self._x.XInternAtom(self._display, name.encode("latin-1"), False))

    def _wait_for(self, kind: int) -> None:
        event, deadline_s = (c_long * 24)(), time.perf_counter() + REPLY_S
        while not self._x.XCheckTypedWindowEvent(self._display, self._window, kind, event):
            if time.perf_counter() > deadline_s:
                raise OSError("the program that holds the clipboard does not answer")
            pygame.event.pump()  # This window may be the owner.
            time.sleep(0.001)

    def _take(self) -> tuple[int, bytes]:
        """Removes the property, and gives its type and bytes. The type is 0 if there was none."""
        kind, bits, count, left, data = c_ulong(), c_int(), c_ulong(), c_ulong(), c_void_p()
        span = c_long(0), c_long(_MOST_BYTES // 4)
        results = map(byref, (kind, bits, count, left, data))
        self._x.XGetWindowProperty(
            self._display, self._window, self._property, *span, True, c_ulong(0), *results
        )
        item_bytes = ctypes.sizeof(c_long) if bits.value == 32 else bits.value // 8
        content = ctypes.string_at(data, count.value * item_bytes)
        self._x.XFree(data)
        return kind.value, content


@contextmanager
def _reader() -> Iterator[_Reader]:
    x = ctypes.PyDLL("libX11.so.6")
    x.XOpenDisplay.restype = x.XGetAtomName.restype = x.XSetErrorHandler.restype = c_void_p
    x.XInternAtom.restype = x.XDefaultRootWindow.restype = x.XCreateSimpleWindow.restype = c_ulong
    if not (display := c_void_p(x.XOpenDisplay(None))):
        raise OSError("the X server refused a connection for the clipboard")
    # By default, Xlib ends the process if the owner names a format that does not exist.
    ignore = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda *_: 0)
    before = c_void_p(x.XSetErrorHandler(ignore))
    try:
        yield _Reader(x, display)
    finally:
        x.XCloseDisplay(display)
        x.XSetErrorHandler(before)
