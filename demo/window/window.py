"""The real window: it feeds the devices' events to a stack, and shows the stack's frames."""

from __future__ import annotations

import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from msgspec import structs

from ... import content
from ...engine.errors import InputError
from ...engine.events import Do, Key, Tick
from ...engine.events.actions import Resize
from ...engine.screen import STANDARD_PX_PER_MM, Screen
from ..devices import display
from ..devices.pointer import Pointer
from ..storage.settings import Settings
from ..ui.pictures import fitted
from ..ui.theme import THEMES
from .keyboard import Keyboard
from .pane import Pane
from .signals import noting_signals
from .stack import PaneStack

if TYPE_CHECKING:
    from ..devices.tracking import Tracking

USUAL_SIZE_PT = (1440, 900)
SMALLEST_SIZE = (640, 480)
FRAME_S = 1 / 120
BUSY_POLL_S = 0.001
IDLE_POLL_S = 0.012
IDLE_AFTER_S = 0.5
MEASURE_EVERY_S = 0.25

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
        if "WAYLAND_DISPLAY" not in os.environ:
            # X11 takes the pixels as they are. The detour through OpenGL is only slower.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if os.environ.get("SDL_VIDEODRIVER") in _BLIND_DRIVERS:
        return False
    # A virtual X server turns callers away for a moment each time that its last one has left.
    for _ in range(_CONNECTION_ATTEMPTS):
        with suppress(pygame.error):
            pygame.display.init()
            if pygame.display.get_driver() not in _BLIND_DRIVERS:
                return True
            pygame.display.quit()
        time.sleep(0.05)
    return False


def require_display() -> None:
    if not has_display():
        raise InputError("there is no display to open a window on")


@contextmanager
def open_window(
    settings: Settings, tracking: Tracking | None = None, *, fullscreen: bool = False
) -> Iterator[Window]:
    require_display()
    window = Window(settings, tracking, fullscreen=fullscreen)
    try:
        yield window
    finally:
        window.close()


def _usual_size() -> tuple[int, ...]:
    """In the desktop's units, which on some systems are already points."""
    rect, size_mm = display.monitors()[0]
    scale = max((display.density(rect, size_mm) or 0) / STANDARD_PX_PER_MM, 1)
    return tuple(round(points * scale) for points in USUAL_SIZE_PT)


class Window:
    """Its clock starts at zero when it opens."""

    def __init__(self, settings: Settings, tracking: Tracking | None, *, fullscreen: bool) -> None:
        self.settings = settings
        self.tracking = tracking
        self.fullscreen = False
        self.epoch = time.perf_counter()
        size = tuple(
            map(min, settings.window or _usual_size(), pygame.display.get_desktop_sizes()[0])
        )
        self.native = pygame.Window("gazepen", size, resizable=True, allow_high_dpi=True)
        self.native.minimum_size = SMALLEST_SIZE
        self.native.set_icon(fitted(content.PICTURES / "app.svg", (128, 128)))
        if fullscreen:
            self.toggle_fullscreen()
        self._pointer = Pointer()
        self._keyboard = Keyboard()
        self._signals: list[int] = []
        self._polled_s = self._active_s = 0.0
        self._drawn_s = self._measured_s = -math.inf
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._typing: bool | None = None
        self.stack = PaneStack(self._measure().screen, THEMES[settings.theme], live=True)

    @property
    def measured_px_per_mm(self) -> float | None:
        """From the tracker, else the ruler, else the system. None if none of them knows."""
        by_tracker = self.tracking.px_per_mm if self.tracking else None
        return by_tracker or self.settings.px_per_mm or display.px_per_mm(self.native)

    def remeasure(self) -> None:
        self.stack.frame_due_s = self._measured_s = -math.inf

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

    def run(self, first: Pane | None = None) -> None:
        """Until the last pane has finished, the user closes the window, or a signal ends it."""
        if first is not None:
            self.stack.open(first)
        # Kernels compile in the background, and must not keep the pen waiting for long.
        sys.setswitchinterval(BUSY_POLL_S)
        with noting_signals(self._signals):
            while self.stack.panes and not self._signals:
                self.turn()
                idle = self.stack.now - self._active_s > IDLE_AFTER_S
                until_frame_s = max(self.stack.frame_due_s, self._drawn_s + FRAME_S) - self._now()
                time.sleep(max(min(IDLE_POLL_S if idle else BUSY_POLL_S, until_frame_s), 0))
            self.stack.close()

    def close(self) -> None:
        self.stack.close()
        self.native.destroy()
        pygame.display.quit()

    def turn(self) -> None:
        """Takes in all that has happened, and draws a frame if one is due."""
        stack, batch, now = self.stack, pygame.event.get(), self._now()
        for gaze in self.tracking.poll(self.native) if self.tracking else ():
            stack.handle(structs.replace(gaze, t=gaze.t - self.epoch))
        # SDL gives no times, so a batch is spread over the time in which it gathered.
        for place, event in enumerate(batch, 1):
            self._dispatch(event, self._polled_s + (now - self._polled_s) * place / len(batch))
        self._polled_s = now
        if key := self._keyboard.repeated(now):
            self._press(key)
        if batch:
            self._active_s = now
        stack.handle(Tick(now))
        if stack.panes and now >= max(stack.frame_due_s, self._drawn_s + FRAME_S):
            self._draw(now)

    def _now(self) -> float:
        return time.perf_counter() - self.epoch

    def _dispatch(self, native: pygame.Event, t: float) -> None:
        stack = self.stack
        match native.type:
            case pygame.WINDOWCLOSE | pygame.QUIT:
                self._quit()
            case pygame.KEYDOWN:
                self._press(self._keyboard.press(native, t, self._now()))
            case pygame.KEYUP:
                self._keyboard.release(native)
            case pygame.TEXTINPUT:
                stack.tell(lambda pane: pane.typed(native.text))
            case pygame.DROPFILE:
                stack.tell(lambda pane: pane.dropped(Path(native.file)))
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.WINDOWDISPLAYCHANGED:
                self.remeasure()
        for event in self._pointer.translate(native, round(t, 5)):
            stack.handle(event)

    def _press(self, key: Key) -> None:
        if action := {"f11": self.toggle_fullscreen, "ctrl+q": self._quit}.get(key.key):
            self._keyboard.stop_repeating()
            action()
        else:
            self.stack.handle(key)

    def _quit(self) -> None:
        if all(pane.may_quit() for pane in tuple(self.stack.panes)):
            self.stack.close()

    def _measure(self) -> Resize:
        size = self.native.get_surface().size
        self._pointer.density = size[0] / self.native.size[0]
        px_per_mm = self.measured_px_per_mm or STANDARD_PX_PER_MM * self._pointer.density
        self._pointer.px_per_pt = Screen(*size, px_per_mm).px_per_pt
        return Resize(size, px_per_mm, self.settings.distance_mm)

    def _draw(self, now: float) -> None:
        stack = self.stack
        if now - self._measured_s > MEASURE_EVERY_S:
            self._measured_s = now
            if (resize := self._measure()).screen != stack.screen:
                stack.handle(Do(now, resize))
        top = stack.panes[-1]
        pygame.mouse.set_visible(not top.draws_cursor)
        if top.takes_text != self._typing:
            self._typing = top.takes_text
            (pygame.key.start_text_input if top.takes_text else pygame.key.stop_text_input)()
        stack.draw(self.native.get_surface())
        self.native.flip()
        if stack.cursor != self._cursor:
            self._cursor = stack.cursor
            with suppress(pygame.error):  # Not every display has the system's cursors.
                pygame.mouse.set_cursor(stack.cursor)
        self._drawn_s = now
