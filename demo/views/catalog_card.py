"""A product: as a card, as an opened card, and as a tile in the side panel."""

import time
from collections.abc import Hashable, Iterable
from functools import partial

import pygame

from ...engine.catalog.card import Card, split_left, split_top
from ...engine.catalog.index import index_of
from ...engine.catalog.products import Catalog, Product
from ...engine.catalog.words import CatalogWords
from ...engine.numeric.geometry import Rect, clamp
from ...engine.workspace.events.catalog_actions import ProductAction
from ..ui.controls import Control
from ..ui.painter import snapped
from ..ui.text import LINE_HEIGHT
from ..ui.theme import BODY, HEADING, SMALL, STRONG, TITLE, Colour, Style, translucent
from ..ui.widgets import Ui
from .catalog_options import Send

RADIUS_PT = 12
PADDING_PT = 12
WELL_MARGIN_PT = 6
WELL_RADIUS_PT = 8
WELL_TINT = 0.13
PICTURE_MARGIN = 0.04
PLACEHOLDER_PT = 56
FACES_PER_FRAME = 4
CATEGORY_HUES = ("orange", "blue", "green", "purple", "red", "black")


def category_colour(ui: Ui, catalog: Catalog, category: str) -> Colour:
    hue = CATEGORY_HUES[index_of(catalog).category_numbers[category] % len(CATEGORY_HUES)]
    return ui.theme.highlights[hue]


class CardFaces:
    """Keeps each card's face while it is on screen, so scrolling draws only those that arrive."""

    def __init__(self) -> None:
        self._faces: dict[Hashable, pygame.Surface] = {}

    def draw(self, ui: Ui, catalog: Catalog, cards: Iterable[Card], deadline: float) -> None:
        """Draws the cards. After the deadline, all but a few new ones wait for a later frame."""
        kept, self._faces = self._faces, {}
        made = 0
        for card in cards:
            area = snapped(card.rect)
            key = catalog, card.product.name, area.size, ui.theme, ui.pt
            if area.height > ui.bounds.height:  # A fixed layout may ask for any size.
                _draw_face(ui, catalog, card)
            elif key in kept or made < FACES_PER_FRAME or time.perf_counter() < deadline:
                made += key not in kept
                self._faces[key] = kept.get(key) or _face(ui, catalog, card, area.size)
                ui.surface.blit(self._faces[key], area)
            else:
                ui.box(card.rect, ui.theme.surface, RADIUS_PT * ui.pt)
                ui.animate()
            # The picture is drawn apart from the cached face, since it may still be decoding.
            _draw_picture(ui, card.product, _well_of(ui, card))


def draw_tile_button(ui: Ui, catalog: Catalog, product: Product, rect: Rect, send: Send) -> None:
    """Draws a product's picture as a button that opens the product."""
    _draw_well(ui, catalog, product, rect)
    _draw_picture(ui, product, rect)
    if ui.control(Control(rect, product.name, partial(send, ProductAction("open", product.name)))):
        ui.frame(rect, ui.theme.accent, WELL_RADIUS_PT * ui.pt, 2 * ui.pt)


def draw_details(ui: Ui, catalog: Catalog, card: Card, words: CatalogWords) -> None:
    """Draws an opened card, with its top right corner left free for a button."""
    product, parts, pt, theme = card.product, card.parts, ui.pt, ui.theme
    ui.shadow(card.rect, 18 * pt)
    ui.box(card.rect, theme.surface, 18 * pt, theme.line)
    well = parts["image"].grown(-PADDING_PT * pt)
    _draw_well(ui, catalog, product, well)
    _draw_picture(ui, product, well)

    caption = _inset(parts["caption"], 12 * pt, 56 * pt, 20 * pt)
    category, rest = split_top(caption, 18 * pt)
    ui.label(product.category, category, SMALL, theme.muted)
    _draw_caption(ui, product, rest, (TITLE, HEADING), BODY)
    if "attributes" in parts:
        _draw_attribute_table(ui, product, _inset(parts["attributes"], 12 * pt, 24 * pt), words)
    if "price" in parts:
        ui.label(product.price, _inset(parts["price"], 12 * pt, 24 * pt), TITLE)


def style_that_fits(ui: Ui, line: str, width: float, usual: Style, smaller: Style) -> Style:
    return usual if ui.width_of(line, usual) <= width else smaller


def rows_that_fit(rect: Rect, row_px: float, count: int) -> list[Rect]:
    """At most `count` rows from the top of `rect`."""
    fitting = min(int((rect.height + 1) // row_px), count)
    return [Rect(rect.x, rect.y + row * row_px, rect.width, row_px) for row in range(fitting)]


def _face(ui: Ui, catalog: Catalog, card: Card, size: tuple[int, int]) -> pygame.Surface:
    face = Ui(pygame.Surface(size, 0, ui.surface), ui.pictures, ui.theme, ui.pt)
    face.box(face.bounds, ui.theme.paper)
    _draw_face(face, catalog, card._replace(rect=face.bounds))
    return face.surface


def _draw_face(ui: Ui, catalog: Catalog, card: Card) -> None:
    """Draws a card without its picture, each element within its own gaze region."""
    ui.box(card.rect, ui.theme.surface, RADIUS_PT * ui.pt, ui.theme.line)
    _draw_well(ui, catalog, card.product, _well_of(ui, card))
    if card.wide:
        _draw_text_beside(ui, card)
    else:
        _draw_text_below(ui, card)


def _well_of(ui: Ui, card: Card) -> Rect:
    return card.parts["image"].grown(-WELL_MARGIN_PT * ui.pt)


def _draw_well(ui: Ui, catalog: Catalog, product: Product, rect: Rect) -> None:
    hue = category_colour(ui, catalog, product.category)
    tint = tuple(pygame.Color(ui.theme.surface).lerp(hue, WELL_TINT))[:3]
    ui.box(rect, tint, WELL_RADIUS_PT * ui.pt)


def _draw_picture(ui: Ui, product: Product, well: Rect) -> None:
    side = min(well.width, well.height)
    if product.source:
        ui.picture(product.source, well.grown(-PICTURE_MARGIN * side))
    else:
        size = clamp(side / 2, 1, PLACEHOLDER_PT * ui.pt)
        ui.icon("picture", well.centre, size, translucent(ui.theme.muted, 0.5))


def _draw_text_beside(ui: Ui, card: Card) -> None:
    product, pt = card.product, ui.pt
    left, right = WELL_MARGIN_PT * pt, PADDING_PT * pt
    text = {part: _inset(rect, left, right) for part, rect in card.parts.items()}
    caption = _inset(text["caption"], 0, 0, PADDING_PT * pt)
    _draw_caption(ui, product, caption, (HEADING, STRONG), SMALL)
    if "attributes" in text:
        rows = rows_that_fit(text["attributes"], 20 * pt, len(product.attributes))
        for (attribute, value), row in zip(product.attributes, rows, strict=False):
            _draw_attribute(ui, attribute, value, row, SMALL)
    if "price" in text:
        ui.label(product.price, text["price"], HEADING)


def _draw_text_below(ui: Ui, card: Card) -> None:
    product, parts, pt = card.product, card.parts, ui.pt
    shared = parts["caption"].right < card.rect.right - 1
    caption = _inset(parts["caption"], PADDING_PT * pt, 0 if shared else PADDING_PT * pt)
    name, rest = split_top(caption, min(20 * pt, caption.height))
    ui.label(product.name, name, STRONG)
    if rest.height >= 16 * pt:
        ui.paragraph(product.caption, rest, SMALL, ui.theme.muted)
    if "price" in parts:
        price = _inset(parts["price"], (4 if shared else PADDING_PT) * pt, PADDING_PT * pt)
        price = price._replace(height=name.height)
        style = style_that_fits(ui, product.price, price.width, STRONG, SMALL)
        ui.label(product.price, price, style, align="right" if shared else "left")


def _draw_caption(
    ui: Ui, product: Product, rect: Rect, name_styles: tuple[Style, Style], style: Style
) -> None:
    """Draws a product's name and caption. A long name wraps in the smaller of `name_styles`."""
    name_style = style_that_fits(ui, product.name, rect.width, *name_styles)
    name = rect._replace(height=2 * LINE_HEIGHT * ui.size_of(name_style))
    below = ui.paragraph(product.name, name, name_style) + 2 * ui.pt
    ui.paragraph(product.caption, split_top(rect, below - rect.y)[1], style, ui.theme.muted)


def _draw_attribute_table(ui: Ui, product: Product, rect: Rect, words: CatalogWords) -> None:
    count = len(product.attributes)
    rows = rows_that_fit(rect, max(min(rect.height / count, 36 * ui.pt), 22 * ui.pt), count)
    if 0 < len(rows) < count:
        last = rows.pop()
        ui.label(words.more_attributes.format(count=count - len(rows)), last, SMALL, ui.theme.muted)
    for (name, value), row in zip(product.attributes, rows, strict=False):
        ui.box(row._replace(height=1), ui.theme.sunken)
        _draw_attribute(ui, name, value, row, BODY)


def _draw_attribute(ui: Ui, name: str, value: str, row: Rect, style: Style) -> None:
    left, right = split_left(row, min(ui.width_of(name, style) + 8 * ui.pt, row.width / 2))
    ui.label(name, left, style, ui.theme.muted)
    ui.label(value, right, style, align="right")


def _inset(rect: Rect, left: float, right: float, top: float = 0) -> Rect:
    return Rect(rect.x + left, rect.y + top, rect.width - left - right, rect.height - top)
