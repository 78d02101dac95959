"""The changes that make up each edit of the canvas. None of them touches the document."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import structs

from ..numeric.geometry import Rect, clamp
from ..numeric.samples import Floats
from ..numeric.transform import IDENTITY, Transform
from .clip import Clip
from .document import Change, Document
from .ink import CANVAS, Ink, Owner
from .objects import KINDS, CanvasObject, Picture
from .objects.base import MAX_EXTENT, SCALES

ON_OBJECT_SHARE = 0.5
"""Ink stays with an object if this much of it is on the object."""

_SHOWN_SHARE = 0.8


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
    loose = [ink for ink in clip.ink if ink.owner == CANVAS]
    landed = iter(moved_ink(loose, {CANVAS: transform}, () if clip.objects else document.stacked))
    for ink in clip.ink:
        ink = next(landed) if ink.owner == CANVAS else structs.replace(ink, owner=ids[ink.owner])
        changes.append(Change(None, structs.replace(ink, id=document.new_ink_id(), cut_from=None)))
    return changes


def rewrite(document: Document, item: CanvasObject, text: str) -> list[Change]:
    layer = document.layers.get(item.id)
    return [Change(item, item.rewritten(text, layer.bounds.bottom if layer else 0))]


def crop(document: Document, picture: Picture, kept: Rect) -> list[Change]:
    """`kept` is in the picture's own units. Its ink stays on what it marked."""
    shift = Transform(1, -complex(kept.x, kept.y))
    strokes = document.ink_of(picture.id) if shift.shift else []
    moved = (Change(ink, ink.transformed(shift, ink.owner)) for ink in strokes)
    return [Change(picture, picture.cropped(kept)), *moved]


def _hosts_for(objects: Sequence[CanvasObject], boxes: Floats) -> list[tuple[str, Transform]]:
    """For ink in each box of the canvas: its owner, and the way into that one's units.

    As when it is written, ink stays with the topmost object that it lies mostly on.
    """
    owners, places = [(CANVAS, IDENTITY)], np.zeros(len(boxes), int)
    sizes = boxes[:, 2:]
    for item in (item for item in objects if item.solid):
        low = item.turn.inverse.points(boxes[:, :2] + sizes / 2) - sizes / 2 - item.rect[:2]
        shares = (np.minimum(low + sizes, item.rect[2:]) - np.maximum(low, 0)).clip(0) / sizes
        cut_off = item.scrolls & (shares[:, 1] < _SHOWN_SHARE)
        owners.append(owners[0] if item.locked else (item.id, item.placement.inverse))
        places[(shares.prod(axis=1) >= ON_OBJECT_SHARE) & ~cut_off] = len(owners) - 1
    return [owners[place] for place in places.tolist()]


def moved_ink(
    strokes: Sequence[Ink], moves: Mapping[Owner, Transform], objects: Sequence[CanvasObject]
) -> list[Ink]:
    """Each stroke, taken onto the canvas by its owner's move, and given to what it lands on."""
    boxes = np.reshape([moves[ink.owner].bounds(ink.bounds) for ink in strokes], (-1, 4))
    return [
        ink.transformed(moves[ink.owner].then(into), owner)
        for ink, (owner, into) in zip(strokes, _hosts_for(objects, boxes), strict=True)
    ]


def fits_canvas(area: Rect, transform: Transform, strokes: Sequence[Ink]) -> bool:
    """Whether ink that is transformed to cover this area is within the canvas's limits."""
    sizes = [ink.units_per_mm * transform.scale for ink in strokes]
    return max(map(abs, area)) <= MAX_EXTENT and SCALES[0] <= min(sizes) <= max(sizes) <= SCALES[1]


def _top(document: Document) -> int:
    return document.stacked[-1].z + 1 if document.objects else 0
