"""Recent documents and drafts, as thumbnails."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from ...engine.catalog.card import split_top
from ...engine.document.text.phrases import MAX_PHRASE_CHARACTERS, Phrase, plain
from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Event
from ..searching import DocumentSearch
from ..storage.recent import RecentDocument, recent_documents
from ..ui.controls import Control
from ..ui.dialog import dialog
from ..ui.field import STYLE, TextField
from ..ui.theme import SMALL, STRONG
from ..ui.widgets import Ui
from .base import TypingDialog, foot_of
from .grid import PagedGrid

_CARD_PT = (250, 200)
_POLL_S = 0.05
_NO_DOCUMENTS = "Your work will be listed here"

_DocumentAction = Callable[[Path], object]


class RecentActions(NamedTuple):
    """The callbacks of the list of recent documents."""

    open: _DocumentAction
    rename: Callable[[Path, Callable[[], object]], object]
    """Asks for a document's new name, and then calls the given function."""
    move_to_bin: _DocumentAction
    browse: Callable[[], object]
    find: Callable[[Path, str], object]
    """Shows the first match of some words, if this document has been opened."""


class RecentDialog(TypingDialog):
    """Documents and drafts, newest first, to search, open, rename or move to the bin."""

    def __init__(
        self,
        actions: RecentActions,
        thumbnail: Callable[[Ui, RecentDocument, Rect], pygame.Surface | None],
        *,
        live: bool = False,
    ) -> None:
        """Lists the documents. In a `live` window, they are searched in the background."""
        super().__init__(TextField())
        self._live = live
        self._search = DocumentSearch((), live=live)
        self._actions, self._thumbnail = actions, thumbnail
        self._grid = PagedGrid(_CARD_PT)
        self._binning: Path | None = None
        self._refresh()

    def handle(self, event: Event) -> None:
        super().handle(event)
        self._grid.handle(event)

    def key(self, key: str) -> None:
        if key in ("return", "enter"):
            self._keys_shown = False
        else:
            self._field.key(key)

    def close(self) -> None:
        self._search.close()

    def dropped(self, path: Path) -> None:
        self.finish()
        self._actions.open(path)

    def draw(self, ui: Ui, now: float) -> None:
        buttons = [("Cancel", self.finish), ("Browse…", self.then(self._actions.browse))]
        body_pt = 780 if ui.bounds.height > ui.bounds.width else 520
        body = dialog(ui, "Open", "", buttons, width_pt=900, body_pt=body_pt)
        field_pt = max(ui.button_pt, 44)
        field, cards = split_top(self._draw_keys(ui, body), (field_pt + 14) * ui.pt)
        self._search.look_for(self._field.text[:MAX_PHRASE_CHARACTERS].strip())
        progress, documents = self._search.advance(), self._listed()
        self._draw_field(ui, field._replace(height=field_pt * ui.pt), progress)
        if not documents and progress == 1:
            words = "No document has these words" if self._documents else _NO_DOCUMENTS
            ui.label(words, cards, colour=ui.theme.muted, align="centre")
        for document, rect in self._grid.tiles(ui, cards.grown(6 * ui.pt), documents):
            self._draw_card(ui, rect.grown(-6 * ui.pt), document)
        self._grid.draw_buttons(ui, foot_of(ui, body).moved((ui.button_pt + 16) * ui.pt, 0))

    def _refresh(self) -> None:
        self._documents = recent_documents()
        self._search.close()
        self._search = DocumentSearch([each.path for each in self._documents], live=self._live)

    def _listed(self) -> list[RecentDocument]:
        """The documents that have the words of the search in their name or their text."""
        if not self._search.words:
            return self._documents
        phrase, counts = Phrase(self._search.words), self._search.counts
        return [
            each
            for each in self._documents
            if counts.get(each.path) or phrase.count_in(plain(each.name))
        ]

    def _draw_field(self, ui: Ui, rect: Rect, progress: float) -> None:
        self._field.draw(ui, rect)
        if not self._field.text and not ui.controls.composition:
            hint = rect.grown(-10 * ui.pt).moved(4 * ui.pt, 0)
            ui.label("Search names, PDFs, notes and lists", hint, STYLE, ui.theme.muted)
            ui.control(Control(rect, "Search", partial(setattr, self, "_keys_shown", True)))
        if progress < 1:
            ui.bar(Rect(rect.x, rect.bottom + 3 * ui.pt, rect.width, 3 * ui.pt), progress)
            ui.animate(_POLL_S)

    def _open(self, path: Path) -> None:
        self._actions.open(path)
        if self._search.counts.get(path):
            self._actions.find(path, self._search.words)

    def _move_to_bin(self, path: Path) -> None:
        self._binning = None
        self._actions.move_to_bin(path)
        self._refresh()

    def _ask(self, binning: Path | None) -> None:
        self._binning = binning

    def _draw_card(self, ui: Ui, card: Rect, document: RecentDocument) -> None:
        theme, pt, path = ui.theme, ui.pt, document.path
        open_it = self.then(partial(self._open, path))
        hovered = ui.control(Control(card, document.name, open_it))
        side = ui.button_pt * pt
        face = card._replace(height=card.height - side - 12 * pt)
        ui.box(face, theme.paper, 10 * pt, theme.accent if hovered else theme.line)
        if picture := self._thumbnail(ui, document, room := face.grown(-5 * pt)):
            ui.stretch(picture, room.fitted(*picture.size))
        else:
            ui.icon("canvas", face.centre, 36 * pt, theme.line)
        foot = Rect(card.x, face.bottom + 6 * pt, card.width, side)
        if path == self._binning:
            # The Keep button lies where the bin's button was, so that a double tap removes nothing.
            keep = foot._replace(x=foot.right - 2 * side, width=2 * side)
            move = foot._replace(width=keep.x - foot.x - 6 * pt)
            ui.button(move, "Move to bin", partial(self._move_to_bin, path), look="primary")
            ui.button(keep, "Keep", partial(self._ask, None))
            return
        line = Rect(foot.x + 2 * pt, foot.y, foot.width - 2 * side - 4 * pt, side / 2)
        ui.label(document.name, line, STRONG)
        about = f"{_when(document.modified_s)} · {document.place}"
        if count := self._search.counts.get(path):
            about = f"{count:,} {'match' if count == 1 else 'matches'} · {about}"
        ui.label(about, line.moved(0, line.height), SMALL, theme.muted)
        slot = Rect(foot.right - side, foot.y, side, side)
        rename = partial(self._actions.rename, path, self._refresh)
        ui.icon_button(slot.moved(-side, 0), f"Rename {document.name}", rename, "edit")
        ui.icon_button(slot, f"Remove {document.name}", partial(self._ask, path), "delete")


def _when(timestamp: float) -> str:
    time = datetime.fromtimestamp(max(timestamp, 0))
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - time.date()).days)
    return f"{day} {time:%H:%M}" if day else f"{time.day} {time:%b %Y}"
