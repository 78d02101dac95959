"""What the window's stack holds."""

from abc import ABC, abstractmethod
from pathlib import Path

from ...engine.workspace.events import Event
from ..ui.widgets import Ui


class Pane(ABC):
    """A screen or dialog: it takes events while it is on top, and draws itself."""

    done = False
    """Set it to leave the stack. The window closes when the stack is empty."""
    opaque = False
    """It fills the window, so the panes beneath need not be drawn."""
    draws_cursor = False
    """The system's pointer is hidden while it is on top."""
    takes_text = False

    @abstractmethod
    def draw(self, ui: Ui, now: float) -> None: ...

    def on_open(self) -> None:  # noqa: B027
        """Called once, when the pane has joined the stack. It may open dialogs above itself."""

    def handle(self, event: Event) -> None:  # noqa: B027
        """The top pane gets every event that no control took. A `Resize` reaches all panes."""

    def typed(self, text: str) -> None:  # noqa: B027
        """Characters from the keyboard or an input method."""

    def dropped(self, path: Path) -> None:  # noqa: B027
        """A file was dropped on the window."""

    def may_quit(self) -> bool:
        """Asked when the user closes the window."""
        return True

    def close(self) -> None:  # noqa: B027
        """Called once, when the pane leaves the stack for any reason.

        After a signal such as SIGTERM nobody can be asked, so it must keep all that is unsaved.
        """

    def finish(self) -> None:
        self.done = True
