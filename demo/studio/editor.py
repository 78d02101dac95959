"""The document that a window is showing, and the change from one to the next."""

import logging
import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from ...engine.document.document import Document
from ...engine.errors import InputError, explained
from ...engine.numeric.geometry import Frame, Point
from ...engine.workspace.events import Do, Event
from ...engine.workspace.events.actions import Action, Drift, Fit, Use
from ...engine.workspace.script.header import header_for
from ...engine.workspace.workspace import Workspace
from ..dialogs.message import MessageDialog
from ..panes.workspace import WorkspacePane
from ..storage.autosave import Autosave
from ..storage.drafts import is_draft, name_of, new_draft
from ..storage.profiles import load_profile
from ..storage.recent import remember
from ..window.window import Window
from .open_document import OpenDocument

NOTICE_S = 3.0

log = logging.getLogger(__name__)


class Opening(NamedTuple):
    """A document to show, and where it is saved."""

    document: Document
    view: Frame | None = None
    """The view to show, or None to fit the window to the document's objects."""
    revision: str | None = None
    """The file's revision, or None if the file does not exist yet."""
    path: Path | None = None
    """The file, or None for a draft. A draft's file is made at its first edit, others at once."""
    source: Path | None = None
    """The picture or PDF that the document was made from."""


class Editor:
    """Holds a window's open document. The studio's other parts act on the work through it."""

    def __init__(self, window: Window, first: Opening, fields: Mapping[str, Any]) -> None:
        """Opens the document `first`. `fields` go into the header of each workspace."""
        self.window = window
        self.stack = window.stack
        self.settings = window.settings
        self.notice = "", -math.inf
        """The current notice, and the time until which it shows."""
        self.inputs: list[Path] = []
        """Files that have been read into this window, which no export may replace."""
        self.listeners: list[Callable[[], object]] = []
        """The functions to call after another document has been opened."""
        self._fields = fields
        self._remembered: Path | None = None
        self.current = self._opened(first)
        self.pane = WorkspacePane(self.stack, self.workspace, self._send)
        self._set_up(first, drift=(0, 0))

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
        """Whether another document may be opened: not while recording, or with work in no file."""
        return self.current.recorder is None and not self.autosave.at_risk

    def open(self, opening: Opening) -> None:
        """Closes the open document and shows another. If that fails, nothing changes."""
        opened, drift = self._opened(opening), self.workspace.drift
        self.close()
        self.current = opened
        self.pane = WorkspacePane(self.stack, self.workspace, self._send)
        self._set_up(opening, drift)
        for listener in self.listeners:
            listener()

    def record(self, path: Path) -> None:
        """Records from now on, starting with the tools as they stand."""
        self.current.record(path)
        self._restore_tools(self.workspace.drift)

    def close(self) -> None:
        self.current.close()
        self.remember_document()
        autosave = self.autosave
        if autosave.problem and autosave.edited:
            fate = f"is in {autosave.kept_in}" if autosave.kept_in else "could not be kept anywhere"
            log.warning("%s: %s; your latest work %s", autosave.path, autosave.problem, fate)

    def do(self, action: Action) -> None:
        self.pane.do(action)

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
        """A chooser's first folder: its last one, else the document's, else the working folder."""
        last, path = self.settings.folders.get(chooser), self.autosave.path
        folders = [*([Path(last)] if last else []), *([] if is_draft(path) else [path.parent])]
        return next(filter(os.path.isdir, folders), Path.cwd())

    def chose(self, chooser: str, path: Path) -> None:
        """Remembers the folder of `path` as the one where this chooser starts next time."""
        self.settings.folders[chooser] = str(path.absolute().parent)

    def remember_document(self) -> None:
        """Lists the file that holds the work as recent, and as the one to open next time."""
        path = self.autosave.kept_in
        if path and path != self._remembered and os.path.exists(path):  # noqa: PTH110
            self._remembered = path
            self.settings.last_document = str(path)
            self.settings.save()
            if not is_draft(path):
                remember(path)

    def moved(self, old: Path, new: Path | None) -> None:
        """Notes that a document was renamed to `new`, or removed if that is None."""
        last = self.settings.last_document
        if last and Path(last).resolve() == old.resolve():
            self.settings.last_document = str(new) if new else None

    def _opened(self, opening: Opening) -> OpenDocument:
        settings, document = self.settings, opening.document
        header = header_for(
            self.stack.screen,
            view=opening.view or Frame(self.stack.screen.px_per_pt),
            eagerness=settings.eagerness,
            adapt=settings.adapt,
            left_handed=settings.left_handed,
            finger=settings.finger,
            mode=settings.mode,
            pens=settings.pens,
            profile=load_profile(settings.profile),
            learn=True,
        )
        # A document's own catalog is read afterwards. Until then it has none, not the shipped one.
        catalog = () if document.catalog_file.path else None
        header = structs.replace(header.holding(document), catalog=catalog, **self._fields)
        path = opening.path or new_draft()
        return OpenDocument(header, path.absolute(), opening.revision, settings.profile)

    def _set_up(self, opening: Opening, drift: Point) -> None:
        self._restore_tools(drift)
        if opening.source:
            self.inputs.append(opening.source)
        if opening.view is None and opening.document.objects:
            self.do(Fit())
        if opening.revision is None and not is_draft(self.autosave.path):
            self.autosave.flush()

    def _restore_tools(self, drift: Point) -> None:
        settings = self.settings
        self.do(Use(colour=settings.colour, width_mm=settings.width_mm, erase=settings.erase))
        self.do(Drift(drift))

    def _send(self, event: Event) -> None:
        self.current.send(event)
        self.settings.pens = self.workspace.state.pens
        if type(event) is Do and isinstance(event.action, Use):
            # The colour that is remembered is the pen's, which is the tool at the next start.
            highlighting = self.workspace.state.tool == "highlighter"
            use = structs.replace(event.action, colour=None) if highlighting else event.action
            self.settings.note(use)
