"""Making, opening, saving, renaming and removing documents."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from ...engine.document.document import Change, Document
from ...engine.document.objects import KIND_OF_SUFFIX, Pdf
from ...engine.document.store import SUFFIX, read_document
from ...engine.errors import InputError
from ...engine.files.kinds import DOCUMENT, kind_by_content
from ...engine.files.output import check_output
from ...engine.numeric.geometry import Frame, Rect
from ...engine.screen import Screen
from ...engine.workspace.events import Do
from ...engine.workspace.events.actions import Add, Show
from ...engine.workspace.script.header import header_for
from ..background import Jobs, awaited, reporting, thread_pool
from ..dialogs.chooser import OpenChooser, SaveChooser
from ..dialogs.message import MessageDialog
from ..dialogs.recent import RecentActions, RecentDialog
from ..dialogs.text import RenameDialog
from ..models import new_workspace
from ..storage import recent, resuming
from ..storage.drafts import is_draft, name_of, new_draft, rescue_of
from ..storage.recent import RecentDocument
from ..storage.system_bin import move_to_bin
from ..ui.sprites import surface_of
from ..ui.theme import Theme
from ..ui.widgets import Ui
from ..views.painting import finish
from .adding import FileContent, read_content
from .editor import Editor, Opening

LARGEST_PREVIEWED_BYTES = 512 * 2**20

_MOST_BOXES_TALL = 12

OPENED_AT_ONCE_BYTES = 2**20
"""A file up to this size is opened at once, and a larger one in the background."""


def opening_of_file(path: Path, content: FileContent, screen: Screen) -> Opening:
    """A PDF as it was left, or a picture on a new canvas. A new draft has the file's name."""
    if content.kind == "pdf":
        if notes := resuming.notes_on(content.data, path.stem):
            return _resumed(notes)._replace(source=path)
        pdf, view = resuming.at_last_place(Pdf.by_itself(content.data))
        return Opening(Document([pdf]), view, None, new_draft(path.stem), path)
    workspace = new_workspace(header_for(screen, view=Frame(screen.px_per_pt)))
    workspace.handle(Do(0, Add(content.kind, content=content.data)))
    return Opening(workspace.document, workspace.canvas.view, None, new_draft(path.stem), path)


def _read(path: Path, screen: Screen) -> Opening:
    if path.suffix.lower() in KIND_OF_SUFFIX:
        return opening_of_file(path, read_content(path), screen)
    return Opening(*read_document(path), path)


def _resumed(path: Path) -> Opening:
    """The document that holds a PDF's notes, with the PDF open if nothing else would be hidden."""
    document, view, revision = read_document(path)
    if (pdf := document.lone_pdf) and not pdf.board:
        document.apply([Change(pdf, pdf.opened(pdf.rect.y, view))])
    return Opening(document, view, revision, path)


class Documents:
    """Makes, opens, saves, renames and removes documents, and shows any failure."""

    def __init__(self, editor: Editor) -> None:
        self.jobs = Jobs("Opening")
        self._editor = editor
        self._stack = editor.stack

    def new(self, make: Callable[[], Document]) -> None:
        self.jobs.clear()
        with self._editor.reporting("Nothing was changed"):
            self._prepare_to_leave()
            self._editor.open(Opening(make()))

    def show_recent(self) -> None:
        self._editor.autosave.settle()
        self._editor.remember_document()
        actions = RecentActions(
            self.open, self._ask_name, self._move_to_bin, self._browse, self._find
        )
        self._stack.open(RecentDialog(actions, Thumbnails().get, live=self._stack.live))

    def open(self, path: Path) -> None:
        """Opens a document, or a PDF or picture on a new canvas. A large one takes some frames."""
        self.jobs.clear()
        if os.path.isfile(path) and path.stat().st_size > OPENED_AT_ONCE_BYTES:  # noqa: PTH113
            self.jobs.add(self._opening(path))
        else:
            finish(self._opening(path))

    def offer_rescue(self) -> None:
        """Offers to open a rescue draft, if one holds work that the open document's file lacks."""
        path = self._editor.autosave.path
        if not is_draft(path) and (draft := rescue_of(path, self._editor.workspace.document)):
            words = (
                f"When “{name_of(path)}” was last open, its file could not be kept up to date, so "
                "the work went to a draft. Whichever you choose, the other stays under Open."
            )
            answers = [
                ("Keep the file", partial(self._set_aside, draft)),
                ("Open the draft", partial(self.open, draft)),
            ]
            self._stack.open(MessageDialog("A draft holds newer work", words, answers))

    def save(self) -> None:
        autosave = self._editor.autosave
        if not is_draft(autosave.path):
            autosave.flush()
        if autosave.problem or is_draft(autosave.path):
            self.save_as()
        else:
            self._editor.notify("Saved. Changes are always saved as you go")

    def save_as(self) -> None:
        editor = self._editor
        beside = editor.autosave.path.parent
        named = not is_draft(editor.autosave.path) and os.path.isdir(beside)  # noqa: PTH112
        folder = beside if named else editor.folder_for("documents")
        suggested = folder / f"{editor.name}{SUFFIX}"
        self._stack.open(SaveChooser("Save as", suggested, _check_name, self._save_to))

    def _opening(self, path: Path) -> Iterator[None]:
        editor, imported = self._editor, path.suffix.lower() in KIND_OF_SUFFIX
        with editor.reporting("That file was not opened"), thread_pool() as pool:
            self._prepare_to_leave()
            if imported:
                editor.current.remember_place()
                editor.remember_document()
            elif self._is_open(path) and not editor.autosave.problem:
                return
            opening = yield from awaited(pool.submit(_read, path, self._stack.screen))
            if not (imported and opening.path and self._is_open(opening.path)):
                self._prepare_to_leave()  # The user may have written on in the meantime.
                editor.open(opening)

    def _prepare_to_leave(self) -> None:
        editor = self._editor
        editor.autosave.settle()
        if editor.current.recorder:
            raise InputError("a recording is of one document, and this one is being recorded")
        if not editor.may_leave:
            raise InputError("the open document is in no file yet; save it first")

    def _is_open(self, path: Path) -> bool:
        return path.resolve() == self._editor.autosave.path.resolve()

    def _find(self, path: Path, words: str) -> None:
        def finding() -> Iterator[None]:
            if self._is_open(path):
                self._editor.do(Show("canvas"))
                self._editor.pane.find_bar.look_for(words)
            yield

        self.jobs.add(finding())

    def _browse(self) -> None:
        def chosen(path: Path) -> None:
            self._editor.chose("documents", path)
            self.open(path)

        folder = self._editor.folder_for("documents")
        self._stack.open(OpenChooser("Open a document or PDF", folder, [SUFFIX, ".pdf"], chosen))

    def _save_to(self, path: Path) -> None:
        editor = self._editor
        with editor.reporting("Not saved"):
            if self._is_open(path):
                editor.autosave.flush()
            if editor.autosave.problem or not self._is_open(path):
                editor.current.save_as(path)
            editor.chose("documents", path)
            editor.notify(f"Saved as {name_of(path)}{SUFFIX}")

    def _set_aside(self, draft: Path) -> None:
        """Renames a rescue draft, so that it is not offered again."""
        with self._editor.reporting("The draft was left as it is"):
            recent.rename(draft, f"{name_of(draft)} (rescued)")

    def _ask_name(self, path: Path, on_renamed: Callable[[], object]) -> None:
        def rename(name: str) -> None:
            if self._is_open(path):
                self._editor.current.rename(name)
            else:
                self._editor.moved(path, recent.rename(path, name))
            on_renamed()

        self._stack.open(RenameDialog(name_of(path), rename))

    def _move_to_bin(self, path: Path) -> None:
        editor = self._editor
        with editor.reporting("Nothing was removed"):
            if self._is_open(path) or path == editor.autosave.kept_in:
                self._prepare_to_leave()
                editor.open(Opening(Document()))
            move_to_bin(path)
            editor.moved(path, None)


def _check_name(path: Path) -> None:
    """Raises if Save as may not use a path. It may replace a document, which is then binned."""
    if not (path.is_file() and kind_by_content(path) == DOCUMENT and os.access(path, os.W_OK)):
        check_output(path)


class Thumbnails:
    """Draws one document at a time, between frames, and only those that are asked for."""

    def __init__(self) -> None:
        self._made: dict[RecentDocument, pygame.Surface | None] = {}
        self._jobs = Jobs("Drawing a thumbnail")
        self._frame: Ui | None = None

    def get(self, ui: Ui, document: RecentDocument, box: Rect) -> pygame.Surface | None:
        """A document's thumbnail, or None if it is not ready or the document cannot be read."""
        if document not in self._made:
            ui.animate()
            if not self._jobs:
                self._jobs.add(self._make(document, (int(box.width), int(box.height)), ui.theme))
            if ui is not self._frame:
                self._frame = ui
                self._jobs.advance()
        return self._made.get(document)

    def _make(self, recent: RecentDocument, box: tuple[int, int], theme: Theme) -> Iterator[None]:
        from ..export.png import rendering

        surface = None
        with reporting("Drawing a thumbnail"), suppress(InputError, OSError), thread_pool() as pool:
            if recent.path.stat().st_size <= LARGEST_PREVIEWED_BYTES:
                saved = yield from awaited(pool.submit(read_document, recent.path))
                extent, (width, height) = saved.document.extent(), box
                # A tall document would shrink to a sliver, so only its top is shown.
                boxes = _MOST_BOXES_TALL if extent and extent.height > 2 * extent.width else 1
                image = yield from rendering(saved.document, (width, boxes * height), theme)
                surface = surface_of(image.crop((0, 0, image.width, min(image.height, height))))
        self._made[recent] = surface
