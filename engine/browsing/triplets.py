"""How often each triplet pattern occurs, after Ishikawa et al. (2012), §2.3.

A triplet is two successive intervals and the one at the next scale that holds both. Its pattern
names no product or place, only relations in the graph, so it means the same in any catalog.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ..samples import Floats
from .graph import ContentGraph, Level
from .intervals import nest
from .looks import Look

RECALLED_PRODUCTS = 3


class Pattern(NamedTuple):
    first: Level
    second: Level
    common: Level
    """The nearest node common to the two."""
    parent: Level
    returning: bool
    """The eyes went back to a product that they had only just left."""


PATTERNS = tuple(
    Pattern(first, second, common, parent, returning)
    for first, second, common, parent in product(Level, repeat=4)
    for returning in (False, True)
    if max(first, second) <= common <= parent
)
_INDICES = {pattern: index for index, pattern in enumerate(PATTERNS)}


def triplet_frequencies(looks: Sequence[Look], graph: ContentGraph) -> Floats:
    """The root of each pattern's share. Shares say nothing of how long the looking went on, and
    their roots keep the common patterns from drowning the rare ones."""
    counts = np.bincount(
        [_INDICES[pattern] for pattern in triplets(looks, graph)], minlength=len(PATTERNS)
    )
    return np.sqrt(counts / max(counts.sum(), 1))


def triplets(looks: Sequence[Look], graph: ContentGraph) -> Iterator[Pattern]:
    """Intervals on no product are passed over. The coarsest are taken as held in pairs."""
    returns = _returns(looks)
    scales = [[span for span in spans if span.node] for spans in nest(looks, graph)]
    for spans, coarser in zip(scales, [*scales[1:], []], strict=True):
        parents = iter(coarser)
        parent = next(parents, None)
        for a, b in pairwise(spans):
            if parent and b.first > parent.last:
                parent = next(parents)
                continue
            assert a.node
            assert b.node
            common = graph.common(a.node, b.node)
            above = parent.node if parent and parent.node else common
            yield Pattern(a.node.level, b.node.level, common.level, above.level, returns[b.first])


def _returns(looks: Sequence[Look]) -> list[bool]:
    """For each look, whether the first product seen from there on is a return to a recent one."""
    returns: list[bool] = []
    recent: list[str] = []
    for index, look in enumerate(looks):
        if look.region:
            item = look.region.item
            returns += [item in recent[1:]] * (index + 1 - len(returns))
            recent = [item, *(other for other in recent if other != item)][:RECALLED_PRODUCTS]
    return returns
