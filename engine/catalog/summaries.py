"""What a comparison says about a group of products."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from .index import LIST_SEPARATOR
from .products import Product
from .words import ENGLISH

_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]00?(?!\d)")


class Trait(NamedTuple):
    """One line of a comparison: a value for each product, empty where it has none."""

    name: str
    values: tuple[str, ...]
    compared: bool = True
    """Whether differences are marked. Remarks are shown side by side, but not compared."""

    @property
    def meanings(self) -> list[Hashable]:
        """Each value in a normal form for comparing, or None if it is missing."""
        return [_meaning(value) if self.compared else None for value in self.values]

    @property
    def differs(self) -> bool:
        """Whether two values are known to differ. A missing one differs from nothing."""
        return len(set(self.meanings) - {None}) > 1

    @property
    def shared(self) -> bool:
        """Whether every product has the same value."""
        return None not in self.meanings and not self.differs

    @property
    def marks(self) -> list[bool]:
        """For each value, whether it differs from what most of the products have."""
        meanings = self.meanings
        counts = Counter(each for each in meanings if each is not None)
        usual = {each for each, count in counts.items() if 2 * count > counts.total()}
        return [each is not None and each not in usual for each in meanings]


def comparison(products: Sequence[Product], price: str = ENGLISH.price) -> list[Trait]:
    """The rows of a comparison: the price and every attribute, with differences first.

    `price` is the name of the price's row.
    """
    attributes = [dict(product.attributes) for product in products]
    names = dict.fromkeys(name for each in attributes for name in each)
    traits = [Trait(price, tuple(product.price for product in products))]
    traits += [Trait(name, tuple(each.get(name, "") for each in attributes)) for name in names]
    given = (each for each in traits if any(each.values))
    return sorted(given, key=lambda each: (not each.differs, each.shared))


def _meaning(value: str) -> Hashable:
    """The value without its case, spacing, zero decimals or the order of its list."""
    text = _ZERO_DECIMALS.sub("", unicodedata.normalize("NFKC", value).casefold())
    members = frozenset("".join(each.split()) for each in text.split(LIST_SEPARATOR)) - {""}
    return members or None
