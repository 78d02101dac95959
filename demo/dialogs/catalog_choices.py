"""Choosing an order or a category of the catalog, from buttons that the pen can tap."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...engine.catalog.card import split_left
from ...engine.catalog.index import index_of
from ...engine.numeric.geometry import Rect
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.events.catalog_actions import Jump, Sort
from ..ui.controls import Control
from ..ui.dialog import dialog
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import BUTTON_PT, Ui
from ..views.catalog_options import Send
from ..views.catalog_shopping import ORDERS, order_name
from .base import Dialog

ROW_PT = BUTTON_PT + 4
MOST_ROWS = 9


class Option(NamedTuple):
    """One button of an `OptionList`."""

    name: str
    on_press: Callable[[], object]
    chosen: bool = False
    products: int | None = None


class OptionList:
    """Options in columns, a page at a time if they do not all fit."""

    def __init__(self) -> None:
        self._page = 0

    def draw(
        self, ui: Ui, rect: Rect, count: int, option_at: Callable[[int], Option], columns: int = 1
    ) -> None:
        """Draws a page of `count` options, calling `option_at` only for those that show."""
        step = ROW_PT * ui.pt
        rows = max(int((rect.height + 1) // step), 2)
        if count > rows * columns:
            rows -= 1
            pages = -(-count // (rows * columns))
            self._page = min(self._page, pages - 1)
            self._draw_turner(ui, Rect(rect.x, rect.y + rows * step, rect.width, step), pages)
        else:
            self._page = 0
        first, width = self._page * rows * columns, rect.width / columns
        for place in range(min(count - first, rows * columns)):
            row, column = divmod(place, columns)
            cell = Rect(rect.x + column * width, rect.y + row * step, width, step)
            _draw_option(ui, cell.grown(-2 * ui.pt), option_at(first + place))

    def _draw_turner(self, ui: Ui, row: Rect, pages: int) -> None:
        ui.label(f"{self._page + 1} of {pages:,}", row, SMALL, ui.theme.muted, "centre")
        width = min(88 * ui.pt, row.width / 3)
        for name, x, by in ("Back", row.x, -1), ("More", row.right - width, 1):
            turn = partial(setattr, self, "_page", (self._page + by) % pages)
            ui.button(Rect(x, row.y, width, row.height).grown(-2 * ui.pt), name, turn, look="quiet")


def _draw_option(ui: Ui, cell: Rect, option: Option) -> None:
    theme, pt = ui.theme, ui.pt
    hovered = ui.control(Control(cell, option.name, option.on_press))
    fill = theme.accent_soft if option.chosen else theme.sunken if hovered else theme.paper
    ui.box(cell, fill, 10 * pt, theme.accent if option.chosen else None)
    inside = Rect.around(cell.centre, cell.width - 24 * pt, cell.height)
    count = "" if option.products is None else f"{option.products:,}"
    name, tally = split_left(inside, inside.width - ui.width_of(count, SMALL) - 6 * pt)
    ui.label(option.name, name, STRONG if option.chosen else BODY)
    ui.label(count, tally, SMALL, theme.muted, "right")


class SortDialog(Dialog):
    """Offers the orders in which products can be shown."""

    def __init__(self, page: CatalogPage, send: Send) -> None:
        self._options = [
            Option(name, self.then(partial(send, Sort(*order))), name == order_name(page.query))
            for order, name in ORDERS.items()
        ]
        self._list = OptionList()

    def draw(self, ui: Ui, now: float) -> None:
        count, buttons = len(self._options), [("Close", self.finish)]
        body = dialog(ui, "Sort", "", buttons, width_pt=360, body_pt=count * ROW_PT)
        self._list.draw(ui, body, count, self._options.__getitem__)


class CategoryDialog(Dialog):
    """Offers the categories that the search and filters have left, to jump to."""

    def __init__(self, page: CatalogPage, send: Send) -> None:
        self._index, self._send, self._list = index_of(page.catalog), send, OptionList()
        found = self._index.categories[self._index.found(page.query)]
        self._counts = np.bincount(found)
        self._numbers = np.flatnonzero(self._counts)

    def draw(self, ui: Ui, now: float) -> None:
        count, buttons = len(self._numbers), [("Close", self.finish)]
        rows = min(-(-count // 2), MOST_ROWS)
        body = dialog(ui, "Go to a category", "", buttons, width_pt=600, body_pt=rows * ROW_PT)
        self._list.draw(ui, body, count, self._option_at, columns=2)

    def _option_at(self, place: int) -> Option:
        number = self._numbers[place]
        name = self._index.category_names[number]
        return Option(
            name, self.then(partial(self._send, Jump(name))), products=self._counts[number]
        )
