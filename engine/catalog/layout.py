"""Where everything on the catalog page is: the spatial half of Ishikawa's designed structure.

Cards scroll in a viewport. Adaptations appear only in the fixed panel beside it, so they never
move what is under the eyes or the pen. Content pixels count from the viewport's top left.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import reduce

from ..numeric.geometry import Point, Rect, clamp
from ..screen import RAIL_PT, Screen
from .card import Card, split_left, split_top
from .products import Catalog, Product, Region

MARGIN_PT = 16
GAP_PT = 12
HEADING_PT = 40

GRID = 4
"""Columns come in fours and four rows fit the window, so a study's 16 products never scroll."""
COLUMN_PT = (140, 280)
"""Columns that would be narrower are halved in number; more come only if all stay this wide."""
CARD_PROPORTION = 0.6
CARD_HEIGHT_PT = (96, 160)
"""The least height of any card, and the height that a narrow one takes if the window allows."""
LONGEST_LANE_ROWS = 12

PANEL_SHARE = 0.25
PANEL_WIDTH_PT = (280, 420)
DROP_ZONE_SHARE = 0.17
DROP_ZONE_HEIGHT_PT = (112, 200)
TO_CANVAS_PT = 84
DETAILS_PT = (820, 510)
LEAST_SHOWN_PT = 12
"""A thinner sliver of a card at the viewport's edge shows nothing that could be looked at."""


class CatalogLayout:
    def __init__(
        self, catalog: Catalog, screen: Screen, left_handed: bool = False, panel: bool = True
    ) -> None:
        """Without `panel`, as in a study, the panel and its drop zones lie outside the window."""
        self.catalog = catalog
        self.px_per_pt = screen.px_per_pt
        self.viewport, self.panel = _divide_window(screen, left_handed, panel)
        self.adaptation, self.shortlist, self.to_canvas = self._divide_panel()
        self.details = self._place_details()
        self._headings: list[tuple[str, Rect]] = []
        self.cards: dict[str, Card] = {}
        if fixed := fixed_regions(catalog):
            self._place_fixed(fixed)
        else:
            self._place_by_category()
        self._downwards = sorted(self.cards.values(), key=lambda card: card.rect.y)
        self._tops = [card.rect.y for card in self._downwards]
        self._tallest_px = max((card.rect.height for card in self._downwards), default=0)
        bottom = max((card.rect.bottom for card in self._downwards), default=0)
        self.height = bottom + self._px(MARGIN_PT)

    @property
    def max_scroll(self) -> float:
        return max(self.height - self.viewport.height, 0)

    def visible_cards(self, scroll: float) -> list[Card]:
        """The cards that are at least partly on screen, in window pixels."""
        first = bisect_right(self._tops, scroll - self._tallest_px)
        last = bisect_left(self._tops, scroll + self.viewport.height)
        dx, dy = self.viewport.x, self.viewport.y - scroll
        cards = self._downwards[first:last]
        return [card.moved(dx, dy) for card in cards if card.rect.bottom > scroll]

    def visible_headings(self, scroll: float) -> list[tuple[str, Rect]]:
        """The categories whose headings are on screen, and where, in window pixels."""
        first = bisect_right(self._headings, scroll, key=lambda heading: heading[1].bottom)
        bottom = scroll + self.viewport.height
        last = bisect_left(self._headings, bottom, key=lambda heading: heading[1].y)
        dx, dy = self.viewport.x, self.viewport.y - scroll
        return [(category, rect.moved(dx, dy)) for category, rect in self._headings[first:last]]

    def card_at(self, point: Point, scroll: float) -> Card | None:
        """The card under a window point, in window pixels."""
        if not self.viewport.contains(point):
            return None
        cards = reversed(self.visible_cards(scroll))
        return next((card for card in cards if card.rect.contains(point)), None)

    def opened_card(self, name: str) -> Card:
        return Card(self.catalog.products[name], self.details, self.px_per_pt, opened=True)

    def regions(self, scroll: float, opened: str | None = None) -> list[Region]:
        """What can be seen, in window pixels. An opened card veils all the others."""
        if opened:
            return self.opened_card(opened).regions()
        least_px = self._px(LEAST_SHOWN_PT)
        return [
            Region(item, part, shown)
            for card in self.visible_cards(scroll)
            for item, part, rect in card.regions()
            if (shown := rect.clipped(self.viewport)).height >= min(least_px, rect.height / 2)
        ]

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

    def _place_fixed(self, regions: list[Region]) -> None:
        """At the given window pixels, moved and shrunk only as far as it takes to show them."""
        bounds = reduce(Rect.union, (region.rect for region in regions))
        margin = self._px(MARGIN_PT)
        room = max(self.viewport.width - 2 * margin, 1)
        factor = room / max(bounds.width, room)
        left = clamp(bounds.x - self.viewport.x, margin, margin + room - factor * bounds.width)
        top = max(bounds.y - self.viewport.y, 0)
        for name, _, rect in regions:
            placed = rect.moved(-bounds.x, -bounds.y).scaled(factor).moved(left, top)
            self.cards[name] = Card(self.catalog.products[name], placed, self.px_per_pt)

    def _place_by_category(self) -> None:
        """Each category is a block of cards under its heading, and blocks stand in bands."""
        margin, gap, heading = self._px(MARGIN_PT), self._px(GAP_PT), self._px(HEADING_PT)
        columns = self._column_count()
        width, height = self._card_size(columns)
        groups = list(self.catalog.categories.values())
        abreast = _blocks_abreast([len(group) for group in groups], columns)
        span = columns // abreast
        top = margin
        for first in range(0, len(groups), abreast):
            band = groups[first : first + abreast]
            for place, products in enumerate(band):
                left = margin + place * span * (width + gap)
                title = Rect(left, top, span * (width + gap) - gap, heading)
                self._headings.append((products[0].category, title))
                self._place_block(products, Rect(left, title.bottom, width, height), span)
            top += heading + math.ceil(max(map(len, band)) / span) * (height + gap)

    def _column_count(self) -> int:
        narrowest, roomy = (GRID * self._px(points) for points in COLUMN_PT)
        if self.viewport.width < narrowest:
            return GRID // 2
        return GRID * max(int(self.viewport.width / roomy), 1)

    def _card_size(self, columns: int) -> tuple[int, int]:
        margins, gap = 2 * self._px(MARGIN_PT), self._px(GAP_PT)
        width = max((self.viewport.width - margins + gap) // columns - gap, 1)
        fitting = (self.viewport.height - margins - self._px(HEADING_PT) + gap) // GRID - gap
        least, usual = map(self._px, CARD_HEIGHT_PT)
        return int(width), int(clamp(max(CARD_PROPORTION * width, usual), least, fitting))

    def _place_block(self, products: list[Product], first: Rect, span: int) -> None:
        gap = self._px(GAP_PT)
        for index, product in enumerate(products):
            row, column = divmod(index, span)
            rect = first.moved(column * (first.width + gap), row * (first.height + gap))
            self.cards[product.name] = Card(product, rect, self.px_per_pt)


def fixed_regions(catalog: Catalog) -> list[Region]:
    """Each product's own rectangle as its picture, or nothing unless every product has one."""
    products = catalog.products.values()
    regions = [Region(product.name, "image", product.rect) for product in products if product.rect]
    return regions if len(regions) == len(products) else []


def _divide_window(screen: Screen, left_handed: bool, panel: bool) -> tuple[Rect, Rect]:
    """The viewport and the panel, which is on the side away from the toolbar."""
    rail = round(RAIL_PT * screen.px_per_pt)
    narrowest, widest = (points * screen.px_per_pt for points in PANEL_WIDTH_PT)
    panel_px = round(clamp(PANEL_SHARE * screen.width_px, narrowest, widest))
    width = max(screen.width_px - rail - (panel_px if panel else 0), 1)
    viewport = Rect(
        screen.width_px - rail - width if left_handed else rail, 0, width, screen.height_px
    )
    panel_x = viewport.x - panel_px if left_handed else viewport.right
    return viewport, Rect(panel_x, 0, panel_px, screen.height_px)


def _blocks_abreast(sizes: Sequence[int], columns: int) -> int:
    """How many categories to put side by side for the shortest page.

    A block that runs on for screens takes the page's whole width instead: as a narrow lane it
    would be read far from its heading.
    """

    def page_rows(abreast: int) -> float:
        rows = [math.ceil(size / (columns // abreast)) for size in sizes]
        if abreast > 1 and max(rows, default=0) > LONGEST_LANE_ROWS:
            return math.inf
        return sum(max(rows[first : first + abreast]) for first in range(0, len(rows), abreast))

    return min((count for count in range(columns, 0, -1) if columns % count == 0), key=page_rows)
