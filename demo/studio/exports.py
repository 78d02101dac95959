"""Exporting the canvas, or the selection, from the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...engine.document.document import Document
from ...engine.files.output import check_output
from ..dialogs.chooser import SaveChooser
from .editor import Editor


def export_document(editor: Editor) -> None:
    _export(editor, editor.workspace.document, "Export")


def export_selection(editor: Editor) -> None:
    _export(editor, editor.workspace.canvas.selection.clip().document(), "Export the selection")


def _export(editor: Editor, document: Document, title: str) -> None:
    from ..dialogs.export import ExportDialog

    choose = partial(_choose_output, editor)
    editor.stack.open(ExportDialog(editor.stack, document, choose, editor.notify, title))


def _choose_output(editor: Editor, suffix: str, on_chosen: Callable[[Path], object]) -> None:
    def chosen(path: Path) -> None:
        editor.chose("exports", path)
        on_chosen(path)

    suggested = editor.folder_for("exports") / f"{editor.name}{suffix}"
    check = partial(check_output, inputs=editor.inputs)
    editor.stack.open(SaveChooser("Export", suggested, check, chosen))
