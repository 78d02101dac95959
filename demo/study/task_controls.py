"""Draws the posture bar, recording sign, buttons and pen cursor around a study's task."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...engine.numeric.geometry import Point, Rect
from ...engine.screen import RAIL_PT
from ...engine.study.trial import UNDO, Trial
from ...engine.study.words import StudyWords
from ...engine.workspace.events.actions import Action, Mode, Use
from ..ui.theme import SMALL, translucent
from ..ui.widgets import BUTTON_PT, Look, Ui

GOOD_POSTURE = 0.6
"""The least share of valid gaze in the last second for a good posture. It allows for blinks."""

_BUTTON_WIDTH_PT = 112
_GAP_PT = 12
_CUE_MM = 5.0
_HOLD_RING_MM = 7.0
_RING_SEGMENTS = 48
_HOLD_SHOWS_FROM = 0.3
"""The share of a hold after which its ring shows, so that it does not flash at every stroke."""


class _TaskButton(NamedTuple):
    shown: bool
    label: str
    on_press: Callable[[], object] | None
    icon: str
    look: Look


def draw_posture(ui: Ui, words: StudyWords, seen_share: float) -> None:
    """Draws how well the eyes are seen. As in the paper, the bar is said to be about posture."""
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


def draw_pausing_sign(ui: Ui, words: StudyWords) -> None:
    place = Rect(12 * ui.pt, 4 * ui.pt, ui.bounds.width / 2 - 200 * ui.pt, 16 * ui.pt)
    ui.label(words.pausing, place, SMALL, ui.theme.muted)


def draw_pen_guides(ui: Ui, trial: Trial, now: float) -> None:
    """Draws a ring where the next stroke should start, and one that fills during a hold."""
    hold, px_per_mm, colour = trial.hold, trial.screen.px_per_mm, ui.theme.accent
    pressing, radius = hold.pressing if hold else None, _HOLD_RING_MM * px_per_mm
    if hold and hold.held_at:
        ui.circle(hold.held_at, radius, colour, 4 * ui.pt)
    elif hold and pressing:
        ui.animate()
        if (share := min((now - pressing.t) / hold.hold_s, 1)) >= _HOLD_SHOWS_FROM:
            angles = (math.tau * share * n / _RING_SEGMENTS for n in range(_RING_SEGMENTS + 1))
            x, y = pressing.x, pressing.y
            arc = [(x + radius * math.sin(a), y - radius * math.cos(a)) for a in angles]
            ui.line(arc, colour, 4 * ui.pt)
    elif trial.cue and trial.workspace.gesture is None:
        ui.circle(trial.cue, _CUE_MM * px_per_mm + 1.5 * ui.pt, ui.theme.surface, 6 * ui.pt)
        ui.circle(trial.cue, _CUE_MM * px_per_mm, ui.theme.text, 3 * ui.pt)


def draw_buttons(
    ui: Ui,
    words: StudyWords,
    trial: Trial,
    send: Callable[[Action], object],
    confirm: Callable[[], object],
) -> None:
    """Draws the mode buttons, Undo and Done, in fixed places wherever all four fit."""
    workspace, gap = trial.workspace, _GAP_PT * ui.pt

    def mode_button(mode: Mode, label: str, icon: str) -> _TaskButton:
        look: Look = "primary" if workspace.state.mode == mode else "plain"
        return _TaskButton(trial.has_mode_button, label, partial(send, Use(mode=mode)), icon, look)

    undo = partial(send, UNDO) if workspace.history.latest else None
    buttons = [
        mode_button("ink", words.draw_mode, "pen"),
        mode_button("command", words.move_mode, "drag"),
        _TaskButton(trial.has_undo, words.undo, undo, "undo", "plain"),
        _TaskButton(trial.can_confirm, words.done, confirm, "check", "primary"),
    ]
    room = workspace.catalog.layout.panel.x if trial.page.opens else ui.bounds.width
    width = max(_BUTTON_WIDTH_PT * ui.pt, *(ui.button_width(b.label, b.icon) for b in buttons))
    if len(buttons) * (width + gap) + gap > room:
        buttons = [each for each in buttons if each.shown]
    step = min(width + gap, (room - gap) / max(len(buttons), 1))
    for place, (shown, label, on_press, icon, look) in enumerate(buttons):
        x = room / 2 + (place - (len(buttons) - 1) / 2) * step
        centre = x, ui.bounds.bottom - RAIL_PT * ui.pt / 2
        if shown:
            rect = Rect.around(centre, step - gap, BUTTON_PT * ui.pt)
            fits = ui.button_width(label, icon) <= rect.width + 1
            ui.button(rect, label, on_press, icon if fits else None, look)


def draw_pen_cursor(ui: Ui, tip: Point) -> None:
    """Draws a pen with its tip at the pointer."""
    size = 30 * ui.pt
    centre = tip[0] + 0.36 * size, tip[1] - 0.36 * size
    ui.circle(tip, 3.5 * ui.pt, translucent(ui.theme.surface, 0.9))
    ui.circle(tip, 2 * ui.pt, ui.theme.text)
    ui.icon("pen", centre, size, ui.theme.text)
