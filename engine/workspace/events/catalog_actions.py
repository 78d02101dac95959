"""What can be asked of the catalog page."""

from typing import Annotated, Literal

from msgspec import Meta

from ...catalog.columns import Columns, ImportOptions
from ...catalog.products import Product
from ...catalog.query import Order
from ...eyes.browsing.adaptation import Verb
from .base import BaseAction

MAX_SEARCH_CHARACTERS = 200
MAX_NOTE_CHARACTERS = 10_000

Amount = Annotated[float, Meta(ge=0, le=1e15)]


class ProductAction(BaseAction, frozen=True, tag="shop"):
    """Acts on a product. `close`, and `compare` and `browse` for the shortlist, need none."""

    verb: Literal["shortlist", "unlist", "place", "open", "close", "compare", "browse"]
    product: str = ""


class Annotate(BaseAction, frozen=True):
    """Replaces what is typed about a product. Empty text removes it."""

    product: str
    text: Annotated[str, Meta(max_length=MAX_NOTE_CHARACTERS)] = ""


class Search(BaseAction, frozen=True):
    """Shows only the products in which every one of these words occurs."""

    text: Annotated[str, Meta(max_length=MAX_SEARCH_CHARACTERS)] = ""


class Filter(BaseAction, frozen=True):
    """Replaces the filters. With no fields, it removes them."""

    min_price: Amount | None = None
    max_price: Amount | None = None
    attributes: dict[str, str | tuple[str, ...]] = {}  # noqa: RUF012
    """For each name, the value or values that will do."""

    @property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        """The attributes as a `Query` holds them."""
        return tuple(
            (name, value)
            for name, values in self.attributes.items()
            for value in ([values] if isinstance(values, str) else values)
        )


class Sort(BaseAction, frozen=True):
    """Puts the products in another order."""

    by: Order = "catalog"
    descending: bool = False


class Jump(BaseAction, frozen=True):
    """Scrolls to a category, which brings back the catalog's own order."""

    category: str


class OpenCatalog(BaseAction, frozen=True, tag="catalog"):
    """Shows another catalog, which the document remembers. With no fields, the one that ships."""

    file: str | None = None
    products: tuple[Product, ...] | None = None
    """The file's products, if it has been read already. A recording always has them."""
    columns: Columns = Columns()
    encoding: str | None = None

    @property
    def options(self) -> ImportOptions:
        return ImportOptions(self.columns, self.encoding)


class Respond(BaseAction, frozen=True):
    """Answers the catalog's adaptation."""

    verb: Verb


CatalogAction = ProductAction | Annotate | Search | Filter | Sort | Jump | OpenCatalog | Respond
