"""Products, catalogs, and the regions of the screen that show a product."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from ..numeric.geometry import Rect

Part = Literal["image", "caption", "price", "attributes"]


class Product(Struct, frozen=True, omit_defaults=True):
    """One thing for sale."""

    name: str
    category: str
    price: str = ""
    """The price as its seller wrote it, with any currency sign."""
    caption: str = ""
    image: str | None = None
    """The path of a picture that existed when the catalog was read."""
    attributes: tuple[tuple[str, str], ...] = ()
    """Pairs of an attribute's name and value, in the file's order."""
    rect: Rect | None = None
    """The product's rectangle, in a catalog with a fixed layout."""
    picture: bytes | None = None
    """The picture itself, as a recording carries it."""

    @property
    def source(self) -> bytes | str | None:
        """The product's picture, or else the path of it."""
        return self.picture or self.image


class Region(NamedTuple):
    """A unit region: one part of one product's card, in window pixels."""

    item: str
    part: Part
    rect: Rect


class Catalog:
    """Products with distinct names. Categories come in order of first mention."""

    def __init__(self, products: Iterable[Product]) -> None:
        self.products = {product.name: product for product in products}
        self.categories: dict[str, list[Product]] = {}
        for product in self.products.values():
            self.categories.setdefault(product.category, []).append(product)

    def among(self, names: Iterable[str]) -> list[Product]:
        """The products with these names, leaving out names that are not in this catalog."""
        return [self.products[name] for name in names if name in self.products]
