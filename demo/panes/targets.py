"""A pane that runs a procedure: a dot to look at while it runs, and a dialog otherwise."""

from abc import abstractmethod

from ...engine.numeric.geometry import Rect, clamp
from ...engine.workspace.events import Do, Event, Key
from ...engine.workspace.events.actions import Resize
from ..devices.procedures import SETTLE_S, Procedure
from ..ui.theme import BODY
from ..ui.widgets import Ui
from ..window.pane import Pane


class TargetPane(Pane):
    """The base class of the panes that show a procedure's targets."""

    opaque = True

    def __init__(self, procedure: Procedure) -> None:
        self._procedure = procedure

    @abstractmethod
    def draw_at_rest(self, ui: Ui) -> None: ...

    def handle(self, event: Event) -> None:
        if isinstance(event, Do) and isinstance(event.action, Resize):
            self._procedure.screen = event.action.screen
        elif isinstance(event, Key) and event.key == "escape":
            if self._procedure.running:
                self._procedure.stop()
            else:
                self.finish()

    def close(self) -> None:
        self._procedure.stop()

    def draw(self, ui: Ui, now: float) -> None:
        procedure, theme = self._procedure, ui.theme
        procedure.advance(now)
        ui.box(ui.bounds, theme.paper)
        if not procedure.running:
            self.draw_at_rest(ui)
            return
        ui.animate()
        if procedure.target is None:
            ui.label(procedure.words.one_moment, ui.bounds, BODY, theme.muted, "centre")
        else:
            # The ring closes in, which draws the eyes to the very centre.
            left = 1 - clamp((now - procedure.target_since_s) / SETTLE_S, 0, 1)
            ui.circle(procedure.target, (11 + 22 * left**2) * ui.pt, theme.accent)
            ui.circle(procedure.target, 2.5 * ui.pt, theme.on_accent)
        label, centre = procedure.words.stop, (0.7 * ui.bounds.width, ui.bounds.bottom - 26 * ui.pt)
        stop = Rect.around(centre, ui.button_width(label), 36 * ui.pt)
        ui.button(stop, label, procedure.stop, look="quiet")
