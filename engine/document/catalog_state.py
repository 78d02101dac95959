"""What a document holds of the catalog."""

from msgspec import Struct

from ..catalog.query import Query


class CatalogFile(Struct, frozen=True):
    """The catalog that a document was made with."""

    path: str | None = None
    """Absolute, or None for the catalog that ships."""


class Shortlist(Struct, frozen=True, omit_defaults=True):
    """The products that the user has kept, and what they typed about any product."""

    names: tuple[str, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    """Names of products, each with its typed note."""


class Place(Struct, frozen=True):
    """Where the user is in the catalog. It is not saved, but a stroke's change can be undone."""

    scroll_px: float = 0.0
    opened: str | None = None
    query: Query = Query()
    compared_from: str | None = None
    """While the shortlist is shown side by side, the product in the first column."""
