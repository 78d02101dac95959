"""Saves a document as it changes, on a background thread."""

import queue
import stat
import tempfile
import threading
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path

from ...engine.document import store
from ...engine.document.catalog_state import Place
from ...engine.document.database import SaveError
from ...engine.document.document import Change, Document, Entity
from ...engine.document.objects import CanvasObject
from ...engine.numeric.geometry import Frame
from .. import background
from .drafts import is_draft, name_of, new_draft

GATHER_S = 0.05
"""Changes that come this close together, as from a wheel or an eraser, share one save."""
CHECK_EVERY_S = 0.5
"""How often the file is looked at while nothing changes, and a failed save is tried again."""

_Contents = dict[Hashable, Entity]


class _SavedFile:
    """A document's file and its unsaved changes. `revision` is None until the file exists."""

    def __init__(self, path: Path, revision: str | None, rescues: Path | None = None) -> None:
        self.path = path
        self.revision = revision
        self.unsaved: list[Change] = []
        self.due = False
        """Whether the file must be written even if nothing has changed."""
        self.mode: int | None = None
        """The file's permissions when last checked, or those to create it with."""
        self._rescues = rescues
        self._checked: Hashable = None

    def keep_up(self, contents: _Contents, view: Frame) -> None:
        """Writes any unsaved changes. Raises `OSError` unless the file then holds all the work."""
        self.check()
        if self.unsaved or self.due:
            self.revision = self._write(contents, view)
            self.unsaved.clear()
            self.due = False

    def check(self) -> None:
        """Raises `OSError` if the file no longer holds the saved revision."""
        if self.revision is None:
            return
        seen = None
        with suppress(FileNotFoundError):
            status = self.path.stat()
            seen = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        if seen is None or seen != self._checked:
            store.check_holds(self.path, self.revision)
            self._checked = seen
            self.mode = stat.S_IMODE(self.path.stat().st_mode) | stat.S_IWUSR

    def is_lost(self) -> bool:
        try:
            self.check()
        except OSError:
            return True
        return False

    def discard(self) -> None:
        if self.revision is not None:
            with suppress(OSError):
                store.discard(self.path, self.revision)

    def _write(self, contents: _Contents, view: Frame) -> str:
        if self.revision is None:
            if self.path.exists():
                raise SaveError("another window or program has made it", self.path)
        elif revision := store.write_changes(self.path, self.unsaved, view, self.revision):
            return revision
        return store.write_contents(self.path, contents.values(), view, self.mode, self._rescues)


class Autosave:
    """Saves each change of a document from a thread, and watches that its file stays there.

    While the file cannot be written, or is gone or replaced, the work is kept in a rescue draft.
    A document that is only being viewed is copied nowhere.
    """

    def __init__(
        self,
        path: Path,
        revision: str | None,
        document: Document,
        view: Callable[[], Frame],
        *,
        edited: bool = False,
    ) -> None:
        self.edited = edited
        """Whether the document has changed in this window, other than by scrolling."""
        self.problem: str | None = None
        """Why the file is out of date, or None if it is not."""
        self.kept_in: Path | None = path
        """A file that holds all the work, if any does."""
        self._file = _SavedFile(path, revision)
        with suppress(OSError):
            self._file.check()
        self._rescue: _SavedFile | None = None
        self._document = document
        self._view = view
        self._saved_view = view()
        # The saver's own copy, so that it never reads a document that is being changed.
        self._contents = {_key(entity): entity for entity in document.contents()}
        self._changes: queue.Queue[Sequence[Change]] = queue.Queue()
        self._closing = threading.Event()
        self._thread = background.start("Saving", self._work)
        document.listeners.append(self._changed)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def revision(self) -> str | None:
        """The revision last saved, or None until the file exists."""
        return self._file.revision

    @property
    def at_risk(self) -> bool:
        """Whether some edits are in no file."""
        return self.edited and self.kept_in is None

    @property
    def mode(self) -> int | None:
        """The file's permissions, which no copy of the work may exceed."""
        return self._file.mode

    def settle(self) -> None:
        """Waits until all changes so far are saved, or until `problem` says why they are not."""
        self._changes.put(())
        self._changes.join()

    def flush(self) -> None:
        """Saves as `settle` does, and also creates a new file or upgrades an older format."""
        self.settle()
        with suppress(OSError):
            self._file.due |= self.revision is None or store.is_outdated(self.path)
        self.settle()

    def close(self, *, discard_drafts: bool = False) -> None:
        """Saves and stops. `discard_drafts` removes the drafts of work that is safe elsewhere."""
        self._document.listeners.remove(self._changed)
        self.settle()
        self._closing.set()
        self._changes.put(())
        self._thread.join()
        if discard_drafts:
            self._drop_rescue()
            if is_draft(self.path):
                self._file.discard()
        elif self.at_risk:
            self._keep_in_temporary_folder()
        elif self.revision and not self.problem and self._view() != self._saved_view:
            with suppress(OSError):
                store.write_view(self.path, self._view())

    def _changed(self, changes: Sequence[Change]) -> None:
        real = (change for change in changes if change.before != change.after)
        if saved := [change for change in real if not isinstance(change.after, Place)]:
            self.edited = self.edited or not all(map(_only_scrolls, saved))
            self._changes.put(saved)

    def _work(self) -> None:
        while True:
            batches = []
            with suppress(queue.Empty):
                batches.append(self._changes.get(timeout=CHECK_EVERY_S))
                if self._closing.wait(GATHER_S if batches[0] else 0):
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
        if not (self.edited or self.revision or self._file.due):
            return
        view, changed = self._view(), bool(self._file.unsaved)
        try:
            self._file.keep_up(self._contents, view)
        except Exception as error:  # Any failure is shown to the user, and must not end the thread.
            self.kept_in = self._save_rescue(view) if self.edited else None
            self.problem = getattr(error, "strerror", None) or str(error) or repr(error)
        else:
            self._saved_view = view if changed else self._saved_view
            self.problem, self.kept_in = None, self.path
            self._drop_rescue()

    def _save_rescue(self, view: Frame) -> Path | None:
        if self._rescue is None or self._rescue.is_lost():
            self._rescue = _SavedFile(new_draft(name_of(self.path)), None, self.path.resolve())
            self._rescue.mode, self._rescue.due = self.mode, True
        try:
            self._rescue.keep_up(self._contents, view)
        except Exception:
            return None
        return self._rescue.path

    def _keep_in_temporary_folder(self) -> None:
        """Writes a copy to the temporary folder, which is often on another disk."""
        with suppress(OSError):
            path = Path(tempfile.mkdtemp(prefix="gazepen-"), self.path.name)
            store.write_contents(path, self._contents.values(), self._view(), self.mode)
            self.kept_in = path

    def _drop_rescue(self) -> None:
        if self._rescue is not None:
            self._rescue.discard()
            self._rescue = None


def _only_scrolls(change: Change) -> bool:
    before, after = change
    if not (isinstance(before, CanvasObject) and isinstance(after, CanvasObject)):
        return False
    return before.viewed_as(after) == after


def _key(entity: Entity) -> Hashable:
    return type(entity), getattr(entity, "id", None)
