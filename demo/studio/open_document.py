"""One document open in a live window: its workspace, and all that keeps track of it."""

import logging
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import structs

from ...engine.document.database import recover
from ...engine.document.store import write_document
from ...engine.errors import InputError
from ...engine.files.models import encode_parts
from ...engine.files.output import replacing
from ...engine.workspace.events import Event, Gaze, Tick
from ...engine.workspace.script.files import Recorder
from ...engine.workspace.script.header import Header
from ...engine.workspace.transcript import Transcript
from ...engine.workspace.workspace import Workspace
from ..background import CallQueue
from ..models import new_workspace, portable
from ..storage import recent, resuming
from ..storage.autosave import Autosave
from ..storage.profiles import save_profile
from ..storage.system_bin import move_to_bin

PROFILE_SAVING_S = 1.0
"""How long closing waits for the profile to be written."""
PLACE_EVERY_S = 1.0
"""How often the place in a PDF that is only being read is saved, if it has changed."""

log = logging.getLogger(__name__)


class OpenDocument:
    """A workspace in a live window, with its saver, its recorder and the profile that it fits."""

    def __init__(self, header: Header, path: Path, revision: str | None, profile_name: str) -> None:
        self.workspace: Workspace = new_workspace(header)
        self.autosave = self._autosave(path, revision, edited=False)
        self.recorder: Recorder | None = None
        self.recording_problem: str | None = None
        self._profile_name = profile_name
        self._saved_profile = header.profile
        self._profile_saves = CallQueue("Saving the profile")
        self._place = self.workspace.document.open_pdf, self.workspace.canvas.view
        self._place_due_s = 0.0
        self._place_saves = CallQueue("Saving your place")
        self._transcript = Transcript(self.workspace)

    def send(self, event: Event) -> None:
        """Passes an event to the workspace, and to the recording if there is one."""
        if self.workspace.heeds(event):
            for line in self._transcript.handle(event):
                self._record(line)
        if type(event) is Tick and event.t >= self._place_due_s:
            self._place_due_s = event.t + PLACE_EVERY_S
            self._note_place()
        if (profile := self.workspace.profile) is not self._saved_profile:
            self._saved_profile = profile
            self._profile_saves.add(partial(save_profile, self._profile_name, profile))

    def record(self, path: Path) -> None:
        """Starts a recording, before any edit. It holds the models and the catalog in use."""
        workspace = self.workspace
        unused = "paper" if workspace.header.predictor == "default" else None
        parts = {name: part for name, part in workspace.parts.items() if name != unused}
        header = structs.replace(
            workspace.header.holding(workspace.document),
            view=workspace.canvas.view,
            model=encode_parts(parts),
            catalog=portable(workspace.catalog.catalog),
        )
        self.recorder = Recorder(path, header, self.autosave.mode or 0o666)

    def save_as(self, path: Path) -> None:
        """Moves the work to `path`. A document that is there goes to the system's bin."""
        self.autosave.settle()
        canvas = self.workspace.canvas
        with replacing(path, self.autosave.mode) as file:
            revision = write_document(file, canvas.document, canvas.view)
            if path.exists() and path.stat().st_size:
                move_to_bin(path.resolve())
            recover(path)
        self.autosave.close(discard_drafts=True)
        self.autosave = self._autosave(path, revision, edited=True)

    def rename(self, name: str) -> None:
        self.autosave.settle()
        if self.autosave.problem:
            raise InputError(self.autosave.problem)
        self.autosave.close()
        path, revision = self.autosave.path, self.autosave.revision
        try:
            path = recent.rename(path, name)
        finally:
            self.autosave = self._autosave(path, revision, edited=self.autosave.edited)

    def remember_place(self) -> None:
        """Notes the place in a PDF that has only been read, and so has no file to hold it."""
        self._note_place()
        self._place_saves.finish(PROFILE_SAVING_S)

    def _note_place(self) -> None:
        pdf, view = self.workspace.document.open_pdf, self.workspace.canvas.view
        if pdf and pdf.resumes and self.autosave.revision is None and (pdf, view) != self._place:
            self._place = pdf, view
            self._place_saves.add(partial(resuming.remember_place, pdf, view))

    def close(self) -> None:
        self.workspace.finish()
        self.autosave.close()
        self.remember_place()
        self._profile_saves.finish(PROFILE_SAVING_S)
        self._record(Tick(max(self.workspace.state.now, 0)))
        if self.recorder:
            with suppress(OSError):
                self.recorder.close()

    def _autosave(self, path: Path, revision: str | None, *, edited: bool) -> Autosave:
        canvas = self.workspace.canvas
        return Autosave(path, revision, canvas.document, lambda: canvas.view, edited=edited)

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
