"""What an eraser takes of a stroke."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from msgspec import structs

from ..numeric.geometry import Point, Rect
from ..numeric.paths import distances_to, positions, travelled
from .ink import Ink, boxes_of
from .ink_layer import InkLayer

_FINEST_SHARE = 0.15
"""The precision with which a stroke is cut, as a share of the eraser's radius."""
_MOST_STEPS = 256
_SURELY_SWEPT_SHARE = 0.85
"""Discs that are a radius apart cover all within this share of the radius from their line."""


def touched(layer: InkLayer, a: Point, b: Point, radius: float) -> Iterator[tuple[Ink, bool]]:
    """Each stroke that a disc swept from `a` to `b` meets, and whether part of it may be left.

    Their boxes settle most strokes at once, which matters when the page is seen from afar.
    """
    strokes = layer.near(Rect.spanning(a, b).grown(radius))
    x, y, width, height = boxes_of(strokes).T
    sweep, spans = np.array([complex(*a), complex(*b)]), np.hypot(width, height) / 2
    gaps = distances_to(sweep, x + width / 2 + 1j * (y + height / 2))
    for place in np.flatnonzero(gaps - spans <= radius).tolist():
        covered = gaps[place] + spans[place] <= _SURELY_SWEPT_SHARE * radius
        if covered or _touches(strokes[place], a, b, radius):
            yield strokes[place], not covered


def remains(
    ink: Ink, a: Point, b: Point, radius: float, new_id: Callable[[], int]
) -> Iterator[Ink]:
    """The pieces of a stroke that a disc, swept from `a` to `b`, leaves."""
    rows, reach = ink.offsets, radius + ink.width / 2
    rows[:, 1:] += ink.origin
    sweep, path = np.array([complex(*a), complex(*b)]), positions(rows)
    # Samples are added where the eraser may pass between two.
    lengths = np.diff(travelled(path))
    near = distances_to(sweep, path[:-1]) <= reach + lengths
    steps = np.where(near, np.ceil(lengths / (_FINEST_SHARE * radius)), 1).clip(1, _MOST_STEPS)
    indices = np.arange(len(rows))
    starts = np.concatenate(((0,), steps.cumsum()))
    places = np.interp(np.arange(starts[-1] + 1), starts, indices)
    fine = np.column_stack([np.interp(places, indices, column) for column in rows.T])
    levels = np.frombuffer(ink.pressures, np.uint8) / 255
    kept = distances_to(sweep, positions(fine)) > reach
    for start, end in np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2):
        if end - start > 1:
            own = start + np.flatnonzero(places[start:end] % 1 == 0)
            chosen = np.union1d(own, (start, end - 1))
            pressures = np.interp(places[chosen], indices, levels) if len(levels) else ()
            piece = Ink.written(
                new_id(), ink.owner, ink.nib, fine[chosen], ink.units_per_mm, pressures
            )
            yield structs.replace(piece, cut_from=ink.depth)


def _touches(ink: Ink, a: Point, b: Point, radius: float) -> bool:
    """Whether a disc that is swept from `a` to `b` meets the stroke."""
    steps = min(math.ceil(math.dist(a, b) / radius), _MOST_STEPS)
    discs = np.linspace(complex(*a), complex(*b), steps + 1) - complex(*ink.origin)
    return bool(distances_to(positions(ink.offsets), discs).min() <= radius + ink.width / 2)
