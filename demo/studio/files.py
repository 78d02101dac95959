"""The studio's dealings with files. Each failure is shown, and leaves the work as it was."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.document.document import Document
from ...engine.document.store import SUFFIX, read_document
from ...engine.errors import InputError
from ...engine.events.actions import Add, Show
from ...engine.importers import pictures
from ..dialogs.chooser import FileChooser
from ..dialogs.message import MessageDialog
from ..storage.drafts import drafts_folder

if TYPE_CHECKING:
    from .studio import Studio

MAX_PICTURES_BYTES = 2 * 2**30


class Files:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._stack = studio.window.stack

    @property
    def may_leave(self) -> bool:
        """A recording is of one document, and work that is in no file must not be left behind."""
        session = self._studio.session
        return session.recorder is None and session.autosave.kept_in is not None

    def new(self, make: Callable[[], Document]) -> None:
        with self._reporting("Nothing was changed"):
            self._studio.create(make())

    def choose_document(self) -> None:
        self._choose("Open", [SUFFIX], self._open)

    def choose_picture(self) -> None:
        self._choose("Add a picture", pictures.SUFFIXES, self._add_picture)

    def take_dropped(self, path: Path) -> None:
        if path.suffix.lower() != SUFFIX:
            self._add_picture(path)
        elif self.may_leave:
            self._open(path)

    def save(self) -> None:
        autosave = self._studio.session.autosave
        autosave.settle()
        if autosave.problem or autosave.path.parent == drafts_folder():
            self.save_as()
        else:
            self._studio.notify("Saved. Changes are always saved as you go")

    def save_as(self) -> None:
        self._choose("Save as", [SUFFIX], self._save_to, self._studio.name + SUFFIX)

    def choose_export(self) -> None:
        from ..export import EXPORTERS

        name = self._studio.name
        formats = [
            (
                suffix[1:].upper(),
                partial(self._choose, "Export", [suffix], self._export, name + suffix),
            )
            for suffix in EXPORTERS
        ]
        self._stack.open(
            MessageDialog("Export", "All that is on the canvas, as one page.", formats)
        )

    @contextmanager
    def _reporting(self, title: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._stack.open(MessageDialog(title, str(error)))
        except OSError as error:
            self._stack.open(MessageDialog(title, f"{error.filename}: {error.strerror}"))

    def _choose(
        self,
        title: str,
        suffixes: Sequence[str],
        on_done: Callable[[Path], object],
        name: str | None = None,
    ) -> None:
        folder = self._studio.session.autosave.path.parent
        start = Path.cwd() if folder == drafts_folder() else folder
        self._stack.open(FileChooser(title, start, suffixes, on_done, name))

    def _open(self, path: Path) -> None:
        with self._reporting("That file was not opened"):
            self._studio.session.autosave.settle()
            self._studio.load(read_document(path), path)

    def _save_to(self, path: Path) -> None:
        with self._reporting("Not saved"):
            self._studio.session.save_as(path)
            self._studio.notify(f"Saved as {path.name}")

    def _export(self, path: Path) -> None:
        from ..export import export

        with self._reporting("Not exported"):
            export(self._studio.workspace.document, path, self._stack.theme)
            self._studio.notify(f"Exported as {path.name}")

    def _add_picture(self, path: Path) -> None:
        studio = self._studio
        with self._reporting("That picture was not added"):
            picture = pictures.read_picture(path)
            held = {item.content for item in studio.workspace.document.stacked if item.content}
            if sum(map(len, held | {picture})) > MAX_PICTURES_BYTES:
                raise InputError(
                    f"a document holds at most {MAX_PICTURES_BYTES >> 30} GB of pictures"
                )
            studio.do(Show("canvas"))
            studio.do(Add("picture", picture=picture))
