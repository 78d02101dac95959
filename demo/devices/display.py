"""Where the displays lie on the desktop, and how large they really are."""

import ctypes
import math
import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
import screeninfo

from ...engine.numeric.geometry import Rect

PLAUSIBLE_PX_PER_MM = (1.0, 20.0)
SIZE_TOLERANCE = 0.05


class Monitor(NamedTuple):
    """One display's place on the desktop, and its real size if the system knows it."""

    rect: Rect
    """The monitor's area in desktop units, which exceed pixels on some high-density displays."""
    size_mm: tuple[float, float] | None = None


def monitors() -> Sequence[Monitor]:
    return _monitors(tuple(pygame.display.get_desktop_sizes()))


def px_per_mm(window: pygame.Window) -> float | None:
    """The pixel density of the display under the window, or None if it is implausible."""
    monitor = monitor_under(window)
    return density(in_window(monitor, window), monitor.size_mm)


def density(display: Rect, size_mm: tuple[float, float] | None) -> float | None:
    """Pixels per millimetre, or None if the physical size is unknown or implausible."""
    if size_mm is None:
        return None
    across, down = display.width / size_mm[0], display.height / size_mm[1]
    lowest, highest = PLAUSIBLE_PX_PER_MM
    believable = lowest <= across <= highest and math.isclose(across, down, rel_tol=SIZE_TOLERANCE)
    return math.sqrt(across * down) if believable else None


def monitor_under(window: pygame.Window) -> Monitor:
    """The monitor nearest to the window's centre."""
    centre = Rect(*window.position, *window.size).centre
    return min(monitors(), key=lambda monitor: monitor.rect.distance_to(centre))


def monitor_sized(size_mm: tuple[float, float] | None) -> Monitor | None:
    """The monitor of this size, if there is exactly one."""
    if size_mm is None:
        return None
    alike = [
        monitor
        for monitor in monitors()
        if monitor.size_mm and math.dist(monitor.size_mm, size_mm) < SIZE_TOLERANCE * size_mm[0]
    ]
    return alike[0] if len(alike) == 1 else None


def in_window(monitor: Monitor, window: pygame.Window) -> Rect:
    """The whole display, in the window's pixels."""
    x, y = window.position
    return monitor.rect.moved(-x, -y).scaled(window.get_surface().width / window.size[0])


def is_placed(window: pygame.Window) -> bool:
    """Whether the window's position is known. On Wayland it is known only in full screen."""
    return (
        pygame.display.get_driver() != "wayland"
        or tuple(window.size) in pygame.display.get_desktop_sizes()
    )


@lru_cache(maxsize=1)
def _monitors(desktop_sizes: tuple[tuple[int, int], ...]) -> Sequence[Monitor]:
    """The monitors, cached until the desktop sizes change because the query is slow."""
    try:
        found = screeninfo.get_monitors()
    except screeninfo.ScreenInfoError:
        found = []
    known = [_monitor(each, found[0].height) for each in found]
    known = known or [Monitor(Rect(0, 0, *desktop_sizes[0]))]
    if len(known) == 1 and known[0].size_mm is None and pygame.display.get_driver() == "x11":
        return [Monitor(known[0].rect, _x11_screen_mm())]
    return known


def _x11_screen_mm() -> tuple[float, float] | None:
    """The size of the X screen, for virtual and remote displays that report no monitor size."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xlib.XOpenDisplay(None))
    if not connection:
        return None
    size_mm = xlib.XDisplayWidthMM(connection, 0), xlib.XDisplayHeightMM(connection, 0)
    xlib.XCloseDisplay(connection)
    return size_mm if all(size_mm) else None


def _monitor(info: screeninfo.Monitor, primary_height: int) -> Monitor:
    y = primary_height - info.y - info.height if _counts_upwards() else info.y
    size_mm = (info.width_mm, info.height_mm) if info.width_mm and info.height_mm else None
    return Monitor(Rect(info.x, y, info.width, info.height), size_mm)


def _counts_upwards() -> bool:
    """Whether y counts up from the primary's foot, as in screeninfo 0.8 (Python 3.10) on macOS."""
    if sys.platform != "darwin":
        return False
    from importlib.metadata import version

    return version("screeninfo").startswith("0.8")
