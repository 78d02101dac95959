"""Draws the side panel's adaptation for each browsing state."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...engine.catalog.card import Card, split_left, split_top
from ...engine.catalog.index import index_of
from ...engine.catalog.products import Catalog
from ...engine.catalog.summaries import Trait, comparison
from ...engine.catalog.words import CatalogWords
from ...engine.eyes.browsing.adaptation import FADE_IN_S
from ...engine.numeric.geometry import Point, Rect, clamp
from ...engine.workspace.catalog_page import CatalogPage
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import Ui
from .catalog_card import category_colour, draw_tile_button, rows_that_fit, style_that_fits
from .catalog_options import CatalogOptions

GAP_PT = 8
SUMMARY_PT = 50
THUMBNAILS = 8
DIFFERENT_ROW_PT = (40, 56)
"""The least and greatest height of a row of values that differ."""
SAME_ROW_PT = 24


def opacity_of(shown_s: float, now: float) -> float:
    return clamp((now - shown_s) / FADE_IN_S, 0, 1)


def mark_unseen_cards(ui: Ui, page: CatalogPage, cards: list[Card]) -> None:
    """Draws the overview's dot on each card that has not been looked at."""
    browsing = page.browsing
    if browsing.adaptation is None or browsing.adaptation.kind != "overview":
        return
    opacity = opacity_of(browsing.adaptation.t, page.state.now)
    for card in cards:
        if card.product.name not in browsing.seen:
            corner = Rect(card.rect.x, card.rect.y, 34 * ui.pt, 34 * ui.pt)
            with ui.faded(corner, opacity):
                _draw_unseen_mark(ui, corner.centre)


def _draw_unseen_mark(ui: Ui, centre: Point) -> None:
    ui.circle(centre, 6 * ui.pt, ui.theme.surface)
    ui.circle(centre, 4 * ui.pt, ui.theme.accent)


def _draw_overview(
    ui: Ui, rect: Rect, page: CatalogPage, _: Sequence[str], options: CatalogOptions
) -> None:
    """Draws a summary of each category that is in view."""
    catalog, pt = page.catalog, ui.pt
    seen = page.browsing.seen
    seen_counts = Counter(catalog.products[name].category for name in seen)
    cards = page.layout.visible_cards(page.scroll)
    categories = dict.fromkeys(card.product.category for card in cards)

    legend, rest = split_top(rect, 18 * pt)
    mark, words = split_left(legend._replace(height=16 * pt), 16 * pt)
    _draw_unseen_mark(ui, (mark.x + 6 * pt, mark.centre[1]))
    ui.label(options.words.unseen_mark, words, SMALL, ui.theme.muted)

    side = _columns(rest, THUMBNAILS, 4 * pt)[0].width
    roomy_px = side + (SUMMARY_PT + 3 * GAP_PT) * pt
    row_px = clamp(rest.height // max(len(categories), 1), SUMMARY_PT * pt, roomy_px)
    for category, row in zip(
        categories, rows_that_fit(rest, row_px, len(categories)), strict=False
    ):
        summary, strip = split_top(row, SUMMARY_PT * pt)
        _draw_summary(ui, summary, catalog, category, seen_counts[category], options.words)
        if strip.height < side:
            continue
        tiles = _columns(strip._replace(height=side), THUMBNAILS, 4 * pt)
        for product, tile in zip(catalog.categories[category], tiles, strict=False):
            draw_tile_button(ui, catalog, product, tile, options.send)
            if product.name not in seen:
                _draw_unseen_mark(ui, (tile.x + 7 * pt, tile.y + 7 * pt))


def _draw_summary(
    ui: Ui, rect: Rect, catalog: Catalog, category: str, seen: int, words: CatalogWords
) -> None:
    count, pt = len(catalog.categories[category]), ui.pt
    limits = index_of(catalog).price_limits(category)
    prices = "".join(limits)
    if len(limits) == 2:
        prices = words.price_range.format(lowest=limits[0], highest=limits[1])
    upper, rest = split_top(split_top(rect, 6 * pt)[1], 22 * pt)
    name, cost = split_left(upper, max(upper.width - ui.width_of(prices) - 8 * pt, upper.width / 2))
    ui.label(category, name, STRONG)
    ui.label(prices, cost, BODY, align="right")
    meter, tally = split_left(rest._replace(height=20 * pt), rest.width - 116 * pt)
    track = Rect.around(meter.centre, meter.width, 6 * pt)
    ui.bar(track, seen / count, category_colour(ui, catalog, category))
    ui.label(
        words.seen.format(seen=f"{seen:,}", count=f"{count:,}"),
        tally,
        SMALL,
        ui.theme.muted,
        "right",
    )


def _draw_compare(
    ui: Ui, rect: Rect, page: CatalogPage, items: Sequence[str], options: CatalogOptions
) -> None:
    if not (products := page.catalog.among(items)):  # A replay may be given another catalog.
        return
    columns = _columns(rect, len(products), GAP_PT * ui.pt)
    picture_px = min(columns[0].width, 0.2 * rect.height)
    names_px = 28 * ui.pt
    for product, column in zip(products, columns, strict=True):
        picture, rest = split_top(column, picture_px)
        draw_tile_button(ui, page.catalog, product, picture, options.send)
        _draw_fitted(ui, product.name, rest._replace(height=names_px))

    rest = split_top(rect, picture_px + names_px)[1]
    rows = comparison(products, options.words.price)
    different_pt = clamp(rest.height / ui.pt // (len(rows) + 1), *DIFFERENT_ROW_PT)
    for done, row in enumerate(rows):
        height = (SAME_ROW_PT if row.shared else different_pt) * ui.pt
        left = len(rows) - done
        if rest.height < height + (SAME_ROW_PT * ui.pt if left > 1 else 0):
            words = options.words.more_rows.format(count=left)
            ui.label(words, rest._replace(height=SAME_ROW_PT * ui.pt), SMALL, ui.theme.muted)
            break
        place, rest = split_top(rest, height)
        if row.shared:
            _draw_likeness(ui, place, row, options.words)
        else:
            _draw_values(ui, place, row)


def _draw_values(ui: Ui, rect: Rect, row: Trait) -> None:
    """Draws each product's value, with a sign between neighbours that differ."""
    pt = ui.pt
    band = rect._replace(height=rect.height - 3 * pt)
    ui.box(band, ui.theme.accent_soft if row.differs else ui.theme.sunken, 8 * pt)
    title, values = split_top(Rect.around(band.centre, band.width, 35 * pt), 16 * pt)
    ui.label(row.name, title, SMALL, ui.theme.muted, "centre")
    cells = _columns(values, len(row.values), GAP_PT * pt)
    for value, cell in zip(row.values, cells, strict=True):
        _draw_fitted(ui, value or "–", cell.grown(-5 * pt))
    known = [each for each in zip(row.meanings, cells, strict=True) if each[0] is not None]
    for (left, _), (right, cell) in pairwise(known):
        if left != right:
            sign = Rect.around((cell.x - GAP_PT * pt / 2, cell.centre[1]), 16 * pt, cell.height)
            ui.label("≠", sign, BODY, ui.theme.accent, "centre")


def _draw_likeness(ui: Ui, rect: Rect, row: Trait, words: CatalogWords) -> None:
    same = words.same_for_both if len(row.values) == 2 else words.same_for_all
    ui.label(same.format(name=row.name, value=row.values[0]), rect, SMALL, ui.theme.muted, "centre")


def _draw_discover(
    ui: Ui, rect: Rect, page: CatalogPage, items: Sequence[str], options: CatalogOptions
) -> None:
    pt = ui.pt
    width = _columns(rect, 2, GAP_PT * pt)[0].width
    row_px = min(rect.height // 2, width + 96 * pt)
    cells = [
        cell for row in rows_that_fit(rect, row_px, 2) for cell in _columns(row, 2, GAP_PT * pt)
    ]
    for product, cell in zip(page.catalog.among(items), cells, strict=False):
        picture, rest = split_top(cell, min(width, row_px - 52 * pt))
        draw_tile_button(ui, page.catalog, product, picture, options.send)
        title, rest = split_top(split_top(rest, 4 * pt)[1], 20 * pt)
        price, caption = split_top(rest, 20 * pt)
        ui.label(product.name, title, STRONG)
        ui.label(product.price, price)
        if caption.height >= 34 * pt:
            ui.paragraph(product.caption, caption._replace(height=34 * pt), SMALL, ui.theme.muted)


def _draw_fitted(ui: Ui, words: str, cell: Rect) -> None:
    """Draws bold, centred text, in smaller type if it would otherwise be shortened."""
    style = style_that_fits(ui, words, cell.width, STRONG, SMALL._replace(bold=True))
    ui.label(words, cell, style, align="centre")


def _columns(rect: Rect, count: int, gap: float) -> list[Rect]:
    width = (rect.width + gap) / count - gap
    return [rect._replace(x=rect.x + index * (width + gap), width=width) for index in range(count)]


ADAPTATIONS: dict[str, Callable[[Ui, Rect, CatalogPage, Sequence[str], CatalogOptions], None]] = {
    "overview": _draw_overview,
    "compare": _draw_compare,
    "discover": _draw_discover,
}
"""The function that draws each kind of adaptation."""
