"""The changes that make up each edit of the canvas. None of them touches the document."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec import structs

from ..events.actions import MAX_TEXT_CHARACTERS
from ..importers import pictures
from ..numeric.geometry import Point, Rect, clamp
from .document import Change, Document
from .ink import Ink
from .objects import KINDS, Sketch
from .objects.base import (
    LIST_ROW,
    LIST_SIZE,
    LIST_TITLE,
    NOTE_WIDTH,
    SCALES,
    CanvasObject,
    Kind,
    note_height,
)

PICTURE_BOX = Rect(0, 0, 480, 400)
SMALLEST_PICTURE = 96
CAPTION_HEIGHT = 44
CAPTIONED_SIZE = (240, 180 + CAPTION_HEIGHT)


def new_item(
    document: Document, kind: Kind, text: str, picture: bytes | None, centre: Point, scale: float
) -> CanvasObject:
    """An object of the size that suits its content, on top of all others."""
    size: tuple[float, float]
    if kind == "note":
        size = NOTE_WIDTH, note_height(text, NOTE_WIDTH)
    elif kind == "list":
        size = LIST_SIZE
    elif text:
        size = CAPTIONED_SIZE
    else:
        size = _picture_size(picture)
    scale = clamp(scale, *SCALES)
    rect = Rect.around(centre, size[0] * scale, size[1] * scale)
    id = document.new_item_id(kind)
    return KINDS[kind](id, rect, text, picture, scale, z=_top(document)).with_default_content()


def delete(document: Document, item: CanvasObject) -> list[Change]:
    return [*(Change(ink, None) for ink in document.ink_of(item.id)), Change(item, None)]


def erase(document: Document, strokes: Sequence[Ink]) -> list[Change]:
    return [*(Change(ink, None) for ink in strokes), *_emptied_sketches(document, strokes)]


def rewrite(document: Document, item: CanvasObject, text: str) -> list[Change]:
    """A list keeps blank rows down to its last ink, which could otherwise never be reached."""
    layer = document.layers.get(item.id)
    if item.kind == "list" and layer and layer.bounds.bottom > item.size[1]:
        rows = math.ceil((layer.bounds.bottom - LIST_TITLE) / LIST_ROW)
        text = (text + "\n" * (rows - text.count("\n")))[:MAX_TEXT_CHARACTERS]
    return [Change(item, item.rewritten(text))]


def duplicate(
    document: Document, item: CanvasObject, offset: float
) -> tuple[CanvasObject, list[Change]]:
    moved = item.placed(item.rect.moved(offset, offset))
    copy = structs.replace(moved, id=document.new_item_id(item.kind), z=_top(document))
    strokes = [
        structs.replace(ink, id=document.new_ink_id(), owner=copy.id)
        for ink in document.ink_of(item.id)
    ]
    return copy, [Change(None, copy), *(Change(None, ink) for ink in strokes)]


def restack(document: Document, item: CanvasObject, *, front: bool) -> list[Change]:
    if item is document.stacked[-1 if front else 0]:
        return []
    z = _top(document) if front else document.stacked[0].z - 1
    return [Change(item, structs.replace(item, z=z))]


def group(
    document: Document, strokes: Sequence[Ink], margin: float
) -> tuple[CanvasObject, list[Change]]:
    """Makes ink that is loose, or in other sketches, into a sketch that can be handled."""
    frames = [document.frame_of(ink.owner) for ink in strokes]
    boxes = (frame.rect(ink.bounds) for frame, ink in zip(frames, strokes, strict=True))
    rect = reduce(Rect.union, boxes).grown(margin)
    sketch = Sketch(document.new_item_id("sketch"), rect, z=_top(document))
    handed = [
        Change(ink, ink.handed_to(sketch.id, frame.within(sketch.frame.inverse)))
        for frame, ink in zip(frames, strokes, strict=True)
    ]
    return sketch, [Change(None, sketch), *handed, *_emptied_sketches(document, strokes)]


def _emptied_sketches(document: Document, leaving: Sequence[Ink]) -> Iterator[Change]:
    """A sketch goes with its last stroke, since nothing of it could be seen any more."""
    for owner, count in Counter(ink.owner for ink in leaving).items():
        item = document.objects.get(owner)
        if item and item.kind == "sketch" and len(document.layers[owner]) == count:
            yield Change(item, None)


def _picture_size(picture: bytes | None) -> tuple[float, float]:
    """Pixels are not enlarged, beyond what it takes to get hold of them."""
    width, height = pictures.size_of(picture) if picture else (4, 3)
    factor = PICTURE_BOX.fitted(width, height).width / width
    if picture and not pictures.is_svg(picture):
        factor = min(factor, max(SMALLEST_PICTURE / max(width, height), 1))
    return max(width * factor, 1), max(height * factor, 1)


def _top(document: Document) -> int:
    return document.stacked[-1].z + 1 if document.objects else 0
