"""Chips on the screen."""

from collections.abc import Mapping

from ...engine.numeric.geometry import Rect
from ...engine.pen.commands import Intent
from ...engine.workspace.chips import ARMED_AFTER_S, FADE_S, Chips
from ..ui.theme import STRONG
from ..ui.widgets import Ui

DIMMED = 0.3
"""Their opacity while the pen is making another stroke."""


def draw_chips(
    ui: Ui, chips: Chips, now: float, labels: Mapping[Intent, str], *, dimmed: bool
) -> None:
    if not chips.alive(now):
        return
    pt, arriving = ui.pt, now - chips.shown_s < ARMED_AFTER_S
    ui.animate(0 if arriving else max(chips.until_s - FADE_S - now, 0))
    for intent, rect in chips.rects.items():
        untidies = chips.untidies and intent is Intent.DRAW
        label = labels.get(intent, "Freehand" if untidies else intent.label)
        with ui.faded(rect.grown(8 * pt), chips.opacity(now) * (DIMMED if dimmed else 1)):
            ui.shadow(rect.grown(-2 * pt), 6 * pt)
            ui.box(rect, ui.theme.surface, rect.height / 2, ui.theme.accent)
            width = min(ui.width_of(label, STRONG), rect.width - 36 * pt)
            x = rect.centre[0] - (width + 24 * pt) / 2
            ui.icon(intent.icon, (x + 9 * pt, rect.centre[1]), 18 * pt, ui.theme.accent)
            ui.label(label, Rect(x + 24 * pt, rect.y, width, rect.height), STRONG)
