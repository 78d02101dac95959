"""Giving all the strokes of a word one owner, so that it moves whole or stays whole."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ..numeric.geometry import Rect
from ..numeric.paths import Points
from ..numeric.transform import IDENTITY
from .document import Change, Document
from .edits import ON_OBJECT_SHARE
from .ink import CANVAS, Ink
from .nearby import NearbyInk
from .objects import CanvasObject, Pdf
from .words import gather

WORD_REACH_MM = (70.0, 20.0)
"""How far across and how far up or down the rest of a word is looked for."""

_MOST_STROKES = 80
_MOST_WORDS = 200


def keep_words_whole(document: Document, changes: Sequence[Change]) -> Iterator[Change]:
    """A word that was written or put across an object's edge goes to what it mostly lies on."""
    solid = [item for item in document.shown if item.solid and not item.locked]
    if all(item.scrolls for item in solid):
        return
    if any(isinstance(before, Pdf) for before, _ in changes):  # Its pages moved, with their ink.
        return
    # Ink that is moved or pasted joins no word that it happens to land on.
    written = len(changes) == 1 and changes[0].before is None
    placed = None if written else {after.id for _, after in changes if isinstance(after, Ink)}
    settled: set[int] = set()
    searches = 0
    for before, ink in changes:
        if not isinstance(ink, Ink) or ink.id in settled or ink.tidied or ink.cut_from:
            continue
        if isinstance(before, Ink) and (before.owner, before.origin) == (ink.owner, ink.origin):
            continue
        if (placement := document.placement_of(ink.owner)) is None:
            continue
        box, mm = placement.bounds(ink.bounds), ink.units_per_mm * placement.scale
        area = Rect.around(box.centre, *(2 * reach * mm for reach in WORD_REACH_MM)).union(box)
        near = [item for item in solid if item.bounds.overlaps(area)]
        if any(not item.scrolls and area.clipped(item.rect) != area for item in near):
            word, paths = _word_of(ink, document, near, area, mm, placed)
            if settled.isdisjoint(stroke.id for stroke in word):
                yield from _rejoined(document, word, paths, near)
            settled.update(stroke.id for stroke in word)
            if (searches := searches + 1) == _MOST_WORDS:
                return


def _word_of(
    ink: Ink,
    document: Document,
    objects: Sequence[CanvasObject],
    area: Rect,
    mm: float,
    among: set[int] | None,
) -> tuple[list[Ink], Points]:
    """The strokes of its word and their points, or nothing if they need no mending."""
    owners = [(CANVAS, IDENTITY), *((item.id, item.placement) for item in objects)]
    nearby, centre = NearbyInk(document, owners, area), complex(*area.centre)
    places = nearby.nearest(centre, _MOST_STROKES)
    strokes = nearby.strokes(places)
    if all(stroke.owner == ink.owner for stroke in strokes):
        return [], np.empty(0, complex)
    paths = nearby.paths(places)
    shown = _shown(strokes, paths.mean(axis=1), objects)
    shown &= [stroke.tidied is None and (among is None or stroke.id in among) for stroke in strokes]
    places, paths = places[shown], paths[shown]
    groups = gather(paths, centre, mm)
    own = (nearby.ids[places] == ink.id) & groups.written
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


def _on(item: CanvasObject, points: Points) -> NDArray[np.bool_]:
    factor, shift = item.turn.inverse
    offsets = points * factor + shift - complex(*item.rect.centre)
    return (2 * np.abs(offsets.real) <= item.rect.width) & (
        2 * np.abs(offsets.imag) <= item.rect.height
    )
