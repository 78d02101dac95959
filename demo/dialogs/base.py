"""The base classes of dialogs."""

from collections.abc import Callable
from functools import partial

from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Event, Key
from ..ui import keyboard
from ..ui.field import TextField
from ..ui.keyboard import ScreenKeyboard
from ..ui.widgets import Ui
from ..window.pane import Pane

BLANK_TEXT = " "
"""The text of an object that should look empty, since no text would get a placeholder."""


class Dialog(Pane):
    """A pane that lies over the work until it is answered, or Escape closes it."""

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.key == "escape":
            self.finish()
        elif isinstance(event, Key):
            self.key(event.key)

    def key(self, key: str) -> None:
        """Handles any key but Escape."""

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """Returns a callback that closes this dialog and then runs `action`."""
        return partial(self._finish_and, action)

    def _finish_and(self, action: Callable[[], object]) -> None:
        self.finish()
        action()


class TypingDialog(Dialog):
    """A dialog with a text field, and a button that shows keys on the screen."""

    takes_text = True

    def __init__(self, field: TextField) -> None:
        self._field = field
        self._keyboard = ScreenKeyboard(self.typed, self.key)
        self._keys_shown = False

    def typed(self, text: str) -> None:
        self._field.type(text)

    def _keys_pt(self, ui: Ui) -> float:
        """The height that the keys take at the bottom of the body."""
        return keyboard.height_pt(ui) + 8 if self._keys_shown else 0

    def _draw_keys(self, ui: Ui, body: Rect) -> Rect:
        """Draws the button, and the keys if they are shown. Returns the rest of the body."""
        button = foot_of(ui, body)._replace(width=(ui.button_pt + 8) * ui.pt)
        ui.icon_button(button, "Keyboard", self._toggle_keys, "keyboard", active=self._keys_shown)
        if self._keys_shown:
            height = keyboard.height_pt(ui) * ui.pt
            self._keyboard.draw(ui, body._replace(y=body.bottom - height, height=height))
        return body._replace(height=body.height - self._keys_pt(ui) * ui.pt)

    def _toggle_keys(self) -> None:
        self._keys_shown = not self._keys_shown


def foot_of(ui: Ui, body: Rect) -> Rect:
    """The row of buttons below a dialog's body. Its own buttons are on the right."""
    return Rect(body.x, body.bottom + 14 * ui.pt, body.width, ui.button_pt * ui.pt)
