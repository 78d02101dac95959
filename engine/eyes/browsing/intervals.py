"""Nested intervals, each labelled with the nearest node common to all that was looked at in it.

After Ishikawa et al. (2012), §2.2.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from ..gaze.saccades import SCALES
from .graph import ContentGraph, Node, region_node
from .looks import Look


class Interval(Struct, frozen=True):
    """The time between two saccades of one scale, and what was looked at in it."""

    scale: int
    start: float
    end: float
    label: str | None
    """The label of the graph's node, or None if the eyes were on no product."""


class Span(NamedTuple):
    """An interval, as a run of looks."""

    first: int
    last: int
    node: Node | None


def nest(looks: Sequence[Look], graph: ContentGraph) -> list[list[Span]]:
    """The spans of each scale, finest first."""
    scales = [
        [
            Span(i, i, look.region and region_node(look.region.item, look.region.part))
            for i, look in enumerate(looks)
        ]
    ]
    for scale in range(1, SCALES):
        spans: list[Span] = []
        for span in scales[-1]:
            if spans and looks[span.first].scale < scale:
                first, _, a = spans.pop()
                b = span.node
                span = Span(first, span.last, graph.common(a, b) if a and b else a or b)
            spans.append(span)
        scales.append(spans)
    return scales


def labelled_intervals(looks: Sequence[Look], graph: ContentGraph) -> list[Interval]:
    """The nested intervals of every scale, finest first."""
    looks = list(_lasting(looks))
    return [
        Interval(scale, looks[first].start_s, looks[last].end_s, node.label if node else None)
        for scale, spans in enumerate(nest(looks, graph))
        for first, last, node in spans
    ]


def _lasting(looks: Sequence[Look]) -> Iterator[Look]:
    """Drops looks of zero length, and passes the scale of each on to the next look."""
    scale = 0
    for look in looks:
        scale = max(scale, look.scale)
        if look.end_s > look.start_s:
            yield look._replace(scale=scale)
            scale = 0
