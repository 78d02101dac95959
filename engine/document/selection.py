"""A selection of objects and ink, and the changes that act on all of it as one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import compress, groupby
from operator import attrgetter
from typing import Any

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from ..numeric.geometry import Rect
from ..numeric.transform import IDENTITY, Transform
from . import edits, margins
from .clip import Clip
from .document import Change, Document
from .ink import CANVAS, Ink, Nib, Owner, transformed
from .objects import CanvasObject, Pdf, TextBox

Ids = NDArray[np.int64]


class Selection:
    """Some of a document's objects and ink, as they stand now. Selecting changes nothing.

    The ink and the guests of a selected object come with it, and are not listed apart.
    """

    def __init__(
        self, document: Document, objects: Iterable[str] = (), ink: Mapping[str, Ids] | None = None
    ) -> None:
        """`ink` holds the strokes' ids by their owner."""
        wanted = set(objects)
        self.document = document
        guests = {guest.id for id in wanted for guest in document.guests_of(id)}
        chosen = wanted - guests
        self.objects = [item for item in document.stacked if item.id in chosen] if chosen else []
        wanted |= guests
        self.ink_ids = {
            owner: ids for owner, ids in (ink or {}).items() if len(ids) and owner not in wanted
        }

    def __bool__(self) -> bool:
        return bool(self.objects or self.ink_ids)

    @classmethod
    def of(cls, document: Document, entities: Iterable[object]) -> Selection:
        """The selection of those entities that are objects or ink on the canvas."""
        objects: list[str] = []
        ink: dict[str, list[int]] = {}
        for entity in entities:
            if isinstance(entity, CanvasObject):
                objects.append(entity.id)
            elif isinstance(entity, Ink) and isinstance(entity.owner, str):
                ink.setdefault(entity.owner, []).append(entity.id)
        return cls(document, objects, {owner: np.array(ids) for owner, ids in ink.items()})

    @property
    def only(self) -> CanvasObject | None:
        """The object, if the selection is one object and nothing else."""
        return self.objects[0] if len(self.objects) == 1 and not self.ink_ids else None

    @property
    def with_guests(self) -> list[CanvasObject]:
        """The selected objects, each followed by its guests."""
        return [each for item in self.objects for each in (item, *self.document.guests_of(item.id))]

    @property
    def ink_count(self) -> int:
        return sum(map(len, self.ink_ids.values()))

    @property
    def pinned(self) -> bool:
        return not self.ink_ids and all(item.pinned for item in self.objects)

    @cached_property
    def ink(self) -> list[Ink]:
        layers = self.document.layers
        return [ink for o, ids in self.ink_ids.items() for ink in layers[o].having(ids.tolist())]

    @cached_property
    def bounds(self) -> Rect:
        """The box around the selection on the canvas. The selection must not be empty."""
        boxes = [item.bounds for item in self.objects]
        for owner, ids in self.ink_ids.items():
            boxes.append(self._placement(owner).bounds(self.document.layers[owner].bounds_of(ids)))
        return reduce(Rect.union, boxes)

    def after(self, changes: Sequence[Change]) -> Selection:
        """The selection of the same things, as far as they remain after these changes."""
        ink = dict(self.ink_ids)
        if touched := list(filter(_rehomes_ink, changes)) if ink else []:
            ids = np.array([before.id for before, _ in touched])  # type: ignore[union-attr]
            ours = np.isin(ids, np.concatenate(list(ink.values())))
            latest = dict(zip(ids[ours].tolist(), compress(touched, ours), strict=True))
            ink = {owner: kept[~np.isin(kept, ids)] for owner, kept in ink.items()}
            moved = Selection.of(self.document, (after for _, after in latest.values()))
            for owner, arrived in moved.ink_ids.items():
                ink[owner] = np.concatenate([ink.get(owner, arrived[:0]), arrived])
        return Selection(self.document, (item.id for item in self.objects), ink)

    def clip(self) -> Clip:
        """A copy of the selection that needs nothing from the document."""
        carried = [ink for item in self.with_guests for ink in self.document.ink_of(item.id)]
        loose = [
            ink
            for owner, strokes in groupby(self.ink, attrgetter("owner"))
            for ink in transformed(list(strokes), self._placement(owner), CANVAS)
        ]
        own = {item.id for item in self.objects}
        objects: Any = tuple(
            structs.replace(item, host=None) if item.id in own else item
            for item in self.with_guests
        )
        return Clip(objects, tuple(sorted((*carried, *loose), key=lambda ink: ink.depth)))

    def transformed(self, transform: Transform) -> list[Change]:
        """The changes that transform the selection. Ink joins what it lands on; pinned stays."""
        free = (item for item in self.objects if not item.pinned)
        own = {item.id for item in self.objects}
        others = [item for item in self.document.stacked if item.id not in own]
        hosts = margins.Hosts(self.document, others)
        changes = [Change(item, hosts.placed(item.transformed(transform))) for item in free]
        if self.ink_ids:
            changes += self._ink_transformed(transform)
        return changes

    def restyled(self, restyle: Callable[[Nib], Nib]) -> list[Change]:
        """The changes that apply `restyle` to each stroke's nib, and to typed text's colour."""
        sketched = (self.document.ink_of(item.id) for item in self.objects if not item.solid)
        strokes = [*self.ink, *(ink for layer in sketched for ink in layer)]
        nibs = {old: restyle(old) for old in {ink.nib for ink in strokes}}
        texts = (item for item in self.objects if isinstance(item, TextBox))
        return [
            *(Change(ink, ink.restyled(nibs[ink.nib])) for ink in strokes),
            *(Change(t, structs.replace(t, colour=restyle(Nib(t.colour)).colour)) for t in texts),
        ]

    def with_fields(self, **fields: Any) -> list[Change]:
        """The changes that set these fields on the selected objects."""
        return [Change(item, structs.replace(item, **fields)) for item in self.objects]

    def restacked(self, *, front: bool) -> list[Change]:
        """The changes that bring the selected objects to the front, or else to the back."""
        stacked, count = self.document.stacked, len(self.objects)
        if not count or self.objects == (stacked[-count:] if front else stacked[:count]):
            return []
        depths = [item.z for item in stacked]
        lowest = max(depths) + 1 if front else min(depths) - count
        return [
            Change(item, structs.replace(item, z=z)) for z, item in enumerate(self.objects, lowest)
        ]

    def deleted(self) -> list[Change]:
        """The changes that delete the selection, with its objects' guests and ink."""
        changes = [Change(ink, None) for ink in self.ink]
        for item in reversed(self.with_guests):
            changes += [Change(ink, None) for ink in self.document.ink_of(item.id)]
            changes.append(Change(item, None))
        return changes

    def _ink_transformed(self, transform: Transform) -> Iterable[Change]:
        if not edits.fits_canvas(landing := transform.bounds(self.bounds), transform, self.ink):
            return ()
        hosts = [
            item
            for item in self.document.shown
            if isinstance(item, Pdf) or item.bounds.overlaps(landing)
        ]
        if self.objects:  # Ink that is carried with objects joins only a PDF that stays behind.
            pdfs = () if self.document.legacy else (item for item in hosts if isinstance(item, Pdf))
            staying = {item.id for item in pdfs} - {item.id for item in self.objects}
            hosts = [item for item in hosts if item.id in self.ink_ids or item.id in staying]
        moves: dict[Owner, Transform] = {
            old: self._placement(old).then(transform) for old in self.ink_ids
        }
        return map(Change, self.ink, edits.moved_ink(self.document, self.ink, moves, hosts))

    def _placement(self, owner: Owner) -> Transform:
        return self.document.placement_of(owner) or IDENTITY


def _rehomes_ink(change: Change) -> bool:
    """Whether a stroke is no longer found under the owner and the id that it had."""
    before, after = change
    if not isinstance(before, Ink):
        return False
    return not (isinstance(after, Ink) and after.owner == before.owner and after.id == before.id)
