"""Watching a script in the window, at its own pace."""

import math

from ...engine.numeric.geometry import Rect
from ...engine.screen import STANDARD_PX_PER_MM, Screen
from ...engine.workspace.events import Event, Key
from ..ui.controls import Control
from ..ui.painter import snapped
from ..ui.theme import HEADING
from ..ui.widgets import Ui
from ..views.button_rows import Button, draw_row, row_size
from ..window.pane import Pane
from .replay import ReplayRenderer

LINGER_S = 2.5
PAUSED = "Paused. Tap to go on."


class PlayerPane(Pane):
    """A script that plays in the window. Space or a tap pauses it, and Escape ends it."""

    opaque = True

    def __init__(self, renderer: ReplayRenderer, until_s: float = math.inf) -> None:
        self._renderer = renderer
        self._until_s = until_s
        self._t = renderer.playback.start_s
        self._drawn_s = math.inf
        self._paused = False

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.key == "escape":
            self.finish()
        elif isinstance(event, Key) and event.key == "space":
            self._toggle()

    def draw(self, ui: Ui, now: float) -> None:
        if not self._paused:
            self._t += max(now - self._drawn_s, 0)
            self._drawn_s = now
            ui.animate()
        frame = self._renderer.frame(min(self._t, self._until_s))
        rect = ui.bounds.fitted(*frame.size)
        ui.box(ui.bounds, ui.theme.sunken)
        if snapped(rect).size == frame.size:
            ui.surface.blit(frame, snapped(rect))
        else:
            ui.stretch(frame, rect)
        ui.control(Control(ui.bounds, "Play" if self._paused else "Pause", self._toggle))
        if self._paused:
            sign = Rect.around(
                ui.bounds.centre, ui.width_of(PAUSED, HEADING) + 48 * ui.pt, 52 * ui.pt
            )
            ui.box(sign, ui.theme.text, sign.height / 2)
            ui.label(PAUSED, sign, HEADING, ui.theme.paper, "centre")
        room = ui.bounds.grown(-10 * ui.pt)
        screen = Screen(*ui.surface.size, ui.pt * STANDARD_PX_PER_MM)
        corner = Rect(screen.rail_px, room.bottom, *row_size(ui, screen, 1)).kept_inside(room)
        draw_row(ui, screen, corner, [Button("Stop watching", "close", self.finish)])
        playback = self._renderer.playback
        if self._t > (playback.now if playback.finished else self._until_s) + LINGER_S:
            self.finish()

    def _toggle(self) -> None:
        self._paused, self._drawn_s = not self._paused, math.inf
