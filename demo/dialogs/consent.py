"""Asks the person at the screen before their gaze is stored or published."""

from collections.abc import Callable

from ...engine.events import Event, Key
from ...engine.numeric.geometry import Rect
from ..ui.dialog import dialog
from ..ui.text import wrapped
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import Ui
from ..window.pane import Pane

WIDTH_PT = 620
LINES_A_PAGE = 10

_LINE_PT = 21
_PADDING_PT = 16
_STORES = "Where you look on this screen, and what you do with the pen, will be saved in files."
_PUBLISHES = (
    "What gazepen reads from your pen and eyes will be sent to other programs on this network."
)
_MEANWHILE = "A sign stays on screen for as long as that goes on. Nothing starts unless you agree."


class ConsentDialog(Pane):
    """Only a tap on Agree, after the last page of the purpose, counts as consent."""

    def __init__(
        self,
        purpose: str,
        on_answer: Callable[[bool], object],
        *,
        stores: bool = True,
        publishes: bool = False,
    ) -> None:
        self._purpose = purpose.strip()
        self._on_answer = on_answer
        self._words = " ".join([_STORES] * stores + [_PUBLISHES] * publishes + [_MEANWHILE])
        self._title = "May we record your gaze?" if stores else "May we share what your gaze shows?"
        self._first_line = 0

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.key == "escape":
            self._answer(False)

    def draw(self, ui: Ui, now: float) -> None:
        width = min(WIDTH_PT * ui.pt, ui.bounds.width) - 112 * ui.pt
        lines = wrapped(self._purpose, width, ui.size_of(BODY), BODY.bold)
        self._first_line = min(self._first_line, max(len(lines) - 1, 0))
        more = self._first_line + LINES_A_PAGE < len(lines)
        buttons: list[tuple[str, Callable[[], object] | None]] = [
            ("Decline", lambda: self._answer(False))
        ]
        if len(lines) > LINES_A_PAGE:
            buttons.append(("Back", (lambda: self._turn(-1)) if self._first_line else None))
            buttons.append(("Read on", (lambda: self._turn(1)) if more else None))
        buttons.append(("Agree", None if more else lambda: self._answer(True)))

        body_pt = (min(len(lines), LINES_A_PAGE) + 1) * _LINE_PT + 2 * _PADDING_PT
        body = dialog(ui, self._title, self._words, buttons, width_pt=WIDTH_PT, body_pt=body_pt)
        ui.box(body, ui.theme.sunken, 10 * ui.pt)
        row: Rect = body.grown(-_PADDING_PT * ui.pt)._replace(height=_LINE_PT * ui.pt)
        ui.label("Purpose", row, STRONG)
        shown = lines[self._first_line : self._first_line + LINES_A_PAGE]
        if len(shown) < len(lines):
            page, pages = self._first_line // LINES_A_PAGE + 1, -(-len(lines) // LINES_A_PAGE)
            ui.label(f"Page {page} of {pages}", row, SMALL, ui.theme.muted, "right")
        for number, line in enumerate(shown, 1):
            ui.label(line.rstrip(), row.moved(0, number * row.height))

    def _turn(self, pages: int) -> None:
        self._first_line = max(self._first_line + pages * LINES_A_PAGE, 0)

    def _answer(self, agreed: bool) -> None:
        self.finish()
        self._on_answer(agreed)
