"""What a clipboard holds."""

from operator import add

from msgspec import Struct

from ..numeric.geometry import Rect
from .covering import Covers
from .document import Document
from .ink import CANVAS, Ink
from .objects import AnyObject, Picture


class Clip(Struct, frozen=True):
    """Copied objects and ink, which need nothing from the document that they came from."""

    objects: tuple[AnyObject, ...] = ()
    """The objects, lowest first."""
    ink: tuple[Ink, ...] = ()
    """The strokes, each of which is loose or on one of the objects."""

    def __post_init__(self) -> None:
        owners = {CANVAS, *(item.id for item in self.objects)}
        if len(owners) <= len(self.objects) or any(ink.owner not in owners for ink in self.ink):
            raise ValueError("a clip's objects need ids of their own, and its ink must be on them")

    @property
    def bounds(self) -> Rect | None:
        """The box around the clip's objects and loose ink, or None if it has none."""
        boxes = [item.bounds for item in self.objects if item.host is None]
        boxes += [ink.bounds for ink in self.ink if ink.owner == CANVAS]
        if not boxes:
            return None
        xs, ys, widths, heights = zip(*boxes, strict=True)
        far = max(map(add, xs, widths)), max(map(add, ys, heights))
        return Rect.spanning((min(xs), min(ys)), far)

    def trimmed(self) -> "Clip":
        """The clip with the cropped-off parts of its pictures removed, for sharing."""
        objects = (item.trimmed() if isinstance(item, Picture) else item for item in self.objects)
        return Clip(tuple(objects), self.ink)

    def uncovered(self) -> "Clip":
        """The clip without the objects that others in it hide whole."""
        document = self.document() if len(self.objects) > 1 else Document()
        covers = Covers(document)
        hidden = {item.id for item in document.stacked if covers.hides_whole(item)}
        hidden -= {item.host.id for item in self.objects if item.host and item.id not in hidden}
        if not hidden:
            return self
        objects = tuple(item for item in self.objects if item.id not in hidden)
        return Clip(objects, tuple(ink for ink in self.ink if ink.owner not in hidden))

    def document(self) -> Document:
        return Document([*self.objects, *self.ink])
