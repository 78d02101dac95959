"""Dialogs that tell the user something."""

from collections.abc import Callable, Sequence

from ...engine.events import Event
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
        if key == "return" and not self._answers:
            self.finish()

    def draw(self, ui: Ui, now: float) -> None:
        answers = [(label, self.then(action)) for label, action in self._answers]
        leave = ("Cancel" if answers else "Close", self.finish)
        dialog(ui, self._title, self._words, [leave, *answers])


class WaitingDialog(Dialog):
    """Stays until `ready` is true, and then calls `on_ready`."""

    def __init__(self, ready: Callable[[], bool], on_ready: Callable[[], object]) -> None:
        self._ready, self._go_on = ready, self.then(on_ready)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if not self.done and self._ready():
            self._go_on()

    def draw(self, ui: Ui, now: float) -> None:
        words = "The very first time, this takes some seconds."
        dialog(ui, "Getting ready…", words, [("Cancel", self.finish)])
