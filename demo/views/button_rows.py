"""Rows of icon buttons."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...engine.numeric.geometry import Rect
from ...engine.screen import Screen
from ..ui.widgets import Ui

Press = Callable[[], object]

SLOT_PT = 44
EDGE_PT = 10
PADDING_PT = 5


class Button(NamedTuple):
    """An icon button. Without `on_press` it is shown as unavailable."""

    name: str
    icon: str | None
    on_press: Press | None
    active: bool = False


def slot_px(ui: Ui, screen: Screen) -> float:
    """The side of a button's slot, which leaves the button large enough for a pen or a finger."""
    return max(SLOT_PT * ui.pt, least_slot_px(ui, screen))


def least_slot_px(ui: Ui, screen: Screen) -> float:
    return screen.target_px + 2 * ui.pt


def row_size(ui: Ui, screen: Screen, count: int) -> tuple[float, float]:
    """The size of a row of `count` buttons, which wraps if it is too long for the window."""
    slot, padding = slot_px(ui, screen), 2 * PADDING_PT * ui.pt
    lines = math.ceil(count / max((ui.bounds.width - 2 * screen.rail_px - padding) // slot, 4))
    return math.ceil(count / lines) * slot + padding, lines * slot + padding


def draw_row(ui: Ui, screen: Screen, rect: Rect, buttons: Sequence[Button]) -> list[Rect]:
    """Draws a panel of buttons in a `rect` of `row_size`, and returns their slots."""
    ui.panel(rect)
    inside, side = rect.grown(-PADDING_PT * ui.pt), slot_px(ui, screen)
    across, slots = round(inside.width / side), []
    for line, first in enumerate(range(0, len(buttons), across)):
        start = Rect(inside.x, inside.y + line * side, side, side)
        slots += draw_buttons(ui, start, buttons[first : first + across])
    return slots


def draw_buttons(ui: Ui, first: Rect, buttons: Sequence[Button]) -> list[Rect]:
    """Draws buttons side by side, starting at the slot `first`, and returns their slots."""
    slots = [first.moved(place * first.width, 0) for place in range(len(buttons))]
    for slot, (name, icon, on_press, active) in zip(slots, buttons, strict=True):
        ui.icon_button(slot.grown(-ui.pt), name, on_press, icon, active=active)
    return slots
