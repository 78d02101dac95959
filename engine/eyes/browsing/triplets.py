"""How often each triplet pattern occurs, after Ishikawa et al. (2012), §2.3.

A triplet is two successive intervals and the one at the next scale that holds both. Its pattern
names no product or place, only relations in the designed structure, so it means the same in any
catalog.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ...catalog.products import Region
from ...numeric.samples import Floats
from ..gaze.saccades import SCALES
from .graph import ContentGraph, Level
from .looks import Look

RECALLED_PRODUCTS = 3
ONWARD_RAD = math.radians(30)


class Move(IntEnum):
    """How a step relates to the steps before it."""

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
"""All possible patterns. Those that differ only in their move are adjacent."""
_INDICES = {pattern: index for index, pattern in enumerate(PATTERNS)}


def triplet_frequencies(looks: Sequence[Look], graph: ContentGraph) -> Floats:
    """The square root of each pattern's share of the triplets.

    Shares do not depend on how long the looking lasted, and their roots keep common patterns from
    outweighing rare ones.
    """
    counts = np.bincount(
        [_INDICES[pattern] for pattern in triplets(looks, graph)], minlength=len(PATTERNS)
    )
    return np.sqrt(counts / max(int(counts.sum()), 1))


def paper_frequencies(looks: Sequence[Look], graph: ContentGraph) -> Floats:
    """The square roots of the shares of the paper's own patterns, which ignore the move."""
    return np.sqrt((triplet_frequencies(looks, graph) ** 2).reshape(-1, len(Move)).sum(axis=1))


def triplets(looks: Sequence[Look], graph: ContentGraph) -> Iterator[Pattern]:
    """The pattern of each triplet in these looks.

    Intervals on no product are passed over. At the top, a pair is its own parent.
    Each step from one look at a product to the next parts two intervals, at the step's scale. In a
    tree, an interval's level is the highest to which any step inside it has to climb.
    """
    regions: list[Region] = []
    scales, passed = [], 0
    for _, _, region, scale in looks:
        passed = scale if scale > passed else passed
        if region:
            regions.append(region)
            scales.append(passed)
            passed = 0
    steps = list(zip(scales[1:], map(graph.meeting_level, regions, regions[1:]), strict=True))
    befores, afters = _levels_before(steps), _levels_before(steps[::-1])[::-1]
    for (scale, level), before, after, move in zip(
        steps, befores, afters, _moves(regions), strict=True
    ):
        first, second = before[scale], after[scale]
        common = max(first, second, level)
        parent = max(before[scale + 1], after[scale + 1], level) if scale + 1 < SCALES else common
        yield Pattern(first, second, common, parent, move)


def _levels_before(steps: Sequence[tuple[int, Level]]) -> list[tuple[Level, ...]]:
    """For each step, the level that the interval of each scale had reached before it."""
    levels = [(Level.REGION,) * SCALES]
    for step in steps[:-1]:
        levels.append(_after_step(levels[-1], *step))
    return levels[: len(steps)]


@cache
def _after_step(levels: tuple[Level, ...], scale: int, level: Level) -> tuple[Level, ...]:
    """The level of each scale's interval after a step.

    A step begins new intervals up to its own scale, and lies within the coarser ones.
    """
    return (Level.REGION,) * (scale + 1) + tuple(max(each, level) for each in levels[scale + 1 :])


def _moves(regions: Sequence[Region]) -> list[Move]:
    """The move to each region but the first."""
    moves: list[Move] = []
    recent: list[str] = []
    place = step = None
    for item, _, (x, y, width, height) in regions:
        move = Move.OTHER
        if not recent or item != recent[0]:
            here = complex(x + width / 2, y + height / 2)
            before, step, place = step, None if place is None else here - place, here
            if item in recent:
                move = Move.BACK
                recent.remove(item)
            elif before and step and abs(cmath.phase(step / before)) < ONWARD_RAD:
                move = Move.ONWARD
            recent = [item, *recent][:RECALLED_PRODUCTS]
        moves.append(move)
    return moves[1:]
