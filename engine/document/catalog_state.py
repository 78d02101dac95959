"""What a document holds of the catalog."""

from msgspec import Struct


class Shortlist(Struct, frozen=True):
    names: tuple[str, ...] = ()


class Place(Struct, frozen=True):
    """Where the reader is in the catalog. It is not saved, but a stroke's change can be undone."""

    scroll_px: float = 0.0
    opened: str | None = None
