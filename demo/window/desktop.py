"""Connects to the desktop, and fits a window onto it."""

import os
import sys
import time
from contextlib import suppress

import pygame

from ...engine.screen import STANDARD_PX_PER_MM
from ..devices import display, sdl

USUAL_SIZE_PT = (1440, 900)
COMFORTABLE_SIZE = (1280, 720)
DESKTOP_SHARE = 0.85

_BLIND_DRIVERS = ("dummy", "offscreen")
_CONNECTION_ATTEMPTS = 6
_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_IME_SHOW_UI": "1",
}


def has_display() -> bool:
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux":
        if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
            return False
    if os.environ.get("SDL_VIDEODRIVER") in _BLIND_DRIVERS:
        return False
    # A virtual X server refuses connections briefly after its last client has left.
    for _ in range(_CONNECTION_ATTEMPTS):
        with suppress(pygame.error):
            pygame.display.init()
            if pygame.display.get_driver() == "x11":
                # X11 and XWayland take the pixels as they are. Going through OpenGL is slower.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            if pygame.display.get_driver() not in _BLIND_DRIVERS:
                return True
            pygame.display.quit()
        time.sleep(0.05)
    return False


def first_size() -> tuple[int, ...]:
    """The window's first size in the desktop's units, which leaves some of the desktop in view."""
    rect, size_mm = display.monitors()[0]
    scale = max((display.density(rect, size_mm) or 0) / STANDARD_PX_PER_MM, 1)
    sides = zip(USUAL_SIZE_PT, sdl.usable_desktop().size, COMFORTABLE_SIZE, strict=True)
    return tuple(
        round(min(points * scale, max(room * DESKTOP_SHARE, least)))
        for points, room, least in sides
    )


def fitted_window(title: str, size: tuple[int, ...]) -> pygame.Window:
    """Opens a window, shrunk if need be to keep its title bar and the task bars in view."""
    room = sdl.usable_desktop()
    place = pygame.Rect(0, 0, *map(min, size, room.size)).move_to(center=room.center)
    window = pygame.Window(title, place.size, place.topleft, resizable=True, allow_high_dpi=True)
    # Only a window that exists has a frame to measure.
    top, left, bottom, right = sdl.borders(window)
    room = pygame.Rect(room.x + left, room.y + top, room.w - left - right, room.h - top - bottom)
    if not room.contains(place):
        place = pygame.Rect(place.topleft, tuple(map(min, place.size, room.size))).clamp(room)
        window.size, window.position = place.size, place.topleft
    return window
