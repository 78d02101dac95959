"""The base class of the panes and dialogs in the window's stack."""

from abc import ABC, abstractmethod
from pathlib import Path

from ...engine.workspace.events import Event
from ..ui.widgets import Ui


class Pane(ABC):
    """A full-window view or a dialog, which draws itself and takes events while it is on top."""

    done = False
    """Whether the pane is finished and should leave the stack. An empty stack closes the window."""
    opaque = False
    """Whether the pane fills the window, so that those beneath need not be drawn."""
    draws_cursor = False
    """Whether the pane draws its own pointer, so that the system's is hidden."""
    takes_text = False

    @abstractmethod
    def draw(self, ui: Ui, now: float) -> None: ...

    def on_open(self) -> None:  # noqa: B027
        """Called once, when the pane has joined the stack. It may open dialogs above itself."""

    def handle(self, event: Event) -> None:  # noqa: B027
        """Handles an event that no control took. Only a `Resize` reaches panes below the top."""

    def typed(self, text: str) -> None:  # noqa: B027
        """Handles text from the keyboard or an input method."""

    def dropped(self, path: Path) -> None:  # noqa: B027
        """Handles a file that was dropped on the window."""

    def may_quit(self) -> bool:
        """Whether the window may close now that the user has asked it to."""
        return True

    def close(self) -> None:  # noqa: B027
        """Called once, when the pane leaves the stack for any reason.

        After a signal such as SIGTERM nobody can be asked, so it must keep all that is unsaved.
        """

    def finish(self) -> None:
        self.done = True
