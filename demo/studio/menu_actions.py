"""What the menu, its keys and the toolbar's dialogs do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from ...engine.document.document import Document
from ...engine.events.actions import Add, Use, Write
from ...engine.events.shortcuts import DESCRIPTIONS
from ..boards import welcome_board
from ..dialogs.menu import Entry, Menu
from ..dialogs.shortcuts import ShortcutsDialog
from ..dialogs.text import TextDialog
from ..ui.theme import THEMES
from ..views.toolbar import Press
from . import guides

if TYPE_CHECKING:
    from ..devices.tracking import Tracking
    from .studio import Studio

_HINTS = {
    "note": "With more than one line, the first is its title.",
    "list": "The first line is its title, and each line after it is a row.",
    "picture": "The words below the picture.",
}
_PEN_SHORTCUTS = {
    "right button": "Force a command, or pan",
    "shift+pen": "Force ink",
    "ctrl+wheel": "Zoom at the pointer",
    "return": "Edit the selected text",
    "f11": "Full screen",
    "ctrl+q": "Quit",
}


class MenuActions:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._stack = studio.window.stack

    def dialogs(self) -> dict[str, Press]:
        return {
            "menu": self._open_menu,
            "picture": self._studio.files.choose_picture,
            "note": partial(self._add_text, "note"),
            "list": partial(self._add_text, "list"),
            "edit": self.edit_text,
        }

    def run_shortcut(self, key: str) -> bool:
        actions = {entry.key: entry.action for entry in self._entries()}
        actions |= {
            "return": self.edit_text,
            "ctrl+s": self._studio.files.save,
            "shift+/": self._show_keys,
        }
        if action := actions.get(key):
            action()
        return action is not None

    def _columns(self) -> dict[str, list[Entry]]:
        return {
            "Document": self._document_entries(),
            "Pen and eyes": self._guide_entries(),
            "Window": self._window_entries(),
        }

    def _document_entries(self) -> list[Entry]:
        files = self._studio.files

        def leaving(action: Press) -> Press | None:
            return action if files.may_leave else None

        return [
            Entry("New", "plus", leaving(partial(files.new, Document)), "ctrl+n"),
            Entry("Open…", "folder", leaving(files.choose_document), "ctrl+o"),
            Entry("Save as…", "save", files.save_as, "ctrl+shift+s"),
            Entry("Export…", "export", files.choose_export, "ctrl+e"),
            Entry("Welcome board", "star", leaving(partial(files.new, welcome_board))),
        ]

    def _guide_entries(self) -> list[Entry]:
        studio = self._studio

        def tracking(guide: Callable[[Studio, Tracking], None]) -> Press | None:
            tracker = studio.window.tracking
            return partial(guide, studio, tracker) if tracker else None

        return [
            Entry("Take the lesson", "lesson", partial(guides.teach, studio)),
            Entry("Watch the tour", "arrow-right", partial(guides.watch_tour, studio)),
            Entry("Calibrate the tracker", "eye", tracking(guides.calibrate)),
            Entry("Correct drift", "target", tracking(guides.correct_drift), "f8"),
            Entry("Measure the screen", "ruler", partial(guides.measure, studio)),
        ]

    def _window_entries(self) -> list[Entry]:
        studio, window = self._studio, self._studio.window
        dark, left_handed = studio.settings.theme == "dark", studio.workspace.state.left_handed
        switch_hand = partial(studio.do, Use(left_handed=not left_handed))
        return [
            Entry("Dark theme", "moon", self._switch_theme, ticked=dark),
            Entry("Left-handed", "hand", switch_hand, ticked=left_handed),
            Entry("Full screen", "fullscreen", window.toggle_fullscreen, ticked=window.fullscreen),
            Entry("Inspector", "inspector", self._switch_inspector, "f12", studio.inspecting),
            Entry("Shortcuts", "keyboard", self._show_keys, "f1"),
        ]

    def _entries(self) -> list[Entry]:
        return [entry for column in self._columns().values() for entry in column]

    def _open_menu(self) -> None:
        studio = self._studio
        before = studio.workspace.state.eagerness

        def set_eagerness(eagerness: float) -> None:
            if eagerness != before:
                studio.do(Use(eagerness=eagerness))

        self._stack.open(Menu(studio.name, self._columns(), before, set_eagerness))

    def _show_keys(self) -> None:
        keys = {entry.key: entry.label for entry in self._entries() if entry.key}
        self._stack.open(ShortcutsDialog({**DESCRIPTIONS, **keys, **_PEN_SHORTCUTS}))

    def _add_text(self, kind: Literal["note", "list"]) -> None:
        def add(text: str) -> None:
            self._studio.do(Add(kind, text))

        self._stack.open(TextDialog(f"New {kind}", _HINTS[kind], "", add))

    def edit_text(self) -> None:
        def write(text: str) -> None:
            self._studio.do(Write(text))

        workspace = self._studio.workspace
        if workspace.page is workspace.canvas and (item := workspace.canvas.selected) and item.text:
            self._stack.open(TextDialog(f"Edit {item.kind}", _HINTS[item.kind], item.text, write))

    def _switch_theme(self) -> None:
        settings = self._studio.settings
        settings.theme = "light" if settings.theme == "dark" else "dark"
        self._stack.theme = THEMES[settings.theme]

    def _switch_inspector(self) -> None:
        self._studio.inspecting = not self._studio.inspecting
