"""A questionnaire on one screen. Answers can be changed until it is handed in."""

from collections.abc import Callable
from functools import partial

from ...engine.numeric.geometry import Point, Rect, clamp
from ...engine.study.runner import Form
from ..ui.controls import Control
from ..ui.theme import SMALL, STRONG, TITLE
from ..ui.widgets import BUTTON_PT, Ui

WIDTH_PT = 1040
ROW_PT = 72
"""At most: rows shrink to fit the window."""

_TITLE_PT = 52
_END_PT = 108
_CHOICE_PT = 44
_SCALE_PT = 378
_NUMBERED_CHOICES = 9


class FormView:
    def __init__(self, form: Form, on_submit: Callable[[list[int]], object]) -> None:
        self.form = form
        self._on_submit = on_submit
        self._answers: dict[int, int] = {}

    def draw(self, ui: Ui) -> None:
        pt, count = ui.pt, len(self.form.items)
        room, foot = ui.bounds.grown(-32 * pt), (BUTTON_PT + 12) * pt
        row_px = min(ROW_PT * pt, (room.height - _TITLE_PT * pt - foot) / count)
        height = _TITLE_PT * pt + count * row_px + foot
        page = Rect.around(room.centre, min(WIDTH_PT * pt, room.width), height)
        ui.paragraph(self.form.message.text, page, TITLE)
        row = Rect(page.x, page.y + _TITLE_PT * pt, page.width, row_px)
        for index in range(count):
            self._draw_item(ui, index, row.moved(0, index * row_px))
        button = Rect(page.right - 140 * pt, page.bottom - BUTTON_PT * pt, 140 * pt, BUTTON_PT * pt)
        complete = len(self._answers) == count
        ui.button(button, "Continue", self._submit if complete else None, look="primary")
        tally, beside = f"{len(self._answers)} of {count} answered", button.moved(-156 * pt, 0)
        ui.label(tally, beside, SMALL, ui.theme.muted, "right")

    def _draw_item(self, ui: Ui, index: int, row: Rect) -> None:
        item, pt = self.form.items[index], ui.pt
        if index % 2 == 0:
            ui.box(row, ui.theme.surface, 8 * pt)
        width = min(len(self.form.scale) * _CHOICE_PT, _SCALE_PT) * pt
        high = row._replace(x=row.right - (_END_PT + 8) * pt, width=_END_PT * pt)
        scale = row._replace(x=high.x - 8 * pt - width, width=width)
        low = high._replace(x=scale.x - (_END_PT + 8) * pt)
        words = Rect.spanning((row.x + 14 * pt, row.y), (low.x - 8 * pt, row.bottom))
        spare = max(row.height - ui.height_of(item.text, words.width), 0)
        ui.paragraph(item.text, words.moved(0, spare / 2))
        ui.label(item.low, low, SMALL, ui.theme.muted, "right")
        ui.label(item.high, high, SMALL, ui.theme.muted)
        self._draw_scale(ui, scale, self._answers.get(index))
        choose = partial(self._choose, index, scale)
        ui.control(Control(scale, f"Question {index + 1}", on_drag=choose))

    def _draw_scale(self, ui: Ui, area: Rect, answer: int | None) -> None:
        theme, values = ui.theme, self.form.scale
        cell = area._replace(width=area.width / len(values))
        for place, value in enumerate(values):
            rect, chosen = cell.moved(place * cell.width, 0), value == answer
            if len(values) <= _NUMBERED_CHOICES:
                ui.circle(rect.centre, 16 * ui.pt, theme.accent if chosen else theme.line)
                colour = theme.on_accent if chosen else theme.text
                ui.label(str(value), rect, STRONG, colour, "centre")
            else:
                length = (28 if place % (len(values) // 2) == 0 else 16) * ui.pt
                ui.box(Rect.around(rect.centre, 2 * ui.pt, length), theme.muted)
                if chosen:
                    ui.circle(rect.centre, 10 * ui.pt, theme.accent)

    def _choose(self, index: int, area: Rect, point: Point) -> None:
        values = self.form.scale
        place = clamp((point[0] - area.x) / area.width * len(values), 0, len(values) - 1)
        self._answers[index] = values[int(place)]

    def _submit(self) -> None:
        self._on_submit([answer for _, answer in sorted(self._answers.items())])
