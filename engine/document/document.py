"""The document: immutable objects and ink, replaced one change at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, NamedTuple

from msgspec import Meta, structs

from ..numeric.geometry import Point, Rect
from ..numeric.transform import IDENTITY, Transform
from .background import Background
from .catalog_state import CatalogFile, Place, Shortlist
from .ink import CANVAS, CardOwner, Ink, Owner
from .ink_layer import InkLayer
from .objects.base import MAX_EXTENT, CanvasObject, Host
from .objects.pdf import Pdf
from .objects.picture import Picture

ZOOMS = (0.01, 32.0)

_Offset = Annotated[float, Meta(ge=-MAX_EXTENT * ZOOMS[1], le=MAX_EXTENT * ZOOMS[1])]
View = tuple[Annotated[float, Meta(ge=ZOOMS[0], le=ZOOMS[1])], _Offset, _Offset]
"""A frame as it is stored: the zoom, then where the canvas's origin lies in the window."""


Entity = CanvasObject | Ink | Shortlist | Place | Background | CatalogFile


class Change(NamedTuple):
    """One entity before and after an edit. None stands for something that is not there."""

    before: Entity | None
    after: Entity | None


class Document:
    """The user's work: objects, ink, paper and shortlist. Listeners hear of every change."""

    def __init__(self, entities: Iterable[Entity] = (), *, legacy: bool = False) -> None:
        self.objects: dict[str, CanvasObject] = {}
        self.layers: dict[Owner, InkLayer] = {}
        self.shortlist = Shortlist()
        self.place = Place()
        self.catalog_file = CatalogFile()
        self.background = Background()
        self.listeners: list[Callable[[Sequence[Change]], object]] = []
        self.open_pdf: Pdf | None = None
        """The PDF that fills the window, if one does."""
        self.legacy = legacy
        """Whether edits follow the rules of releases before 0.3, to replay their recordings."""
        self._stacked: list[CanvasObject] | None = None
        self._shown: list[CanvasObject] | None = None
        self._reaches: dict[Owner, Rect] = {}
        # Each host's guests as they were first placed, so that rounding errors do not add up.
        self._guests: dict[str, dict[str, CanvasObject]] = {}
        strokes, owned = list[Ink](), defaultdict[Owner, list[Ink]](list)
        for entity in entities:
            if isinstance(entity, Ink):
                strokes.append(entity)
            else:
                self._put(entity)
        for ink in strokes:
            known = ink.owner == CANVAS or ink.owner in self.objects
            ink = ink if known else _with_card_owner(ink)
            owned[ink.owner].append(ink)
        self.layers.update((owner, InkLayer(each)) for owner, each in owned.items())
        self.newest_ink_id = max([ink.id for ink in strokes], default=0)
        if self.background.pages and not self.background.first_page:
            self.background = self.background.laid_under(self.extent())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.contents() == other.contents()

    @property
    def stacked(self) -> list[CanvasObject]:
        """The objects, lowest first. An object's guests come straight after it."""
        if self._stacked is None:
            self._stacked = sorted(self.objects.values(), key=self._depth)
        return self._stacked

    @property
    def shown(self) -> list[CanvasObject]:
        """The objects, lowest first, without the guests that are scrolled out of view."""
        if not any(self._guests.values()):
            return self.stacked
        if self._shown is None:
            hidden = {id for host in self._guests for id in self._out_of_view(host)}
            self._shown = [item for item in self.stacked if item.id not in hidden]
        return self._shown

    @property
    def lone_pdf(self) -> Pdf | None:
        """The PDF, if the canvas holds nothing but one PDF and what belongs to its pages."""
        first = self.stacked[0] if self.objects else None
        if isinstance(first, Pdf) and not self.layers.get(CANVAS):
            return first if len(self.objects) == 1 + len(self._guests.get(first.id, ())) else None
        return None

    def host_of(self, item: CanvasObject) -> Pdf | Picture | None:
        """The PDF or picture that an object moves with as a guest, if any."""
        host = self.objects.get(item.host.id) if item.host else None
        return host if isinstance(host, Pdf | Picture) else None

    def guests_of(self, id: str) -> list[CanvasObject]:
        """The objects on and beside this PDF's pages, or the text on this picture, lowest first."""
        return sorted(map(self.objects.__getitem__, self._guests.get(id, ())), key=self._depth)

    def shows_at(self, item: CanvasObject, point: Point) -> bool:
        """Whether an object shows at a point, or is cut off there by the edge of its PDF."""
        host = self.host_of(item)
        return host is None or host.has_in_band(point)

    def on_board(self) -> Document:
        """The document with no PDF open, which is a copy if one is open."""
        if (pdf := self.open_pdf) is None:
            return self
        return Document(pdf.closed() if each is pdf else each for each in self.contents())

    @property
    def ink_count(self) -> int:
        return sum(map(len, self.layers.values()))

    def ink(self) -> list[Ink]:
        """Every stroke, by owner and then by id."""
        return [ink for owner in sorted(self.layers, key=str) for ink in self.layers[owner]]

    def ink_of(self, owner: Owner) -> list[Ink]:
        return list(self.layers.get(owner, ()))

    def ink_with(self, ids: Iterable[int]) -> list[Ink]:
        """The strokes that have these ids, whoever owns them."""
        wanted = set(ids)
        return [ink for layer in self.layers.values() for ink in layer.among(wanted)]

    def contents(self) -> list[Entity]:
        """Every entity that is saved."""
        return [*self.stacked, *self.ink(), self.shortlist, self.background, self.catalog_file]

    def placement_of(self, owner: Owner) -> Transform | None:
        """The transform from an owner's units to the canvas, or None if it is not on the canvas."""
        if owner == CANVAS:
            return IDENTITY
        item = self.objects.get(owner) if isinstance(owner, str) else None
        return item.placement if item else None

    def extent_of(self, item: CanvasObject) -> Rect:
        """What an object covers on the canvas, with any ink that runs over its edge."""
        layer, whole = self.layers.get(item.id), item.rect
        if layer:
            whole = whole.union(item.frame.rect(layer.bounds))
        if band := item.band:
            whole = whole._replace(y=band.y, height=band.height)
        whole = item.turn.bounds(whole) if item.degrees else whole
        host = self.host_of(item)
        return whole.clipped(host.band) if host and host.band and not host.degrees else whole

    def shown_near(self, area: Rect) -> list[CanvasObject]:
        """The shown objects that meet this area of the canvas, or whose ink may, lowest first."""
        known = self._reaches.get
        return [item for item in self.shown if area.overlaps(known(item.id) or self._reach(item))]

    def extent(self) -> Rect | None:
        """What the whole canvas covers, or None if it is empty."""
        whole = self.layers[CANVAS].bounds if self.layers.get(CANVAS) else None
        for extent in map(self.extent_of, self.shown):
            whole = extent.union(whole or extent)
        return whole

    def new_ink_id(self) -> int:
        self.newest_ink_id += 1
        return self.newest_ink_id

    def new_object_ids(self, kind: str) -> Iterator[str]:
        """Yields unused ids for a kind of object. They depend only on the existing objects."""
        names = (f"{kind}-{number}" for number in count(len(self.objects) + 1))
        return (name for name in names if name not in self.objects)

    def apply(self, changes: Sequence[Change]) -> None:
        """Applies changes, and then tells the listeners."""
        ink = defaultdict[Owner, dict[int, Ink | None]](dict)
        for before, after in changes:
            if isinstance(before, Ink):
                ink[before.owner][before.id] = None
            elif isinstance(before, CanvasObject):
                self._remove(self.objects[before.id])
            if isinstance(after, Ink):
                ink[after.owner][after.id] = after
            elif after is not None:
                self._put(after)
        for owner, strokes in ink.items():
            if owner not in self.layers:
                self.layers[owner] = InkLayer()
            self.layers[owner].update(strokes)
            self._reaches.pop(owner, None)
            self.newest_ink_id = max(self.newest_ink_id, *strokes)
        for listener in self.listeners:
            listener(changes)

    def _put(self, entity: Entity) -> None:
        match entity:
            case CanvasObject():
                self._put_object(entity)
            case Shortlist():
                self.shortlist = entity
            case Place():
                self.place = entity
            case Background():
                self.background = entity
            case CatalogFile():
                self.catalog_file = entity

    def _put_object(self, item: CanvasObject) -> None:
        self.objects[item.id], self._stacked, self._shown = item, None, None
        if item.host:
            self._guests.setdefault(item.host.id, {})[item.id] = item
        if host := self.host_of(item):
            self.objects[item.id] = item.following(Host.on(host))
        if isinstance(item, Pdf) and item.board:
            self.open_pdf = item
        if isinstance(item, Pdf | Picture) and (guests := self._guests.get(item.id)):
            place = Host.on(self.objects[item.id])
            for id, guest in guests.items():
                self.objects[id] = guest.following(place)
                self._reaches.pop(id, None)

    def _remove(self, item: CanvasObject) -> None:
        del self.objects[item.id]
        self._reaches.pop(item.id, None)
        self._stacked = self._shown = None
        if item.host:
            del self._guests[item.host.id][item.id]
        elif item is self.open_pdf:
            self.open_pdf = None

    def _reach(self, item: CanvasObject) -> Rect:
        """The box around an object and all its ink, which is kept until either changes."""
        layer, box = self.layers.get(item.id), item.bounds
        self._reaches[item.id] = box.union(item.placement.bounds(layer.bounds)) if layer else box
        return self._reaches[item.id]

    def _depth(self, item: CanvasObject) -> tuple[object, ...]:
        host = self.host_of(item)
        return (host.z, host.id, item.z, item.id) if host else (item.z, item.id)

    def _out_of_view(self, id: str) -> list[str]:
        """The guests that this PDF has scrolled out of view."""
        host = self.objects.get(id)
        if not isinstance(host, Pdf) or (band := host.band) is None:
            return []
        boxes = {guest: self.objects[guest].bounds for guest in self._guests[id]}
        if host.degrees:
            boxes = {guest: host.turn.inverse.bounds(box) for guest, box in boxes.items()}
        return [guest for guest, box in boxes.items() if not band.overlaps(box)]


def _with_card_owner(ink: Ink) -> Ink:
    """Ink with its owner as a `CardOwner`, from the prefixed name that version 1 stored."""
    if isinstance(ink.owner, CardOwner):
        return ink
    prefix, _, product = ink.owner.partition(":")
    return structs.replace(ink, owner=CardOwner(product, opened=prefix == "details"))
