"""Giving all the strokes of a word one owner, so that it moves whole or stays whole."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..numeric.box_index import BoxIndex
from ..numeric.geometry import Rect
from ..numeric.paths import Points
from ..numeric.transform import IDENTITY
from .document import Change, Document
from .edits import ON_OBJECT_SHARE
from .ink import CANVAS, Ink
from .nearby import NearbyInk
from .objects import CanvasObject, Pdf
from .words import gather, may_be_letter

WORD_REACH_MM = (70.0, 20.0)
"""How far across and how far up or down the rest of a word is looked for."""

_BESIDE_MM = 8.0
_MOST_STROKES = 60
_MOST_WORDS = 200
_MOST_PLACED = 2000
"""The most strokes in an edit whose words are kept whole, so that a large move is quick."""


def keep_words_whole(document: Document, changes: Sequence[Change]) -> Iterator[Change]:
    """Gives a word that lies across an object's edge to the owner that it mostly lies on."""
    solid = [item for item in document.shown if item.solid and not item.locked]
    if all(item.scrolls for item in solid):
        return
    if any(isinstance(before, Pdf) for before, _ in changes):  # Its pages moved, with their ink.
        return
    placed = {ink.id: ink for ink in islice(_placed(changes), _MOST_PLACED + 1)}
    if len(placed) > _MOST_PLACED:
        return
    # Ink that is moved or pasted joins no word that it happens to land on.
    written = len(changes) == 1 and changes[0].before is None
    settled: set[int] = set()
    crossing = (ink for ink in placed.values() if ink.id not in settled)
    index = BoxIndex(solid, attrgetter("bounds"))
    searches = filter(None, (_Search.around(ink, document, index) for ink in crossing))
    for search in islice(searches, _MOST_WORDS):
        word, paths = search.word(None if written else placed)
        if settled.isdisjoint(stroke.id for stroke in word):
            yield from _rejoined(document, word, paths, search.objects)
        settled.update(stroke.id for stroke in word)


def _placed(changes: Sequence[Change]) -> Iterator[Ink]:
    """The strokes that are new or have moved, without what an eraser has left."""
    for before, ink in changes:
        if not isinstance(ink, Ink) or (isinstance(before, Ink) and before.origin == ink.origin):
            continue
        if ink.cut_from is None and may_be_letter(ink):
            yield ink


class _Search(NamedTuple):
    """The surroundings of a stroke that lies beside another owner's ink, in canvas units."""

    ink: Ink
    nearby: NearbyInk
    objects: list[CanvasObject]
    centre: complex
    mm: float

    @classmethod
    def around(
        cls, ink: Ink, document: Document, solid: BoxIndex[CanvasObject]
    ) -> "_Search | None":
        if (placement := document.placement_of(ink.owner)) is None:
            return None
        box, mm = placement.bounds(ink.bounds), ink.units_per_mm * placement.scale
        area = Rect.around(box.centre, *(2 * reach * mm for reach in WORD_REACH_MM))
        objects = solid.meeting(area)
        at_edge = any(not item.scrolls and not _holds(item, area) for item in objects)
        if not at_edge or box.height > area.height:
            return None
        owners = [(CANVAS, IDENTITY), *((item.id, item.placement) for item in objects)]
        beside = box.grown(max(_BESIDE_MM * mm, box.height / 2))
        others = [(document.layers.get(owner), way) for owner, way in owners if owner != ink.owner]
        if not any(
            them and them.boxes_near(way.inverse.bounds(beside)).size for them, way in others
        ):
            return None
        return cls(ink, NearbyInk(document, owners, area), objects, complex(*box.centre), mm)

    def word(self, among: Container[int] | None) -> tuple[list[Ink], Points]:
        """The strokes of the stroke's word, and their points."""
        nearby = self.nearby
        places = nearby.nearest(self.centre, _MOST_STROKES)
        strokes, paths = nearby.strokes(places), nearby.paths(places)
        shown = _shown(strokes, paths.mean(axis=1), self.objects)
        shown &= [may_be_letter(each) and (among is None or each.id in among) for each in strokes]
        places, paths = places[shown], paths[shown]
        groups = gather(paths, self.centre, self.mm)
        own = (nearby.ids[places] == self.ink.id) & groups.written
        word = np.isin(groups.labels, groups.labels[own])
        return nearby.strokes(places[word]), paths[word]


def _shown(
    strokes: Sequence[Ink], centres: Points, objects: Sequence[CanvasObject]
) -> NDArray[np.bool_]:
    """Which strokes are neither scrolled away nor under an object that lies above their owner."""
    shown, below = np.ones(len(strokes), bool), np.zeros(len(strokes), bool)
    for item in objects:
        own = np.array([stroke.owner == item.id for stroke in strokes])
        shown &= ~(below & _on(item, centres))
        if item.scrolls:
            shown &= ~own | (np.abs(centres.imag - item.rect.centre[1]) <= item.rect.height / 2)
        below |= own
    return shown


def _rejoined(
    document: Document, word: Sequence[Ink], paths: Points, objects: Sequence[CanvasObject]
) -> Iterator[Change]:
    owners = {stroke.owner for stroke in word}
    holders = [item for item in objects if item.id in owners]
    if len(owners) < 2 or all(item.scrolls for item in holders):
        return
    weights = np.abs(paths[:, 1] - paths[:, 0]) + 1e-9
    shares = [np.average(_on(item, paths).mean(axis=1), weights=weights) for item in holders]
    mostly = [item for item, share in zip(holders, shares, strict=True) if share >= ON_OBJECT_SHARE]
    holder = mostly[-1] if mostly else None if CANVAS in owners else holders[0]
    owner, into = (holder.id, holder.placement.inverse) if holder else (CANVAS, IDENTITY)
    for stroke in word:
        if stroke.owner != owner:
            placement = document.placement_of(stroke.owner) or IDENTITY
            yield Change(stroke, stroke.transformed(placement.then(into), owner))


def _holds(item: CanvasObject, area: Rect) -> bool:
    return all(map(item.contains, area.corners))


def _on(item: CanvasObject, points: Points) -> NDArray[np.bool_]:
    factor, shift = item.turn.inverse
    offsets = points * factor + shift - complex(*item.rect.centre)
    return (2 * np.abs(offsets.real) <= item.rect.width) & (
        2 * np.abs(offsets.imag) <= item.rect.height
    )
