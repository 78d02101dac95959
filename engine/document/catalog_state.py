"""What a document holds of the catalog."""

from __future__ import annotations

from msgspec import Struct

from ..catalog.columns import AUTOMATIC, ImportOptions
from ..catalog.query import EVERYTHING, Query


class CatalogFile(Struct, frozen=True, omit_defaults=True):
    """The catalog that a document was made with."""

    path: str | None = None
    """The catalog's absolute path, or None for the catalog that ships."""
    options: ImportOptions = AUTOMATIC


class Shortlist(Struct, frozen=True, omit_defaults=True):
    """The products that the user has kept, and what they typed about any product."""

    names: tuple[str, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    """Names of products, each with its typed note."""

    def holding(self, name: str, held: bool) -> Shortlist:
        """The shortlist with a product added at the end if `held`, or else removed."""
        names = (each for each in dict.fromkeys((*self.names, name)) if held or each != name)
        return Shortlist(tuple(names), self.notes)

    def noted(self, name: str, text: str) -> Shortlist:
        """The shortlist with a product's note replaced. Empty text removes the note."""
        notes = {**dict(self.notes), name: text.strip()}
        return Shortlist(self.names, tuple(each for each in notes.items() if each[1]))


class Place(Struct, frozen=True):
    """The user's position in the catalog. It is not saved, but a stroke's change can be undone."""

    scroll_px: float = 0.0
    opened: str | None = None
    query: Query = EVERYTHING
    left_at_px: float | None = None
    """The scroll to return to, while the shortlist is shown side by side. Otherwise None."""
