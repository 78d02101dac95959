"""What the menu and the toolbar's dialogs do. Each imports what it needs only when run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ...engine import pictures
from ...engine.actions import Add, Adopt, Drift, Show, Use, Write
from ...engine.document.document import Document
from ...engine.document.store import SUFFIX, read_document
from ...engine.errors import InputError
from ...engine.shortcuts import DESCRIPTIONS
from ...engine.workspace.playback import Playback
from ..boards import welcome_board
from ..models import new_workspace
from ..storage.autosave import drafts
from ..ui.theme import THEMES
from ..views.toolbar import Press
from ..window.prompts import Message, Shortcuts, TextPrompt
from .chooser import FileChooser
from .menu import Entry, Menu

if TYPE_CHECKING:
    from .studio import Studio

MAX_PICTURES_BYTES = 2 * 2**30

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


class Errands:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._window = studio.window
        self._shell = studio.window.shell

    def dialogs(self) -> dict[str, Press]:
        return {
            "menu": self._open_menu,
            "picture": partial(self._choose, "Add a picture", pictures.SUFFIXES, self._add_picture),
            "note": partial(self._add_text, "note"),
            "list": partial(self._add_text, "list"),
            "edit": self.edit_text,
        }

    def run_shortcut(self, key: str) -> bool:
        actions = {entry.key: entry.action for entry in self._entries()}
        actions |= {"return": self.edit_text, "ctrl+s": self._save, "shift+/": self._show_keys}
        if action := actions.get(key):
            action()
        return action is not None

    def take_dropped(self, path: Path) -> None:
        if path.suffix.lower() != SUFFIX:
            self._add_picture(path)
        elif self._may_leave():
            self._open(path)

    def save_as(self) -> None:
        self._choose("Save as", [SUFFIX], self._save_to, self._studio.name + SUFFIX)

    def _columns(self) -> dict[str, list[Entry]]:
        studio, window, leave = self._studio, self._window, self._may_leave()
        left_handed, tracked = studio.workspace.setup.left_handed, window.tracking is not None
        choose_document = partial(self._choose, "Open", [SUFFIX], self._open)
        return {
            "Document": [
                Entry("New", "plus", partial(self._new, Document) if leave else None, "ctrl+n"),
                Entry("Open…", "folder", choose_document if leave else None, "ctrl+o"),
                Entry("Save as…", "save", self.save_as, "ctrl+shift+s"),
                Entry("Export…", "export", self._choose_export, "ctrl+e"),
                Entry(
                    "Welcome board", "star", partial(self._new, welcome_board) if leave else None
                ),
            ],
            "Pen and eyes": [
                Entry("Take the lesson", "lesson", self._teach),
                Entry("Watch the tour", "arrow-right", self._watch_tour),
                Entry("Calibrate the tracker", "eye", self._calibrate if tracked else None),
                Entry("Correct drift", "target", self._correct_drift if tracked else None, "f8"),
                Entry("Measure the screen", "ruler", self._measure),
            ],
            "Window": [
                Entry(
                    "Dark theme", "moon", self._switch_theme, None, studio.settings.theme == "dark"
                ),
                Entry(
                    "Left-handed",
                    "hand",
                    partial(studio.do, Use(left_handed=not left_handed)),
                    None,
                    left_handed,
                ),
                Entry(
                    "Full screen", "fullscreen", window.toggle_fullscreen, None, window.fullscreen
                ),
                Entry("Inspector", "inspector", self._switch_inspector, "f12", studio.inspecting),
                Entry("Shortcuts", "keyboard", self._show_keys, "f1"),
            ],
        }

    def _entries(self) -> list[Entry]:
        return [entry for column in self._columns().values() for entry in column]

    def _may_leave(self) -> bool:
        """A recording is of one document, and work that is in no file must not be left behind."""
        session = self._studio.session
        return session.recorder is None and session.autosave.kept_in is not None

    def _open_menu(self) -> None:
        studio = self._studio
        before = studio.workspace.setup.eagerness

        def set_eagerness(eagerness: float) -> None:
            if eagerness != before:
                studio.do(Use(eagerness=eagerness))

        self._shell.open(Menu(studio.name, self._columns(), before, set_eagerness))

    def _show_keys(self) -> None:
        keys = {entry.key: entry.label for entry in self._entries() if entry.key}
        self._shell.open(Shortcuts({**DESCRIPTIONS, **keys, **_PEN_SHORTCUTS}))

    @contextmanager
    def _reporting(self, title: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._shell.open(Message(title, str(error)))
        except OSError as error:
            self._shell.open(Message(title, f"{error.filename}: {error.strerror}"))

    def _choose(
        self,
        title: str,
        suffixes: Sequence[str],
        on_done: Callable[[Path], object],
        name: str | None = None,
    ) -> None:
        folder = self._studio.session.autosave.path.parent
        start = Path.cwd() if folder == drafts() else folder
        self._shell.open(FileChooser(title, start, suffixes, on_done, name))

    def _new(self, make: Callable[[], Document]) -> None:
        with self._reporting("Nothing was changed"):
            self._studio.create(make())

    def _open(self, path: Path) -> None:
        with self._reporting("That file was not opened"):
            self._studio.session.autosave.settle()
            self._studio.load(read_document(path), path)

    def _save(self) -> None:
        autosave = self._studio.session.autosave
        autosave.settle()
        if autosave.problem or autosave.path.parent == drafts():
            self.save_as()
        else:
            self._studio.notify("Saved. Changes are always saved as you go")

    def _save_to(self, path: Path) -> None:
        with self._reporting("Not saved"):
            self._studio.session.save_as(path)
            self._studio.notify(f"Saved as {path.name}")

    def _choose_export(self) -> None:
        from ..export import EXPORTERS

        name = self._studio.name
        formats = [
            (
                suffix[1:].upper(),
                partial(self._choose, "Export", [suffix], self._export, name + suffix),
            )
            for suffix in EXPORTERS
        ]
        self._shell.open(Message("Export", "All that is on the canvas, as one page.", formats))

    def _export(self, path: Path) -> None:
        from ..export import export

        with self._reporting("Not exported"):
            export(self._studio.workspace.document, path, self._shell.theme)
            self._studio.notify(f"Exported as {path.name}")

    def _add_picture(self, path: Path) -> None:
        studio = self._studio
        with self._reporting("That picture was not added"):
            picture = pictures.read_picture(path)
            held = {item.picture for item in studio.workspace.document.stacked if item.picture}
            if sum(map(len, held | {picture})) > MAX_PICTURES_BYTES:
                raise InputError(
                    f"a document holds at most {MAX_PICTURES_BYTES >> 30} GB of pictures"
                )
            studio.do(Show("canvas"))
            studio.do(Add("picture", picture=picture))

    def _add_text(self, kind: Literal["note", "list"]) -> None:
        def add(text: str) -> None:
            self._studio.do(Add(kind, text))

        self._shell.open(TextPrompt(f"New {kind}", _HINTS[kind], "", add))

    def edit_text(self) -> None:
        def write(text: str) -> None:
            self._studio.do(Write(text))

        workspace = self._studio.workspace
        if workspace.page is workspace.canvas and (item := workspace.canvas.selected) and item.text:
            self._shell.open(TextPrompt(f"Edit {item.kind}", _HINTS[item.kind], item.text, write))

    def _switch_theme(self) -> None:
        settings = self._studio.settings
        settings.theme = "light" if settings.theme == "dark" else "dark"
        self._shell.theme = THEMES[settings.theme]

    def _switch_inspector(self) -> None:
        self._studio.inspecting = not self._studio.inspecting

    def _teach(self) -> None:
        from ..window.lesson import LessonSheet

        self._shell.open(LessonSheet(self._studio.workspace, lambda p: self._studio.do(Adopt(p))))

    def _watch_tour(self) -> None:
        from ..tour import tour
        from ..window.film import Film
        from ..window.player import Player

        header, events = tour()
        playback = Playback(new_workspace(header), events)
        self._shell.open(Player(Film(playback, self._shell.theme, live=True)))

    def _calibrate(self) -> None:
        from ..window.calibration import CalibrationSheet

        def done(_: object) -> None:
            if sheet.recalibrated:
                self._studio.do(Drift((0, 0)))

        assert self._window.tracking is not None
        sheet = CalibrationSheet(self._window.tracking, self._shell.screen, done)
        self._shell.open(sheet)

    def _correct_drift(self) -> None:
        from ..window.drift import DriftSheet

        assert self._window.tracking is not None
        self._shell.open(DriftSheet(self._window.tracking, self._shell.screen, self._studio.do))

    def _measure(self) -> None:
        from ..window.ruler import RulerSheet

        def keep(px_per_mm: float) -> None:
            self._studio.settings.px_per_mm = px_per_mm
            self._window.remeasure()

        self._shell.open(RulerSheet(self._shell.screen.px_per_mm, keep))
