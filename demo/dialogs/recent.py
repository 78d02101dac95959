"""Recent documents and drafts, as thumbnails."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Event
from ..storage.recent import RecentDocument, recent_documents
from ..ui.controls import Control
from ..ui.dialog import dialog
from ..ui.theme import SMALL, STRONG
from ..ui.widgets import Ui
from .base import Dialog, foot_of
from .grid import PagedGrid

_CARD_PT = (250, 200)

_DocumentAction = Callable[[Path], object]


class RecentActions(NamedTuple):
    """What the list of recent documents can ask for."""

    open: _DocumentAction
    rename: Callable[[Path, Callable[[], object]], object]
    """It also takes what to call once the document has its new name."""
    move_to_bin: _DocumentAction
    browse: Callable[[], object]


class RecentDialog(Dialog):
    """Documents and drafts, newest first, to open, rename or move to the bin."""

    def __init__(
        self,
        actions: RecentActions,
        thumbnail: Callable[[Ui, RecentDocument, Rect], pygame.Surface | None],
    ) -> None:
        self._actions, self._thumbnail = actions, thumbnail
        self._grid = PagedGrid(_CARD_PT)
        self._binning: Path | None = None
        self._refresh()

    def handle(self, event: Event) -> None:
        super().handle(event)
        self._grid.handle(event)

    def dropped(self, path: Path) -> None:
        self.finish()
        self._actions.open(path)

    def draw(self, ui: Ui, now: float) -> None:
        buttons = [("Cancel", self.finish), ("Browse…", self.then(self._actions.browse))]
        body_pt = 720 if ui.bounds.height > ui.bounds.width else 460
        body = dialog(ui, "Open", "", buttons, width_pt=900, body_pt=body_pt)
        if not self._documents:
            ui.label("Your work will be listed here", body, colour=ui.theme.muted, align="centre")
        for document, rect in self._grid.tiles(ui, body.grown(6 * ui.pt), self._documents):
            self._draw_card(ui, rect.grown(-6 * ui.pt), document)
        self._grid.draw_buttons(ui, foot_of(ui, body))

    def _refresh(self) -> None:
        self._documents = recent_documents()

    def _move_to_bin(self, path: Path) -> None:
        self._binning = None
        self._actions.move_to_bin(path)
        self._refresh()

    def _ask(self, binning: Path | None) -> None:
        self._binning = binning

    def _draw_card(self, ui: Ui, card: Rect, document: RecentDocument) -> None:
        theme, pt, path = ui.theme, ui.pt, document.path
        open_it = self.then(partial(self._actions.open, path))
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
            # Keep lies where the bin's button was, so that a double tap removes nothing.
            keep = foot._replace(x=foot.right - 2 * side, width=2 * side)
            move = foot._replace(width=keep.x - foot.x - 6 * pt)
            ui.button(move, "Move to bin", partial(self._move_to_bin, path), look="primary")
            ui.button(keep, "Keep", partial(self._ask, None))
            return
        line = Rect(foot.x + 2 * pt, foot.y, foot.width - 2 * side - 4 * pt, side / 2)
        ui.label(document.name, line, STRONG)
        about = f"{_when(document.modified_s)} · {document.place}"
        ui.label(about, line.moved(0, line.height), SMALL, theme.muted)
        slot = Rect(foot.right - side, foot.y, side, side)
        rename = partial(self._actions.rename, path, self._refresh)
        ui.icon_button(slot.moved(-side, 0), f"Rename {document.name}", rename, "edit")
        ui.icon_button(slot, f"Remove {document.name}", partial(self._ask, path), "delete")


def _when(timestamp: float) -> str:
    time = datetime.fromtimestamp(max(timestamp, 0))
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - time.date()).days)
    return f"{day} {time:%H:%M}" if day else f"{time.day} {time:%b %Y}"
