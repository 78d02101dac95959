"""Telling the user something, and taking their answer."""

from collections.abc import Callable, Sequence

from ..ui.dialog import dialog
from ..ui.widgets import Ui
from .base import Dialog


class MessageDialog(Dialog):
    """Some words, with a button for each answer and one that only closes it."""

    def __init__(
        self, title: str, words: str, answers: Sequence[tuple[str, Callable[[], object]]] = ()
    ) -> None:
        self._title, self._words, self._answers = title, words, answers

    def key(self, key: str) -> None:
        if key in ("return", "enter"):
            self.finish()
            if self._answers:
                self._answers[-1][1]()

    def draw(self, ui: Ui, now: float) -> None:
        answers = [(label, self.then(action)) for label, action in self._answers]
        leave = ("Cancel" if answers else "Close", self.finish)
        dialog(ui, self._title, self._words, [leave, *answers])
