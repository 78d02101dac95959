"""Windows 8 and later: the window's WM_POINTER messages, after winuser.h.

Windows makes mouse and touch messages only from those that reach its default procedure. So
answering them takes pens and fingers from SDL, and leaves it the mouse.
"""

import ctypes
from ctypes import Structure, byref, c_int32, c_size_t, c_ssize_t, c_uint32, c_uint64, c_void_p
from typing import Any

import pygame

from ....engine.numeric.geometry import Point, Rect
from ....engine.workspace.events import Touch, TouchPhase
from .. import sdl
from .adapter import PenAdapter, Sample

PALM_MM = 25.0
"""A contact that is longer than this is no fingertip."""

_UPDATE, _DOWN, _UP, _ENTER, _LEAVE, _CAPTURE_CHANGED = 0x245, 0x246, 0x247, 0x249, 0x24A, 0x24C
_TOUCH_PHASES: dict[int, TouchPhase] = {
    _DOWN: "down",
    _UPDATE: "move",
    _UP: "up",
    _CAPTURE_CHANGED: "cancel",
}
_PT_TOUCH, _PT_PEN = 2, 3
_IN_CONTACT, _CONFIDENCE, _CANCELED = 0x4, 0x4000, 0x8000
_BARREL, _INVERTED, _ERASER = 1, 2, 4
_HAS_PRESSURE = 1
_FULL_PRESSURE = 1024
_HIMETRIC_PER_MM = 100
_GWLP_WNDPROC = -4
_FEEDBACK_TYPES = range(1, 12)
"""Every kind of visual feedback for pens and fingers, such as the ring of a press and hold."""
_QUERY_GESTURES = 0x2CC
_NO_GESTURES = 0x1 | 0x8 | 0x10 | 0x10000
"""Turns off press and hold, the feedback of taps and of the barrel button, and flicks."""

_Point, _Rect = c_int32 * 2, c_int32 * 4
_Procedure = ctypes.CFUNCTYPE(c_ssize_t, c_void_p, c_uint32, c_size_t, c_ssize_t)


class PointerInfo(Structure):
    """POINTER_INFO of winuser.h."""

    _fields_ = (
        *((name, c_uint32) for name in ("type", "id", "frame", "flags")),
        *((name, c_void_p) for name in ("device", "target")),
        *((name, _Point) for name in ("predicted_px", "predicted_himetric", "px", "himetric")),
        *((name, c_uint32) for name in ("time_ms", "history_count", "input_data", "keys")),
        ("performance_count", c_uint64),
        ("button_change", c_int32),
    )


class PenInfo(Structure):
    """POINTER_PEN_INFO of winuser.h."""

    _fields_ = (
        ("pointer", PointerInfo),
        *((name, c_uint32) for name in ("flags", "mask", "pressure", "rotation")),
        ("tilt", _Point),
    )


class TouchInfo(Structure):
    """POINTER_TOUCH_INFO of winuser.h."""

    _fields_ = (
        ("pointer", PointerInfo),
        *((name, c_uint32) for name in ("flags", "mask")),
        *((name, _Rect) for name in ("predicted_contact", "contact")),
        *((name, c_uint32) for name in ("orientation", "pressure")),
    )


def load(name: str) -> Any:
    return ctypes.CDLL(f"{name}.dll")


class WindowsAdapter(PenAdapter):
    """Pens and touchscreens, as Windows Ink reports them."""

    name = "Windows Ink"

    def __init__(self, window: pygame.Window) -> None:
        super().__init__(window)
        user32 = self._user32 = load("user32")
        self._pen_history = user32.GetPointerPenInfoHistory
        user32.SetWindowLongPtrW.restype = c_void_p
        user32.CallWindowProcW.restype = c_ssize_t
        self._counts_per_s = c_uint64()
        load("kernel32").QueryPerformanceFrequency(byref(self._counts_per_s))
        self._confident: set[int] = set()
        self._window = c_void_p(sdl.system_handles(window)[0])
        self._ours = _Procedure(self._receive)
        self._sdls = c_void_p(user32.SetWindowLongPtrW(self._window, _GWLP_WNDPROC, self._ours))
        if not self._sdls:
            raise OSError("Windows refused to pass on the window's messages")
        for kind in _FEEDBACK_TYPES:
            user32.SetWindowFeedbackSetting(self._window, kind, 0, 4, byref(c_int32(False)))

    def close(self) -> None:
        for kind in _FEEDBACK_TYPES:
            self._user32.SetWindowFeedbackSetting(self._window, kind, 0, 0, None)
        self._user32.SetWindowLongPtrW(self._window, _GWLP_WNDPROC, self._sdls)

    def _receive(self, window: int, message: int, wparam: int, lparam: int) -> int:
        if message == _QUERY_GESTURES:
            return _NO_GESTURES
        try:
            if _UPDATE <= message <= _CAPTURE_CHANGED and self._take(message, wparam & 0xFFFF):
                return 0
        except Exception as error:
            self.failure = error
        arguments = c_void_p(window), message, c_size_t(wparam), c_ssize_t(lparam)
        return self._user32.CallWindowProcW(self._sdls, *arguments)

    def _take(self, message: int, id: int) -> bool:
        kind = c_uint32()
        if message not in (*_TOUCH_PHASES, _ENTER, _LEAVE) or self.failure:
            return False
        self._user32.GetPointerType(id, byref(kind))
        if kind.value == _PT_PEN:
            self._read_pen(message, id)
        elif kind.value == _PT_TOUCH and message in _TOUCH_PHASES:
            self._read_touch(_TOUCH_PHASES[message], id)
        return kind.value in (_PT_PEN, _PT_TOUCH)

    def _read_pen(self, message: int, id: int) -> None:
        """Posts a pen message's samples, including moves coalesced while the window was busy."""
        count = c_uint32()
        if message == _ENTER or not self._pen_history(id, byref(count), None):
            return
        history = (PenInfo * count.value)()
        if not self._pen_history(id, byref(count), history):
            return
        for pen in reversed(history[: None if message == _UPDATE else 1]):
            info = pen.pointer
            sample = Sample(
                self._time(info),
                *self._place(info)[0],
                "pen",
                touching=bool(info.flags & _IN_CONTACT),
                barrel=bool(pen.flags & _BARREL),
                pressure=pen.pressure / _FULL_PRESSURE if pen.mask & _HAS_PRESSURE else None,
                eraser=bool(pen.flags & (_INVERTED | _ERASER)),
                lost=message in (_LEAVE, _CAPTURE_CHANGED) or bool(info.flags & _CANCELED),
            )
            self.post(sample)

    def _read_touch(self, phase: TouchPhase, id: int) -> None:
        touch = TouchInfo()
        if not self._user32.GetPointerTouchInfo(id, byref(touch)):
            return
        info, (left, top, right, bottom) = touch.pointer, touch.contact
        if phase == "move" and not info.flags & _IN_CONTACT:
            return
        # Some touchscreens never set the confidence flag, so trust it only once it has been seen.
        if info.flags & _CONFIDENCE:
            self._confident.add(info.device)
        doubted = info.device in self._confident and not info.flags & _CONFIDENCE
        point, mm_per_px = self._place(info)
        large = max(right - left, bottom - top) * mm_per_px > PALM_MM
        phase = "cancel" if info.flags & _CANCELED else phase
        palm = phase != "up" and (doubted or large)
        self.post(Touch(self._time(info), phase, id, *point, palm))

    def _time(self, info: PointerInfo) -> float:
        return info.performance_count / self._counts_per_s.value or info.time_ms / 1000

    def _place(self, info: PointerInfo) -> tuple[Point, float]:
        """The point in the window, and the size of a pixel on the device (0 if unknown)."""
        (x, y), mm_per_px = info.px, 0.0
        device, display, origin = _Rect(), _Rect(), _Point()
        self._user32.GetPointerDeviceRects(c_void_p(info.device), device, display)
        surface, screen = (Rect(r[0], r[1], r[2] - r[0], r[3] - r[1]) for r in (device, display))
        if surface.width and surface.height and screen.width:
            mm_per_px = surface.width / screen.width / _HIMETRIC_PER_MM
            fine_x = screen.x + (info.himetric[0] - surface.x) * screen.width / surface.width
            fine_y = screen.y + (info.himetric[1] - surface.y) * screen.height / surface.height
            # Use the subpixel position only if it agrees with the pixel one: drivers can remap it.
            if max(abs(fine_x - x), abs(fine_y - y)) < 2:
                x, y = fine_x, fine_y
        self._user32.ClientToScreen(self._window, origin)
        return (x - origin[0], y - origin[1]), mm_per_px
