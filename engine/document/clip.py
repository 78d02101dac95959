"""What a clipboard holds."""

from msgspec import Struct

from .document import Document
from .ink import CANVAS, Ink
from .objects import AnyObject


class Clip(Struct, frozen=True):
    """Copied objects and ink, which need nothing from the document that they came from."""

    objects: tuple[AnyObject, ...] = ()
    """Lowest first."""
    ink: tuple[Ink, ...] = ()
    """Each stroke is loose, or on one of the objects."""

    def __post_init__(self) -> None:
        owners = {CANVAS, *(item.id for item in self.objects)}
        if len(owners) <= len(self.objects) or any(ink.owner not in owners for ink in self.ink):
            raise ValueError("a clip's objects need ids of their own, and its ink must be on them")

    def document(self) -> Document:
        return Document([*self.objects, *self.ink])
