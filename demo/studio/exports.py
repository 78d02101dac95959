"""Exporting the canvas, or the selection, from the window."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count, filterfalse
from pathlib import Path

from ...engine.document.document import Document
from ...engine.files.exports import check_export
from ..dialogs.chooser import SaveChooser
from ..dialogs.message import MessageDialog
from .editor import Editor


def export_document(editor: Editor) -> None:
    _export(editor, editor.workspace.document, "Export")


def export_selection(editor: Editor) -> None:
    _export(editor, editor.workspace.canvas.selection.clip().document(), "Export the selection")


def export_shortlist(editor: Editor) -> None:
    from ..dialogs.export import ExportProgress
    from ..export.shortlist import COLUMNS, SUFFIXES, exporting_shortlist

    def write(path: Path) -> None:
        work = exporting_shortlist(workspace.document, workspace.catalog.catalog, path)
        done = partial(editor.notify, f"Exported as {path.name}")
        editor.stack.open(ExportProgress(editor.stack, work, done))

    workspace = editor.workspace
    choose = partial(_choose_output, editor, "Shortlist", on_chosen=write, columns=COLUMNS)
    formats = [(suffix[1:].upper(), partial(choose, suffix)) for suffix in reversed(SUFFIXES)]
    words = "As a table, or as pages with the pictures and your notes."
    editor.stack.open(MessageDialog("Export the shortlist", words, formats))


def _export(editor: Editor, document: Document, title: str) -> None:
    from ..dialogs.export import ExportDialog
    from ..export import pdfs_in

    name = f"{editor.name} with notes" if pdfs_in(document) else editor.name
    choose = partial(_choose_output, editor, name)
    editor.stack.open(ExportDialog(editor.stack, document, choose, editor.notify, title))


def _choose_output(
    editor: Editor,
    name: str,
    suffix: str,
    on_chosen: Callable[[Path], object],
    columns: Sequence[str] = (),
) -> None:
    def chosen(path: Path) -> None:
        editor.chose("exports", path)
        on_chosen(path)

    # A draft is named after the PDF or picture that it shows, so the plain name may be that file.
    names = chain([name], (f"{name} {number}" for number in count(2)))
    paths = (editor.folder_for("exports") / f"{each}{suffix}" for each in names)
    suggested = next(filterfalse(os.path.lexists, paths))
    held = [item.content for item in editor.workspace.document.stacked]
    check = partial(check_export, inputs=[*editor.inputs, *held], columns=columns)
    editor.stack.open(SaveChooser("Export", suggested, check, chosen))
