"""How often each triplet pattern occurs, after Ishikawa et al. (2012), §2.3.

A triplet is two successive intervals and the one at the next scale that holds both. Its pattern
names no product or place, only relations in the designed structure, so it means the same in any
catalog.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ..numeric.samples import Floats
from .graph import ContentGraph, Level
from .intervals import nest
from .looks import Look

RECALLED_PRODUCTS = 3
ONWARD_RAD = math.radians(30)


class Move(Enum):
    """What a step is to the steps before it."""

    BACK = auto()
    """To a product that the eyes had only just left."""
    ONWARD = auto()
    """To another product, in the direction that they were going."""
    OTHER = auto()


class Pattern(NamedTuple):
    """The graph levels of a triplet's intervals, and the move from the first to the second."""

    first: Level
    second: Level
    common: Level
    """The nearest node common to the two."""
    parent: Level
    move: Move


PATTERNS = tuple(
    Pattern(first, second, common, parent, move)
    for first, second, common, parent in product(Level, repeat=4)
    for move in Move
    if max(first, second) <= common <= parent
)
"""Those that differ only in their move stand together."""
_INDICES = {pattern: index for index, pattern in enumerate(PATTERNS)}


def triplet_frequencies(looks: Sequence[Look], graph: ContentGraph) -> Floats:
    """The root of each pattern's share. Shares say nothing of how long the looking went on, and
    their roots keep the common patterns from drowning the rare ones."""
    counts = np.bincount(
        [_INDICES[pattern] for pattern in triplets(looks, graph)], minlength=len(PATTERNS)
    )
    return np.sqrt(counts / max(int(counts.sum()), 1))


def paper_frequencies(looks: Sequence[Look], graph: ContentGraph) -> Floats:
    """The same for the paper's own patterns, which hold the levels but not the move."""
    return np.sqrt((triplet_frequencies(looks, graph) ** 2).reshape(-1, len(Move)).sum(axis=1))


def triplets(looks: Sequence[Look], graph: ContentGraph) -> Iterator[Pattern]:
    """Intervals on no product are passed over. At the top, a pair is its own parent."""
    moves = _moves(looks)
    scales = nest(looks, graph)
    for spans, coarser in zip(scales, [*scales[1:], []], strict=True):
        holders = {i: span for span in coarser for i in range(span.first, span.last + 1)}
        labelled = [(span.first, span.node) for span in spans if span.node]
        for (before, a), (after, b) in pairwise(labelled):
            if holders.get(before) is holders.get(after):
                common = graph.common(a, b)
                parent = (holders[after].node if coarser else None) or common
                yield Pattern(a.level, b.level, common.level, parent.level, moves[after])


def _moves(looks: Sequence[Look]) -> list[Move]:
    """For each look, the move to it, or if it is on no product, to the next look that is."""
    moves: list[Move] = []
    recent: list[str] = []
    places: list[complex] = []
    for index, (_, _, region, _) in enumerate(looks):
        if region is None:
            continue
        move = Move.OTHER
        if region.item not in recent[:1]:
            places = [*places[-2:], complex(*region.rect.centre)]
            if region.item in recent:
                move = Move.BACK
                recent.remove(region.item)
            elif len(places) == 3 and _turn_rad(*places) < ONWARD_RAD:
                move = Move.ONWARD
            recent = [region.item, *recent][:RECALLED_PRODUCTS]
        moves += [move] * (index + 1 - len(moves))
    return moves


def _turn_rad(a: complex, b: complex, c: complex) -> float:
    return abs(cmath.phase((c - b) * (b - a).conjugate()))
