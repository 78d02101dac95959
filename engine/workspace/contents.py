"""The canvas as commands see it, in window pixels: its objects, words, shapes and gaps."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from ..document.document import Document
from ..document.nearby import NearbyInk, Places
from ..document.words import gather, may_be_letter
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.paths import Points, area_of, box_of, distances_to, encloses
from ..pen.commands.base import Hit, Things
from .page import InkSurface
from .room import room_at

REACH_MM = 2.0
"""How near to a line or a word the pen has to land."""
AROUND_MM = (200.0, 120.0)
"""The width and height of the area in which the rest of a word or figure is looked for."""
MOST_STROKES = 200
LABELLED_MM = 40.0
LABEL_SHARE = 0.25
"""A word is a shape's label if the shape is under `LABELLED_MM`, or the word is a large part.

`LABEL_SHARE` is the least share of the shape's strokes that the word must then have.
"""

_OUTLINE_POINTS = 64
_MOST_SHAPES = 24


@dataclass(frozen=True)
class CanvasContents:
    """What a document shows through a view."""

    document: Document
    view: Frame
    px_per_mm: float
    surfaces_at: Callable[[Point, Rect], Iterable[InkSurface]]

    def ink_in(self, area: Rect) -> NearbyInk:
        surfaces = self.surfaces_at(area.centre, area)
        ways = ((surface.owner, surface.from_window.inverse) for surface in surfaces)
        return NearbyInk(self.document, ways, area)

    def objects_in(self, area: Rect) -> dict[str, Rect]:
        on_canvas, open_pdf = self.view.inverse.rect(area), self.document.open_pdf
        return {
            item.id: self.view.rect(item.bounds)
            for item in reversed(self.document.shown)
            if item.bounds.overlaps(on_canvas)
            and not (item.locked or item.pinned or item is open_pdf)
        }

    def tapped_at(self, point: Point, *, line_mm: float | None = None) -> Hit | None:
        if not any(layer.tidied for layer in self.document.layers.values()):
            return None
        reach, at = (line_mm or REACH_MM) * self.px_per_mm, np.array([complex(*point)])
        ink = self.ink_in(Rect.around(point, 2 * reach, 2 * reach))
        places = ink.nearest(at[0], MOST_STROKES)
        tidied = [(p, s.tidied) for p, s in zip(places, ink.strokes(places), strict=True)]
        shapes = [(place, not shape.route) for place, shape in tidied if shape][:_MOST_SHAPES]
        ranked: list[tuple[tuple[int, float], int, Points, bool]] = []
        for place, closed in shapes:
            (path,) = ink.paths(np.array([place]), _OUTLINE_POINTS)
            # Where a connector meets its shape, the shape comes first.
            if distances_to(path, at)[0] <= reach:
                ranked.append(((not closed, area_of(path)), place, path, closed))
            elif closed and line_mm is None and self._is_open_at(path, point):
                ranked.append(((2, area_of(path)), place, path, closed))
        if not ranked:
            return None
        _, place, path, closed = min(ranked, key=lambda each: each[0])
        id = int(ink.ids[place])
        return _hit(self._with_writing(id, path) if closed else Things((), (id,), box_of(path)))

    def held_at(self, point: Point, *, figures: bool = True) -> Hit | None:
        """What a hold picks up: a shape by its line, a word that is no label, or else a shape."""
        shape, word = self.tapped_at(point), self._word_at(point, figures)
        on_line = self.tapped_at(point, line_mm=REACH_MM) if shape else None
        if word and shape and shape.subject and set(shape.subject.ink) < set(word.ink):
            return _hit(word)  # The shape is only part of a letter.
        if on_line:
            return on_line
        if shape and shape.subject and shape.target:
            small = min(shape.target[2:]) <= LABELLED_MM * self.px_per_mm
            if word is None or small or len(word.ink) >= LABEL_SHARE * len(shape.subject.ink):
                return shape
        return _hit(word) if word else None

    def room_at(self, point: Point) -> Hit | None:
        on_canvas = self.view.inverse.point(point)
        paged = any(item.scrolls and item.contains(on_canvas) for item in self.document.shown)
        endless = not (paged or self.document.open_pdf)
        return room_at(self, point, self.px_per_mm, endless=endless)

    def _is_open_at(self, outline: Points, point: Point) -> bool:
        """Whether the point is inside the outline, and not on a smaller object that lies there."""
        under, area = self.objects_in(Rect.around(point, 1, 1)).values(), area_of(outline)
        framed = any(rect.width * rect.height < area for rect in under)
        return not framed and bool(encloses(outline, np.array([complex(*point)]))[0])

    def _word_at(self, point: Point, figures: bool) -> Things | None:
        mm, at = self.px_per_mm, complex(*point)
        ink = self.ink_in(Rect.around(point, *(length * mm for length in AROUND_MM)))
        places = _freehand(ink, ink.nearest(at, MOST_STROKES))
        paths = ink.paths(places)
        labels, written = gather(paths, at, mm)
        for nearest in np.argsort(np.abs(paths - at).min(axis=1, initial=np.inf))[:4]:
            group = labels == labels[nearest]
            box = box_of(paths[group])
            # Writing winds, unlike a few lines that happen to be of a letter's size.
            winds = np.abs(np.diff(paths[group])).sum() >= 1.4 * math.hypot(*box[2:])
            if written[nearest] and winds and box.grown(REACH_MM / 2 * mm).contains(point):
                return Things(ink=tuple(ink.ids[places[group]].tolist()), box=box)
            if figures and distances_to(paths[nearest], np.array([at]))[0] <= REACH_MM * mm:
                for member in paths[group & ~written]:
                    group |= _mostly_inside(member, paths, labels)
                return Things(ink=tuple(ink.ids[places[group]].tolist()), box=box_of(paths[group]))
        return None

    def _with_writing(self, id: int, outline: Points) -> Things:
        """A closed shape with the words, shapes and objects that lie in it."""
        box, mm = box_of(outline), self.px_per_mm
        ink, centre = self.ink_in(box.grown(10 * mm)), complex(*box.centre)
        left, top, right, bottom = ink.boxes
        corners = np.array(
            [left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom]
        )
        inside = np.logical_and.reduce(encloses(outline[::2], corners))
        near = ink.nearest(centre, MOST_STROKES)
        freehand = _freehand(ink, near)
        paths = ink.paths(freehand)
        inside[freehand] |= _mostly_inside(outline, paths, gather(paths, centre, mm).labels)
        tidied = np.setdiff1d(near, freehand)
        inside[tidied] |= encloses(outline, ink.paths(tidied)[:, 1:-1]).all(axis=1)
        objects = tuple(
            name
            for name, rect in self.objects_in(box).items()
            if encloses(outline, np.array(rect.corners) @ (1, 1j)).all()
        )
        return Things(objects, tuple({id, *ink.ids[inside].tolist()}), box)


def _freehand(ink: NearbyInk, places: Places) -> Places:
    return places[np.array(list(map(may_be_letter, ink.strokes(places))), bool)]


def _mostly_inside(outline: Points, paths: Points, labels: Places) -> np.ndarray:
    """For each stroke, whether most of its word or figure is inside the outline."""
    shares = encloses(outline[::2], paths[:, 2::7]).mean(axis=1)
    return (np.bincount(labels, shares) > 0.55 * np.bincount(labels))[labels]


def _hit(things: Things) -> Hit:
    return Hit(things.box, subject=things)
