"""The rail of tools at the window's side."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from ...engine.document.ink import Nib
from ...engine.numeric.geometry import Rect, clamp
from ...engine.workspace.events.actions import Action, Edit, Tool, Use
from ...engine.workspace.workspace import Workspace
from ..ui.controls import DISMISSING_SLOP_PT, Control
from ..ui.widgets import Ui
from .button_rows import EDGE_PT, PADDING_PT, Button, Press, draw_buttons, least_slot_px, slot_px
from .flyouts import WIDTH_RANGE_MM, AddFlyout, EraserFlyout, Flyout, Host, InkFlyout, MoreFlyout
from .painting import colour_of

DIVIDER_PT = 9

_TOOL_NAMES: dict[Tool, str] = {
    "pen": "Pen",
    "highlighter": "Highlighter",
    "eraser": "Eraser",
}
_INK = "Colour and width"
_MORE = "More tools"


class Toolbar:
    """The tools, the last few pens and the buttons that open flyouts, in one column or two."""

    def __init__(
        self, workspace: Workspace, send: Callable[[Action], object], dialogs: Mapping[str, Press]
    ) -> None:
        """Takes `dialogs`, the callbacks for each kind of object, for paste and for the menu."""
        self.flyout: str | None = None
        """The name of the button whose flyout is open."""
        self._workspace = workspace
        self._send = send
        self._dialogs = dialogs
        host = Host(workspace, send, self._sending, self._opening)
        self._more = MoreFlyout(host)
        self._flyouts: dict[str, Flyout] = {
            _INK: InkFlyout(host),
            "Eraser": EraserFlyout(host),
            "Add": AddFlyout(host),
            _MORE: self._more,
        }

    def draw(self, ui: Ui) -> None:
        state = self._workspace.state
        pens = {_name_of(pen): pen for pen in state.other_pens}
        groups = self._groups(pens)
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
        for name, nib in {_INK: state.nib, **pens}.items():
            _draw_nib(ui, slots[name], nib, ringed=name == _INK)
        folded = tuple(button.name for button in self._more.buttons())
        ui.controls.fold(_MORE, folded)
        if self.flyout in slots:
            self._draw_flyout(ui, self._flyouts[self.flyout], rail, slots[self.flyout])

    def _groups(self, pens: Mapping[str, Nib]) -> list[list[Button]]:
        workspace, state = self._workspace, self._workspace.state
        folded = {button.name: button for button in self._more.buttons()}
        tools = [
            Button(name, tool, self._taking(tool, name), state.tool == tool)
            for tool, name in _TOOL_NAMES.items()
        ]
        inks = [Button(_INK, None, partial(self._toggle, _INK), self.flyout == _INK)]
        for name, pen in pens.items():
            taking = Use("pen", pen.colour, clamp(pen.width_mm, *WIDTH_RANGE_MM))
            inks.append(Button(name, None, self._sending(taking)))
        adding = Button("Add", "plus", partial(self._toggle, "Add"), self.flyout == "Add")
        # The More button shows the icon of its active tool, and the ink lock appears while it is
        # on.
        held = next((each.icon for each in (folded["Lasso"], folded["Pan"]) if each.active), None)
        more = Button(_MORE, held or "more", partial(self._toggle, _MORE), bool(held))
        making = [
            adding if state.page == "canvas" else folded["Canvas"],
            more._replace(active=more.active or self.flyout == _MORE),
            *[folded["Ink only"]] * folded["Ink only"].active,
        ]
        undo, redo = self._sending(Edit("undo")), self._sending(Edit("redo"))
        last = [
            Button("Undo", "undo", undo if workspace.can_undo else None),
            Button("Redo", "redo", redo if workspace.history.can_redo else None),
            Button("Menu", "menu", self._opening("menu")),
        ]
        return [tools, inks, making, last]

    def _draw_flyout(self, ui: Ui, flyout: Flyout, rail: Rect, beside: Rect) -> None:
        width, height = flyout.size(ui)
        gap, left_handed = 8 * ui.pt, self._workspace.state.left_handed
        x = rail.x - gap - width if left_handed else rail.right + gap
        rect = Rect(x, beside.centre[1] - height / 2, width, height).kept_inside(ui.bounds)
        ui.panel(rect)
        flyout.draw(ui, rect.grown(-PADDING_PT * ui.pt))

    def _taking(self, tool: Tool, name: str) -> Press:
        """The callback of a tool's button: it selects the tool, or else opens its flyout."""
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


def _name_of(pen: Nib) -> str:
    return f"{pen.colour.capitalize()} pen, {pen.width_mm:g} mm"


def _draw_nib(ui: Ui, slot: Rect, nib: Nib, *, ringed: bool) -> None:
    """Draws a dot in the nib's colour, which is larger for a wider nib."""
    radius = (3.5 + 4 * min(nib.width_mm, 1.6)) * ui.pt
    if ringed:
        ui.circle(slot.centre, 14 * ui.pt, ui.theme.text, 1.5 * ui.pt)
    ui.circle(slot.centre, radius + ui.pt, ui.theme.line)
    ui.circle(slot.centre, radius, colour_of(nib, ui.theme)[:3])
