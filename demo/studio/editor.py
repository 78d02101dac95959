"""The document that a window is showing, and the change from one to the next."""

import logging
import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import structs

from ...engine.document.document import Document
from ...engine.document.store import Saved
from ...engine.errors import InputError, explained
from ...engine.numeric.geometry import Frame, Point
from ...engine.workspace.events import Do, Event
from ...engine.workspace.events.actions import Action, Drift, Fit, Use
from ...engine.workspace.script.header import header_for
from ...engine.workspace.workspace import Workspace
from ..dialogs.message import MessageDialog
from ..screens.workspace import WorkspaceScreen
from ..storage.autosave import Autosave
from ..storage.drafts import is_draft, name_of, new_draft
from ..storage.profiles import load_profile
from ..storage.recent import remember
from ..window.window import Window
from .open_document import OpenDocument

NOTICE_S = 3.0

log = logging.getLogger(__name__)


class Editor:
    """Holds a window's open document. The studio's other parts act on the work through it."""

    def __init__(
        self, window: Window, fields: dict[str, Any], on_opened: Callable[[], object]
    ) -> None:
        """`fields` go into the header of each workspace. Call `load` or `create` next."""
        self.window = window
        self.stack = window.stack
        self.settings = window.settings
        self.notice = "", -math.inf
        """Some words for the user, and until when they show."""
        self.current: OpenDocument
        self.screen: WorkspaceScreen
        self.inputs: list[Path] = []
        """Files that have been read into this window, which no export may replace."""
        self._fields = fields
        self._on_opened = on_opened
        self._remembered: Path | None = None

    @property
    def has_document(self) -> bool:
        return hasattr(self, "current")

    @property
    def workspace(self) -> Workspace:
        return self.current.workspace

    @property
    def autosave(self) -> Autosave:
        return self.current.autosave

    @property
    def name(self) -> str:
        return name_of(self.autosave.path)

    @property
    def may_leave(self) -> bool:
        """A recording is of one document, and work that is in no file must not be left behind."""
        return self.current.recorder is None and self.autosave.kept_in is not None

    def load(self, saved: Saved, path: Path) -> None:
        self._start(saved.document, saved.view, path, saved.revision)

    def create(self, document: Document, path: Path | None = None) -> None:
        """A draft's file is made at its first change, and any other at once."""
        path = path or new_draft()
        self._start(document, Frame(self.stack.screen.px_per_pt), path, None)
        if document.objects:
            self.do(Fit())
        if not is_draft(path):
            self.autosave.flush()

    def record(self, path: Path) -> None:
        """Records from now on, starting with the tools as they stand."""
        self.current.record(path)
        self._restore_tools(self.workspace.drift)

    def close(self) -> None:
        self.current.close()
        self.remember_document()
        autosave = self.autosave
        if autosave.problem:
            fate = f"is in {autosave.kept_in}" if autosave.kept_in else "could not be kept anywhere"
            log.warning("%s: %s; your latest work %s", autosave.path, autosave.problem, fate)

    def do(self, action: Action) -> None:
        self.screen.do(action)

    def notify(self, words: str) -> None:
        self.notice = words, self.stack.now + NOTICE_S
        self.stack.frame_due_s = -math.inf

    @contextmanager
    def reporting(self, title: str) -> Iterator[None]:
        """Shows bad input, or a file that cannot be read or written, in a dialog."""
        try:
            yield
        except (InputError, OSError) as error:
            self.stack.open(MessageDialog(title, str(explained(error))))

    def folder_for(self, chooser: str) -> Path:
        """Where this chooser was last used, else beside the document, else the working folder."""
        last, path = self.settings.folders.get(chooser), self.autosave.path
        folders = [*([Path(last)] if last else []), *([] if is_draft(path) else [path.parent])]
        return next(filter(os.path.isdir, folders), Path.cwd())

    def chose(self, chooser: str, path: Path) -> None:
        self.settings.folders[chooser] = str(path.absolute().parent)

    def remember_document(self) -> None:
        """Puts it among the recent ones, and has the next start open the file with the work."""
        path = self.autosave.kept_in
        if path and path != self._remembered and os.path.exists(path):  # noqa: PTH110
            self._remembered = path
            self.settings.last_document = str(path)
            self.settings.save()
            if not is_draft(path):
                remember(path)

    def moved(self, old: Path, new: Path | None) -> None:
        """A document was renamed or removed, and the next start must not look for it in vain."""
        last = self.settings.last_document
        if last and Path(last).resolve() == old.resolve():
            self.settings.last_document = str(new) if new else None

    def _start(self, document: Document, view: Frame, path: Path, revision: str | None) -> None:
        settings = self.settings
        header = header_for(
            self.stack.screen,
            view=view,
            eagerness=settings.eagerness,
            adapt=settings.adapt,
            left_handed=settings.left_handed,
            finger=settings.finger,
            profile=load_profile(settings.profile),
            learn=True,
        )
        # A document's own catalog is read afterwards. Until then it has none, not the shipped one.
        catalog = () if document.catalog_file.path else None
        header = structs.replace(header.holding(document), catalog=catalog, **self._fields)
        opened = OpenDocument(header, path.absolute(), revision, settings.profile)
        drift: Point = 0, 0
        if self.has_document:
            drift = self.workspace.drift
            self.close()
        self.current = opened
        self.screen = WorkspaceScreen(self.stack, opened.workspace, self._send)
        self._restore_tools(drift)
        self._on_opened()

    def _restore_tools(self, drift: Point) -> None:
        settings = self.settings
        self.do(Use(colour=settings.colour, width_mm=settings.width_mm, erase=settings.erase))
        self.do(Drift(drift))

    def _send(self, event: Event) -> None:
        self.current.send(event)
        if type(event) is Do and isinstance(event.action, Use):
            # The colour that is remembered is the pen's, which is the tool at the next start.
            highlighting = self.workspace.state.tool == "highlighter"
            use = structs.replace(event.action, colour=None) if highlighting else event.action
            self.settings.note(use)
