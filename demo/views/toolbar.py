"""The rail of tools at the window's side."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

from ...engine.numeric.geometry import Rect
from ...engine.workspace.events.actions import Action, Edit, PageName, Show, Tool, Use
from ...engine.workspace.workspace import Workspace
from ..ui.controls import DISMISSING_SLOP_PT, Control
from ..ui.widgets import Ui
from .button_rows import EDGE_PT, PADDING_PT, Button, Press, draw_buttons, least_slot_px, slot_px
from .flyouts import AddFlyout, EraserFlyout, Flyout, Host, InkFlyout
from .scene import colour_of

DIVIDER_PT = 9

_TOOL_NAMES: dict[Tool, str] = {
    "pen": "Pen",
    "highlighter": "Highlighter",
    "eraser": "Eraser",
    "lasso": "Lasso",
    "hand": "Pan",
}
_INK = "Colour and width"


class Toolbar:
    """Pages, tools, and the buttons that open flyouts. It takes two columns if it has to."""

    def __init__(
        self, workspace: Workspace, send: Callable[[Action], object], dialogs: Mapping[str, Press]
    ) -> None:
        """`dialogs` opens the panes named picture, note, list, paste and menu, if there are any."""
        self.flyout: str | None = None
        """The name of the button whose flyout is open."""
        self._workspace = workspace
        self._send = send
        self._dialogs = dialogs
        host = Host(workspace, send, self._sending, self._opening)
        self._flyouts: dict[str, Flyout] = {
            _INK: InkFlyout(host),
            "Eraser": EraserFlyout(host),
            "Add": AddFlyout(host),
        }

    def draw(self, ui: Ui) -> None:
        groups, state = self._groups(), self._workspace.state
        side, room = slot_px(ui, state.screen), ui.bounds.height - 8 * ui.pt
        spare = (2 * PADDING_PT + (len(groups) - 1) * DIVIDER_PT) * ui.pt
        columns = 1 + (spare + sum(map(len, groups)) * least_slot_px(ui, state.screen) > room)
        rows = sum(math.ceil(len(group) / columns) for group in groups)
        step, width = min(side, (room - spare) / rows), columns * side + 2 * PADDING_PT * ui.pt
        x = ui.bounds.right - EDGE_PT * ui.pt - width if state.left_handed else EDGE_PT * ui.pt
        rail = Rect.around((x + width / 2, ui.bounds.centre[1]), width, rows * step + spare)
        if self.flyout:
            close = partial(self._toggle, self.flyout)
            ui.control(Control(ui.bounds, on_press=close, slop_px=DISMISSING_SLOP_PT * ui.pt))
        ui.panel(rail)
        inside = rail.grown(-PADDING_PT * ui.pt)
        slot = Rect(inside.x, inside.y, side, step)
        slots: dict[str, Rect] = {}
        for group in groups:
            for first in range(0, len(group), columns):
                row = group[first : first + columns]
                slots |= dict(zip((b.name for b in row), draw_buttons(ui, slot, row), strict=True))
                slot = slot.moved(0, step)
            if group is not groups[-1]:
                divider = Rect(slot.x + 8 * ui.pt, slot.y + 4 * ui.pt, inside.width - 16 * ui.pt, 1)
                ui.box(divider, ui.theme.line)
                slot = slot.moved(0, DIVIDER_PT * ui.pt)
        radius = (5 + 4 * min(state.width_mm, 1.5)) * ui.pt
        ui.circle(slots[_INK].centre, radius + ui.pt, ui.theme.line)
        ui.circle(slots[_INK].centre, radius, colour_of(state.nib, ui.theme)[:3])
        if self.flyout:
            self._draw_flyout(ui, self._flyouts[self.flyout], rail, slots[self.flyout])

    def _groups(self) -> list[list[Button]]:
        state, history = self._workspace.state, self._workspace.history
        locked, on_canvas = state.mode == "ink", state.page == "canvas"
        pages = [
            Button(page.title(), page, self._sending(Show(page)), state.page == page)
            for page in get_args(PageName)
        ]
        tools = [
            Button(name, tool, self._taking(tool, name), state.tool == tool)
            for tool, name in _TOOL_NAMES.items()
        ]
        lock = self._sending(Use(mode="predict" if locked else "ink"))
        adding = partial(self._toggle, "Add") if on_canvas else None
        making = [
            Button(_INK, None, partial(self._toggle, _INK), self.flyout == _INK),
            Button("Ink only", "lock" if locked else "unlock", lock, locked),
            Button("Add", "plus", adding, self.flyout == "Add"),
        ]
        last = [
            Button(
                "Undo", "undo", self._sending(Edit("undo")) if self._workspace.can_undo else None
            ),
            Button("Redo", "redo", self._sending(Edit("redo")) if history.can_redo else None),
            Button("Menu", "menu", self._opening("menu")),
        ]
        return [pages, tools, making, last]

    def _draw_flyout(self, ui: Ui, flyout: Flyout, rail: Rect, beside: Rect) -> None:
        width, height = flyout.size(ui)
        gap, left_handed = 8 * ui.pt, self._workspace.state.left_handed
        x = rail.x - gap - width if left_handed else rail.right + gap
        rect = Rect(x, beside.centre[1] - height / 2, width, height).kept_inside(ui.bounds)
        ui.panel(rect)
        flyout.draw(ui, rect.grown(-PADDING_PT * ui.pt))

    def _taking(self, tool: Tool, name: str) -> Press:
        """A second tap on a tool opens its flyout."""
        if self._workspace.state.tool == tool and name in self._flyouts:
            return partial(self._toggle, name)
        return self._sending(Use(tool=tool))

    def _toggle(self, flyout: str) -> None:
        self.flyout = None if self.flyout == flyout else flyout

    def _sending(self, action: Action) -> Press:
        return partial(self._closing, partial(self._send, action))

    def _opening(self, dialog: str) -> Press | None:
        return partial(self._closing, self._dialogs[dialog]) if dialog in self._dialogs else None

    def _closing(self, on_press: Press) -> None:
        self.flyout = None
        on_press()
