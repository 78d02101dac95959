"""The menu: everything that is not needed while drawing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import structs

from ...engine.numeric.geometry import Rect
from ...engine.workspace.events.actions import Finger, Use
from ..ui.controls import DISMISSING_SLOP_PT, Control
from ..ui.dialog import dialog
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import Ui
from .base import Dialog

_HEADING_PT = 28
_ABOVE_CHOICES_PT = 52
"""The height of the settings' headings, with the gap above them."""
_FINGER_LABELS: dict[Finger, str] = {"auto": "Auto", "draw": "Draws", "move": "Moves"}


class MenuEntry(NamedTuple):
    """One line of the menu."""

    label: str
    icon: str
    action: Callable[[], object] | None
    """The entry's callback, or None if it is disabled."""
    key: str | None = None
    ticked: bool = False


class Menu(Dialog):
    """Entries in columns, above the settings of how the pen and fingers are read."""

    def __init__(
        self,
        title: str,
        columns: Mapping[str, Sequence[MenuEntry]],
        choices: Use,
        on_changed: Callable[[Use], object],
    ) -> None:
        """Takes the eagerness and finger setting in `choices`. Changes are sent on closing."""
        self._title, self._columns, self._on_changed = title, columns, on_changed
        self._before = self._choices = choices

    def close(self) -> None:
        if self._choices != self._before:
            self._on_changed(self._choices)

    def draw(self, ui: Ui, now: float) -> None:
        ui.control(Control(ui.bounds, on_press=self.finish, slop_px=DISMISSING_SLOP_PT * ui.pt))
        rows, pt = max(map(len, self._columns.values())), ui.pt
        fixed_pt = _HEADING_PT + _ABOVE_CHOICES_PT + ui.button_pt
        body_pt = fixed_pt + rows * (ui.button_pt + 2)
        body = dialog(ui, self._title, "", [("Close", self.finish)], width_pt=740, body_pt=body_pt)
        width = body.width / len(self._columns)
        step = (body.height - fixed_pt * pt) / rows
        for column, (heading, entries) in enumerate(self._columns.items()):
            top = Rect(body.x + column * width, body.y, width - 8 * pt, _HEADING_PT * pt)
            ui.label(heading, top.moved(10 * pt, 0), SMALL, ui.theme.muted)
            for row, entry in enumerate(entries):
                self._draw_entry(ui, Rect(top.x, top.bottom + row * step, top.width, step), entry)
        y = body.bottom - (ui.button_pt + 32) * pt
        line = Rect(body.x + 10 * pt, y, 2 * width - 40 * pt, 28 * pt)
        self._draw_eagerness(ui, line)
        self._draw_finger(ui, line._replace(x=line.x + 2 * width, width=width - 10 * pt))

    def _draw_entry(self, ui: Ui, rect: Rect, entry: MenuEntry) -> None:
        theme, pt = ui.theme, ui.pt
        on_press = self.then(entry.action) if entry.action else None
        if ui.control(Control(rect, entry.label, on_press)) and on_press:
            ui.box(rect, theme.sunken, 10 * pt)
        colour = theme.text if on_press else theme.muted
        ui.icon(entry.icon, (rect.x + 20 * pt, rect.centre[1]), 20 * pt, colour)
        width = rect.width - (66 if entry.ticked else 40) * pt
        ui.label(entry.label, Rect(rect.x + 40 * pt, rect.y, width, rect.height), BODY, colour)
        if entry.ticked:
            ui.icon("check", (rect.right - 16 * pt, rect.centre[1]), 18 * pt, theme.accent)

    def _draw_eagerness(self, ui: Ui, row: Rect) -> None:
        ui.label("How readily a stroke becomes a command", row, STRONG)
        row = Rect(row.x, row.bottom, row.width, ui.button_pt * ui.pt)
        ui.label("Cautious", row, colour=ui.theme.muted)
        ui.label("Eager", row, colour=ui.theme.muted, align="right")
        track = Rect(row.x + 72 * ui.pt, row.y, row.width - 124 * ui.pt, row.height)
        ui.slider(track, "Eagerness", self._choices.eagerness, self._slide)

    def _draw_finger(self, ui: Ui, row: Rect) -> None:
        ui.label("One finger", row, STRONG)
        slot = Rect(row.x, row.bottom, row.width / len(_FINGER_LABELS), ui.button_pt * ui.pt)
        for finger, label in _FINGER_LABELS.items():
            chosen = finger == self._choices.finger
            on_press = partial(self._choose, finger=finger)
            ui.button(slot, label, on_press, look="primary" if chosen else "quiet")
            slot = slot.moved(slot.width, 0)

    def _slide(self, share: float) -> None:
        self._choose(eagerness=round(share * 20) / 20)

    def _choose(self, **changes: object) -> None:
        self._choices = structs.replace(self._choices, **changes)
