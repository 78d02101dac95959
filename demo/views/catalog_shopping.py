"""The catalog's search, sort and filter controls, and the shortlist's comparison table."""

from functools import partial
from pathlib import PurePath

from ...engine.catalog.card import Card, split_left, split_top
from ...engine.catalog.layout import TRAIT_PT, SideBySide
from ...engine.catalog.query import Order, Query
from ...engine.numeric.geometry import Rect
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.events.actions import Action
from ...engine.workspace.events.catalog_actions import Filter, ProductAction, Search
from ..ui.controls import Control
from ..ui.theme import BODY, HEADING, SMALL, STRONG
from ..ui.widgets import BUTTON_PT, ICON_PT, Ui
from .button_rows import Press
from .catalog_options import CatalogOptions

ORDERS: dict[tuple[Order, bool], str] = {
    ("catalog", False): "By category",
    ("price", False): "Lowest price first",
    ("price", True): "Highest price first",
    ("name", False): "Name, A to Z",
    ("name", True): "Name, Z to A",
}
NOTICE_PT = 420


def order_name(query: Query) -> str:
    return ORDERS.get((query.order, query.descending), ORDERS["catalog", False])


def draw_shop_bar(ui: Ui, row: Rect, page: CatalogPage, options: CatalogOptions) -> None:
    """Draws the search box and the buttons beside it, at the top of the side panel."""
    query, side = page.query, row.height
    box, rest = split_left(row, row.width - 3 * side - 4 * ui.pt)
    _draw_search_box(ui, box, query.text, options)
    buttons = ("Sort", "sort", query.order != "catalog"), ("Filter", "filter", query.filtered)
    for place, (name, icon, active) in enumerate([*buttons, ("Categories", "list", False)]):
        rect = Rect(rest.right - (3 - place) * side, row.y, side, side)
        ui.icon_button(rect, name, options.dialogs[name.lower()], icon, active=active)


def _draw_search_box(ui: Ui, box: Rect, text: str, options: CatalogOptions) -> None:
    theme = ui.theme
    hovered = ui.control(Control(box, "Search", options.dialogs["search"]))
    ui.box(box, theme.paper, 10 * ui.pt, theme.accent if text or hovered else theme.line)
    icon, words = split_left(box, 36 * ui.pt)
    ui.icon("search", icon.centre, ICON_PT * ui.pt, theme.muted)
    if text:
        words, clear = split_left(words, words.width - box.height)
        ui.icon_button(clear, "Clear the search", partial(options.send, Search()), "close")
    ui.label(text or "Search", words, BODY, theme.text if text else theme.muted)


def draw_side_by_side_heading(ui: Ui, row: Rect, count: int, options: CatalogOptions) -> None:
    back = partial(options.send, ProductAction("browse"))
    button, rest = split_left(row, ui.button_width("All products", "catalog"))
    ui.button(button, "All products", back, "catalog")
    rest, export = split_left(rest, max(rest.width - ui.button_width("Export…", "export"), ui.pt))
    if "export_shortlist" in options.dialogs:
        ui.button(export, "Export…", options.dialogs["export_shortlist"], "export")
    if ui.width_of(title := f"Your shortlist of {count:,}", HEADING) <= rest.width:
        ui.label(title, rest, HEADING, align="centre")


def draw_table(ui: Ui, page: CatalogPage, compared: SideBySide, cards: list[Card]) -> None:
    """Draws each card's values beneath it, and marks those that differ with a sign and bold."""
    theme, pt = ui.theme, ui.pt
    places = {product.name: place for place, product in enumerate(compared.products)}
    marks = [trait.marks for trait in compared.traits]
    for card in cards:
        rest = page.layout.table_under(card)
        place = places[card.product.name]
        for trait, marked in zip(compared.traits, marks, strict=True):
            differs = marked[place]
            line, rest = split_top(rest, round(TRAIT_PT * pt))
            if not line.overlaps(ui.visible):
                continue
            cell = split_top(line, 4 * pt)[1]
            ui.box(cell, theme.accent_soft if differs else theme.sunken, 8 * pt)
            inside = Rect.around(cell.centre, cell.width - 20 * pt, 36 * pt)
            name, value = split_top(inside, 16 * pt)
            ui.label(trait.name, name._replace(width=name.width - 12 * pt), SMALL, theme.muted)
            if differs:
                ui.label("≠", name, SMALL, theme.accent, "right")
            ui.label(trait.values[place] or "–", value, STRONG if differs else BODY)


def draw_why_empty(ui: Ui, page: CatalogPage, options: CatalogOptions) -> None:
    """Draws why the page has no cards, with a button that brings them back."""
    path = page.document.catalog_file.path
    if page.comparing:
        notice = "Nothing is on your shortlist", "Drag products to it, and compare them here."
        _draw_notice(ui, page, *notice, "Browse", partial(options.send, ProductAction("browse")))
    elif page.catalog.products:
        clear = partial(_send_all, options, Search(), Filter())
        notice = "No product matches", "Try fewer words, or wider filters."
        _draw_notice(ui, page, *notice, "Show all products", clear)
    elif path:
        words = "Your shortlist and notes are safe, and come back with the catalog."
        title = f"{PurePath(path).name} is not where it was"
        _draw_notice(ui, page, title, words, "Find it…", options.dialogs.get("catalog"))


def _draw_notice(
    ui: Ui, page: CatalogPage, title: str, words: str, label: str, on_press: Press | None
) -> None:
    viewport, pt = page.layout.viewport, ui.pt
    area = Rect.around(viewport.centre, min(NOTICE_PT * pt, viewport.width), 180 * pt)
    rest = split_top(area, ui.paragraph(title, area, HEADING, align="centre") - area.y + 8 * pt)[1]
    below = ui.paragraph(words, rest, BODY, ui.theme.muted, "centre")
    button = Rect.around((area.centre[0], below + 36 * pt), ui.button_width(label), BUTTON_PT * pt)
    ui.button(button, label, on_press, look="primary")


def _send_all(options: CatalogOptions, *actions: Action) -> None:
    for action in actions:
        options.send(action)
