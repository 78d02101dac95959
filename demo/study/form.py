"""A questionnaire, on as many pages as it takes. Answers can be changed until it is handed in."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ...engine.numeric.geometry import Rect
from ...engine.study.questionnaires import Answer, Questionnaire
from ...engine.study.words import StudyWords
from ..ui.field import TextField
from ..ui.shaping import is_leftwards
from ..ui.theme import BODY, SMALL, TITLE, Style
from ..ui.widgets import BUTTON_PT, Ui
from .questions import VIEWS, QuestionView

WIDTH_PT = 1040

_MARGIN_PT = 32
_PADDING_PT = (14, 7)
_LEAST_TEXT_PT = 320
"""A question stands beside its controls if that leaves it this width, and otherwise above them."""


class _QuestionRow(NamedTuple):
    """The layout of one question, in rectangles relative to the row's top left."""

    view: QuestionView[Any]
    text: Rect
    controls: Rect
    height: float


class FormView:
    """The pages of one questionnaire, and the answers so far."""

    def __init__(
        self,
        questionnaire: Questionnaire,
        words: StudyWords,
        on_submit: Callable[[list[Answer]], object],
    ) -> None:
        self._title = questionnaire.title or ""
        self._words = words
        self._on_submit = on_submit
        self._views = [
            VIEWS[type(question)](question, f"Question {number}", words)
            for number, question in enumerate(questionnaire.questions, 1)
        ]
        self._page = 0
        self._focus: QuestionView[Any] | None = None

    @property
    def field(self) -> TextField | None:
        """The text box that has the keyboard."""
        return self._focus.field if self._focus else None

    def draw(self, ui: Ui) -> None:
        pt, room = ui.pt, ui.bounds.grown(-_MARGIN_PT * ui.pt)
        width = min(WIDTH_PT * pt, room.width)
        head = ui.height_of(self._title, width, TITLE) + 14 * pt if self._title else 0
        foot = (BUTTON_PT + 12) * pt
        pages = _paged([_row(ui, view, width) for view in self._views], room.height - head - foot)
        self._page = min(self._page, len(pages) - 1)
        rows = pages[self._page]
        if not any(row.view is self._focus for row in rows):
            self._focus = next((row.view for row in rows if row.view.field), None)

        tallest = max(sum(row.height for row in page) for page in pages)
        whole = Rect.around(room.centre, width, min(head + tallest + foot, room.height))
        _paragraph(ui, self._title, whole, TITLE)
        y = whole.y + head
        for place, (view, text, controls, height) in enumerate(rows):
            if place % 2 == 0:
                ui.box(Rect(whole.x, y, width, height), ui.theme.surface, 8 * pt)
            _paragraph(ui, view.question.text, text.moved(whole.x, y))
            focus = None if view is self._focus else partial(setattr, self, "_focus", view)
            view.draw(ui, controls.moved(whole.x, y), focus)
            y += height
        complete = all(row.view.question.accepts(row.view.answer) for row in rows)
        self._draw_buttons(
            ui,
            whole._replace(y=whole.bottom - BUTTON_PT * pt, height=BUTTON_PT * pt),
            complete,
            self._page == len(pages) - 1,
        )

    def _draw_buttons(self, ui: Ui, row: Rect, complete: bool, last: bool) -> None:
        words = self._words
        width = max(ui.button_width(words.go_on), ui.button_width(words.back), 140 * ui.pt)
        onward = row._replace(x=row.right - width, width=width)
        go_on = self._submit if last else partial(self._turn, 1)
        ui.button(onward, words.go_on, go_on if complete else None, look="primary")
        if self._page:
            ui.button(onward._replace(x=row.x), words.back, partial(self._turn, -1))
        answered = sum(
            view.answer is not None and view.question.accepts(view.answer) for view in self._views
        )
        tally = words.answered.format(number=answered, count=len(self._views))
        ui.label(tally, row.moved(-width - 16 * ui.pt, 0), SMALL, ui.theme.muted, "right")

    def _turn(self, pages: int) -> None:
        self._page += pages

    def _submit(self) -> None:
        """Submits the answers, or returns to the first page if a question is unanswered.

        A resize may have moved an unanswered question to an earlier page.
        """
        if all(view.question.accepts(view.answer) for view in self._views):
            self._on_submit([view.answer for view in self._views])
        else:
            self._page = 0


def _paragraph(ui: Ui, words: str, rect: Rect, style: Style = BODY) -> None:
    ui.paragraph(words, rect, style, align="right" if is_leftwards(words) else "left")


def _row(ui: Ui, view: QuestionView[Any], width: float) -> _QuestionRow:
    across, down = (points * ui.pt for points in _PADDING_PT)
    inner = width - 2 * across
    controls = Rect(across, down, *view.size(ui, inner))
    beside = inner - controls.width - across
    if beside >= _LEAST_TEXT_PT * ui.pt:
        text_height = ui.height_of(view.question.text, beside)
        height = max(text_height, controls.height) + 2 * down
        first_row = min(controls.height, BUTTON_PT * ui.pt)
        text = Rect(across, down + max(first_row - text_height, 0) / 2, beside, text_height)
        place = width - across - controls.width, (height - controls.height) / 2
        return _QuestionRow(view, text, Rect(*place, *controls[2:]), height)
    text = Rect(across, 2 * down, inner, ui.height_of(view.question.text, inner))
    controls = controls._replace(y=text.bottom + down)
    return _QuestionRow(view, text, controls, controls.bottom + 2 * down)


def _paged(rows: list[_QuestionRow], room: float) -> list[list[_QuestionRow]]:
    pages: list[list[_QuestionRow]] = [[]]
    for row in rows:
        if pages[-1] and sum(each.height for each in pages[-1]) + row.height > room:
            pages.append([])
        pages[-1].append(row)
    return pages
