"""The live canvas and catalog, with the documents, settings and devices around them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.document.objects import KINDS
from ...engine.document.store import SUFFIX
from ...engine.workspace.events import Event, Key, Tick
from ...engine.workspace.events.catalog_actions import OpenCatalog
from .. import warmup
from ..dialogs.message import MessageDialog
from ..storage.drafts import name_of
from ..ui.widgets import Ui
from ..views.bars import Badge, draw_badges
from ..window.pane import Pane
from ..window.window import Window
from . import catalogs, exports, guides, status
from .adding import Adding
from .catalogs import Catalogs
from .clipboard import Clipboard
from .documents import Documents
from .editor import Editor, Opening
from .menu_actions import MenuActions
from .typed_text import add_text, edit_text, type_at_tap

if TYPE_CHECKING:
    from ..devices.markers import Markers


class Studio(Pane):
    """The application's main pane, which connects its parts to the window and the workspace."""

    opaque = True

    def __init__(
        self,
        window: Window,
        first: Opening,
        fields: Mapping[str, Any] | None = None,
        *,
        catalog: OpenCatalog | None = None,
        markers: Markers | None = None,
        inspecting: bool = False,
    ) -> None:
        """Shows the document `first`. `fields` go into the header of each workspace.

        `catalog` replaces the first document's own, and `markers` publishes the decisions.
        """
        self.markers = markers
        self.editor = editor = Editor(window, first, fields or {})
        self.adding = Adding(editor)
        self.documents = Documents(editor)
        self.clipboard = Clipboard(editor, self.adding)
        self.catalogs = Catalogs(editor, catalog)
        self.menu = MenuActions(
            editor, self.documents, self.clipboard, self.catalogs, inspecting=inspecting
        )
        self._dropped: list[Path] = []
        self._shown: object = None
        self._quit_question: MessageDialog | None = None
        self._connect()
        editor.listeners += self._connect, self.catalogs.restore, self.documents.offer_rescue

    @property
    def busy(self) -> bool:
        """Whether files are being read, or a copy is on its way to the system's clipboard."""
        return bool(self._dropped or self.documents.jobs or self.adding.jobs or self.clipboard.jobs)

    def on_open(self) -> None:
        self.catalogs.start()
        self.documents.offer_rescue()

    def handle(self, event: Event) -> None:
        if type(event) is Key and self.menu.run_shortcut(event.key):
            return
        self.editor.pane.handle(event)
        if type(event) is Tick:
            self._keep_up()

    def dropped(self, path: Path) -> None:
        """Holds the file until the next tick, since files dropped together arrive one by one."""
        self._dropped.append(path)

    def draw(self, ui: Ui, now: float) -> None:
        editor = self.editor
        editor.pane.draw(ui, now)
        badges = list(status.badges(editor, ui.theme, publishing=self.markers is not None))
        words, until_s = editor.notice
        if self.documents.jobs:
            badges.append(Badge("folder", "Opening…", ui.theme.muted))
            ui.animate()  # Each frame's tick takes the job further.
        elif self.adding.jobs:
            badges.append(Badge("picture", "Adding…", ui.theme.muted))
        elif now < until_s:
            badges.append(Badge("check", words, ui.theme.good))
            ui.animate(until_s - now)
        draw_badges(ui, badges)
        if editor.autosave.problem:
            status.draw_unsaved(ui, editor.autosave, self.documents.save_as)

    def may_quit(self) -> bool:
        """Whether the work is saved. If it is not, the user is asked what to do."""
        editor = self.editor
        editor.workspace.finish()
        autosave, stack = editor.autosave, editor.stack
        autosave.settle()
        unsaved = autosave.edited and autosave.problem is not None
        if unsaved and self._quit_question not in stack.panes:
            kept = autosave.kept_in
            fate = f"is kept in the draft “{name_of(kept)}”" if kept else "is in no file"
            words = f"The cause: {autosave.problem}. Your latest work {fate}."
            answers = [("Quit anyway", stack.close), ("Save as…", self.documents.save_as)]
            self._quit_question = MessageDialog(f"{editor.name} is not saved", words, answers)
            stack.open(self._quit_question)
        return not unsaved

    def close(self) -> None:
        editor = self.editor
        editor.close()
        self.documents.jobs.clear()
        self.adding.jobs.clear()
        self.clipboard.close()
        if self.markers:
            self.markers.close()
        if not editor.window.fullscreen:
            editor.settings.window = editor.window.native.size
        editor.settings.save()

    def _connect(self) -> None:
        """Joins a document that has just been opened to the dialogs and the clipboard."""
        editor = self.editor
        self.adding.jobs.clear()
        editor.workspace.on_double_tap = partial(type_at_tap, editor)
        editor.workspace.on_copy = self.clipboard.copy
        editor.workspace.on_copy_text = self.clipboard.copy_text
        for name, kind in KINDS.items():
            adding = self.adding.choose if kind.suffixes else partial(add_text, editor, name)
            editor.pane.dialogs.setdefault(name, adding)
        editor.pane.dialogs.update(
            menu=self.menu.open,
            edit=partial(edit_text, editor),
            paste=self.clipboard.paste,
            export=partial(exports.export_selection, editor),
            new=self.menu.start_blank,
            lesson=partial(guides.calibrate_pen, editor),
            catalog=self.catalogs.choose,
            export_shortlist=partial(exports.export_shortlist, editor),
        )

    def _keep_up(self) -> None:
        """Follows what changes without an event: jobs, saving, the tracker and the catalog."""
        editor = self.editor
        if self._dropped and not self.documents.jobs:
            self._take_dropped()
        if editor.workspace.gesture is None:
            self.documents.jobs.advance()
            self.adding.jobs.advance()
            self.clipboard.jobs.advance()
        workspace, autosave, tracking = editor.workspace, editor.autosave, editor.window.tracking
        if self.markers:
            self.markers.follow(workspace)
        editor.pane.inspecting = self.menu.inspecting and warmup.ready(warmup.paper)
        if tracking or workspace.page is workspace.catalog:
            warmup.ready(warmup.browsing)
        browsing = workspace.catalog.browsing
        shown = (
            (autosave.kept_in, autosave.problem, autosave.revision is None),
            (editor.pane.inspecting, bool(self.documents.jobs), bool(self.adding.jobs)),
            tracking and tracking.status,
            (len(browsing.adaptations), len(browsing.seen)),
        )
        if shown != self._shown:
            self._shown = shown
            editor.remember_document()
            editor.window.native.title = f"{editor.name} – gazepen"
            editor.stack.frame_due_s = -math.inf

    def _take_dropped(self) -> None:
        paths, self._dropped = self._dropped, []
        documents = [path for path in paths if path.suffix.lower() == SUFFIX]
        tables = [path for path in paths if path.suffix.lower() in catalogs.SUFFIXES]
        if documents:
            self.documents.open(documents[0])
            self._dropped = [path for path in paths if path not in documents]
            return  # The other files are added once the document is open.
        if tables:
            self.catalogs.open(tables[0])
        if others := [path for path in paths if path not in (*documents, *tables)]:
            self.adding.add_files(others)
