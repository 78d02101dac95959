"""How a product's card is divided into the parts that gaze can fall on."""

from __future__ import annotations

from typing import NamedTuple

from ..numeric.geometry import Rect
from .products import Part, Product, Region

CARD_UNITS = 1000
"""A card's width in the units of its ink, so that ink stays on its product in any layout."""

WIDE_CARD_PT = 270
"""The width from which a landscape card has its text beside its picture."""
WIDE_PROPORTION = 1.3
PICTURE_SHARE = 0.46
PRICE_PT = 48
"""The height of the price's row, and the least width of its column."""
PRICE_CHARACTER_PT = 8.5
PRICE_PADDING_PT = 20
CAPTION_PT = 92
OPENED_ZOOM = 1.5
ATTRIBUTES_PT = 44
STACKED_TEXT_PT = 62
NARROW_CARD_PT = 160
"""The card width below which the price has a line of its own, to leave room for the name."""
UPRIGHT_PICTURE_SHARE = 0.3


class Card(NamedTuple):
    """A product at its place on the page."""

    product: Product
    rect: Rect
    px_per_pt: float
    opened: bool = False

    @property
    def wide(self) -> bool:
        narrowest = max(WIDE_CARD_PT * self.px_per_pt, WIDE_PROPORTION * self.rect.height)
        return self.opened or self.rect.width >= narrowest

    @property
    def parts(self) -> dict[Part, Rect]:
        """The rectangle of each part. They tile the card, so a look falls on exactly one."""
        return self._side_by_side() if self.wide else self._stacked()

    def regions(self) -> list[Region]:
        return [Region(self.product.name, part, rect) for part, rect in self.parts.items()]

    def _side_by_side(self) -> dict[Part, Rect]:
        pt = self.px_per_pt * (OPENED_ZOOM if self.opened else 1)
        if self.rect.width < self.rect.height:  # An opened card in an upright window.
            image, text = split_top(self.rect, UPRIGHT_PICTURE_SHARE * self.rect.height)
        else:
            image, text = split_left(self.rect, PICTURE_SHARE * self.rect.width)
        parts: dict[Part, Rect] = {"image": image}
        if self.product.price:
            price_px = min(PRICE_PT * pt, text.height / 2)
            text, parts["price"] = split_top(text, text.height - price_px)
        if self.product.attributes and text.height >= (CAPTION_PT + ATTRIBUTES_PT) * pt:
            text, parts["attributes"] = split_top(text, CAPTION_PT * pt)
        return {**parts, "caption": text}

    def _stacked(self) -> dict[Part, Rect]:
        text_px = min(STACKED_TEXT_PT * self.px_per_pt, self.rect.height / 2)
        image, text = split_top(self.rect, self.rect.height - text_px)
        parts: dict[Part, Rect] = {"image": image}
        if self.product.price and self.rect.width < NARROW_CARD_PT * self.px_per_pt:
            text, parts["price"] = split_top(text, text.height / 2)
        elif self.product.price:
            price_pt = max(
                PRICE_CHARACTER_PT * len(self.product.price) + PRICE_PADDING_PT, PRICE_PT
            )
            price_px = min(price_pt * self.px_per_pt, text.width / 2)
            text, parts["price"] = split_left(text, text.width - price_px)
        return {**parts, "caption": text}


def split_left(rect: Rect, width: float) -> tuple[Rect, Rect]:
    """The leftmost `width` of a rectangle, and the rest."""
    return rect._replace(width=width), rect._replace(x=rect.x + width, width=rect.width - width)


def split_top(rect: Rect, height: float) -> tuple[Rect, Rect]:
    """The topmost `height` of a rectangle, and the rest."""
    rest = rect._replace(y=rect.y + height, height=rect.height - height)
    return rect._replace(height=height), rest
