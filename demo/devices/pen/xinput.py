"""Xlib and XInput 2.2 through ctypes, after Xlib.h, XI2.h and XInput2.h."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, Structure, byref, c_char_p, c_double, c_int, c_ubyte, c_ulong, c_void_p
from typing import Any, NamedTuple

ALL_DEVICES = 0
BUTTON_PRESS, BUTTON_RELEASE, MOTION, HIERARCHY_CHANGED = 4, 5, 6, 11
TOUCH_BEGIN, TOUCH_UPDATE, TOUCH_END = 18, 19, 20
KEY_PRESS = 2

_GENERIC_EVENT = 35
_KEY_PRESS_MASK = 1
_MASTER_POINTER = 1
_VALUATOR_CLASS, _TOUCH_CLASS = 2, 8
_ABSOLUTE = _DIRECT_TOUCH = 1


class DeviceInfo(NamedTuple):
    """What the X server says of one input device."""

    name: str
    is_master_pointer: bool
    is_touchscreen: bool
    pressure_axis: tuple[int, float, float] | None
    """A pen's pressure axis: its number, minimum and maximum."""


class InputEvent(NamedTuple):
    """One event from the X server. Only pointer and touch events fill in more than `kind`."""

    kind: int
    time_ms: int = 0
    source: int = 0
    detail: int = 0
    """The button, or the touch's id."""
    x: float = 0
    y: float = 0
    buttons: int = 0
    """A bit mask of the buttons that were down before the event."""
    axes: dict[int, float] = {}  # noqa: RUF012


def _fields(**groups: Any) -> list[tuple[str, Any]]:
    return list(groups.items())


_HEADER = _fields(
    type=c_int, serial=c_ulong, sent=c_int, display=c_void_p, extension=c_int, evtype=c_int
)


class _Cookie(Structure):
    _fields_ = (*_HEADER, *_fields(cookie=c_int, data=c_void_p, rest_of_xevent=c_ulong * 24))


class _Mask(Structure):
    _fields_ = _fields(length=c_int, bytes=POINTER(c_ubyte))

    def bits(self) -> int:
        return int.from_bytes(self.bytes[: self.length], "little")


class _DeviceEvent(Structure):
    _fields_ = (
        *_HEADER,
        *_fields(time=c_ulong, device=c_int, source=c_int, detail=c_int, windows=c_ulong * 3),
        *_fields(on_root=c_double * 2, x=c_double, y=c_double, flags=c_int),
        *_fields(buttons=_Mask, axes=_Mask, values=POINTER(c_double)),
    )


class _EventMask(Structure):
    _fields_ = _fields(device=c_int, length=c_int, bytes=c_char_p)


class _Class(Structure):
    """XIValuatorClassInfo. XITouchClassInfo starts alike, with its mode in place of `number`."""

    _fields_ = (
        *_fields(type=c_int, source=c_int, number=c_int, label=c_ulong),
        *_fields(min=c_double, max=c_double, value=c_double, resolution=c_int, mode=c_int),
    )


class _Device(Structure):
    _fields_ = (
        *_fields(id=c_int, name=c_char_p, use=c_int, attachment=c_int, enabled=c_int),
        *_fields(class_count=c_int, classes=POINTER(POINTER(_Class))),
    )


class Connection:
    """A connection of our own to the X server. Its calls keep the GIL, since none of them waits."""

    def __init__(self, beside: int) -> None:
        """Connects to the same server as the open Xlib `Display` at the address `beside`."""
        x = self._x = ctypes.PyDLL("libX11.so.6")
        xi = self._xi = ctypes.PyDLL("libXi.so.6")
        x.XOpenDisplay.restype = x.XSetErrorHandler.restype = c_void_p
        x.XDisplayString.restype = c_char_p
        x.XInternAtom.restype = x.XDefaultRootWindow.restype = c_ulong
        xi.XIQueryDevice.restype = POINTER(_Device)
        self._display = c_void_p(x.XOpenDisplay(x.XDisplayString(c_void_p(beside))))
        if not self._display:
            raise OSError("the X server refused a second connection")
        self._both = self._display, c_void_p(beside)
        self.sockets = [x.XConnectionNumber(display) for display in self._both]
        self._event = _Cookie()

    def listen(self, window: int) -> None:
        """Subscribes to the window's key presses, and to devices being added or removed."""
        major, minor = c_int(2), c_int(2)
        with self._checked():
            if (
                self._xi.XIQueryVersion(self._display, byref(major), byref(minor))
                or minor.value < 2
            ):
                raise OSError("the X server has no XInput 2.2")
            self._x.XSelectInput(self._display, c_ulong(window), ctypes.c_long(_KEY_PRESS_MASK))
        self.select(self._x.XDefaultRootWindow(self._display), ALL_DEVICES, HIERARCHY_CHANGED)

    def select(self, window: int, device: int, *kinds: int) -> None:
        mask = _EventMask(device, 4, sum(1 << kind for kind in kinds).to_bytes(4, "little"))
        with self._checked():
            self._xi.XISelectEvents(self._display, c_ulong(window), byref(mask), 1)

    def devices(self) -> dict[int, DeviceInfo]:
        pressure, count = self._x.XInternAtom(self._display, b"Abs Pressure", False), c_int()
        found = self._xi.XIQueryDevice(self._display, ALL_DEVICES, byref(count))
        described = {each.id: _describe(each, pressure) for each in found[: count.value]}
        self._xi.XIFreeDeviceInfo(found)
        return described

    def has_events(self) -> bool:
        """Whether an event is waiting on this connection or SDL's, including in Xlib's buffer."""
        return any(self._x.XPending(display) for display in self._both)

    def events(self) -> Iterator[InputEvent]:
        x, display, cookie = self._x, self._display, self._event
        for _ in range(x.XPending(display)):
            x.XNextEvent(display, byref(cookie))
            if cookie.type == KEY_PRESS:
                yield InputEvent(KEY_PRESS)
            elif cookie.type == _GENERIC_EVENT and x.XGetEventData(display, byref(cookie)):
                event = _unpack(cookie)
                x.XFreeEventData(display, byref(cookie))
                yield event

    def close(self) -> None:
        self._x.XCloseDisplay(self._display)

    @contextmanager
    def _checked(self) -> Iterator[None]:
        """Raises `OSError` for a refused request, for which Xlib would end the process."""
        errors: list[int] = []

        @ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)
        def note(_: int, error: int) -> int:
            errors.append(error)
            return 0

        before = self._x.XSetErrorHandler(note)
        try:
            yield
        finally:
            self._x.XSync(self._display, False)
            self._x.XSetErrorHandler(c_void_p(before))
        if errors:
            raise OSError("the X server refused to report the pen")


def _unpack(cookie: _Cookie) -> InputEvent:
    if cookie.evtype == HIERARCHY_CHANGED:
        return InputEvent(HIERARCHY_CHANGED)
    event = _DeviceEvent.from_address(cookie.data)
    mask = event.axes.bits()
    numbers = [number for number in range(mask.bit_length()) if mask >> number & 1]
    axes = dict(zip(numbers, event.values[: len(numbers)], strict=True))
    place = event.x, event.y
    return InputEvent(
        event.evtype, event.time, event.source, event.detail, *place, event.buttons.bits(), axes
    )


def _describe(device: _Device, pressure_label: int) -> DeviceInfo:
    classes = [each.contents for each in device.classes[: device.class_count]]
    touch_modes = [each.number for each in classes if each.type == _TOUCH_CLASS]
    axes = [each for each in classes if each.type == _VALUATOR_CLASS and each.mode == _ABSOLUTE]
    pressures = [
        (axis.number, axis.min, axis.max)
        for axis in axes
        if axis.label == pressure_label and axis.max > axis.min and not touch_modes
    ]
    return DeviceInfo(
        device.name.decode(errors="replace"),
        device.use == _MASTER_POINTER,
        _DIRECT_TOUCH in touch_modes,
        next(iter(pressures), None),
    )
