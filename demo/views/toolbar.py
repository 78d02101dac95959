"""The rail of tools at the window's side, with its two flyouts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, get_args

from ...engine.events.actions import Action, Colour, Edit, PageName, Show, Tool, Use
from ...engine.numeric.geometry import Rect
from ...engine.workspace.workspace import Workspace
from ..ui.controls import Control
from ..ui.widgets import Ui
from .scene import colour_of

Press = Callable[[], object]

SLOT_PT = 44
EDGE_PT = 10
PADDING_PT = 5
DIVIDER_PT = 9
WIDTHS_MM = {"Fine": 0.4, "Medium": 0.7, "Bold": 1.4}

_TOOL_NAMES: dict[Tool, str] = {
    "pen": "Pen",
    "highlighter": "Highlighter",
    "eraser": "Eraser",
    "lasso": "Lasso",
    "hand": "Pan",
}
_INK = "Colour and width"


class Button(NamedTuple):
    name: str
    icon: str | None
    on_press: Press | None
    active: bool = False


def row_size(ui: Ui, count: int) -> tuple[float, float]:
    return (count * SLOT_PT + 2 * PADDING_PT) * ui.pt, (SLOT_PT + 2 * PADDING_PT) * ui.pt


def draw_row(ui: Ui, rect: Rect, buttons: list[Button]) -> list[Rect]:
    """A bar of icon buttons, as large as `row_size` says. Returns where each one is."""
    ui.panel(rect)
    first = rect.grown(-PADDING_PT * ui.pt)._replace(width=SLOT_PT * ui.pt)
    slots = [first.moved(place * first.width, 0) for place in range(len(buttons))]
    for slot, button in zip(slots, buttons, strict=True):
        _draw_button(ui, slot, button)
    return slots


class Toolbar:
    def __init__(
        self, workspace: Workspace, send: Callable[[Action], object], dialogs: Mapping[str, Press]
    ) -> None:
        """`dialogs` opens the panes named picture, note, list and menu, where there are any."""
        self.flyout: str | None = None
        self._workspace = workspace
        self._send = send
        self._dialogs = dialogs

    def draw(self, ui: Ui) -> None:
        groups, state = self._groups(), self._workspace.state
        count = sum(map(len, groups))
        spare = (2 * PADDING_PT + (len(groups) - 1) * DIVIDER_PT) * ui.pt
        step = min(SLOT_PT * ui.pt, (ui.bounds.height - spare - 8 * ui.pt) / count)
        width = row_size(ui, 1)[0]
        x = ui.bounds.right - EDGE_PT * ui.pt - width if state.left_handed else EDGE_PT * ui.pt
        rail = Rect.around((x + width / 2, ui.bounds.centre[1]), width, count * step + spare)
        if self.flyout:
            ui.control(Control(ui.bounds, on_press=partial(self._toggle, self.flyout)))
        ui.panel(rail)
        slot = rail.grown(-PADDING_PT * ui.pt)._replace(height=step)
        for group in groups:
            for button in group:
                _draw_button(ui, slot, button)
                if button.name == _INK:
                    radius = (5 + 4 * min(state.width_mm, 1.5)) * ui.pt
                    ui.circle(slot.centre, radius, colour_of(state.nib, ui.theme)[:3])
                if button.name == self.flyout:
                    self._draw_flyout(ui, slot)
                slot = slot.moved(0, step)
            if group is not groups[-1]:
                divider = Rect(slot.x + 8 * ui.pt, slot.y + 4 * ui.pt, slot.width - 16 * ui.pt, 1)
                ui.box(divider, ui.theme.line)
                slot = slot.moved(0, DIVIDER_PT * ui.pt)

    def _groups(self) -> list[list[Button]]:
        state, history = self._workspace.state, self._workspace.history
        locked, on_canvas = state.mode == "ink", state.page == "canvas"
        pages = [
            Button(page.title(), page, self._sending(Show(page)), state.page == page)
            for page in get_args(PageName)
        ]
        tools = [
            Button(name, tool, self._sending(Use(tool=tool)), state.tool == tool)
            for tool, name in _TOOL_NAMES.items()
        ]
        lock = self._sending(Use(mode="predict" if locked else "ink"))
        adding = partial(self._toggle, "Add") if on_canvas and self._dialogs else None
        making = [
            Button(_INK, None, partial(self._toggle, _INK), self.flyout == _INK),
            Button("Ink only", "lock" if locked else "unlock", lock, locked),
            Button("Add", "plus", adding, self.flyout == "Add"),
        ]
        last = [
            Button("Undo", "undo", self._sending(Edit("undo")) if history.latest else None),
            Button("Redo", "redo", self._sending(Edit("redo")) if history.can_redo else None),
            Button("Menu", "menu", self._opening("menu")),
        ]
        return [pages, tools, making, last]

    def _draw_flyout(self, ui: Ui, beside: Rect) -> None:
        state = self._workspace.state
        if self.flyout == "Add":
            kinds = ("picture", "note", "list")
            buttons = [Button(f"Add a {kind}", kind, self._opening(kind)) for kind in kinds]
            draw_row(ui, self._beside(ui, beside, len(buttons)), buttons)
            return
        # Dark ink is no highlight, so the highlighter has yellow in its place.
        highlighting = state.tool == "highlighter"
        palette = ui.theme.highlights if highlighting else ui.theme.inks
        colours: tuple[Colour, ...] = get_args(Colour)
        names = {"black": "Yellow" if highlighting else "Plain"}
        buttons = [
            Button(names.get(c, c.title()), None, self._sending(Use(colour=c)), c == state.colour)
            for c in colours
        ] + [
            Button(name, None, self._sending(Use(width_mm=mm)), mm == state.width_mm)
            for name, mm in WIDTHS_MM.items()
        ]
        slots = draw_row(ui, self._beside(ui, beside, len(buttons)), buttons)
        for slot, colour in zip(slots, colours, strict=False):
            ui.circle(slot.centre, 11 * ui.pt, palette[colour])
        for slot, mm in zip(slots[len(colours) :], WIDTHS_MM.values(), strict=True):
            sample = Rect.around(slot.centre, 24 * ui.pt, 5 * mm * ui.pt)
            ui.box(sample, ui.theme.text, sample.height / 2)

    def _beside(self, ui: Ui, slot: Rect, count: int) -> Rect:
        rect = Rect.around(slot.centre, *row_size(ui, count))
        aside = (slot.width + rect.width) / 2 + 14 * ui.pt
        return rect.moved(-aside if self._workspace.state.left_handed else aside, 0)

    def _toggle(self, flyout: str) -> None:
        self.flyout = None if self.flyout == flyout else flyout

    def _sending(self, action: Action) -> Press:
        return partial(self._closing, partial(self._send, action))

    def _opening(self, dialog: str) -> Press | None:
        return partial(self._closing, self._dialogs[dialog]) if dialog in self._dialogs else None

    def _closing(self, on_press: Press) -> None:
        self.flyout = None
        on_press()


def _draw_button(ui: Ui, slot: Rect, button: Button) -> None:
    ui.icon_button(
        slot.grown(-ui.pt), button.name, button.on_press, button.icon, active=button.active
    )
