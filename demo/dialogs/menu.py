"""The menu: everything that is not needed while drawing."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...engine.numeric.geometry import Rect
from ..ui.controls import Control
from ..ui.dialog import dialog
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import Ui
from .base import Dialog

_ROW_PT = 42
_HEADING_PT = 28
_SLIDER_PT = 84


class Entry(NamedTuple):
    label: str
    icon: str
    action: Callable[[], object] | None
    """None when it cannot be done now."""
    key: str | None = None
    ticked: bool = False


class Menu(Dialog):
    def __init__(
        self,
        title: str,
        columns: Mapping[str, Sequence[Entry]],
        eagerness: float,
        on_eagerness: Callable[[float], object],
    ) -> None:
        self._title, self._columns = title, columns
        self._eagerness, self._on_eagerness = eagerness, on_eagerness

    def close(self) -> None:
        self._on_eagerness(self._eagerness)

    def draw(self, ui: Ui, now: float) -> None:
        ui.control(Control(ui.bounds, on_press=self.finish))
        rows, pt = max(map(len, self._columns.values())), ui.pt
        body_pt = _HEADING_PT + rows * _ROW_PT + _SLIDER_PT
        body = dialog(ui, self._title, "", [("Close", self.finish)], width_pt=740, body_pt=body_pt)
        width = body.width / len(self._columns)
        step = (body.height - (_HEADING_PT + _SLIDER_PT) * pt) / rows
        for column, (heading, entries) in enumerate(self._columns.items()):
            top = Rect(body.x + column * width, body.y, width - 8 * pt, _HEADING_PT * pt)
            ui.label(heading, top.moved(10 * pt, 0), SMALL, ui.theme.muted)
            for row, entry in enumerate(entries):
                self._draw_entry(ui, Rect(top.x, top.bottom + row * step, top.width, step), entry)
        self._draw_eagerness(
            ui, Rect(body.x + 10 * pt, body.bottom - 68 * pt, body.width - 20 * pt, 26 * pt)
        )

    def _draw_entry(self, ui: Ui, rect: Rect, entry: Entry) -> None:
        theme, pt = ui.theme, ui.pt
        on_press = self.then(entry.action) if entry.action else None
        if ui.control(Control(rect, entry.label, on_press)) and on_press:
            ui.box(rect, theme.sunken, 10 * pt)
        colour = theme.text if on_press else theme.muted
        ui.icon(entry.icon, (rect.x + 20 * pt, rect.centre[1]), 20 * pt, colour)
        ui.label(
            entry.label,
            Rect(rect.x + 42 * pt, rect.y, rect.width - 66 * pt, rect.height),
            BODY,
            colour,
        )
        if entry.ticked:
            ui.icon("check", (rect.right - 16 * pt, rect.centre[1]), 18 * pt, theme.accent)

    def _draw_eagerness(self, ui: Ui, row: Rect) -> None:
        ui.label("How readily a stroke becomes a command", row, STRONG)
        row = Rect(row.x, row.bottom, row.width, 40 * ui.pt)
        ui.label("Cautious", row, colour=ui.theme.muted)
        ui.label("Eager", row, colour=ui.theme.muted, align="right")
        track = Rect(row.x + 72 * ui.pt, row.y, row.width - 124 * ui.pt, row.height)
        ui.slider(track, "Eagerness", self._eagerness, self._slide)

    def _slide(self, share: float) -> None:
        self._eagerness = round(share * 20) / 20
