"""The changes that make up each edit of the canvas. None of them touches the document."""

from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec import structs

from .. import pictures
from ..geometry import Frame, Point, Rect, clamp
from .document import Change, Document
from .ink import CANVAS, Ink
from .items import LIST_SIZE, NOTE_WIDTH, SCALES, Item, Kind, note_height

PICTURE_BOX = Rect(0, 0, 480, 400)
CAPTION_HEIGHT = 44
CAPTIONED_SIZE = (240, 180 + CAPTION_HEIGHT)


def new_item(
    document: Document, kind: Kind, text: str, picture: bytes | None, centre: Point, scale: float
) -> Item:
    """An object of the size that suits its content, on top of all others."""
    size: tuple[float, float]
    if kind == "note":
        size = NOTE_WIDTH, note_height(text, NOTE_WIDTH)
    elif kind == "list":
        size = LIST_SIZE
    elif text:
        size = CAPTIONED_SIZE
    else:
        _, _, *fitted = PICTURE_BOX.fitted(*(pictures.size_of(picture) if picture else (4, 3)))
        size = max(fitted[0], 1), max(fitted[1], 1)
    scale = clamp(scale, *SCALES)
    rect = Rect.around(centre, size[0] * scale, size[1] * scale)
    id = document.new_item_id(kind)
    return Item(id, kind, rect, text, picture, scale, z=_top(document)).with_default_content()


def delete(document: Document, item: Item) -> list[Change]:
    return [*(Change(ink, None) for ink in document.ink_of(item.id)), Change(item, None)]


def erase(document: Document, strokes: Sequence[Ink]) -> list[Change]:
    """A sketch goes with its last stroke, since nothing of it could be seen any more."""
    changes = [Change(ink, None) for ink in strokes]
    owners = [ink.owner for ink in strokes]
    for owner in dict.fromkeys(owners):
        item = document.items.get(owner)
        if item and item.kind == "sketch" and len(document.layers[owner]) == owners.count(owner):
            changes.append(Change(item, None))
    return changes


def duplicate(document: Document, item: Item, offset: float) -> tuple[Item, list[Change]]:
    moved = item.placed(item.rect.moved(offset, offset))
    copy = structs.replace(moved, id=document.new_item_id(item.kind), z=_top(document))
    strokes = [
        structs.replace(ink, id=document.new_ink_id(), owner=copy.id)
        for ink in document.ink_of(item.id)
    ]
    return copy, [Change(None, copy), *(Change(None, ink) for ink in strokes)]


def restack(document: Document, item: Item, *, front: bool) -> list[Change]:
    if item is document.stacked[-1 if front else 0]:
        return []
    z = _top(document) if front else document.stacked[0].z - 1
    return [Change(item, structs.replace(item, z=z))]


def group(document: Document, strokes: Sequence[Ink], margin: float) -> tuple[Item, list[Change]]:
    """Makes loose ink into a sketch, which is handled like any other object."""
    rect = reduce(Rect.union, (ink.bounds for ink in strokes)).grown(margin)
    sketch = Item(document.new_item_id("sketch"), "sketch", rect, z=_top(document))
    return sketch, [Change(None, sketch), *_hand_over(strokes, sketch.id, sketch.frame.inverse)]


def ungroup(document: Document, sketch: Item) -> list[Change]:
    return [*_hand_over(document.ink_of(sketch.id), CANVAS, sketch.frame), Change(sketch, None)]


def _hand_over(strokes: Iterable[Ink], owner: str, to_owner: Frame) -> list[Change]:
    return [Change(ink, ink.handed_to(owner, to_owner)) for ink in strokes]


def _top(document: Document) -> int:
    return document.stacked[-1].z + 1 if document.items else 0
