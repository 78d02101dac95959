"""What the adaptations say about a group of products."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .products import Product

_AMOUNT = re.compile(
    r"""
    (?P<whole>
        (?!0) \d+ (?:[.,'’ ]\d{2,3})* [.,'’ ]\d{3} (?!\d)  # in groups, the last of three digits
        | \d+
        | (?<!\w) (?=\.\d)                                   # left out, as in $.99
    )
    (?: [.,] (?P<decimals>\d+) )?
    """,
    re.VERBOSE,
)


class Row(NamedTuple):
    """One line of a comparison: a value for each product, empty where it has none."""

    name: str
    values: tuple[str, ...]

    @property
    def differs(self) -> bool:
        return len({value.casefold() for value in self.values}) > 1


def comparison(products: Sequence[Product]) -> list[Row]:
    """The price and every attribute that any of the products has, differences first."""
    attributes = [dict(product.attributes) for product in products]
    names = dict.fromkeys(name for each in attributes for name in each)
    rows = [Row("Price", tuple(product.price for product in products))]
    rows += [Row(name, tuple(each.get(name, "") for each in attributes)) for name in names]
    return sorted((row for row in rows if any(row.values)), key=lambda row: not row.differs)


def price_range(products: Iterable[Product]) -> str:
    """From the lowest to the highest as they were written, or nothing if none is a number."""
    prices = {
        float(re.sub(r"\D", "", found["whole"]) + "." + (found["decimals"] or "")): product.price
        for product in products
        if (found := _AMOUNT.search(product.price))
    }
    if not prices:
        return ""
    return " to ".join(dict.fromkeys([prices[min(prices)], prices[max(prices)]]))
