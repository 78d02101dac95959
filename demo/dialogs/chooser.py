"""Choosing a file to open or write, with the pen or by typing its path."""

# ruff: noqa: PTH110, PTH111, PTH112

import os  # Its path tests, unlike those of pathlib, never raise on a half-typed name.
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ...engine.document.store import SUFFIX
from ...engine.events import Do, Event
from ...engine.events.actions import Wheel
from ...engine.numeric.geometry import Rect, clamp
from ..storage.drafts import drafts_folder
from ..ui.controls import Control
from ..ui.dialog import dialog
from ..ui.field import TextField
from ..ui.theme import SMALL
from ..ui.widgets import BUTTON_PT, Ui
from .base import Dialog

COLUMNS = 2
ROWS = 7


class FileChooser(Dialog):
    """With a `name` it chooses a file to write, and asks before one is replaced."""

    takes_text = True

    def __init__(
        self,
        title: str,
        folder: Path,
        suffixes: Sequence[str],
        on_done: Callable[[Path], object],
        name: str | None = None,
    ) -> None:
        self._title, self._suffixes, self._on_done = title, tuple(suffixes), on_done
        self._writing = name is not None
        self._field = TextField()
        self._field.replace(name or "", selected=True)
        self._replacing: Path | None = None
        self._page = 0
        self._enter(folder)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, Do) and isinstance(event.action, Wheel):
            self._turn(-1 if event.action.dy > 0 else 1)

    def typed(self, text: str) -> None:
        self._field.type(text)

    def key(self, key: str) -> None:
        if key in ("return", "enter"):
            self._accept()
        else:
            self._field.key(key)

    def dropped(self, path: Path) -> None:
        self._field.replace(str(path))

    def draw(self, ui: Ui, now: float) -> None:
        verb = (
            "Replace" if self._replacing == self._chosen() else "Save" if self._writing else "Open"
        )
        buttons = [("Cancel", self.finish), (verb, self._accept if self._field.text else None)]
        body = dialog(ui, self._title, "", buttons, width_pt=720, body_pt=410)
        pt, height = ui.pt, BUTTON_PT * ui.pt
        self._draw_places(ui, body._replace(height=height))
        field = Rect(body.x, body.bottom - 66 * pt, body.width, 44 * pt)
        listing = Rect.spanning((body.x, body.y + height + 8 * pt), (body.right, field.y - 8 * pt))
        self._draw_entries(ui, listing)
        self._field.draw(ui, field)
        note = Rect(body.x, field.bottom + 2 * pt, body.width, 20 * pt)
        if self._complaint:
            ui.label(self._complaint, note, SMALL, ui.theme.danger)
        else:
            ui.label(f"In {self._folder}", note, SMALL, ui.theme.muted)

    def _draw_places(self, ui: Ui, row: Rect) -> None:
        places = {"Up": self._folder.parent, "Home": Path.home(), "Drafts": drafts_folder()}
        slot = row._replace(width=88 * ui.pt)
        for name, folder in places.items():
            ui.button(slot, name, partial(self._enter, folder) if folder.is_dir() else None)
            slot = slot.moved(96 * ui.pt, 0)
        if self._last_page:
            slot = slot._replace(x=row.right - slot.width)
            ui.button(
                slot, "Next", partial(self._turn, 1) if self._page < self._last_page else None
            )
            slot = slot.moved(-96 * ui.pt, 0)
            ui.button(slot, "Previous", partial(self._turn, -1) if self._page else None)

    def _draw_entries(self, ui: Ui, area: Rect) -> None:
        width, height, first = area.width / COLUMNS, area.height / ROWS, self._page * COLUMNS * ROWS
        if not self._entries:
            ui.label("Nothing suitable here", area, colour=ui.theme.muted, align="centre")
        for place, (is_file, name) in enumerate(self._entries[first : first + COLUMNS * ROWS]):
            column, row = divmod(place, ROWS)
            rect = Rect(area.x + column * width, area.y + row * height, width, height)
            if ui.control(Control(rect, name, partial(self._pick, name, is_file))):
                ui.box(rect, ui.theme.sunken, 8 * ui.pt)
            icon = ("canvas" if name.endswith(SUFFIX) else "picture") if is_file else "folder"
            ui.icon(icon, (rect.x + 20 * ui.pt, rect.centre[1]), 20 * ui.pt, ui.theme.muted)
            ui.label(name, Rect(rect.x + 40 * ui.pt, rect.y, width - 48 * ui.pt, height))

    @property
    def _last_page(self) -> int:
        return max(len(self._entries) - 1, 0) // (COLUMNS * ROWS)

    def _turn(self, pages: int) -> None:
        self._page = int(clamp(self._page + pages, 0, self._last_page))

    def _enter(self, folder: Path) -> None:
        self._folder, self._page, self._complaint = folder.absolute(), 0, ""
        try:
            with os.scandir(folder) as found:
                entries = [(not entry.is_dir(), entry.name) for entry in found]
        except OSError as error:
            entries, self._complaint = [], f"{folder}: {error.strerror}"
        self._entries = [
            (is_file, name)
            for is_file, name in sorted(entries, key=lambda entry: (entry[0], entry[1].casefold()))
            if not name.startswith(".") and (not is_file or name.lower().endswith(self._suffixes))
        ]

    def _pick(self, name: str, is_file: bool) -> None:
        if not is_file:
            self._enter(self._folder / name)
            return
        self._field.replace(name)
        if not self._writing:
            self._accept()

    def _chosen(self) -> Path:
        path = self._folder / os.path.expanduser(self._field.text.strip())
        if self._writing and not os.path.isdir(path) and path.suffix.lower() not in self._suffixes:
            return path.with_name(path.name + self._suffixes[0])
        return path

    def _accept(self) -> None:
        path = self._chosen()
        if os.path.isdir(path):
            self._field.replace("")
            self._enter(path)
        elif not os.path.isdir(path.parent):
            self._complaint = f"There is no folder {path.parent}"
        elif self._writing and os.path.exists(path) and self._replacing != path:
            self._replacing, self._complaint = path, f"{path.name} is already there. Replace it?"
        else:
            self.finish()
            self._on_done(path)
