"""What the menu's entries and their keys do."""

from __future__ import annotations

from functools import partial

from ...engine.document.document import Document
from ...engine.workspace.events.actions import Use
from ...engine.workspace.events.shortcuts import DESCRIPTIONS
from ..boards import welcome_board
from ..dialogs.menu import Menu, MenuEntry
from ..dialogs.shortcuts import ShortcutsDialog
from ..ui.theme import THEMES
from ..views.button_rows import Press
from . import exports, guides
from .catalogs import Catalogs
from .clipboard import Clipboard
from .documents import Documents
from .editor import Editor
from .typed_text import edit_text, type_at_pointer

_PEN_SHORTCUTS = {
    "right button": "Force a command, or pan",
    "shift+pen": "Force ink",
    "ctrl+wheel": "Zoom at the pointer",
    "t": "Type at the pointer",
    "return": "Edit the selected text",
    "ctrl+f": "Search",
    "f3": "Next match",
    "f11": "Full screen",
    "ctrl+q": "Quit",
}


class MenuActions:
    """The menu's entries as they stand at each moment, and the keys that run them."""

    def __init__(
        self,
        editor: Editor,
        documents: Documents,
        clipboard: Clipboard,
        catalogs: Catalogs,
        *,
        inspecting: bool,
    ) -> None:
        self.inspecting = inspecting
        self._editor = editor
        self._documents = documents
        self._clipboard = clipboard
        self._catalogs = catalogs

    def open(self) -> None:
        editor = self._editor
        state = editor.workspace.state
        choices = Use(eagerness=state.eagerness, finger=state.finger)
        editor.stack.open(Menu(editor.name, self._columns(), choices, editor.do))

    def run_shortcut(self, key: str) -> bool:
        actions = {entry.key: entry.action for entry in self._entries()}
        actions |= {
            "return": partial(edit_text, self._editor),
            "t": partial(type_at_pointer, self._editor),
            "ctrl+s": self._documents.save,
            "ctrl+v": self._clipboard.paste,
            "shift+/": self._show_keys,
        }
        if action := actions.get(key):
            action()
        return action is not None

    def start_blank(self) -> None:
        if self._editor.may_leave:
            self._documents.new(Document)

    def _columns(self) -> dict[str, list[MenuEntry]]:
        return {
            "Document": self._document_entries(),
            "Pen and eyes" if self._editor.window.tracking else "Pen": self._guide_entries(),
            "Window": self._window_entries(),
        }

    def _entries(self) -> list[MenuEntry]:
        """The menu's entries, and the inspector's, whose key works even while it is left out."""
        shown = (entry for column in self._columns().values() for entry in column)
        return [*shown, self._inspector_entry]

    @property
    def _inspector_entry(self) -> MenuEntry:
        return MenuEntry("Inspector", "inspector", self._switch_inspector, "f12", self.inspecting)

    def _document_entries(self) -> list[MenuEntry]:
        editor, documents = self._editor, self._documents
        own_catalog = editor.workspace.document.catalog_file.path is not None
        return [
            MenuEntry("New", "plus", self._leaving(self.start_blank), "ctrl+n"),
            MenuEntry("Open…", "folder", self._leaving(documents.show_recent), "ctrl+o"),
            MenuEntry("Save as…", "save", documents.save_as, "ctrl+shift+s"),
            MenuEntry("Export…", "export", partial(exports.export_document, editor), "ctrl+e"),
            MenuEntry("Open a catalog…", "catalog", self._catalogs.choose),
            *[MenuEntry("Catalog columns…", "list", self._catalogs.choose_columns)] * own_catalog,
            *[MenuEntry("Sample catalog", "undo", self._catalogs.use_shipped)] * own_catalog,
        ]

    def _guide_entries(self) -> list[MenuEntry]:
        editor = self._editor
        entries = [
            MenuEntry("Welcome board", "star", self._leaving(self._show_welcome)),
            MenuEntry("Watch the tour", "arrow-right", partial(guides.watch_tour, editor)),
            MenuEntry("Calibrate the pen", "sliders", partial(guides.calibrate_pen, editor)),
            MenuEntry("Check my pen", "pen", partial(guides.check_pen, editor)),
        ]
        if tracker := editor.window.tracking:
            calibrate = partial(guides.calibrate, editor, tracker)
            correct = partial(guides.correct_drift, editor, tracker)
            entries += [
                MenuEntry("Calibrate the tracker", "eye", calibrate),
                MenuEntry("Correct drift", "target", correct, "f8"),
            ]
        return entries

    def _window_entries(self) -> list[MenuEntry]:
        editor, window = self._editor, self._editor.window
        dark, left_handed = editor.settings.theme == "dark", editor.workspace.state.left_handed
        switch_hand = partial(editor.do, Use(left_handed=not left_handed))
        return [
            MenuEntry("Dark theme", "moon", self._switch_theme, ticked=dark),
            MenuEntry("Left-handed", "hand", switch_hand, ticked=left_handed),
            MenuEntry(
                "Full screen", "fullscreen", window.toggle_fullscreen, ticked=window.fullscreen
            ),
            MenuEntry("Measure the screen", "ruler", partial(guides.measure, editor)),
            *[self._inspector_entry] * bool(self.inspecting or window.tracking),
            MenuEntry("Shortcuts", "keyboard", self._show_keys, "f1"),
        ]

    def _leaving(self, action: Press) -> Press | None:
        return action if self._editor.may_leave else None

    def _show_welcome(self) -> None:
        """Opens the welcome board, and turns off the ink lock, with which no step would work."""
        self._documents.new(welcome_board)
        self._editor.do(Use(mode="predict"))

    def _show_keys(self) -> None:
        keys = {entry.key: entry.label for entry in self._entries() if entry.key}
        self._editor.stack.open(ShortcutsDialog({**DESCRIPTIONS, **keys, **_PEN_SHORTCUTS}))

    def _switch_theme(self) -> None:
        settings = self._editor.settings
        settings.theme = "light" if settings.theme == "dark" else "dark"
        self._editor.stack.theme = THEMES[settings.theme]

    def _switch_inspector(self) -> None:
        self.inspecting = not self.inspecting
