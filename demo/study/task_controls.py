"""What lies around a task: the posture bar, the recording sign, buttons and the pen's cursor."""

from collections.abc import Callable
from functools import partial

from ...engine.events.actions import Action, Mode, Use
from ...engine.numeric.geometry import Point, Rect
from ...engine.screen import RAIL_PT
from ...engine.study.task_trials import UNDO, UsabilityTrial
from ..ui.theme import SMALL, translucent
from ..ui.widgets import BUTTON_PT, Ui

GOOD_POSTURE = 0.6
"""Of the last second, so that a blink does not turn the bar red and draw the eyes to it."""

_MODES: dict[Mode, tuple[str, str]] = {"ink": ("Draw", "pen"), "command": ("Move", "drag")}
_BUTTON_WIDTH_PT = 112


def draw_posture(ui: Ui, seen_share: float) -> None:
    """It is named for posture, as in the paper, to keep the participant's mind off their eyes."""
    pt, good = ui.pt, seen_share >= GOOD_POSTURE
    colour = ui.theme.good if good else ui.theme.danger
    bar = Rect.around((ui.bounds.centre[0], 12 * pt), 120 * pt, 6 * pt)
    ui.box(bar, colour, bar.height / 2)
    label = Rect.around(bar.centre, 120 * pt, 16 * pt).moved(-128 * pt, 0)
    ui.label("Posture", label, SMALL, ui.theme.muted, "right")
    ui.icon("check" if good else "warning", (bar.right + 14 * pt, bar.centre[1]), 14 * pt, colour)


def draw_recording_sign(ui: Ui, tracked: bool) -> None:
    pt = ui.pt
    place = Rect(ui.bounds.right - 220 * pt, 4 * pt, 196 * pt, 16 * pt)
    words = "Recording pen and gaze" if tracked else "Recording the pen"
    ui.label(words, place, SMALL, ui.theme.muted, "right")
    ui.circle((place.right + 11 * pt, place.centre[1]), 4 * pt, ui.theme.danger)


def draw_buttons(ui: Ui, trial: UsabilityTrial, send: Callable[[Action], object]) -> None:
    """Undo, which is in the same place in every condition, and the mode button if there is one."""
    pt, workspace = ui.pt, trial.workspace
    centre = ui.bounds.centre[0], ui.bounds.bottom - RAIL_PT * pt / 2
    middle = Rect.around(centre, _BUTTON_WIDTH_PT * pt, BUTTON_PT * pt)
    undo = partial(send, UNDO) if workspace.history.latest else None
    ui.button(middle.moved(middle.width + 24 * pt, 0), "Undo", undo, "undo")
    if trial.step.condition == "button":
        for place, (mode, (label, icon)) in enumerate(_MODES.items(), -1):
            rect, choose = middle.moved(place * (middle.width + 4 * pt), 0), Use(mode=mode)
            active = workspace.state.mode == mode
            ui.button(rect, label, partial(send, choose), icon, "primary" if active else "plain")


def draw_pen_cursor(ui: Ui, tip: Point) -> None:
    """A pen whose tip is at the pointer."""
    size = 30 * ui.pt
    centre = tip[0] + 0.36 * size, tip[1] - 0.36 * size
    ui.circle(tip, 3.5 * ui.pt, translucent(ui.theme.surface, 0.9))
    ui.circle(tip, 2 * ui.pt, ui.theme.text)
    ui.icon("pen", centre, size, ui.theme.text)
