"""One document open in a live window: its workspace, and all that keeps track of it."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...engine.document.store import write_document
from ...engine.events import Event, Gaze, Key, Pen, Tick
from ...engine.events.shortcuts import ACTIONS
from ...engine.intent.profile import Profile
from ...engine.script.files import Recorder
from ...engine.script.header import Header
from ...engine.workspace.workspace import Workspace
from .. import warmup
from ..models import new_workspace
from ..storage.autosave import Autosave
from ..storage.profiles import save_profile

TICK_S = 0.1

log = logging.getLogger(__name__)


class OpenDocument:
    def __init__(self, header: Header, path: Path, revision: str | None, profile_name: str) -> None:
        self.workspace: Workspace = new_workspace(header)
        self.autosave = self._autosave(path, revision)
        self.recorder: Recorder | None = None
        self.recording_problem: str | None = None
        self._profile_name = profile_name
        self._saved_profile = header.profile
        self._chores = ThreadPoolExecutor(1)
        self._ticked_s = 0.0

    def send(self, event: Event) -> None:
        """What the workspace gets is exactly what is recorded."""
        for admitted in self._admit(event):
            self._record(admitted)
            self.workspace.handle(admitted)
        if (profile := self.workspace.profile) is not self._saved_profile:
            self._saved_profile = profile
            self._chores.submit(self._save_profile, profile)

    def save_as(self, path: Path) -> None:
        """Raises `OSError`, and changes nothing, if the file cannot be written."""
        self.autosave.settle()
        revision = write_document(path, self.workspace.document, self.workspace.canvas.view)
        self.autosave.close(discard_drafts=path != self.autosave.path)
        self.autosave = self._autosave(path, revision)

    def close(self) -> None:
        self.workspace.finish()
        self.autosave.close()
        self._chores.shutdown()
        self._record(Tick(max(self.workspace.state.now, 0)))
        if self.recorder:
            self.recorder.close()

    def _autosave(self, path: Path, revision: str | None) -> Autosave:
        canvas = self.workspace.canvas
        return Autosave(path, revision, canvas.document, lambda: canvas.view)

    def _admit(self, event: Event) -> Iterator[Event]:
        """Drops what would change nothing, or would wait for kernels that are still loading."""
        workspace = self.workspace
        browsable = workspace.page is workspace.canvas or warmup.ready(warmup.browsing)
        match event:
            case Gaze() if not (browsable and warmup.ready(warmup.gaze)):
                return
            case Pen(phase="hover") if not browsable or workspace.page is workspace.canvas:
                if workspace.gesture:
                    yield Pen(event.t, "cancel", event.x, event.y)
            case Key() if event.key not in ACTIONS:
                return
            case Tick():
                due = event.t - self._ticked_s >= TICK_S
                if due and workspace.page is workspace.catalog:
                    self._ticked_s = event.t
                    yield event
            case _:
                yield event

    def _record(self, event: Event) -> None:
        if self.recorder is None:
            return
        try:
            self.recorder.write(event)
            if type(event) is not Gaze:
                self.recorder.flush()
        except OSError as error:
            self.recording_problem = f"Recording has stopped: {error.strerror}"
            log.warning("%s: %s", self.recorder.path, self.recording_problem)
            self.recorder = None

    def _save_profile(self, profile: Profile) -> None:
        try:
            save_profile(self._profile_name, profile)
        except OSError as error:
            log.warning("%s: %s; the profile was not saved", error.filename, error.strerror)
