"""Choosing files to open or a name to write to, with the pen or by typing a path."""

# ruff: noqa: PTH110, PTH111, PTH112

import os  # Its path tests, unlike those of pathlib, never raise on a half-typed name.
from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ...engine.document.store import SUFFIX
from ...engine.errors import InputError, explained
from ...engine.files.exports import ForeignFileError
from ...engine.files.importers import pdf, pictures
from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Event
from ..ui.controls import Control
from ..ui.dialog import dialog
from ..ui.field import TextField
from ..ui.theme import SMALL
from ..ui.widgets import Ui
from .base import TypingDialog, foot_of
from .grid import PagedGrid

_ROW_PT = (300, 42)
_PREVIEW_PT = (136, 124)
_PREVIEWED = (*pictures.SUFFIXES, pdf.SUFFIX)


class FolderEntry(NamedTuple):
    """A file or folder that is on offer."""

    path: Path
    is_file: bool
    has_preview: bool = False


class FileChooser(TypingDialog):
    """Shows a folder's folders by name, and then its suitable files, newest first."""

    def __init__(
        self, title: str, folder: Path, suffixes: Sequence[str], *, previews: bool = False
    ) -> None:
        super().__init__(TextField())
        self._title, self._suffixes, self._previews = title, tuple(suffixes), previews
        self._grid = PagedGrid(_PREVIEW_PT if previews else _ROW_PT)
        self._places = _places()
        self._ticked: list[Path] = []
        self._enter(folder)

    @property
    @abstractmethod
    def _verb(self) -> str:
        """The main button's label."""

    @abstractmethod
    def _tap(self, path: Path) -> None:
        """Handles a tap on a file in the list."""

    @abstractmethod
    def _choose(self) -> None:
        """Handles the main button, when the typed path is not a folder."""

    def handle(self, event: Event) -> None:
        super().handle(event)
        self._grid.handle(event)

    def key(self, key: str) -> None:
        if key not in ("return", "enter"):
            self._field.key(key)
        elif self._answered:
            self._accept()

    def dropped(self, path: Path) -> None:
        self._field.replace(str(path))

    def draw(self, ui: Ui, now: float) -> None:
        buttons = [("Cancel", self.finish), (self._verb, self._accept if self._answered else None)]
        upright = ui.bounds.height > ui.bounds.width
        body_pt = 720 if upright else 500 if self._previews else 420
        whole = dialog(ui, self._title, "", buttons, width_pt=780, body_pt=body_pt)
        body, pt, height = self._draw_keys(ui, whole), ui.pt, ui.button_pt * ui.pt
        self._draw_places(ui, body._replace(height=height))
        field = Rect(body.x, body.bottom - 66 * pt, body.width, 44 * pt)
        listing = Rect.spanning((body.x, body.y + height + 8 * pt), (body.right, field.y - 8 * pt))
        if listing.height >= height:  # A small window's keyboard hides the list.
            self._draw_listing(ui, listing, foot_of(ui, whole).moved(height + 16 * pt, 0))
        self._field.draw(ui, field)
        note = Rect(body.x, field.bottom + 2 * pt, body.width, 20 * pt)
        if self._complaint:
            ui.label(self._complaint, note, SMALL, ui.theme.danger)
        else:
            ui.label(f"In {self._folder}", note, SMALL, ui.theme.muted)

    @property
    def _answered(self) -> bool:
        return bool(self._field.text.strip() or self._ticked)

    @property
    def _typed_path(self) -> Path:
        return self._folder / os.path.expanduser(self._field.text.strip())

    def _accept(self) -> None:
        if self._field.text.strip() and os.path.isdir(folder := self._typed_path):
            self._field.replace("")
            self._enter(folder)
        else:
            self._choose()

    def _enter(self, folder: Path) -> None:
        self._folder, self._grid.page, self._complaint = Path(os.path.normpath(folder)), 0, ""
        try:
            self._entries = _listed(self._folder, self._suffixes)
        except OSError as error:
            self._entries, self._complaint = [], str(explained(error))

    def _draw_places(self, ui: Ui, row: Rect) -> None:
        places = {"Up": self._folder.parent, **self._places}
        step = min(row.width / len(places), 116 * ui.pt)
        for place, (name, folder) in enumerate(places.items()):
            slot = Rect(row.x + place * step, row.y, step - 6 * ui.pt, row.height)
            ui.button(slot, name, partial(self._enter, folder) if folder != self._folder else None)

    def _draw_listing(self, ui: Ui, listing: Rect, foot: Rect) -> None:
        if not self._entries:
            ui.label("Nothing suitable here", listing, colour=ui.theme.muted, align="centre")
        for entry, rect in self._grid.tiles(ui, listing, self._entries):
            self._draw_entry(ui, rect.grown(-ui.pt), entry)
        self._grid.draw_buttons(ui, foot)

    def _draw_entry(self, ui: Ui, rect: Rect, entry: FolderEntry) -> None:
        path, theme, pt = entry.path, ui.theme, ui.pt
        on_press = partial(self._tap if entry.is_file else self._enter, path)
        if ui.control(Control(rect, path.name, on_press)):
            ui.box(rect, theme.sunken, 8 * pt)
        if path in self._ticked:
            ui.box(rect, theme.accent_soft, 8 * pt, theme.accent)
        icon = "folder" if not entry.is_file else "canvas" if path.suffix == SUFFIX else "note"
        if not self._previews:
            ui.icon(icon, (rect.x + 20 * pt, rect.centre[1]), 20 * pt, theme.muted)
            ui.label(path.name, Rect(rect.x + 40 * pt, rect.y, rect.width - 48 * pt, rect.height))
            return
        inside = rect.grown(-7 * pt)
        face = inside._replace(height=inside.height - 20 * pt)
        if entry.has_preview:
            ui.box(face, theme.line, 6 * pt)  # A border for white pages.
            ui.picture(path, face.grown(-3 * pt))
        else:
            ui.icon(icon, face.centre, 44 * pt, theme.muted)
        name = Rect(inside.x, face.bottom + 2 * pt, inside.width, 20 * pt)
        ui.label(path.name, name, SMALL, align="centre")
        if path in self._ticked:
            corner = rect.right - 16 * pt, rect.y + 16 * pt
            ui.circle(corner, 11 * pt, theme.accent)
            ui.icon("check", corner, 15 * pt, theme.on_accent)


class OpenChooser(FileChooser):
    """Chooses one file to read, as soon as it is tapped."""

    _verb = "Open"

    def __init__(
        self, title: str, folder: Path, suffixes: Sequence[str], on_done: Callable[[Path], object]
    ) -> None:
        super().__init__(title, folder, suffixes)
        self._on_done = on_done

    def _tap(self, path: Path) -> None:
        self.finish()
        self._on_done(path)

    def _choose(self) -> None:
        if os.path.exists(self._typed_path):
            self._tap(self._typed_path)
        else:
            self._complaint = f"There is no file {self._typed_path}"


class PictureChooser(FileChooser):
    """Chooses any number of files from their previews, in the order in which they were tapped."""

    def __init__(
        self,
        title: str,
        folder: Path,
        suffixes: Sequence[str],
        on_done: Callable[[list[Path]], object],
    ) -> None:
        super().__init__(title, folder, suffixes, previews=True)
        self._on_done = on_done

    @property
    def _verb(self) -> str:
        return f"Add {len(self._ticked)}" if len(self._ticked) > 1 else "Add"

    def dropped(self, path: Path) -> None:
        if path not in self._ticked:
            self._tap(path)

    def _tap(self, path: Path) -> None:
        (self._ticked.remove if path in self._ticked else self._ticked.append)(path)

    def _choose(self) -> None:
        typed = [self._typed_path] if self._field.text.strip() else []
        if typed and not os.path.exists(typed[0]):
            self._complaint = f"There is no file {typed[0]}"
        else:
            self.finish()
            self._on_done(list(dict.fromkeys([*self._ticked, *typed])))


class SaveChooser(FileChooser):
    """Chooses a name to write to, and asks before a file is replaced.

    `check` raises `InputError` for a path that must not be written.
    """

    def __init__(
        self,
        title: str,
        suggested: Path,
        check: Callable[[Path], object],
        on_done: Callable[[Path], object],
    ) -> None:
        super().__init__(title, suggested.parent, [suggested.suffix])
        self._check, self._on_done = check, on_done
        self._replacing: Path | None = None
        self._field.replace(suggested.name, selected=True)

    @property
    def _verb(self) -> str:
        return "Replace" if self._replacing == self._named else "Save"

    @property
    def _named(self) -> Path:
        path, (suffix,) = self._typed_path, self._suffixes
        return path if path.suffix.lower() == suffix else Path(f"{path}{suffix}")

    def _tap(self, path: Path) -> None:
        self._field.replace(path.name)

    def _choose(self) -> None:
        path = self._named
        question = f"{path.name} is already there. Replace it?"
        try:
            refusal = self._refusal(path)
        except ForeignFileError:
            refusal, question = None, f"{path.name} was not made by gazepen. Replace it for good?"
        if refusal:
            self._complaint = refusal
        elif os.path.exists(path) and self._replacing != path:
            self._replacing, self._complaint = path, question
        else:
            self.finish()
            self._on_done(path)

    def _refusal(self, path: Path) -> str | None:
        if not os.path.isdir(path.parent):
            return f"There is no folder {path.parent}"
        try:
            self._check(path)
        except ForeignFileError:
            raise
        except (InputError, OSError) as error:
            return f"{path.name}: {explained(error).cause}"
        except ValueError as error:
            return f"That name cannot be used: {error}"
        return None


def _places() -> dict[str, Path]:
    usual = {
        "Documents": platformdirs.user_documents_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
    }
    return {"Home": Path.home(), **{k: path for k, path in usual.items() if os.path.isdir(path)}}


def _listed(folder: Path, suffixes: tuple[str, ...]) -> list[FolderEntry]:
    ranked = []
    with os.scandir(folder) as found:
        for each in (each for each in found if not each.name.startswith(".")):
            name = each.name.casefold()
            with suppress(OSError):  # The file may be gone, or a broken link.
                if each.is_dir():
                    ranked.append(((0, 0.0, name), FolderEntry(Path(each), False)))
                elif name.endswith(suffixes) and each.is_file():
                    status = each.stat()
                    small = status.st_size <= pictures.MAX_PICTURE_BYTES
                    entry = FolderEntry(Path(each), True, small and name.endswith(_PREVIEWED))
                    ranked.append(((1, -status.st_mtime, name), entry))
    return [entry for _, entry in sorted(ranked)]
