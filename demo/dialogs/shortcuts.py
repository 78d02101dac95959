"""The list of keys."""

from collections.abc import Mapping

from ...engine.numeric.geometry import Rect
from ..ui.dialog import dialog
from ..ui.theme import SMALL
from ..ui.widgets import Ui
from .base import Dialog


class ShortcutsDialog(Dialog):
    """Keys and what they do, in two columns."""

    ROW_PT = 27

    def __init__(self, descriptions: Mapping[str, str]) -> None:
        self._descriptions = descriptions

    def draw(self, ui: Ui, now: float) -> None:
        rows = (len(self._descriptions) + 1) // 2
        buttons = [("Close", self.finish)]
        body = dialog(ui, "Shortcuts", "", buttons, width_pt=760, body_pt=rows * self.ROW_PT)
        step, gutter = body.height / rows, 40 * ui.pt
        width = (body.width - gutter) / 2
        for place, (key, name) in enumerate(self._descriptions.items()):
            column, row = divmod(place, rows)
            line = Rect(body.x + column * (width + gutter), body.y + row * step, width, step)
            ui.label(name, line)
            across = ui.width_of(key.title(), SMALL) + 16 * ui.pt
            cap = Rect(line.right - across, line.y + 2 * ui.pt, across, step - 4 * ui.pt)
            ui.box(cap, ui.theme.sunken, 6 * ui.pt)
            ui.label(key.title(), cap, SMALL, align="centre")
