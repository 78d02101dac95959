"""What a comparison says about a group of products."""

from collections.abc import Sequence
from typing import NamedTuple

from .products import Product
from .words import ENGLISH


class Trait(NamedTuple):
    """One line of a comparison: a value for each product, empty where it has none."""

    name: str
    values: tuple[str, ...]

    @property
    def differs(self) -> bool:
        return len({value.casefold() for value in self.values}) > 1


def comparison(products: Sequence[Product], price: str = ENGLISH.price) -> list[Trait]:
    """The price, under this name, and every attribute that any product has; differences first."""
    attributes = [dict(product.attributes) for product in products]
    names = dict.fromkeys(name for each in attributes for name in each)
    traits = [Trait(price, tuple(product.price for product in products))]
    traits += [Trait(name, tuple(each.get(name, "") for each in attributes)) for name in names]
    return sorted((each for each in traits if any(each.values)), key=lambda each: not each.differs)
