"""Functions that work out the changes for each edit of the canvas, without applying them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from ..numeric.geometry import Rect, clamp
from ..numeric.samples import Floats
from ..numeric.transform import IDENTITY, Transform
from . import margins
from .clip import Clip
from .document import Change, Document
from .ink import CANVAS, Ink, Owner, boxes_of, transformed
from .objects import KINDS, CanvasObject, Pdf, Picture, TextBox
from .objects.base import MAX_EXTENT, SCALES, Host, Size

ON_OBJECT_SHARE = 0.5
"""The share of a stroke that must lie on an object for the ink to stay with it."""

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
    """A new object in the middle of `room`, on top of the others.

    It has `size`, or else its natural size, in its own units. `scale` is the number of canvas units
    in one of those.
    """
    made, scale = KINDS[kind], clamp(scale, *SCALES)
    width, height = size or made.natural_size(text, content, room.scaled(1 / scale)[2:])
    rect = Rect.around(room.centre, width * scale, height * scale)
    held: dict[str, Any] = {made.content_field: content} if made.content_field and content else {}
    id = next(document.new_object_ids(kind))
    item = made(id, rect, text, scale=scale, z=_top(document), **held)
    return margins.Hosts(document, document.stacked).placed(item.with_default_content())


def paste(document: Document, clip: Clip, transform: Transform) -> list[Change]:
    """The changes that paste a clip on top, under new ids. Loose ink joins what it lands on."""
    ids: dict[object, str] = {}
    copies: dict[str, CanvasObject] = {}
    among = () if any(isinstance(item, Pdf) for item in clip.objects) else document.stacked
    hosts = margins.Hosts(document, among)
    names = {kind: document.new_object_ids(kind) for kind in KINDS}
    for z, item in enumerate(clip.objects, _top(document)):
        ids[item.id] = next(names[item.kind])
        copy = structs.replace(item.transformed(transform), id=ids[item.id], z=z, pinned=False)
        if isinstance(copy, Pdf):
            copy = structs.replace(copy, resumes=False)
        if item.host and item.host.id in copies:
            copies[item.id] = structs.replace(copy, host=Host.on(copies[item.host.id]))
        else:
            copies[item.id] = hosts.placed(structs.replace(copy, host=None))
    changes = [Change(None, copy) for copy in copies.values()]
    loose = [ink for ink in clip.ink if ink.owner == CANVAS]
    hosting = {host.id: host for host in map(document.host_of, copies.values()) if host}
    under = list(hosting.values()) if copies else document.shown
    landed = iter(moved_ink(document, loose, {CANVAS: transform}, under))
    for ink in clip.ink:
        ink = next(landed) if ink.owner == CANVAS else structs.replace(ink, owner=ids[ink.owner])
        changes.append(Change(None, structs.replace(ink, id=document.new_ink_id(), cut_from=None)))
    return changes


def rewrite(
    document: Document, item: CanvasObject, text: str, size: Size | None = None
) -> list[Change]:
    """The change that gives an object new text.

    `size` is the measured size of a text box, in its own units. Other objects find their own.
    """
    layer = document.layers.get(item.id)
    written = item.rewritten(text, layer.bounds.bottom if layer else 0)
    if size and isinstance(written, TextBox):
        written = written.resized(size)
    return [Change(item, written)]


def crop(document: Document, picture: Picture, kept: Rect) -> list[Change]:
    """The changes that crop a picture to `kept`, in its own units. Its ink and text stay put."""
    shift = Transform(1, -complex(kept.x, kept.y))
    strokes = document.ink_of(picture.id) if shift.shift else []
    moved = map(Change, strokes, transformed(strokes, shift, picture.id))
    cropped = picture.cropped(kept)
    guests = document.guests_of(picture.id)
    staying = (Change(each, structs.replace(each, host=Host.on(cropped))) for each in guests)
    return [Change(picture, cropped), *staying, *moved]


def moved_ink(
    document: Document,
    strokes: Sequence[Ink],
    moves: Mapping[Owner, Transform],
    objects: Sequence[CanvasObject],
) -> list[Ink]:
    """The strokes, moved by their owners' transforms and given to the objects they land on."""
    boxes, groups = boxes_of(strokes), _places_of([ink.owner for ink in strokes])
    for old, places in groups.items():
        boxes[places] = moves[old].boxes(boxes[places])
    owners = _owners_for(objects, boxes)
    if not document.legacy and any(isinstance(item, Pdf) for item in document.stacked):
        _keep_to_pages(document, strokes, boxes, objects, owners)
    moved = np.fromiter(strokes, object, len(strokes))
    for old, places in groups.items():
        for new, among in _places_of(owners[places].tolist()).items():
            way = moves[old].then((document.placement_of(new) or IDENTITY).inverse)
            landed = transformed(moved[places[among]].tolist(), way, new)
            moved[places[among]] = np.fromiter(landed, object, len(landed))
    return moved.tolist()


def _places_of(owners: Sequence[Owner]) -> dict[Owner, NDArray[np.intp]]:
    """The indices at which each owner is listed."""
    places = defaultdict[Owner, list[int]](list)
    for place, owner in enumerate(owners):
        places[owner].append(place)
    return {owner: np.array(its) for owner, its in places.items()}


def _owners_for(objects: Sequence[CanvasObject], boxes: Floats) -> NDArray[np.object_]:
    """The owner of ink in each box of the canvas.

    As when it is written, ink stays with the topmost object that it lies mostly on.
    """
    owners, centres = np.full(len(boxes), CANVAS, object), boxes[:, :2] + boxes[:, 2:] / 2
    x, y = centres.T.copy()
    for item in (item for item in objects if item.solid):
        area = item.bounds.grown(1)
        near = np.flatnonzero((area.x < x) & (x < area.right) & (area.y < y) & (y < area.bottom))
        sizes = boxes[near, 2:]
        low = item.turn.inverse.points(centres[near]) - sizes / 2 - item.rect[:2]
        shares = (np.minimum(low + sizes, item.rect[2:]) - np.maximum(low, 0)).clip(0) / sizes
        cut_off = item.scrolls & (shares[:, 1] < _SHOWN_SHARE)
        on_it = near[(shares.prod(axis=1) >= ON_OBJECT_SHARE) & ~cut_off]
        owners[on_it] = CANVAS if item.locked else item.id
    return owners


def _keep_to_pages(
    document: Document,
    strokes: Sequence[Ink],
    boxes: Floats,
    objects: Sequence[CanvasObject],
    owners: NDArray[np.object_],
) -> None:
    """Corrects `owners` in place, so that ink stays with a page that it is still on or beside."""
    if (loose := owners == CANVAS).any():
        corners = boxes[loose, :2].min(axis=0), (boxes[loose, :2] + boxes[loose, 2:]).max(axis=0)
        around = Rect.spanning(*(corner.tolist() for corner in corners))
        if pdf := margins.Hosts(document, objects).pdf_taking(around):
            owners[loose] = pdf.id
    pdfs = {item.id: (item, item.placement) for item in document.stacked if isinstance(item, Pdf)}
    for place, (ink, owner) in enumerate(zip(strokes, owners.tolist(), strict=True)):
        if ink.owner != owner and ink.owner in pdfs:
            pdf, placement = pdfs[str(ink.owner)]
            was = placement.bounds(ink.bounds)
            unclaimed = owner == CANVAS or not pdf.has_in_band(was.centre)
            if unclaimed and margins.keeps(pdf, was, Rect(*boxes[place])):
                owners[place] = pdf.id


def fits_canvas(area: Rect, transform: Transform, strokes: Sequence[Ink]) -> bool:
    """Whether ink that is transformed to cover this area is within the canvas's limits."""
    sizes, scale = {ink.units_per_mm for ink in strokes}, transform.scale
    sized = SCALES[0] <= min(sizes) * scale and max(sizes) * scale <= SCALES[1]
    return sized and max(map(abs, area)) <= MAX_EXTENT


def _top(document: Document) -> int:
    return max((item.z + 1 for item in document.objects.values()), default=0)
