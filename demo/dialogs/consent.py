"""Asks the person at the screen before their gaze or work is stored or published."""

from collections.abc import Callable

from ...engine.eyes.setup_words import ENGLISH, SetupWords
from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Event, Key
from ..ui.dialog import Button, dialog
from ..ui.text import wrapped
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import Ui
from ..window.pane import Pane

WIDTH_PT = 620
LINES_A_PAGE = 10

_LINE_PT = 21
_PADDING_PT = 16


class ConsentDialog(Pane):
    """Asks for consent, which is only a tap on Agree after the last page of the purpose."""

    def __init__(
        self,
        purpose: str,
        on_answer: Callable[[bool], object],
        *,
        stores: bool = True,
        publishes: bool = False,
        gaze: bool = True,
        words: SetupWords = ENGLISH,
    ) -> None:
        """Words the request by whether it `stores` or `publishes`, and whether there is `gaze`."""
        self._purpose = purpose.strip()
        self._on_answer = on_answer
        self._words = words
        if gaze:
            self._title = words.consent_title_gaze if stores else words.consent_title_sharing_gaze
            stored, shared = words.consent_stores_gaze, words.consent_shares_gaze
        else:
            self._title = words.consent_title_pen if stores else words.consent_title_sharing_pen
            stored, shared = words.consent_stores_pen, words.consent_shares_pen
        self._text = " ".join([stored] * stores + [shared] * publishes + [words.consent_sign])
        self._first_line = 0

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.key == "escape":
            self._answer(False)

    def draw(self, ui: Ui, now: float) -> None:
        words = self._words
        width = min(WIDTH_PT * ui.pt, ui.bounds.width) - 112 * ui.pt
        lines = wrapped(self._purpose, width, ui.size_of(BODY), BODY.bold)
        self._first_line = min(self._first_line, max(len(lines) - 1, 0))
        more = self._first_line + LINES_A_PAGE < len(lines)
        buttons: list[Button] = [(words.decline, lambda: self._answer(False))]
        if len(lines) > LINES_A_PAGE:
            buttons.append((words.back, (lambda: self._turn(-1)) if self._first_line else None))
            buttons.append((words.read_on, (lambda: self._turn(1)) if more else None))
        buttons.append((words.agree, None if more else lambda: self._answer(True)))

        body_pt = (min(len(lines), LINES_A_PAGE) + 1) * _LINE_PT + 2 * _PADDING_PT
        body = dialog(ui, self._title, self._text, buttons, width_pt=WIDTH_PT, body_pt=body_pt)
        ui.box(body, ui.theme.sunken, 10 * ui.pt)
        row: Rect = body.grown(-_PADDING_PT * ui.pt)._replace(height=_LINE_PT * ui.pt)
        ui.label(words.purpose, row, STRONG)
        shown = lines[self._first_line : self._first_line + LINES_A_PAGE]
        if len(shown) < len(lines):
            page, pages = self._first_line // LINES_A_PAGE + 1, -(-len(lines) // LINES_A_PAGE)
            ui.label(f"{page} / {pages}", row, SMALL, ui.theme.muted, "right")
        for number, line in enumerate(shown, 1):
            ui.label(line.rstrip(), row.moved(0, number * row.height))

    def _turn(self, pages: int) -> None:
        self._first_line = max(self._first_line + pages * LINES_A_PAGE, 0)

    def _answer(self, agreed: bool) -> None:
        self.finish()
        self._on_answer(agreed)
