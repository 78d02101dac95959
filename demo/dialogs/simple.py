"""Small panes that ask one thing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ...engine.events import Event, Key
from ...engine.numeric.geometry import Rect
from ..ui.dialog import dialog
from ..ui.field import TextField
from ..ui.theme import SMALL
from ..ui.widgets import Ui
from ..window.pane import Pane


class Dialog(Pane):
    """Escape closes it."""

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.key == "escape":
            self.finish()
        elif isinstance(event, Key):
            self.key(event.key)

    def key(self, key: str) -> None:
        """Any other key."""

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """A button's work: close this pane, and act."""
        return partial(self._finish_and, action)

    def _finish_and(self, action: Callable[[], object]) -> None:
        self.finish()
        action()


class MessageDialog(Dialog):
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
    def __init__(self, ready: Callable[[], bool], on_ready: Callable[[], object]) -> None:
        self._ready, self._go_on = ready, self.then(on_ready)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if not self.done and self._ready():
            self._go_on()

    def draw(self, ui: Ui, now: float) -> None:
        words = "The very first time, this takes some seconds."
        dialog(ui, "Getting ready…", words, [("Cancel", self.finish)])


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


class ShortcutsDialog(Dialog):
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
