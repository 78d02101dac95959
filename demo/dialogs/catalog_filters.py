"""Filtering the catalog by price and by attribute. Each change takes effect at once."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from ...engine.catalog.card import split_left, split_top
from ...engine.catalog.index import index_of
from ...engine.catalog.query import Query
from ...engine.numeric.geometry import Rect
from ...engine.numeric.samples import Floats
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.events.catalog_actions import Filter
from ..ui.dialog import dialog
from ..ui.theme import BODY, STRONG
from ..ui.widgets import BUTTON_PT, Ui
from ..views.catalog_options import Send
from .base import Dialog
from .catalog_choices import MOST_ROWS, ROW_PT, Option, OptionList

PRICE_STEPS = 24
PRICE = None
"""Stands for the price among the names of attributes."""


class FilterDialog(Dialog):
    """Lists what can be filtered by on one side, and the chosen one's values on the other."""

    def __init__(self, page: CatalogPage, send: Send) -> None:
        self._page, self._send, self._index = page, send, index_of(page.catalog)
        self._steps = price_steps(self._index.prices)
        self._names: list[str | None] = [*[PRICE] * bool(self._steps), *self._index.attribute_names]
        self._name_list = OptionList()
        self._show(next(iter(self._names), PRICE))

    def draw(self, ui: Ui, now: float) -> None:
        count = len(self._page.layout.shown)
        clear = partial(self._ask, Query()) if self._page.query.filtered else None
        show = f"Show {count:,} product{'' if count == 1 else 's'}"
        buttons = [("Remove filters", clear), (show, self.finish)]
        if not self._names:
            dialog(ui, "Filter", "This catalog has no prices or attributes.", buttons[1:])
            return
        body = dialog(ui, "Filter", "", buttons, width_pt=760, body_pt=MOST_ROWS * ROW_PT)
        names, rest = split_left(body, 0.3 * body.width)
        self._name_list.draw(ui, names, len(self._names), self._name_at)
        rule, rest = split_left(rest, 28 * ui.pt)
        ui.box(Rect.around(rule.centre, 1, rule.height), ui.theme.line)
        if self._name is PRICE:
            self._draw_prices(ui, rest)
        else:
            self._value_list.draw(ui, rest, len(self._values), self._value_at, columns=2)

    def _show(self, name: str | None) -> None:
        """Lists an attribute's values, counted among the products that other filters leave."""
        self._name, self._value_list, query = name, OptionList(), self._page.query
        others = tuple(pair for pair in query.attributes if pair[0] != name)
        found = self._index.found(replace(query, attributes=others))
        self._counts = self._index.value_counts(name or "", found)
        unlisted = [v for n, v in query.attributes if n == name and v not in self._counts]
        self._values = [*unlisted, *self._counts]

    def _name_at(self, place: int) -> Option:
        name, query = self._names[place], self._page.query
        limits = sum(limit is not None for limit in (query.min_price, query.max_price))
        chosen = limits if name is PRICE else sum(each == name for each, _ in query.attributes)
        return Option(
            name or "Price", partial(self._show, name), name == self._name, chosen or None
        )

    def _value_at(self, place: int) -> Option:
        value, query = self._values[place], self._page.query
        pair = self._name, value
        chosen = pair in query.attributes
        pairs = [each for each in query.attributes if each != pair] + [pair] * (not chosen)
        toggle = partial(self._ask, replace(query, attributes=tuple(pairs)))
        return Option(value, toggle, chosen, self._counts.get(value, 0))

    def _draw_prices(self, ui: Ui, rect: Rect) -> None:
        query, steps = self._page.query, self._steps
        for title, limit, stops in (
            ("From", query.min_price, [None, *steps]),
            ("Up to", query.max_price, [*steps, None]),
        ):
            label, rect = split_top(rect, BUTTON_PT * ui.pt)
            slider, rect = split_top(rect, 1.5 * BUTTON_PT * ui.pt)
            ui.label(title, label, BODY)
            amount = "Any price" if limit is None else f"{limit:,.2f}".removesuffix(".00")
            ui.label(amount, label, STRONG, align="right")
            nearest = min(stops, key=partial(_distance, limit))
            move = partial(self._limit, title == "From", stops)
            ui.slider(slider, title, stops.index(nearest) / len(steps), move)

    def _limit(self, lower: bool, stops: list[float | None], share: float) -> None:
        """Sets one price limit from its slider, and moves the other if they would cross."""
        low, high = self._page.query.min_price, self._page.query.max_price
        limit = stops[round(share * (len(stops) - 1))]
        low, high = (limit, high) if lower else (low, limit)
        if low is not None and high is not None and low > high:
            low = high = limit
        self._ask(replace(self._page.query, min_price=low, max_price=high))

    def _ask(self, query: Query) -> None:
        if query != self._page.query:
            pairs = query.attributes
            values = {name: tuple(v for n, v in pairs if n == name) for name, _ in pairs}
            self._send(Filter(query.min_price, query.max_price, dict(values)))


def price_steps(prices: Floats) -> list[float]:
    """Round amounts that divide the products about evenly, however their prices are spread."""
    priced = np.sort(prices[prices > 0])
    places = np.linspace(0, len(priced) - 1, min(PRICE_STEPS, len(priced))).astype(int)
    return sorted({float(f"{amount:.2g}") for amount in priced[places]})


def _distance(limit: float | None, stop: float | None) -> float:
    if limit is None or stop is None:
        return 0 if limit is stop else np.inf
    return abs(stop - limit)
