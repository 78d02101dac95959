"""What a shopper has asked to see of a catalog."""

from typing import Literal

from msgspec import Struct

Order = Literal["catalog", "price", "name"]


class Query(Struct, frozen=True, omit_defaults=True):
    """A search, filters and an order. A product is shown if it meets all that is given."""

    text: str = ""
    """Words that must each occur somewhere in the product, in any case and with any accents."""
    min_price: float | None = None
    max_price: float | None = None
    attributes: tuple[tuple[str, str], ...] = ()
    """Pairs of an attribute's name and value. For each name, one of the values must match."""
    order: Order = "catalog"
    descending: bool = False

    @property
    def filtered(self) -> bool:
        return bool(self.attributes) or (self.min_price, self.max_price) != (None, None)


EVERYTHING = Query()
