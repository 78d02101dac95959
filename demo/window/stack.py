"""A stack of panes that takes events and draws frames. It needs no display."""

import math
from collections.abc import Callable

import pygame

from ...engine.errors import InputError
from ...engine.numeric.geometry import Rect
from ...engine.screen import Screen
from ...engine.workspace.events import Do, Event, Gaze, Pen, Tick, Touch
from ...engine.workspace.events.actions import Resize
from .. import background
from ..ui.controls import Controls
from ..ui.pictures import Pictures
from ..ui.theme import LIGHT, Theme
from ..ui.widgets import Ui
from .pane import Pane

GAZE_FRAME_S = 0.2
"""Gaze alone causes a new frame at most this often, since it seldom changes the picture."""
INK_FRAME_S = 0.04
"""While ink is drawn directly, a full frame follows within this time, to smooth it."""
PICTURES_FRAME_S = 0.01
FAILURE_S = 8.0
"""How long a failure of background work is shown."""


class PaneStack:
    """The open panes, of which the top one gets the input."""

    def __init__(self, screen: Screen, theme: Theme = LIGHT, *, live: bool = False) -> None:
        """Starts empty. A `live` stack defers slow work; any other draws each frame complete."""
        self.screen = screen
        self.theme = theme
        self.live = live
        self.now = 0.0
        self.panes: list[Pane] = []
        self.controls = Controls()
        self.pictures = Pictures(background=live)
        self.frame_due_s = -math.inf
        self.cursor = pygame.SYSTEM_CURSOR_ARROW
        self.pen_source = ""
        """The name of the window's pen adapter, if there is a window."""
        self.pen_trouble = ""
        """Why the system's own pen adapter is not in use, if it is not."""
        self._failure = "", -math.inf
        """The latest failure of background work, and until when it shows."""
        self._touched: dict[int, Pane] = {}

    def open(self, pane: Pane) -> None:
        if self.panes and self.controls.writing:
            self.handle(Pen(self.now, "cancel", 0, 0))
        self.panes.append(pane)
        self._restacked()
        pane.on_open()

    def handle(self, event: Event) -> None:
        self.now = max(self.now, event.t)
        if type(event) is Gaze:
            self.frame_due_s = min(self.frame_due_s, self.now + GAZE_FRAME_S)
        elif self.controls.extend_ink and isinstance(event, Pen | Touch) and event.phase == "move":
            self.frame_due_s = min(self.frame_due_s, self.now + INK_FRAME_S)
        elif type(event) is not Tick:
            self.frame_due_s, self.controls.extend_ink = -math.inf, None
        if type(event) is Do and isinstance(event.action, Resize):
            self.screen = event.action.screen
            for pane in tuple(self.panes):
                pane.handle(event)
        elif type(event) is Touch:
            self._touch(event)
        elif self.panes and not (type(event) is Pen and self.controls.take(event)):
            self.panes[-1].handle(event)
        if self.live and background.failures:
            self._failure = background.failures.popleft(), self.now + FAILURE_S
            self.frame_due_s = -math.inf
        self._close_finished()
        passed, self.controls.passed = self.controls.passed, []
        for each in passed:
            self.handle(each)

    def tell(self, message: Callable[[Pane], object]) -> None:
        """Calls `message` with the top pane, for input that is not an event, such as text."""
        if self.panes:
            message(self.panes[-1])
            self.frame_due_s = -math.inf
            self._close_finished()

    def draw(self, surface: pygame.Surface | None = None) -> pygame.Surface:
        if surface is None:
            surface = pygame.Surface((self.screen.width_px, self.screen.height_px), depth=32)
        self.pictures.collect()
        pt, target_px = self.screen.px_per_pt, self.screen.target_px
        ui = Ui(surface, self.pictures, self.theme, pt, self.controls, target_px)
        lowest = max((at for at, pane in enumerate(self.panes) if pane.opaque), default=None)
        if lowest is None:
            surface.fill(self.theme.paper)
        for pane in self.panes[lowest:]:
            self.controls.clear()
            ui.cursor = pygame.SYSTEM_CURSOR_ARROW
            pane.draw(ui, self.now)
        self._draw_failure(ui)
        ui.hint()
        on_control = self.controls.pointer and self.controls.at(self.controls.pointer)
        self.cursor = pygame.SYSTEM_CURSOR_ARROW if on_control else ui.cursor
        if self.pictures.busy:
            ui.animate(PICTURES_FRAME_S)
        self.frame_due_s = self.now + ui.next_frame_s
        self._close_finished()
        return surface

    def press(self, name: str) -> bool:
        """Taps the control with this name, as the pen would, and returns whether it was enabled.

        A control that is folded away is unfolded first.
        """
        self.draw()
        named = {each.name: each for each in self.controls.shown if each.name}
        if name not in named:
            folded = {inner: each.name for each in named.values() for inner in each.folded}
            if name in folded:
                return self.press(folded[name]) and self.press(name)
            names = ", ".join(named | folded)
            raise InputError(f"no control is named {name!r}; there are: {names}")
        self.handle(Pen(self.now, "down", *named[name].rect.centre))
        self.handle(Pen(self.now, "up", *named[name].rect.centre))
        return bool(named[name].on_press or named[name].on_drag)

    def close(self) -> None:
        """Closes all panes from the top down. One pane's failure does not stop the rest saving."""
        if self.panes:
            try:
                self.panes.pop().close()
            finally:
                self._restacked()
                self.close()

    def _draw_failure(self, ui: Ui) -> None:
        """Draws a notice above all panes. It takes no input, so that it never cuts a stroke."""
        message, until_s = self._failure
        if self.now < until_s:
            pt, (x, _) = ui.pt, ui.bounds.centre
            width = min(640 * pt, ui.bounds.width - 160 * pt)
            notice = Rect.around((x, ui.bounds.bottom - 96 * pt), width, 40 * pt)
            ui.box(notice.grown(pt), ui.theme.danger, 11 * pt)
            ui.box(notice, ui.theme.sunken, 10 * pt)
            ui.icon("warning", (notice.x + 24 * pt, notice.centre[1]), 20 * pt, ui.theme.danger)
            ui.label(message, Rect(notice.x + 44 * pt, notice.y, width - 56 * pt, notice.height))
            ui.animate(until_s - self.now)

    def _touch(self, touch: Touch) -> None:
        """Sends a touch to the pane that it began on, even if another has opened above since."""
        if not self.controls.take(touch) and touch.phase == "down" and self.panes:
            self._touched[touch.id] = self.panes[-1]
        ended = touch.phase in ("up", "cancel")
        pane = self._touched.pop(touch.id, None) if ended else self._touched.get(touch.id)
        if pane and pane in self.panes:
            pane.handle(touch)

    def _close_finished(self) -> None:
        for pane in [pane for pane in self.panes if pane.done]:
            self.panes.remove(pane)
            pane.close()
            self._restacked()

    def _restacked(self) -> None:
        self.controls.clear()
        self.controls.composition = ""
        self.frame_due_s = -math.inf
