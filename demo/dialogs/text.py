"""Typing or editing some text."""

from collections.abc import Callable
from functools import partial

from ..ui.dialog import dialog
from ..ui.field import TextField
from ..ui.widgets import Ui
from .base import Dialog


class TextDialog(Dialog):
    """However it closes, even with the window, the text is kept. Only Cancel discards it."""

    takes_text = True

    def __init__(self, title: str, hint: str, words: str, on_done: Callable[[str], object]) -> None:
        self._title, self._hint, self._on_done = title, hint, on_done
        self._field = TextField(words, multiline=True)

    def typed(self, text: str) -> None:
        self._field.type(text)

    def key(self, key: str) -> None:
        if key == "ctrl+return":
            self.finish()
        else:
            self._field.key(key)

    def close(self) -> None:
        if words := self._field.text.strip():
            self._on_done(words)

    def draw(self, ui: Ui, now: float) -> None:
        buttons = [("Cancel", self.then(partial(self._field.replace, ""))), ("Done", self.finish)]
        self._field.draw(ui, dialog(ui, self._title, self._hint, buttons, body_pt=250))
