"""The live canvas and catalog: a desk, with its files, settings and devices around it."""

from __future__ import annotations

import logging
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from ...engine.actions import Action, Drift, Fit, Use
from ...engine.document.document import Document
from ...engine.document.store import Saved
from ...engine.events import Do, Event, Key, Pen, Tick
from ...engine.geometry import Frame, Point
from ...engine.script.header import header_for
from ...engine.workspace.workspace import Workspace
from .. import warmup
from ..storage.autosave import drafts, new_draft
from ..storage.profiles import load_profile
from ..ui.widgets import Ui
from ..views.bars import Badge, draw_badges
from ..window.desk import Desk
from ..window.prompts import Message
from ..window.sheet import Sheet
from ..window.window import Window
from . import status
from .errands import Errands
from .files import Files
from .session import Session

if TYPE_CHECKING:
    from ..devices.markers import Markers

NOTICE_S = 3.0
DOUBLE_TAP_S = 0.4

log = logging.getLogger(__name__)


class Studio(Sheet):
    opaque = True
    session: Session
    desk: Desk

    def __init__(self, window: Window, fields: dict[str, Any]) -> None:
        """`fields` go into the header of each document's workspace. Call `load` next."""
        self.window = window
        self.settings = window.settings
        self.markers: Markers | None = None
        self.inspecting = False
        self.files = Files(self)
        self.errands = Errands(self)
        self._fields = fields
        self._notice = "", -math.inf
        self._shown: object = None

    @property
    def workspace(self) -> Workspace:
        return self.session.workspace

    @property
    def name(self) -> str:
        path = self.session.autosave.path
        return "Draft" if path.parent == drafts() else path.stem.encode(errors="replace").decode()

    def load(self, saved: Saved, path: Path) -> None:
        self._start(saved.document, saved.view, path, saved.revision)

    def create(self, document: Document, path: Path | None = None) -> None:
        """A draft's file is made at its first change, and a named one at once."""
        self._start(document, Frame(self.window.shell.screen.px_per_pt), path or new_draft(), None)
        if document.items:
            self.do(Fit())
        if path:
            self.session.autosave.flush()

    def do(self, action: Action) -> None:
        self.desk.do(action)

    def notify(self, words: str) -> None:
        self._notice = words, self.window.shell.now + NOTICE_S

    def handle(self, event: Event) -> None:
        if type(event) is Key and self.errands.run_shortcut(event.key):
            return
        self.desk.handle(event)
        if type(event) is Tick:
            self._keep_up()
        elif type(event) is Pen and event.phase == "up" and self._double_tapped(event.t):
            self.errands.edit_text()

    def dropped(self, path: Path) -> None:
        self.files.take_dropped(path)

    def draw(self, ui: Ui, now: float) -> None:
        self.desk.draw(ui, now)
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
        autosave, shell = self.session.autosave, self.window.shell
        autosave.settle()
        if autosave.problem and shell.sheets[-1] is self:
            kept = autosave.kept_in
            fate = f"is kept in the draft “{kept.stem}”" if kept else "is in no file"
            words = f"The cause: {autosave.problem}. Your latest work {fate}."
            answers = [("Quit anyway", shell.close), ("Save as…", self.files.save_as)]
            shell.open(Message(f"{self.name} is not saved", words, answers))
        return autosave.problem is None

    def close(self) -> None:
        self._end_session()
        if self.markers:
            self.markers.close()
        if not self.window.fullscreen:
            self.settings.window = self.window.native.size
        self.settings.save()

    def _start(self, document: Document, view: Frame, path: Path, revision: str | None) -> None:
        settings, shell = self.settings, self.window.shell
        header = header_for(
            shell.screen,
            view=view,
            eagerness=settings.eagerness,
            adapt=settings.adapt,
            left_handed=settings.left_handed,
            profile=load_profile(settings.profile),
            learn=True,
        )
        header = structs.replace(header.holding(document), **self._fields)
        session = Session(header, path.absolute(), revision, settings.profile)
        drift: Point = 0, 0
        if hasattr(self, "session"):
            drift = self.workspace.drift
            self._end_session()
        self.session = session
        self.desk = Desk(shell, session.workspace, self._send)
        self.desk.dialogs.update(self.errands.dialogs())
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

    def _double_tapped(self, t: float) -> bool:
        taps = [each for each in self.workspace.writer.readings[-2:] if each.outcome == "tap"]
        alike = len(taps) == 2 and taps[0].target == taps[1].target
        return alike and t - taps[0].t <= DOUBLE_TAP_S

    def _keep_up(self) -> None:
        """Follows what changes without an event: saving, the tracker and the catalog's state."""
        workspace, autosave, tracking = self.workspace, self.session.autosave, self.window.tracking
        if self.markers:
            self.markers.follow(workspace)
        self.desk.inspecting = self.inspecting and warmup.ready(warmup.paper)
        browsing = workspace.catalog.browsing
        shown = (
            (autosave.kept_in, autosave.problem, autosave.revision is None),
            self.desk.inspecting,
            tracking and (tracking.status, warmup.ready(warmup.gaze)),
            browsing and (len(browsing.adaptations), len(browsing.seen)),
        )
        if shown != self._shown:
            self._shown = shown
            self._remember_document()
            self.window.native.title = f"{self.name} – gazepen"
            self.window.shell.frame_due_s = -math.inf

    def _remember_document(self) -> None:
        path = self.session.autosave.kept_in
        if path and str(path) != self.settings.last_document and path.exists():
            self.settings.last_document = str(path)
            self.settings.save()
