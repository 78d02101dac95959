"""The changes that make up each edit of the canvas. None of them touches the document."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import structs

from ..numeric.geometry import Rect, clamp
from ..numeric.samples import Floats
from ..numeric.transform import IDENTITY, Transform
from . import margins
from .clip import Clip
from .document import Change, Document
from .ink import CANVAS, Ink, Owner
from .objects import KINDS, CanvasObject, Pdf, Picture, TextBox
from .objects.base import MAX_EXTENT, SCALES, Host, Size

ON_OBJECT_SHARE = 0.5
"""Ink stays with an object if this much of it is on the object."""

_SHOWN_SHARE = 0.8


def new_object(
    document: Document,
    kind: str,
    text: str,
    content: bytes | None,
    room: Rect,
    scale: float,
    size: Size | None = None,
) -> CanvasObject:
    """In the middle of `room` and on top, at `size` or else its natural one, in its own units.

    `scale` is the canvas units in one of its own.
    """
    made, scale = KINDS[kind], clamp(scale, *SCALES)
    width, height = size or made.natural_size(text, content, room.scaled(1 / scale)[2:])
    rect = Rect.around(room.centre, width * scale, height * scale)
    held: dict[str, Any] = {made.content_field: content} if made.content_field and content else {}
    item = made(document.new_object_id(kind), rect, text, scale=scale, z=_top(document), **held)
    return margins.placed(document, item.with_default_content(), document.stacked)


def paste(document: Document, clip: Clip, transform: Transform) -> list[Change]:
    """Copies under new ids, on top of all else. Ink alone goes to whatever it lands on."""
    ids: dict[object, str] = {}
    copies: dict[str, CanvasObject] = {}
    among = () if any(isinstance(item, Pdf) for item in clip.objects) else document.stacked
    for z, item in enumerate(clip.objects, _top(document)):
        ids[item.id] = document.new_object_id(item.kind, set(ids.values()))
        copy = structs.replace(item.transformed(transform), id=ids[item.id], z=z, pinned=False)
        if isinstance(copy, Pdf):
            copy = structs.replace(copy, resumes=False)
        if item.host and item.host.id in copies:
            copies[item.id] = structs.replace(copy, host=Host.on(copies[item.host.id]))
        else:
            copies[item.id] = margins.placed(document, structs.replace(copy, host=None), among)
    changes = [Change(None, copy) for copy in copies.values()]
    loose = [ink for ink in clip.ink if ink.owner == CANVAS]
    hosts = [document.host_of(copy) for copy in copies.values()] if copies else document.shown
    landed = iter(moved_ink(document, loose, {CANVAS: transform}, list(filter(None, hosts))))
    for ink in clip.ink:
        ink = next(landed) if ink.owner == CANVAS else structs.replace(ink, owner=ids[ink.owner])
        changes.append(Change(None, structs.replace(ink, id=document.new_ink_id(), cut_from=None)))
    return changes


def rewrite(
    document: Document, item: CanvasObject, text: str, size: Size | None = None
) -> list[Change]:
    """`size` is what typed text measures, in its own units. Other objects find their own."""
    layer = document.layers.get(item.id)
    written = item.rewritten(text, layer.bounds.bottom if layer else 0)
    if size and isinstance(written, TextBox):
        written = written.resized(size)
    return [Change(item, written)]


def crop(document: Document, picture: Picture, kept: Rect) -> list[Change]:
    """`kept` is in the picture's own units. Its ink and text stay on what they marked."""
    shift = Transform(1, -complex(kept.x, kept.y))
    strokes = document.ink_of(picture.id) if shift.shift else []
    moved = (Change(ink, ink.transformed(shift, ink.owner)) for ink in strokes)
    cropped = picture.cropped(kept)
    guests = document.guests_of(picture.id)
    staying = (Change(each, structs.replace(each, host=Host.on(cropped))) for each in guests)
    return [Change(picture, cropped), *staying, *moved]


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
    document: Document,
    strokes: Sequence[Ink],
    moves: Mapping[Owner, Transform],
    objects: Sequence[CanvasObject],
) -> list[Ink]:
    """Each stroke, taken onto the canvas by its owner's move, and given to what it lands on."""
    boxes = np.reshape([moves[ink.owner].bounds(ink.bounds) for ink in strokes], (-1, 4))
    hosts = _hosts_for(objects, boxes)
    if not document.predates_pages and any(isinstance(item, Pdf) for item in document.stacked):
        _keep_to_pages(document, strokes, boxes, objects, hosts)
    return [
        ink.transformed(moves[ink.owner].then(into), owner)
        for ink, (owner, into) in zip(strokes, hosts, strict=True)
    ]


def _keep_to_pages(
    document: Document,
    strokes: Sequence[Ink],
    boxes: Floats,
    objects: Sequence[CanvasObject],
    hosts: list[tuple[str, Transform]],
) -> None:
    """Mends `hosts`, so that no ink comes loose from a page that it is still on or beside."""
    loose = [place for place, (owner, _) in enumerate(hosts) if owner == CANVAS]
    if loose:
        corners = boxes[loose, :2].min(axis=0), (boxes[loose, :2] + boxes[loose, 2:]).max(axis=0)
        around = Rect.spanning(*(corner.tolist() for corner in corners))
        if pdf := margins.pdf_taking(document, around, objects):
            host = pdf.id, pdf.placement.inverse
            for place in loose:
                hosts[place] = host
    pdfs = {item.id: (item, item.placement) for item in document.stacked if isinstance(item, Pdf)}
    for place, ink in enumerate(strokes):
        if ink.owner in pdfs and hosts[place][0] != ink.owner:
            pdf, placement = pdfs[str(ink.owner)]
            was = placement.bounds(ink.bounds)
            unclaimed = hosts[place][0] == CANVAS or not pdf.has_in_band(was.centre)
            if unclaimed and margins.keeps(pdf, was, Rect(*boxes[place])):
                hosts[place] = pdf.id, placement.inverse


def fits_canvas(area: Rect, transform: Transform, strokes: Sequence[Ink]) -> bool:
    """Whether ink that is transformed to cover this area is within the canvas's limits."""
    sizes = [ink.units_per_mm * transform.scale for ink in strokes]
    return max(map(abs, area)) <= MAX_EXTENT and SCALES[0] <= min(sizes) <= max(sizes) <= SCALES[1]


def _top(document: Document) -> int:
    return max((item.z + 1 for item in document.objects.values()), default=0)
