"""Where everything on the catalog page is: the spatial half of Ishikawa's designed structure.

Cards scroll in a viewport. Adaptations appear only in the fixed panel beside it, so they never
move what is under the eyes or the pen.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..numeric.geometry import Point, Rect, clamp
from ..numeric.samples import Floats
from ..screen import Screen
from .card import Card, split_left, split_top
from .index import Positions, index_of
from .placement import GAP_PT, MARGIN_PT, Grid, Placement
from .products import Catalog, Product, Region
from .query import EVERYTHING, Query
from .summaries import Trait

PANEL_SHARE = 0.25
PANEL_WIDTH_PT = (280, 420)
DROP_ZONE_SHARE = 0.17
DROP_ZONE_HEIGHT_PT = (112, 200)
TO_CANVAS_PT = 84
DETAILS_PT = (820, 510)
TRAIT_PT = 46
"""The height of one line of the table under cards that are side by side."""
LEAST_SHOWN_PT = 12
"""The least height of a card that counts as visible at the viewport's edge."""


class SideBySide(NamedTuple):
    """Products to be compared on the page, and the lines of the table under their cards."""

    products: Sequence[Product]
    traits: Sequence[Trait]


class Heading(NamedTuple):
    """The title of a block of cards."""

    category: str | None
    """The block's category, or None if its cards are of several, as when they are sorted."""
    size: int
    rect: Rect


class CatalogLayout:
    """The catalog page on one screen, showing what a query finds or some products side by side."""

    def __init__(
        self,
        catalog: Catalog,
        screen: Screen,
        left_handed: bool = False,
        panel: bool = True,
        showing: Query | SideBySide = EVERYTHING,
    ) -> None:
        """Without `panel`, as in a study, the panel and its drop zones lie outside the window."""
        self.catalog, self.showing = catalog, showing
        self.px_per_pt = screen.px_per_pt
        self.viewport, self.panel = _divide_window(screen, left_handed, panel)
        self.adaptation, self.shortlist, self.to_canvas = self._divide_panel()
        self.details = self._place_details()
        self.side_by_side = compared = showing if isinstance(showing, SideBySide) else None
        self.table_px = self._px(TRAIT_PT) * len(compared.traits) if compared else 0
        self._grid = Grid(self.viewport, self.px_per_pt)
        self._index = index_of(catalog)
        self.shown, self._blocks, (self._cards, self._headings) = self._place(showing)
        """The products on the page, in order, by their places in the catalog."""
        self._slots = np.full(len(catalog.products), -1)
        self._slots[self.shown] = np.arange(len(self.shown))
        self._bottoms = self._cards[:, 1] + self._cards[:, 3] + self.table_px
        self.height = float(self._bottoms.max(initial=0)) + self._px(MARGIN_PT)

    @property
    def max_scroll(self) -> float:
        return max(self.height - self.viewport.height, 0)

    def card(self, name: str, scroll: float) -> Card | None:
        """A product's card in window pixels, on screen or not; None if it is not on the page."""
        slot = self._slots[self._index.positions[name]] if name in self._index.positions else -1
        return self._card(slot, scroll) if slot >= 0 else None

    def visible_cards(self, scroll: float) -> list[Card]:
        """The cards that are at least partly on screen, from the top down, in window pixels."""
        tops = self._cards[:, 1]
        slots = np.flatnonzero((self._bottoms > scroll) & (tops < scroll + self.viewport.height))
        return [self._card(slot, scroll) for slot in slots[tops[slots].argsort(kind="stable")]]

    def visible_headings(self, scroll: float) -> list[Heading]:
        _, tops, _, heights = self._headings.T
        visible = np.flatnonzero((tops + heights > scroll) & (tops < scroll + self.viewport.height))
        return [self._heading(block, scroll) for block in visible.tolist()]

    def scroll_to(self, category: str) -> float | None:
        """The scroll that brings a category's first card to the top, if it has any on the page."""
        members = self._index.categories[self.shown] == self._index.category_numbers.get(category)
        if not members.any():
            return None
        top = float(self._cards[members, 1].min()) - self._grid.heading - self._grid.margin
        return clamp(top, 0, self.max_scroll)

    def card_at(self, point: Point, scroll: float) -> Card | None:
        """The card under a window point, in window pixels."""
        if not self.viewport.contains(point):
            return None
        cards = reversed(self.visible_cards(scroll))
        return next((card for card in cards if card.rect.contains(point)), None)

    def table_under(self, card: Card) -> Rect:
        """A card's column of the table, which has no height unless cards are side by side."""
        return card.rect._replace(y=card.rect.bottom, height=self.table_px)

    def opened_card(self, name: str) -> Card:
        return Card(self.catalog.products[name], self.details, self.px_per_pt, opened=True)

    def regions(self, scroll: float, opened: str | None = None) -> list[Region]:
        """The visible regions, in window pixels. An opened card hides all the others."""
        if opened:
            return self.opened_card(opened).regions()
        cards, least_px = self.visible_cards(scroll), self._px(LEAST_SHOWN_PT)
        whole = [region for card in cards for region in card.regions()]
        if self.table_px:
            whole += [
                Region(card.product.name, "attributes", self.table_under(card)) for card in cards
            ]
        return [
            Region(item, part, shown)
            for item, part, rect in whole
            if (shown := rect.clipped(self.viewport)).height >= min(least_px, rect.height / 2)
        ]

    def _place(self, showing: Query | SideBySide) -> tuple[Positions, Positions, Placement]:
        """The products that are shown, the number in each block, and where they all lie."""
        index, grid = self._index, self._grid
        if isinstance(showing, SideBySide):
            shown = np.array([index.positions[each.name] for each in showing.products], np.intp)
            return shown, np.array([len(shown)]), grid.side_by_side(len(shown), self.table_px)
        if showing == EVERYTHING and index.rects is not None:
            return np.arange(len(index.rects)), np.empty(0, np.intp), grid.as_given(index.rects)
        shown = index.found(showing)
        blocks = index.categories[shown] if showing.order == "catalog" else np.zeros_like(shown)
        sizes = np.diff(np.flatnonzero(np.diff(blocks, prepend=-1, append=-1)))
        return shown, sizes, grid.in_blocks(sizes)

    def _card(self, slot: int, scroll: float) -> Card:
        product = self._index.products[self.shown[slot]]
        return Card(product, self._in_window(self._cards[slot], scroll), self.px_per_pt)

    def _heading(self, block: int, scroll: float) -> Heading:
        first, size = int(self._blocks[:block].sum()), int(self._blocks[block])
        numbers = self._index.categories[self.shown[first : first + size]]
        uniform = size and not self.side_by_side and (numbers == numbers[0]).all()
        category = self._index.category_names[numbers[0]] if uniform else None
        return Heading(category, size, self._in_window(self._headings[block], scroll))

    def _in_window(self, rect: Floats, scroll: float) -> Rect:
        return Rect(*rect.tolist()).moved(self.viewport.x, self.viewport.y - scroll)

    def _px(self, points: float) -> int:
        return round(points * self.px_per_pt)

    def _divide_panel(self) -> tuple[Rect, Rect, Rect]:
        inside, gap = self.panel.grown(-self._px(MARGIN_PT)), self._px(GAP_PT)
        lowest, highest = map(self._px, DROP_ZONE_HEIGHT_PT)
        zones_px = round(clamp(DROP_ZONE_SHARE * inside.height, lowest, highest))
        above, zones = split_top(inside, inside.height - zones_px)
        left, to_canvas = split_left(zones, zones.width - self._px(TO_CANVAS_PT))
        shortlist = left._replace(width=left.width - gap)
        return above._replace(height=above.height - gap), shortlist, to_canvas

    def _place_details(self) -> Rect:
        width, height = map(self._px, DETAILS_PT)
        width = min(width, round(0.9 * self.viewport.width))
        return Rect.around(self.viewport.centre, width, min(height, 0.75 * self.viewport.height))


def fixed_regions(catalog: Catalog) -> list[Region]:
    """A fixed layout's rectangles as picture regions, or none unless every product has one."""
    products = catalog.products.values()
    regions = [Region(product.name, "image", product.rect) for product in products if product.rect]
    return regions if len(regions) == len(products) else []


def _divide_window(screen: Screen, left_handed: bool, panel: bool) -> tuple[Rect, Rect]:
    """The viewport and the panel, which is on the side away from the toolbar."""
    rail = round(screen.rail_px)
    narrowest, widest = (points * screen.px_per_pt for points in PANEL_WIDTH_PT)
    panel_px = round(clamp(PANEL_SHARE * screen.width_px, narrowest, widest))
    width = max(screen.width_px - rail - (panel_px if panel else 0), 1)
    viewport = Rect(
        screen.width_px - rail - width if left_handed else rail, 0, width, screen.height_px
    )
    panel_x = viewport.x - panel_px if left_handed else viewport.right
    return viewport, Rect(panel_x, 0, panel_px, screen.height_px)
