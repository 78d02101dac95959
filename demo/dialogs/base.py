"""What all dialogs have in common."""

from collections.abc import Callable
from functools import partial

from ...engine.events import Event, Key
from ..window.pane import Pane


class Dialog(Pane):
    """A pane that lies over the work until it is answered, or Escape closes it."""

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.key == "escape":
            self.finish()
        elif isinstance(event, Key):
            self.key(event.key)

    def key(self, key: str) -> None:
        """Takes any key but Escape."""

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """Returns a callback that closes this dialog and then runs `action`."""
        return partial(self._finish_and, action)

    def _finish_and(self, action: Callable[[], object]) -> None:
        self.finish()
        action()
