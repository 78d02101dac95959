"""The real window: it feeds the devices' events to a stack, and shows the stack's frames."""

from __future__ import annotations

import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from msgspec import structs

from ... import content
from ...engine.errors import InputError
from ...engine.screen import STANDARD_PX_PER_MM, Screen
from ...engine.workspace.events import Do, Key, Tick
from ...engine.workspace.events.actions import Resize
from ..devices import display, sdl
from ..devices.pen.stream import InputStream
from ..storage.settings import Settings
from ..ui.theme import THEMES
from .desktop import first_size, fitted_window, has_display
from .keyboard import Keyboard, TextInput
from .pane import Pane
from .stack import PaneStack

if TYPE_CHECKING:
    from ..devices.tracking import Tracking

SMALLEST_SIZE = (640, 480)
FRAME_S = 1 / 120
WRITING_FRAME_S = 1 / 60
"""The frame interval while writing. It is longer, since ink is drawn between frames."""
SAMPLE_GAP_S = 0.008
"""While the pen writes, a frame waits this long for a sample, so as to fall just after it."""
BUSY_TICK_S = 0.008
TRACKING_TICK_S = 0.025
IDLE_TICK_S = 0.1
IDLE_AFTER_S = 1.0
MEASURE_EVERY_S = 0.25
THREAD_TURN_S = 0.0005

_NAMES = ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK")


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


class Window:
    """The application's window and its event loop. Its clock starts at zero when it opens."""

    def __init__(self, settings: Settings, tracking: Tracking | None, *, fullscreen: bool) -> None:
        self.settings = settings
        self.tracking = tracking
        self.fullscreen = False
        self.epoch = time.perf_counter()
        self.native = fitted_window("gazepen", settings.window or first_size())
        self.native.minimum_size = SMALLEST_SIZE
        self.native.get_surface()  # SDL may replace the system's window to make its first surface.
        self.input = InputStream(self.native, self._now)
        self.native.set_icon(pygame.image.load_sized_svg(content.PICTURES / "app.svg", (128, 128)))
        if fullscreen:
            self.toggle_fullscreen()
        self._keyboard = Keyboard()
        self._signals: list[int] = []
        self._active_s = 0.0
        self._drawn_s = self._measured_s = -math.inf
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self.stack = PaneStack(self._measure().screen, THEMES[settings.theme], live=True)
        self._text_input = TextInput(self.stack.controls)

    @property
    def measured_px_per_mm(self) -> float | None:
        """The pixel density from the tracker, the ruler or the system, in that order, or None."""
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
        """Runs until the last pane finishes, the user closes the window, or a signal arrives."""
        if first is not None:
            self.stack.open(first)
        # Kernels compile in the background, and must not keep the pen waiting for long.
        sys.setswitchinterval(THREAD_TURN_S)
        with noting_signals(self._signals):
            while self.stack.panes and not self._signals:
                self.turn()
                self.input.adapter.wait(self._rest_s())
            if self.stack.panes:
                self.turn()  # One more turn keeps what was written just before the signal.
            self.stack.close()

    def close(self) -> None:
        try:
            self.stack.close()
        finally:
            self.input.close()
            self.native.destroy()
            pygame.display.quit()

    def turn(self) -> None:
        """Takes in all that has happened, shows any new ink, and draws a frame if one is due."""
        stack, events, now = self.stack, self.input.read(), self._now()
        was_writing = stack.controls.writing
        for gaze in self.tracking.poll(self.native) if self.tracking else ():
            stack.handle(structs.replace(gaze, t=gaze.t - self.epoch))
        for event in events:
            if isinstance(event, pygame.Event):
                self._dispatch(event)
            else:
                stack.handle(event)
        if key := self._keyboard.repeated(now):
            self._press(key)
        if events:
            self._active_s = now
            if (extend_ink := stack.controls.extend_ink) and (area := extend_ink()):
                sdl.show_part(self.native, area)
        stack.handle(Tick(now))
        touched_down = stack.controls.writing and not was_writing
        if stack.panes and (touched_down or now >= self._next_frame_s(after_sample=bool(events))):
            self._draw(now)

    def _now(self) -> float:
        return time.perf_counter() - self.epoch

    def _next_frame_s(self, *, after_sample: bool = False) -> float:
        if not self.stack.controls.extend_ink:
            return max(self.stack.frame_due_s, self._drawn_s + FRAME_S)
        due_s = max(self.stack.frame_due_s, self._drawn_s + WRITING_FRAME_S)
        return due_s if after_sample else due_s + SAMPLE_GAP_S

    def _rest_s(self) -> float:
        """How long the loop may sleep if no input wakes it."""
        now = self._now()
        tick_s = TRACKING_TICK_S if self.tracking else IDLE_TICK_S
        if self.stack.controls.writing or now - self._active_s < IDLE_AFTER_S:
            tick_s = BUSY_TICK_S
        until_s = min(self._next_frame_s(), self._keyboard.repeat_s)
        return max(min(until_s - now, tick_s), 0)

    def _dispatch(self, native: pygame.Event) -> None:
        stack = self.stack
        match native.type:
            case pygame.WINDOWCLOSE | pygame.QUIT:
                self._quit()
            case pygame.KEYDOWN if not stack.controls.composition:
                self._press(self._keyboard.press(native, self._now()))
            case pygame.KEYUP:
                self._keyboard.release(native)
            case pygame.TEXTEDITING:
                stack.tell(lambda _: self._text_input.compose(native))
            case pygame.TEXTINPUT:
                stack.controls.composition = ""
                stack.tell(lambda pane: pane.typed(native.text))
            case pygame.DROPFILE:
                stack.tell(lambda pane: pane.dropped(Path(native.file)))
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.WINDOWDISPLAYCHANGED:
                stack.controls.extend_ink = None  # SDL may have freed the frame's surface.
                self.remeasure()

    def _press(self, key: Key) -> None:
        if action := {"f11": self.toggle_fullscreen, "ctrl+q": self._quit}.get(key.key):
            self._keyboard.stop_repeating()
            self.stack.controls.extend_ink = None
            action()
        else:
            self.stack.handle(key)

    def _quit(self) -> None:
        if all(pane.may_quit() for pane in tuple(self.stack.panes)):
            self.stack.close()

    def _measure(self) -> Resize:
        size, pointer = self.native.get_surface().size, self.input.pointer
        pointer.density = size[0] / self.native.size[0]
        px_per_mm = self.measured_px_per_mm or STANDARD_PX_PER_MM * pointer.density
        pointer.px_per_pt = Screen(*size, px_per_mm).px_per_pt
        return Resize(size, px_per_mm, self.settings.distance_mm)

    def _draw(self, now: float) -> None:
        stack = self.stack
        if now - self._measured_s > MEASURE_EVERY_S:
            self._measured_s = now
            if (resize := self._measure()).screen != stack.screen:
                stack.handle(Do(now, resize))
        top = stack.panes[-1]
        stack.pen_source, stack.pen_trouble = self.input.adapter.name, self.input.trouble
        stack.draw(self.native.get_surface())
        self.native.flip()
        self._text_input.follow(top.takes_text, self.input.pointer.density)
        pygame.mouse.set_visible(not top.draws_cursor)
        if stack.cursor != self._cursor:
            self._cursor = stack.cursor
            with suppress(pygame.error):  # Not every display has the system's cursors.
                pygame.mouse.set_cursor(stack.cursor)
        self._drawn_s = now


@contextmanager
def noting_signals(requests: list[int]) -> Iterator[None]:
    """Collects termination signals in `requests`, and raises Ctrl+C's interrupt on exit."""
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    with ExitStack() as stack:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            # An ignored signal, as under nohup, stays ignored.
            if (before := signal.getsignal(number)) is not signal.SIG_IGN:
                signal.signal(number, lambda number, _: requests.append(number))
                stack.callback(signal.signal, number, before or signal.SIG_DFL)
        yield
    if signal.SIGINT in requests:
        raise KeyboardInterrupt
