"""Tidied lines, arrows and elbows, whose ends follow the shapes and objects that they are on."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from msgspec import structs

from ..numeric.box_index import BoxIndex
from ..numeric.geometry import Rect
from ..numeric.paths import Points, area_of, box_of, distances_to, encloses, subdivided
from ..numeric.transform import IDENTITY, Transform
from .document import Change, Document
from .ink import Anchor, Ink, Owner, Tidied
from .objects import CanvasObject

SNAP_MM = 4.0
"""The distance from an outline within which a connector's end attaches to it."""

_GRAZING, _GRAZING_STEPS = 0.4, 5
_STILL_MM = 0.02
_OUTLINE_POINTS = 96

Thing = CanvasObject | Ink


def follow_anchors(document: Document, changes: Sequence[Change]) -> Iterator[Change]:
    """Anchors the connectors that were drawn or moved, and moves others with their anchors."""
    earlier: dict[Anchor, Thing | None] = {}
    for before, after in changes:
        thing = before or after
        if isinstance(thing, CanvasObject) or (isinstance(thing, Ink) and thing.tidied):
            earlier.setdefault(thing.id, thing if before else None)
    if earlier:
        yield from _Diagram(document, earlier).changes()


class _Diagram:
    """A document's shapes and connectors in canvas units, both now and before some changes."""

    def __init__(self, document: Document, earlier: Mapping[Anchor, Thing | None]) -> None:
        """`earlier` holds each changed object or shape as it was, with None for a new one."""
        self._document, self._earlier = document, earlier
        tidied = [
            (ink, ink.tidied)
            for owner, layer in document.layers.items()
            if layer.tidied and document.placement_of(owner)
            for ink in layer.tidied.values()
        ]
        self._connectors = [(ink, shape) for ink, shape in tidied if shape and shape.route]
        self._things: dict[Anchor, Thing] = {
            ink.id: ink for ink, shape in tidied if shape and not shape.route
        }
        self._things.update(document.objects.items())

    def changes(self) -> Iterator[Change]:
        for ink, tidied in self._connectors:
            if any(map(self._moved, tidied.anchors)) and self._earlier.get(ink.id, ink):
                after = self._followed(ink, tidied)
            elif self._moved(ink.id) or self._moved(str(ink.owner)):
                after = (
                    self._followed(ink, tidied)
                    if ink.id not in self._earlier
                    else self._bound(ink, tidied)
                )
            elif None in tidied.anchors and self._new_shapes.meeting(self._box(ink)):
                after = self._bound(ink, tidied)
            else:
                continue
            if after != ink:
                yield Change(ink, after)

    def _moved(self, anchor: Anchor) -> bool:
        thing = self._things.get(anchor)
        return anchor in self._earlier or (isinstance(thing, Ink) and thing.owner in self._earlier)

    @cached_property
    def _new_shapes(self) -> BoxIndex[Thing]:
        new = (self._things.get(id) for id, old in self._earlier.items() if old is None)
        return BoxIndex([thing for thing in new if isinstance(thing, Ink)], self._box)

    @cached_property
    def _index(self) -> BoxIndex[Thing]:
        return BoxIndex(list(self._things.values()), self._box)

    def _placement(self, owner: Owner, *, earlier: bool = False) -> Transform:
        old = self._earlier.get(str(owner)) if earlier else None
        now = self._document.placement_of(owner) or IDENTITY
        return old.placement if isinstance(old, CanvasObject) else now

    def _box(self, thing: Thing) -> Rect:
        if isinstance(thing, CanvasObject):
            return thing.bounds
        return self._placement(thing.owner).bounds(thing.bounds)

    def _path(self, thing: Thing, *, earlier: bool = False) -> Points:
        """A stroke's points, or an object's edge."""
        thing = (earlier and self._earlier.get(thing.id)) or thing
        if isinstance(thing, CanvasObject):
            factor, shift = thing.turn
            return (np.array([*thing.rect.corners, thing.rect[:2]]) @ (1, 1j)) * factor + shift
        factor, shift = self._placement(thing.owner, earlier=earlier)
        return thing.path * factor + shift

    def _outline(self, thing: Thing, *, earlier: bool = False) -> Points:
        path = self._path(thing, earlier=earlier)
        return np.append(path[: -1 : len(path) // _OUTLINE_POINTS + 1], path[-1])

    def _mm(self, ink: Ink) -> float:
        return ink.units_per_mm * self._placement(ink.owner).scale

    def _bound(self, ink: Ink, tidied: Tidied) -> Ink:
        """The connector with each end anchored. A new one is also extended to the outlines."""
        route, mm = self._path(ink)[list(tidied.route)], self._mm(ink)
        start, end = (self._anchor_at(ink, *ends) for ends in (route[[0, -1]], route[[-1, 0]]))
        tidied = Tidied(tidied.route, (start, end))
        if self._earlier.get(ink.id, ink) or tidied.anchors == (None, None):
            return structs.replace(ink, tidied=tidied)
        for anchor in tidied.anchors:
            if anchor is not None:
                route[0] = _snapped(route[0], route[1], self._outline(self._things[anchor]), mm)
            route = route[::-1]
        return self._rerouted(ink, tidied, route)

    def _anchor_at(self, connector: Ink, end: complex, other_end: complex) -> Anchor:
        """The anchor for an end: the nearest outline in reach, or the smallest around it alone."""
        reach = SNAP_MM * self._mm(connector)
        ranks: dict[Anchor, tuple[bool, float]] = {}
        for thing in self._index.meeting(Rect.around((end.real, end.imag), 2 * reach, 2 * reach)):
            if self._can_hold(thing, connector):
                outline = self._outline(thing)
                holds, holds_other = encloses(outline, np.array([end, other_end]))
                if (gap := distances_to(outline, np.array([end]))[0]) <= reach:
                    ranks[thing.id] = False, gap
                elif holds and not holds_other:
                    ranks[thing.id] = True, area_of(outline)
        return min(ranks, key=ranks.__getitem__, default=None)

    def _can_hold(self, thing: Thing, connector: Ink) -> bool:
        """Whether a connector can be anchored to a thing, which must not scroll away from it."""
        if isinstance(thing, CanvasObject):
            own_page = thing.scrolls and thing.id == connector.owner
            return thing.solid and not (thing.locked or own_page)
        holder = self._document.objects.get(str(thing.owner))
        return thing.owner == connector.owner or not (holder and holder.scrolls)

    def _followed(self, ink: Ink, tidied: Tidied) -> Ink:
        """The connector with each anchored end moved as its anchor has moved."""
        route, mm = self._path(ink)[list(tidied.route)], self._mm(ink)
        start, end = (anchor if anchor in self._things else None for anchor in tidied.anchors)
        ends, old_ends = route[[0, -1]], self._path(ink, earlier=True)[[0, tidied.route[-1]]]
        edges: list[Points | None] = [None, None]
        for side, anchor in enumerate((start, end)):
            if anchor is not None:
                thing = self._things[anchor]
                old, new = self._outline(thing, earlier=True), self._outline(thing)
                ends[side] = _carried(old_ends[side], old, new)
                on_edge = distances_to(new, ends[[side]])[0] <= SNAP_MM * mm
                edges[side] = new if on_edge and start != end else None
        tidied = Tidied(tidied.route, (start, end))
        if np.abs(ends - route[[0, -1]]).max() <= _STILL_MM * mm:
            return structs.replace(ink, tidied=tidied)
        return self._rerouted(ink, tidied, _clear_route(route, ends, edges, mm))

    def _rerouted(self, ink: Ink, tidied: Tidied, route: Points) -> Ink:
        """The connector along a new route on the canvas, with any arrowhead turned to suit."""
        factor, shift = self._placement(ink.owner).inverse
        route, old = route * factor + shift, ink.path[tidied.route[-1] :]
        path, joints = subdivided(route, ink.units_per_mm)
        if len(head := old[1:] - old[0]):
            legs = np.diff(route)
            heading = legs[np.abs(legs) >= min(np.abs(legs).max(), ink.units_per_mm)][-1]
            barbs = head[-1] + head[np.abs(head[: len(head) // 2 + 1]).argmax()]
            path = np.append(
                path, route[-1] + head * np.exp(1j * np.angle(-heading * barbs.conj()))
            )
        times = np.linspace(0, ink.offsets[-1, 0], len(path))
        pen = np.column_stack([times, path.real, path.imag]).astype(float)
        pressures = [level / 255 for level in ink.pressures[:1]] * len(pen)
        drawn = Ink.written(ink.id, ink.owner, ink.nib, pen, ink.units_per_mm, pressures)
        return structs.replace(drawn, tidied=Tidied(joints, tidied.anchors))


def _carried(point: complex, old: Points, new: Points) -> complex:
    """Where a point goes under the affine map that takes one outline to the other."""
    terms = np.column_stack([old.real - point.real, old.imag - point.imag, np.ones(len(old))])
    return complex(np.linalg.lstsq(terms.astype(complex), new)[0][2])


def _snapped(end: complex, previous: complex, outline: Points, mm: float) -> complex:
    """The end, moved along its own leg onto the outline if that is in reach."""
    length = abs(end - previous)
    slides = np.linspace(-min(SNAP_MM * mm, length / 3), SNAP_MM * mm, 81)
    places = end + slides * (end - previous) / (length or 1)
    gaps = distances_to(outline, places)
    return places[(gaps + 0.05 * np.abs(slides)).argmin()] if gaps.min() < 0.2 * mm else end


def _with_ends(route: Points, start: complex, end: complex) -> Points:
    """The route between other ends. An elbow's legs keep their directions."""
    if len(route) == 2:
        return np.array([start, end])
    legs = np.diff(route)
    longest = int(np.abs(legs).argmax())
    first, last = np.exp(1j * np.angle(legs[longest])) * 1j ** (
        np.array([0, len(legs) - 1]) - longest
    )
    moved = route + (start - route[0] + end - route[-1]) / 2
    moved[0], moved[-1] = start, end
    moved[1] = start + first * ((moved[2] - start) / first).real
    moved[-2] = end + last * ((moved[-3] - end) / last).real
    return moved


def _is_hidden(path: Points, edge: Points, mm: float) -> bool:
    """Whether a path from an outline goes through it, or leaves at too flat an angle to be seen."""
    gaps = distances_to(edge, path)
    early = min(_GRAZING_STEPS, len(path) - 1)
    grazes = np.abs(gaps[: early + 1] - gaps[0]).max() < _GRAZING * abs(path[early] - path[0])
    return bool(grazes or (gaps[encloses(edge, path)] > gaps[0] + mm).any())


def _clear_route(route: Points, ends: Points, edges: Sequence[Points | None], mm: float) -> Points:
    """The route between new ends, kept clear of the shapes that they are anchored to.

    An end that could be reached only through its own shape aims at that shape's middle.
    """
    plain, aims, hidden = _with_ends(route, *ends), ends.copy(), set()
    for side in (0, 1, 0):
        if (edge := edges[side]) is not None and side not in hidden:
            path, _ = subdivided(_with_ends(route, *aims), 2 * mm)
            if _is_hidden(path[:: 1 - 2 * side], edge, mm):
                aims[side] = complex(*box_of(edge).centre)
                hidden.add(side)
    path, joints = subdivided(aimed := _with_ends(route, *aims), mm)
    outside = np.ones(len(path), bool)
    for side, edge in enumerate(edges):
        if side in hidden and edge is not None:
            outside &= ~encloses(edge, path)
    if outside.sum() < 4:
        return plain
    first, last = np.flatnonzero(outside)[[0, -1]]
    bends = aimed[[first < joint < last for joint in joints]]
    return np.array([path[first], *bends, path[last]])
