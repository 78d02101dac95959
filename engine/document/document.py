"""The document: immutable objects and ink, replaced one change at a time."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, structs

from ..numeric.geometry import Rect
from ..numeric.transform import IDENTITY, Transform
from .background import Background
from .catalog_state import CatalogFile, Place, Shortlist
from .ink import CANVAS, CardOwner, Ink, InkLayer, Owner
from .objects.base import MAX_EXTENT, CanvasObject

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

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self.objects: dict[str, CanvasObject] = {}
        self.layers: dict[Owner, InkLayer] = {}
        self.shortlist = Shortlist()
        self.place = Place()
        self.catalog_file = CatalogFile()
        self.background = Background()
        self.listeners: list[Callable[[Sequence[Change]], object]] = []
        self._stacked: list[CanvasObject] | None = None
        self.newest_ink_id = 0
        for entity in sorted(entities, key=lambda entity: isinstance(entity, Ink)):
            self._put(self._with_card_owner(entity) if isinstance(entity, Ink) else entity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.contents() == other.contents()

    @property
    def stacked(self) -> list[CanvasObject]:
        """The objects, lowest first."""
        if self._stacked is None:
            self._stacked = sorted(self.objects.values(), key=lambda item: (item.z, item.id))
        return self._stacked

    @property
    def ink_count(self) -> int:
        return sum(map(len, self.layers.values()))

    def ink(self) -> list[Ink]:
        return [ink for owner in sorted(self.layers, key=str) for ink in self.layers[owner]]

    def ink_of(self, owner: Owner) -> list[Ink]:
        return list(self.layers.get(owner, ()))

    def ink_with(self, ids: Iterable[int]) -> list[Ink]:
        """The strokes that have these ids, whoever owns them."""
        wanted = set(ids)
        return [ink for layer in self.layers.values() for ink in layer.among(wanted)]

    def contents(self) -> list[Entity]:
        """All that is saved."""
        return [*self.stacked, *self.ink(), self.shortlist, self.background, self.catalog_file]

    def placement_of(self, owner: Owner) -> Transform | None:
        """From an owner's units to the canvas, or None if it is not on the canvas."""
        if owner == CANVAS:
            return IDENTITY
        item = self.objects.get(owner) if isinstance(owner, str) else None
        return item.placement if item else None

    def extent_of(self, item: CanvasObject) -> Rect:
        """What an object covers on the canvas, with any ink that runs over its edge."""
        layer, whole = self.layers.get(item.id), item.rect
        if layer:
            whole = whole.union(item.frame.rect(layer.bounds))
            if item.scrolls:
                whole = whole._replace(y=item.rect.y, height=item.rect.height)
        return item.turn.bounds(whole) if item.degrees else whole

    def extent(self) -> Rect | None:
        """What the whole canvas covers, or None if it is empty."""
        whole = self.layers[CANVAS].bounds if self.layers.get(CANVAS) else None
        for item in self.objects.values():
            whole = self.extent_of(item).union(whole or item.bounds)
        return whole

    def new_ink_id(self) -> int:
        self.newest_ink_id += 1
        return self.newest_ink_id

    def new_object_id(self, kind: str, taken: Container[str] = ()) -> str:
        """Numbered from the objects that exist, so that a replay arrives at the same name."""
        number = len(self.objects) + 1
        while f"{kind}-{number}" in self.objects or f"{kind}-{number}" in taken:
            number += 1
        return f"{kind}-{number}"

    def apply(self, changes: Sequence[Change]) -> None:
        for before, after in changes:
            if isinstance(before, CanvasObject):
                del self.objects[before.id]
                self._stacked = None
            elif isinstance(before, Ink):
                self.layers[before.owner].remove(before)
            if after is not None:
                self._put(after)
        for listener in self.listeners:
            listener(changes)

    def _put(self, entity: Entity) -> None:
        match entity:
            case Ink():
                if entity.owner not in self.layers:
                    self.layers[entity.owner] = InkLayer()
                self.layers[entity.owner].add(entity)
                self.newest_ink_id = max(self.newest_ink_id, entity.id)
            case CanvasObject():
                self.objects[entity.id] = entity
                self._stacked = None
            case Shortlist():
                self.shortlist = entity
            case Place():
                self.place = entity
            case Background():
                self.background = entity
            case CatalogFile():
                self.catalog_file = entity

    def _with_card_owner(self, ink: Ink) -> Ink:
        """Version 1 of documents and recordings names a card's ink by a prefix to its product."""
        owner = ink.owner
        if isinstance(owner, CardOwner) or owner == CANVAS or owner in self.objects:
            return ink
        prefix, _, product = owner.partition(":")
        return structs.replace(ink, owner=CardOwner(product, opened=prefix == "details"))
