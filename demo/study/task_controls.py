"""What lies around a task: the posture bar, the recording sign, buttons and the pen's cursor."""

from collections.abc import Callable
from functools import partial

from ...engine.events.actions import Action, Mode, Use
from ...engine.numeric.geometry import Point, Rect
from ...engine.screen import RAIL_PT
from ...engine.study.trial import UNDO, Trial
from ...engine.study.words import StudyWords
from ..ui.theme import SMALL, translucent
from ..ui.widgets import BUTTON_PT, Ui

GOOD_POSTURE = 0.6
"""Of the last second, so that a blink does not turn the bar red and draw the eyes to it."""

_BUTTON_WIDTH_PT = 112


def draw_posture(ui: Ui, words: StudyWords, seen_share: float) -> None:
    """It is named for posture, as in the paper, to keep the participant's mind off their eyes."""
    pt, good = ui.pt, seen_share >= GOOD_POSTURE
    colour = ui.theme.good if good else ui.theme.danger
    bar = Rect.around((ui.bounds.centre[0], 12 * pt), 120 * pt, 6 * pt)
    ui.box(bar, colour, bar.height / 2)
    label = Rect.around(bar.centre, 120 * pt, 16 * pt).moved(-128 * pt, 0)
    ui.label(words.posture, label, SMALL, ui.theme.muted, "right")
    ui.icon("check" if good else "warning", (bar.right + 14 * pt, bar.centre[1]), 14 * pt, colour)


def draw_recording_sign(ui: Ui, words: StudyWords, *, tracked: bool, sharing: bool) -> None:
    pt = ui.pt
    place = Rect.spanning(
        (ui.bounds.centre[0] + 90 * pt, 4 * pt), (ui.bounds.right - 24 * pt, 20 * pt)
    )
    parts = [words.recording_gaze if tracked else words.recording_pen, *[words.sharing] * sharing]
    ui.label(" · ".join(parts), place, SMALL, ui.theme.muted, "right")
    ui.circle((place.right + 11 * pt, place.centre[1]), 4 * pt, ui.theme.danger)


def draw_buttons(
    ui: Ui,
    words: StudyWords,
    trial: Trial,
    send: Callable[[Action], object],
    confirm: Callable[[], object],
) -> None:
    """The mode button, Undo and Done. Each has the same place in every trial that has it."""
    pt, workspace = ui.pt, trial.workspace
    labels = words.draw_mode, words.move_mode, words.undo, words.done
    width = max(_BUTTON_WIDTH_PT * pt, *(ui.button_width(label, "pen") for label in labels))
    centre = ui.bounds.centre[0], ui.bounds.bottom - RAIL_PT * pt / 2
    middle = Rect.around(centre, width, BUTTON_PT * pt)
    if trial.has_mode_button:
        modes: dict[Mode, tuple[str, str]] = {
            "ink": (words.draw_mode, "pen"),
            "command": (words.move_mode, "drag"),
        }
        for place, (mode, (label, icon)) in enumerate(modes.items(), -1):
            rect, choose = middle.moved(place * (width + 4 * pt), 0), partial(send, Use(mode=mode))
            ui.button(
                rect, label, choose, icon, "primary" if workspace.state.mode == mode else "plain"
            )
    if trial.has_undo:
        undo = partial(send, UNDO) if workspace.history.latest else None
        ui.button(middle.moved(width + 24 * pt, 0), words.undo, undo, "undo")
    if trial.can_confirm:
        ui.button(middle.moved(2 * (width + 24 * pt), 0), words.done, confirm, "check", "primary")


def draw_pen_cursor(ui: Ui, tip: Point) -> None:
    """A pen whose tip is at the pointer."""
    size = 30 * ui.pt
    centre = tip[0] + 0.36 * size, tip[1] - 0.36 * size
    ui.circle(tip, 3.5 * ui.pt, translucent(ui.theme.surface, 0.9))
    ui.circle(tip, 2 * ui.pt, ui.theme.text)
    ui.icon("pen", centre, size, ui.theme.text)
