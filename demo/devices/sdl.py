"""The SDL 2 functions that pygame does not expose."""

import ctypes
import math
import sys
from ctypes import byref, c_int, c_int64, c_void_p

import pygame

# Elsewhere than on Windows, a library's handle also finds the symbols of those that it links to.
_sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
_sdl.SDL_GetWindowFromID.restype = c_void_p
_Rect = c_int * 4
_INDIRECT_TOUCH_TYPES = (1, 2)


class _SystemInfo(ctypes.Structure):
    _fields_ = (("version", ctypes.c_uint8 * 3), ("subsystem", c_int), ("handles", c_void_p * 8))


def system_handles(window: pygame.Window) -> list[int]:
    """The window's native handles: X11's `Display` and `Window`, an `HWND`, or an `NSWindow`."""
    info = _SystemInfo(pygame.get_sdl_version())
    if not _sdl.SDL_GetWindowWMInfo(_pointer(window), byref(info)):
        raise OSError(pygame.get_error())
    return list(info.handles)


def wait_for_event(timeout_s: float) -> None:
    """Sleeps until an event is queued, without polling as `pygame.event.wait` does."""
    _sdl.SDL_WaitEventTimeout(None, math.ceil(timeout_s * 1000))


def is_touchpad(touch_id: int) -> bool:
    return _sdl.SDL_GetTouchDeviceType(c_int64(touch_id)) in _INDIRECT_TOUCH_TYPES


def show_part(window: pygame.Window, area: pygame.Rect) -> None:
    """Copies one area of the window's surface to the screen."""
    _sdl.SDL_UpdateWindowSurfaceRects(_pointer(window), _Rect(*area), 1)


def usable_desktop() -> pygame.Rect:
    """The first display, less its task bars and docks."""
    rect = _Rect(0, 0, *pygame.display.get_desktop_sizes()[0])
    _sdl.SDL_GetDisplayUsableBounds(0, rect)
    return pygame.Rect(*rect)


def borders(window: pygame.Window) -> list[int]:
    """The widths of the window frame's top, left, bottom and right, or zeros if unknown."""
    sides = [c_int() for _ in range(4)]
    _sdl.SDL_GetWindowBordersSize(_pointer(window), *map(byref, sides))
    return [side.value for side in sides]


def _pointer(window: pygame.Window) -> c_void_p:
    return c_void_p(_sdl.SDL_GetWindowFromID(window.id))
