"""How each kind of question is shown and answered."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from ...engine.numeric.geometry import Point, Rect, clamp
from ...engine.study.questionnaires import (
    MAX_ANSWER_CHARACTERS,
    Answer,
    ChoiceQuestion,
    NumberQuestion,
    Question,
    RankingQuestion,
    ScaleQuestion,
    TextQuestion,
)
from ...engine.study.words import StudyWords
from ..ui.controls import Control
from ..ui.field import STYLE, TextField
from ..ui.keyboard import HEIGHT_PT, ScreenKeyboard
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import BUTTON_PT, ICON_PT, Align, Ui

_END_PT = 116
_POINT_PT = 44
_LONGEST_SCALE_PT = 396
_NUMBERED_POINTS = 11
_MOST_TICKS = 21
_GAP_PT = 8
_CHOICE_MARGIN_PT = 36
_NUMBER_KEYS = "1234567890.-"
_DELETE_KEYS_WIDE = 2
_HINT_PT = 22
_TEXT_BOX_PT = (624, 92)

Kind = TypeVar("Kind", bound=Question)


class QuestionView(ABC, Generic[Kind]):
    """The controls that take the answer to one question."""

    field: TextField | None = None
    """The text field that takes the keyboard while this question has the focus."""

    def __init__(self, question: Kind, name: str, words: StudyWords) -> None:
        self.question = question
        self._name = name
        self._words = words
        self._answer: Answer = None

    @property
    def answer(self) -> Answer:
        return self._answer

    @abstractmethod
    def size(self, ui: Ui, room: float) -> tuple[float, float]:
        """The size of the controls, which may be up to `room` wide."""

    @abstractmethod
    def draw(self, ui: Ui, rect: Rect, focus: Callable[[], object] | None) -> None:
        """Draws the controls. `focus` gives them the keyboard, and is None if they have it."""


class ScaleView(QuestionView[ScaleQuestion]):
    """Numbered circles or, for a long scale, a line of ticks."""

    def size(self, ui: Ui, room: float) -> tuple[float, float]:
        scale_pt = min(len(self.question.answers) * _POINT_PT, _LONGEST_SCALE_PT)
        ends = (self._end_height(ui, text) for text in (self.question.low, self.question.high))
        return min((scale_pt + 2 * _END_PT) * ui.pt, room), max(BUTTON_PT * ui.pt, *ends)

    def draw(self, ui: Ui, rect: Rect, focus: Callable[[], object] | None) -> None:
        end = rect._replace(width=(_END_PT - _GAP_PT) * ui.pt)
        scale = Rect.around(rect.centre, rect.width - 2 * _END_PT * ui.pt, rect.height)
        ends: tuple[tuple[str | None, Rect, Align], ...] = (
            (self.question.low, end, "right"),
            (self.question.high, end._replace(x=rect.right - end.width), "left"),
        )
        for text, area, align in ends:
            place = Rect.around(area.centre, area.width, self._end_height(ui, text))
            ui.paragraph(text or "", place, SMALL, ui.theme.muted, align)
        numbered = len(self.question.answers) <= _NUMBERED_POINTS
        (self._draw_circles if numbered else self._draw_ticks)(ui, scale)
        ui.control(Control(scale, self._name, on_drag=partial(self._choose, scale)))

    @staticmethod
    def _end_height(ui: Ui, text: str | None) -> float:
        return ui.height_of(text or "", (_END_PT - _GAP_PT) * ui.pt, SMALL)

    def _centres(self, area: Rect) -> dict[int, Point]:
        values = self.question.answers
        pitch = area.width / len(values)
        return {v: (area.x + (at + 0.5) * pitch, area.centre[1]) for at, v in enumerate(values)}

    def _draw_circles(self, ui: Ui, area: Rect) -> None:
        theme, radius = ui.theme, min(16 * ui.pt, 0.46 * area.width / len(self.question.answers))
        for value, centre in self._centres(area).items():
            chosen = value == self._answer
            ui.circle(centre, radius, theme.accent if chosen else theme.line)
            colour = theme.on_accent if chosen else theme.text
            ui.label(
                str(value), Rect.around(centre, 3 * radius, area.height), STRONG, colour, "centre"
            )

    def _draw_ticks(self, ui: Ui, area: Rect) -> None:
        centres = self._centres(area)
        last = len(centres) - 1
        for place, centre in enumerate(centres.values()):
            major = 2 * place % last == 0
            if major or place % math.ceil(last / (_MOST_TICKS - 1)) == 0:
                ui.box(
                    Rect.around(centre, 2 * ui.pt, (28 if major else 16) * ui.pt), ui.theme.muted
                )
        if isinstance(self._answer, int):
            ui.circle(centres[self._answer], 10 * ui.pt, ui.theme.accent)

    def _choose(self, area: Rect, point: Point) -> None:
        values = self.question.answers
        place = clamp((point[0] - area.x) / area.width * len(values), 0, len(values) - 1)
        self._answer = values[int(place)]


class ChoiceView(QuestionView[ChoiceQuestion]):
    """A button for each choice, in as many columns as their words allow."""

    def size(self, ui: Ui, room: float) -> tuple[float, float]:
        cells = _cells(ui, self.question.choices, Rect(0, 0, room, 0))
        return max(cell.right for cell in cells), cells[-1].bottom

    def draw(self, ui: Ui, rect: Rect, focus: Callable[[], object] | None) -> None:
        choices = self.question.choices
        for choice, cell in zip(choices, _cells(ui, choices, rect), strict=True):
            chosen = choice == self._answer
            mark = _draw_choice(ui, cell, choice, chosen, partial(setattr, self, "_answer", choice))
            if chosen:
                ui.icon("check", mark.centre, ICON_PT * ui.pt, ui.theme.on_accent)


class RankingView(QuestionView[RankingQuestion]):
    """A button for each choice. A tap gives it the next place, or takes its place back."""

    _ranked: tuple[str, ...] = ()

    @property
    def answer(self) -> Answer:
        return self._ranked or None

    def size(self, ui: Ui, room: float) -> tuple[float, float]:
        cells = _cells(ui, self.question.choices, Rect(0, 0, room, 0))
        hint = min(ui.width_of(self._words.ranking_hint, SMALL) + 1, room)
        return max(hint, *(cell.right for cell in cells)), cells[-1].bottom + _HINT_PT * ui.pt

    def draw(self, ui: Ui, rect: Rect, focus: Callable[[], object] | None) -> None:
        choices = self.question.choices
        for choice, cell in zip(choices, _cells(ui, choices, rect), strict=True):
            ranked = choice in self._ranked
            mark = _draw_choice(ui, cell, choice, ranked, partial(self._toggle, choice))
            if ranked:
                place = str(self._ranked.index(choice) + 1)
                ui.label(place, mark, STRONG, ui.theme.on_accent, "centre")
        _draw_hint(ui, self._words.ranking_hint, rect)

    def _toggle(self, choice: str) -> None:
        others = tuple(each for each in self._ranked if each != choice)
        self._ranked = others if choice in self._ranked else (*others, choice)


class NumberView(QuestionView[NumberQuestion]):
    """A box for a number, with a row of digits beneath it for those who have only a pen."""

    def __init__(self, question: NumberQuestion, name: str, words: StudyWords) -> None:
        super().__init__(question, name, words)
        self.field: TextField = TextField()

    @property
    def answer(self) -> Answer:
        """The number, or else what was typed, which the question will not accept."""
        typed = self.field.text.strip()
        # A comma before three digits may mark thousands, and so is not taken for a decimal point.
        if not re.fullmatch(r"-?(?:\d+|\d*\.\d+|\d+,(?!\d{3}$)\d+)", typed):
            return typed or None
        number = float(typed.replace(",", "."))
        return int(number) if number.is_integer() else number

    def size(self, ui: Ui, room: float) -> tuple[float, float]:
        height_pt = 2 * BUTTON_PT + _GAP_PT + _HINT_PT
        return min(_TEXT_BOX_PT[0] * ui.pt, room), height_pt * ui.pt

    def draw(self, ui: Ui, rect: Rect, focus: Callable[[], object] | None) -> None:
        question, words, pt = self.question, self._words, ui.pt
        box = rect._replace(width=rect.width / 3, height=BUTTON_PT * pt)
        _draw_field(ui, self.field, box, self._name, focus)
        ui.label(question.unit or "", box.moved(box.width + _GAP_PT * pt, 0))
        keys = _NUMBER_KEYS.replace(".", "" if question.whole else ".")
        keys = keys.replace("-", "-" if question.range[0] < 0 else "")
        pitch = rect.width / (len(keys) + _DELETE_KEYS_WIDE)
        key = Rect(rect.x, box.bottom + _GAP_PT * pt, pitch - 4 * pt, BUTTON_PT * pt)
        for place, sign in enumerate(keys):
            ui.button(key.moved(place * pitch, 0), sign, partial(self.field.type, sign))
        delete = key._replace(x=key.x + len(keys) * pitch, width=_DELETE_KEYS_WIDE * pitch)
        ui.button(delete, words.key_delete, partial(self.field.key, "backspace"))
        hint = words.whole_number_hint if question.whole else words.number_hint
        low, high = (f"{bound:.10g}" for bound in question.range)
        wrong = self.answer is not None and not question.accepts(self.answer)
        _draw_hint(ui, hint.format(low=low, high=high), rect, wrong=wrong)


class TextView(QuestionView[TextQuestion]):
    """A box to type in, with keys beneath it for those who have only a pen."""

    def __init__(self, question: TextQuestion, name: str, words: StudyWords) -> None:
        super().__init__(question, name, words)
        self.field: TextField = TextField(multiline=True)
        names = {
            "Shift": words.key_shift,
            "Delete": words.key_delete,
            "Space": words.key_space,
            "Enter": words.key_enter,
        }
        self._keys = ScreenKeyboard(self.field.type, self.field.key, names)

    @property
    def answer(self) -> Answer:
        return self.field.text.strip()[:MAX_ANSWER_CHARACTERS] or None

    def size(self, ui: Ui, room: float) -> tuple[float, float]:
        return min(_TEXT_BOX_PT[0] * ui.pt, room), (_TEXT_BOX_PT[1] + _GAP_PT + HEIGHT_PT) * ui.pt

    def draw(self, ui: Ui, rect: Rect, focus: Callable[[], object] | None) -> None:
        self._keys.draw(
            ui, rect._replace(y=rect.bottom - HEIGHT_PT * ui.pt, height=HEIGHT_PT * ui.pt)
        )
        rect = rect._replace(height=_TEXT_BOX_PT[1] * ui.pt)
        inside = rect.grown(-10 * ui.pt)
        _draw_field(ui, self.field, rect, self._name, focus)
        if not (self.field.text or self.question.required):
            ui.paragraph(self._words.optional, inside.moved(6 * ui.pt, 0), BODY, ui.theme.muted)


def _cells(ui: Ui, choices: Sequence[str], area: Rect) -> list[Rect]:
    """The places of the choices' buttons. One that is too long for a line gets a taller button."""
    gap = _GAP_PT * ui.pt
    longest = max(ui.width_of(choice, STRONG) for choice in choices)
    width = min(longest + 2 * _CHOICE_MARGIN_PT * ui.pt, area.width)
    columns = max(int((area.width + gap + 0.5) // (width + gap)), 1)
    cells, y = list[Rect](), area.y
    for place, choice in enumerate(choices):
        if cells and place % columns == 0:
            y = cells[-1].bottom + gap
        height = max(BUTTON_PT * ui.pt, _text_size(ui, choice, width)[1] + gap)
        cells.append(Rect(area.x + place % columns * (width + gap), y, width, height))
    return cells


def _text_size(ui: Ui, choice: str, cell_width: float) -> tuple[float, float]:
    width = cell_width - 2 * _CHOICE_MARGIN_PT * ui.pt
    return width, ui.height_of(choice, width, STRONG)


def _draw_choice(
    ui: Ui, cell: Rect, choice: str, chosen: bool, on_press: Callable[[], object]
) -> Rect:
    """Draws a choice's button, and gives the place for its mark."""
    theme = ui.theme
    hovered = ui.control(Control(cell, choice, on_press))
    fill = theme.accent if chosen else theme.sunken if hovered else theme.surface
    ui.box(cell, fill, 10 * ui.pt, None if chosen else theme.line)
    words = Rect.around(cell.centre, *_text_size(ui, choice, cell.width))
    ui.paragraph(choice, words, STRONG, theme.on_accent if chosen else theme.text, "centre")
    return cell._replace(width=_CHOICE_MARGIN_PT * ui.pt)


def _draw_field(
    ui: Ui, field: TextField, rect: Rect, name: str, focus: Callable[[], object] | None
) -> None:
    if focus is None:
        field.draw(ui, rect)
    else:
        ui.box(rect, ui.theme.paper, 10 * ui.pt, ui.theme.line)
        ui.paragraph(field.text, rect.grown(-10 * ui.pt), STYLE)
        ui.control(Control(rect, name, focus))


def _draw_hint(ui: Ui, hint: str, controls: Rect, *, wrong: bool = False) -> None:
    line = controls._replace(y=controls.bottom - _HINT_PT * ui.pt, height=_HINT_PT * ui.pt)
    ui.label(hint, line, STRONG if wrong else SMALL, ui.theme.danger if wrong else ui.theme.muted)


VIEWS: dict[type[Question], type[QuestionView[Any]]] = {
    ScaleQuestion: ScaleView,
    ChoiceQuestion: ChoiceView,
    TextQuestion: TextView,
    NumberQuestion: NumberView,
    RankingQuestion: RankingView,
}
