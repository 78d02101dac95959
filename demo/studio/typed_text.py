"""Typing notes, lists and captions. The text reaches the document while it is being typed."""

from functools import partial

from ...engine.document.objects import KINDS, TextBox
from ...engine.workspace.events.actions import Add, Edit, Write
from ..dialogs.base import BLANK_TEXT
from ..dialogs.text import TextDialog
from .editor import Editor


def add_text(editor: Editor, kind: str) -> None:
    typing = _Typing(editor, kind)
    blank = ("Blank note", partial(editor.do, Add(kind, BLANK_TEXT))) if kind == "note" else None
    hint = KINDS[kind].text_hint
    editor.stack.open(TextDialog(f"New {kind}", hint, "", typing.write, typing.cancel, blank))


def type_at_pointer(editor: Editor) -> None:
    if editor.workspace.page is editor.workspace.canvas:
        editor.pane.start_typing(at=editor.stack.controls.pointer)


def type_at_tap(editor: Editor) -> None:
    """Edits the text that was tapped twice, or starts new text there if there is none."""
    workspace = editor.workspace
    if at := workspace.typing_place:
        editor.pane.start_typing(at=at)
    else:
        edit_text(editor)


def edit_text(editor: Editor) -> None:
    workspace = editor.workspace
    item = workspace.canvas.selected if workspace.page is workspace.canvas else None
    if isinstance(item, TextBox):
        editor.pane.start_typing(item)
    elif item and item.text:
        typing, title = _Typing(editor, None), f"Edit {item.kind}"
        words = item.text.strip()
        editor.stack.open(TextDialog(title, item.text_hint, words, typing.write, typing.cancel))


class _Typing:
    """All that is typed in one dialog, as one step to undo."""

    def __init__(self, editor: Editor, new_kind: str | None) -> None:
        self._editor, self._new_kind = editor, new_kind
        self._history = editor.workspace.history
        self._step_before = self._history.latest

    @property
    def _begun(self) -> bool:
        return self._history.latest is not self._step_before

    def write(self, text: str) -> None:
        if self._new_kind and not self._begun:
            self._editor.do(Add(self._new_kind, text))
        else:
            self._editor.do(Write(text or BLANK_TEXT, continues=self._begun))

    def cancel(self) -> None:
        if self._begun:
            self._editor.do(Edit("undo"))
