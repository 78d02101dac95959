"""Typing a search of the catalog, whose results show behind it letter by letter."""

from ...engine.catalog.card import split_left, split_top
from ...engine.numeric.geometry import Rect
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.events import Event, Pen
from ...engine.workspace.events.catalog_actions import MAX_SEARCH_CHARACTERS, Search
from ..ui.field import TextField
from ..ui.keyboard import HEIGHT_PT, ScreenKeyboard
from ..ui.theme import SMALL
from ..ui.widgets import Ui
from ..views.catalog_options import Send
from .base import Dialog

WIDTH_PT = 620
FIELD_PT = 44
MARGIN_PT = 14


class SearchDialog(Dialog):
    """The search field and its keyboard. Enter, Escape or a tap outside closes the dialog."""

    takes_text = True

    def __init__(self, page: CatalogPage, send: Send) -> None:
        self._page, self._send = page, send
        self._field = TextField()
        self._field.replace(page.query.text, selected=True)
        self._keyboard = ScreenKeyboard(self.typed, self.key)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, Pen) and event.phase == "up":
            self.finish()

    def typed(self, text: str) -> None:
        self._field.type(text)
        self._search()

    def key(self, key: str) -> None:
        if key in ("return", "enter"):
            self.finish()
        else:
            self._field.key(key)
            self._search()

    def draw(self, ui: Ui, now: float) -> None:
        pt, margin = ui.pt, MARGIN_PT * ui.pt
        width = min(WIDTH_PT * pt, ui.bounds.width - 4 * margin)
        height = (FIELD_PT + MARGIN_PT + HEIGHT_PT) * pt
        x = self._page.layout.viewport.centre[0] - width / 2
        inside = Rect(x, ui.bounds.bottom, width, height).kept_inside(ui.bounds.grown(-2 * margin))
        ui.panel(inside.grown(margin), 18)
        row, keys = split_top(inside, FIELD_PT * pt)
        field, rest = split_left(row, row.width - 196 * pt)
        count, done = split_left(rest, 108 * pt)
        self._field.draw(ui, field)
        ui.label(f"{len(self._page.layout.shown):,} found", count, SMALL, ui.theme.muted, "centre")
        ui.button(done, "Done", self.finish, look="primary")
        self._keyboard.draw(ui, split_top(keys, margin)[1])

    def _search(self) -> None:
        text = self._field.text[:MAX_SEARCH_CHARACTERS].strip()
        if text != self._page.query.text:
            self._send(Search(text))
