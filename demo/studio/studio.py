"""The live canvas and catalog: a canvas_screen, with its files, settings and devices around it."""

from __future__ import annotations

import logging
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from ...engine.document.document import Document
from ...engine.document.store import Saved
from ...engine.events import Do, Event, Key, Tick
from ...engine.events.actions import Action, Drift, Fit, Use
from ...engine.numeric.geometry import Frame, Point
from ...engine.script.header import header_for
from ...engine.workspace.workspace import Workspace
from .. import warmup
from ..dialogs.message import MessageDialog
from ..screens.workspace import WorkspaceScreen
from ..storage.drafts import drafts_folder, new_draft
from ..storage.profiles import load_profile
from ..ui.widgets import Ui
from ..views.bars import Badge, draw_badges
from ..window.pane import Pane
from ..window.window import Window
from . import status
from .files import Files
from .menu_actions import MenuActions
from .open_document import OpenDocument

if TYPE_CHECKING:
    from ..devices.markers import Markers

NOTICE_S = 3.0

log = logging.getLogger(__name__)


class Studio(Pane):
    opaque = True
    session: OpenDocument
    canvas_screen: WorkspaceScreen

    def __init__(self, window: Window, fields: dict[str, Any]) -> None:
        """`fields` go into the header of each document's workspace. Call `load` next."""
        self.window = window
        self.settings = window.settings
        self.markers: Markers | None = None
        self.inspecting = False
        self.files = Files(self)
        self.menu_actions = MenuActions(self)
        self._fields = fields
        self._notice = "", -math.inf
        self._shown: object = None

    @property
    def workspace(self) -> Workspace:
        return self.session.workspace

    @property
    def name(self) -> str:
        path = self.session.autosave.path
        return (
            "Draft"
            if path.parent == drafts_folder()
            else path.stem.encode(errors="replace").decode()
        )

    def load(self, saved: Saved, path: Path) -> None:
        self._start(saved.document, saved.view, path, saved.revision)

    def create(self, document: Document, path: Path | None = None) -> None:
        """A draft's file is made at its first change, and a named one at once."""
        self._start(document, Frame(self.window.stack.screen.px_per_pt), path or new_draft(), None)
        if document.objects:
            self.do(Fit())
        if path:
            self.session.autosave.flush()

    def do(self, action: Action) -> None:
        self.canvas_screen.do(action)

    def notify(self, words: str) -> None:
        self._notice = words, self.window.stack.now + NOTICE_S

    def handle(self, event: Event) -> None:
        if type(event) is Key and self.menu_actions.run_shortcut(event.key):
            return
        self.canvas_screen.handle(event)
        if type(event) is Tick:
            self._keep_up()

    def dropped(self, path: Path) -> None:
        self.files.take_dropped(path)

    def draw(self, ui: Ui, now: float) -> None:
        self.canvas_screen.draw(ui, now)
        warmup.ready(warmup.ink)
        badges = list(status.badges(self, ui.theme))
        words, until_s = self._notice
        if now < until_s:
            badges.append(Badge("check", words, ui.theme.good))
            ui.animate(until_s - now)
        draw_badges(ui, badges)
        if self.session.autosave.problem:
            status.draw_unsaved(ui, self.session.autosave, self.files.save_as)

    def may_quit(self) -> bool:
        """Not while the document's file is out of date, unless the user insists."""
        self.workspace.finish()
        autosave, stack = self.session.autosave, self.window.stack
        autosave.settle()
        if autosave.problem and stack.panes[-1] is self:
            kept = autosave.kept_in
            fate = f"is kept in the draft “{kept.stem}”" if kept else "is in no file"
            words = f"The cause: {autosave.problem}. Your latest work {fate}."
            answers = [("Quit anyway", stack.close), ("Save as…", self.files.save_as)]
            stack.open(MessageDialog(f"{self.name} is not saved", words, answers))
        return autosave.problem is None

    def close(self) -> None:
        self._end_session()
        if self.markers:
            self.markers.close()
        if not self.window.fullscreen:
            self.settings.window = self.window.native.size
        self.settings.save()

    def _start(self, document: Document, view: Frame, path: Path, revision: str | None) -> None:
        settings, stack = self.settings, self.window.stack
        header = header_for(
            stack.screen,
            view=view,
            eagerness=settings.eagerness,
            adapt=settings.adapt,
            left_handed=settings.left_handed,
            profile=load_profile(settings.profile),
            learn=True,
        )
        header = structs.replace(header.holding(document), **self._fields)
        session = OpenDocument(header, path.absolute(), revision, settings.profile)
        drift: Point = 0, 0
        if hasattr(self, "session"):
            drift = self.workspace.drift
            self._end_session()
        self.session = session
        self.canvas_screen = WorkspaceScreen(stack, session.workspace, self._send)
        self.canvas_screen.dialogs.update(self.menu_actions.dialogs())
        session.workspace.on_double_tap = self.menu_actions.edit_text
        self.do(Drift(drift))

    def _end_session(self) -> None:
        self.session.close()
        self._remember_document()
        autosave = self.session.autosave
        if autosave.problem and autosave.kept_in:
            log.warning(
                "%s: %s; your work is in %s", autosave.path, autosave.problem, autosave.kept_in
            )

    def _send(self, event: Event) -> None:
        self.session.send(event)
        if type(event) is Do and isinstance(event.action, Use):
            for name in ("eagerness", "adapt", "left_handed"):
                if (value := getattr(event.action, name)) is not None:
                    setattr(self.settings, name, value)

    def _keep_up(self) -> None:
        """Follows what changes without an event: saving, the tracker and the catalog's state."""
        workspace, autosave, tracking = self.workspace, self.session.autosave, self.window.tracking
        if self.markers:
            self.markers.follow(workspace)
        self.canvas_screen.inspecting = self.inspecting and warmup.ready(warmup.paper)
        browsing = workspace.catalog.browsing
        shown = (
            (autosave.kept_in, autosave.problem, autosave.revision is None),
            self.canvas_screen.inspecting,
            tracking and (tracking.status, warmup.ready(warmup.gaze)),
            browsing and (len(browsing.adaptations), len(browsing.seen)),
        )
        if shown != self._shown:
            self._shown = shown
            self._remember_document()
            self.window.native.title = f"{self.name} – gazepen"
            self.window.stack.frame_due_s = -math.inf

    def _remember_document(self) -> None:
        path = self.session.autosave.kept_in
        if path and str(path) != self.settings.last_document and path.exists():
            self.settings.last_document = str(path)
            self.settings.save()
