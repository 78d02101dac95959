"""Typing some text, or a name."""

from collections.abc import Callable

from ...engine.errors import InputError, explained
from ...engine.workspace.events import Event, Tick
from ..ui.dialog import dialog
from ..ui.field import TextField
from ..ui.theme import SMALL
from ..ui.widgets import Ui
from .base import TypingDialog

HAND_OVER_EVERY_S = 0.4


class TextDialog(TypingDialog):
    """Hands its text to `on_text` as it is typed, so that none is lost however the window ends.

    Only Cancel discards the text, by calling `on_cancel`.
    """

    def __init__(
        self,
        title: str,
        hint: str,
        words: str,
        on_text: Callable[[str], object],
        on_cancel: Callable[[], object],
        if_empty: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        """Starts with `words`. `if_empty` is a button that replaces Done while there is no text."""
        super().__init__(TextField(words, multiline=True))
        self._if_empty = if_empty
        self._title, self._hint, self._on_text, self._on_cancel = title, hint, on_text, on_cancel
        self._handed_over = words.strip()
        self._due_s = 0.0

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, Tick) and event.t >= self._due_s:
            self._due_s = event.t + HAND_OVER_EVERY_S
            self._hand_over()

    def key(self, key: str) -> None:
        if key == "ctrl+return":
            self.finish()
        else:
            self._field.key(key)

    def close(self) -> None:
        self._hand_over()

    def draw(self, ui: Ui, now: float) -> None:
        buttons = [("Cancel", self.then(self._cancel)), ("Done", self.finish)]
        if self._if_empty and not self._field.text:
            label, action = self._if_empty
            buttons[-1] = label, self.then(action)
        body_pt = max(250, 150 + self._keys_pt(ui))
        body = dialog(ui, self._title, self._hint, buttons, width_pt=600, body_pt=body_pt)
        self._field.draw(ui, self._draw_keys(ui, body))

    def _hand_over(self) -> None:
        if (words := self._field.text.strip()) != self._handed_over:
            self._handed_over = words
            self._on_text(words)

    def _cancel(self) -> None:
        self._handed_over = self._field.text.strip()
        self._on_cancel()


class RenameDialog(TypingDialog):
    """Asks for a new name, and stays open for as long as `rename` refuses it."""

    def __init__(self, name: str, rename: Callable[[str], object]) -> None:
        super().__init__(TextField())
        self._rename = rename
        self._field.replace(name, selected=True)
        self._complaint = ""

    def key(self, key: str) -> None:
        if key in ("return", "enter"):
            self._accept()
        else:
            self._field.key(key)

    def draw(self, ui: Ui, now: float) -> None:
        buttons = [("Cancel", self.finish), ("Rename", self._accept)]
        body = dialog(ui, "Rename", "", buttons, width_pt=600, body_pt=66 + self._keys_pt(ui))
        field = self._draw_keys(ui, body)._replace(height=44 * ui.pt)
        self._field.draw(ui, field)
        note = field.moved(0, 46 * ui.pt)._replace(height=20 * ui.pt)
        ui.label(self._complaint, note, SMALL, ui.theme.danger)

    def _accept(self) -> None:
        try:
            self._rename(self._field.text.strip())
        except (InputError, OSError) as error:
            self._complaint = f"Not renamed: {explained(error).cause}"
        else:
            self.finish()
