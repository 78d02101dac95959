"""The changes that make up each edit of the canvas. None of them touches the document."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from ..numeric.geometry import Rect, clamp
from ..numeric.transform import IDENTITY, Transform
from .clip import Clip
from .document import Change, Document
from .ink import CANVAS, Ink
from .objects import KINDS, CanvasObject, Picture
from .objects.base import MAX_EXTENT, SCALES


def new_object(
    document: Document, kind: str, text: str, content: bytes | None, room: Rect, scale: float
) -> CanvasObject:
    """In the middle of `room` and on top. `scale` is the canvas units in one of its own."""
    made, scale = KINDS[kind], clamp(scale, *SCALES)
    width, height = made.natural_size(text, content, (room.width / scale, room.height / scale))
    rect = Rect.around(room.centre, width * scale, height * scale)
    held: dict[str, Any] = {made.content_field: content} if made.content_field and content else {}
    item = made(document.new_object_id(kind), rect, text, scale=scale, z=_top(document), **held)
    return item.with_default_content()


def paste(document: Document, clip: Clip, transform: Transform) -> list[Change]:
    """Copies under new ids, on top of all else. Ink alone goes to whatever it lands on."""
    ids: dict[object, str] = {}
    changes = []
    for z, item in enumerate(clip.objects, _top(document)):
        ids[item.id] = document.new_object_id(item.kind, set(ids.values()))
        copy = structs.replace(item.transformed(transform), id=ids[item.id], z=z, pinned=False)
        changes.append(Change(None, copy))
    extent = None if clip.objects else clip.document().extent()
    host = extent and host_for(document, transform.bounds(extent))
    owner, into = (host.id, host.placement.inverse) if host else (CANVAS, IDENTITY)
    move = transform.then(into)
    for ink in clip.ink:
        if ink.owner == CANVAS:
            ink = ink.transformed(move, owner)
        new_owner = ids.get(ink.owner, ink.owner)
        changes.append(
            Change(None, structs.replace(ink, id=document.new_ink_id(), owner=new_owner))
        )
    return changes


def erase(document: Document, strokes: Sequence[Ink], pieces: Sequence[Ink] = ()) -> list[Change]:
    """`pieces` are what will be left of the strokes."""
    return [*(Change(ink, None) for ink in strokes), *emptied_sketches(document, strokes, pieces)]


def rewrite(document: Document, item: CanvasObject, text: str) -> list[Change]:
    layer = document.layers.get(item.id)
    return [Change(item, item.rewritten(text, layer.bounds.bottom if layer else 0))]


def crop(document: Document, picture: Picture, kept: Rect) -> list[Change]:
    """`kept` is in the picture's own units. Its ink stays on what it marked."""
    shift = Transform(1, -complex(kept.x, kept.y))
    strokes = document.ink_of(picture.id) if shift.shift else []
    moved = (Change(ink, ink.transformed(shift, ink.owner)) for ink in strokes)
    return [Change(picture, picture.cropped(kept)), *moved]


def host_for(document: Document, area: Rect) -> CanvasObject | None:
    """The topmost object under this part of the canvas, if all of that part lies on it."""
    for item in reversed(document.stacked):
        if item.solid and item.bounds.overlaps(area):
            return item if not item.locked and all(map(item.contains, area.corners)) else None
    return None


def fits_canvas(area: Rect, transform: Transform, strokes: Sequence[Ink]) -> bool:
    """Whether ink that is transformed to cover this area is within the canvas's limits."""
    sizes = [ink.units_per_mm * transform.scale for ink in strokes]
    return max(map(abs, area)) <= MAX_EXTENT and SCALES[0] <= min(sizes) <= max(sizes) <= SCALES[1]


def emptied_sketches(
    document: Document, leaving: Sequence[Ink], arriving: Sequence[Ink] = ()
) -> Iterator[Change]:
    """A sketch goes with its last stroke, since nothing of it could be seen any more."""
    counts = Counter(ink.owner for ink in leaving)
    counts.subtract(ink.owner for ink in arriving)
    for item in document.stacked:
        if not item.solid and 0 < counts[item.id] == len(document.layers[item.id]):
            yield Change(item, None)


def _top(document: Document) -> int:
    return document.stacked[-1].z + 1 if document.objects else 0
