"""Keeping a document on disk as it changes, away from the frame."""

import queue
import secrets
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path

from ...engine.document import store
from ...engine.document.catalog_state import Place
from ...engine.document.document import Change, Document, Entity
from ...engine.numeric.geometry import Frame
from .home import home

GATHER_S = 0.05
"""Changes that come this close together, as from a wheel or an eraser, share one save."""
RETRY_S = 1.0


def drafts() -> Path:
    return home() / "drafts"


def new_draft(name: str = "Draft") -> Path:
    stamp = f"{time.strftime('%Y-%m-%d %H.%M')} {secrets.token_hex(2)}"
    return drafts() / f"{name[:40]} {stamp}{store.SUFFIX}"


class _File:
    """A file, and the changes that it still lacks. With no revision, it is yet to be made."""

    def __init__(self, path: Path, revision: str | None) -> None:
        self.path = path
        self.revision = revision
        self.unsaved: list[Change] = []

    def save(self, contents: dict[Hashable, Entity], view: Frame) -> None:
        if self.revision is not None:
            self.revision = store.write_changes(self.path, self.unsaved, view, self.revision)
        elif self.path.exists():
            raise store.SaveError(None, "another window or program has made it", str(self.path))
        else:
            self.revision = store.write_contents(self.path, contents.values(), view)
        self.unsaved.clear()

    def discard(self) -> None:
        if self.revision is not None:
            with suppress(OSError):
                store.discard(self.path, self.revision)


class Autosave:
    """While the document's own file cannot be written, the work is kept in a draft as well."""

    def __init__(
        self, path: Path, revision: str | None, document: Document, view: Callable[[], Frame]
    ) -> None:
        self.problem: str | None = None
        """Why the file is out of date."""
        self.kept_in: Path | None = path
        """A file that holds all the work, if any does."""
        self._file = _File(path, revision)
        self._rescue: _File | None = None
        self._document = document
        self._view = view
        self._saved_view = view()
        # The saver's own copy, so that it never reads a document that is being changed.
        self._contents = {_key(entity): entity for entity in document.contents()}
        self._changes: queue.Queue[Sequence[Change]] = queue.Queue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._work, name="autosave", daemon=True)
        self._thread.start()
        document.listeners.append(self._changed)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def revision(self) -> str | None:
        """None until the file has been made."""
        return self._file.revision

    def settle(self) -> None:
        """Waits until every change so far has been saved, or has failed to be."""
        self._changes.join()

    def flush(self) -> None:
        """Saves even if nothing has changed, which makes the file."""
        self._changes.put(())
        self.settle()

    def close(self, *, discard_drafts: bool = False) -> None:
        """With `discard_drafts` the work is safe elsewhere, so unnamed copies of it are removed."""
        self._document.listeners.remove(self._changed)
        self.settle()
        self._closing.set()
        self._changes.put(())
        self._thread.join()
        if discard_drafts:
            self._drop_rescue()
            if self.path.parent == drafts():
                self._file.discard()
        elif self.revision and not self.problem and self._view() != self._saved_view:
            with suppress(OSError):
                store.write_view(self.path, self._view())

    def _changed(self, changes: Sequence[Change]) -> None:
        if saved := [change for change in changes if not isinstance(change.after, Place)]:
            self._changes.put(saved)

    def _work(self) -> None:
        while True:
            batches = []
            with suppress(queue.Empty):
                batches.append(self._changes.get(timeout=RETRY_S if self.problem else None))
                if self._closing.wait(GATHER_S):
                    return
                while True:
                    batches.append(self._changes.get_nowait())
            for batch in batches:
                self._take(batch)
            self._save()
            for _ in batches:
                self._changes.task_done()

    def _take(self, changes: Sequence[Change]) -> None:
        for before, after in changes:
            if before is not None:
                self._contents.pop(_key(before), None)
            if after is not None:
                self._contents[_key(after)] = after
        for file in filter(None, (self._file, self._rescue)):
            file.unsaved += changes

    def _save(self) -> None:
        try:
            self._saved_view = self._view()
            self._file.save(self._contents, self._saved_view)
        except OSError as error:
            self.kept_in = self._save_rescue()
            self.problem = error.strerror or str(error)
        else:
            self.problem, self.kept_in = None, self.path
            self._drop_rescue()

    def _save_rescue(self) -> Path | None:
        rescue = self._rescue = self._rescue or _File(new_draft(self.path.stem), None)
        try:
            if rescue.unsaved or rescue.revision is None:
                rescue.save(self._contents, self._view())
        except OSError:
            return None
        return rescue.path

    def _drop_rescue(self) -> None:
        if self._rescue is not None:
            self._rescue.discard()
            self._rescue = None


def _key(entity: Entity) -> Hashable:
    return type(entity), getattr(entity, "id", None)
