"""What the page under a stroke says about it, as log-odds for a command."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...numeric.geometry import Point, Rect, ramp
from ...numeric.paths import distances_to
from .stroke import Stroke

CONNECTING = -10.0
"""The log-odds for a stroke from one object's edge to another's. They outweigh the pen's."""
EDGE_MM = (6.0, 10.0)
"""A point is at an edge up to the first distance, and no longer from the second."""
EDGE_SHARES = (0.25, 0.4)
"""`EDGE_MM` as shares of an object's shorter side, so that a small object keeps a middle."""


def page_log_odds(stroke: Stroke) -> float:
    """The sum of all evidence from the page. Zero on a picture that stands alone."""
    return CONNECTING * _connecting(stroke)


def _connecting(stroke: Stroke) -> float:
    """From 0 to 1: how surely the stroke leaves its target's edge and ends at another object's."""
    target, outline, px_per_mm = stroke.hit.target, stroke.layout.outline, stroke.screen.px_per_mm
    if target is None or not outline:
        return 0.0
    (x0, y0), (x1, y1) = stroke.pen[[0, -1], 1:].tolist()
    others = [rect for rect in _others(stroke, (x1, y1)) if not rect.contains((x0, y0))]
    arrives = max((_at_edge((x1, y1), rect.corners, px_per_mm) for rect in others), default=0.0)
    if arrives == 0 or target.contains((x1, y1)):
        return 0.0
    return arrives * _at_edge((x0, y0), outline, px_per_mm)


def _others(stroke: Stroke, point: Point) -> Iterator[Rect]:
    """The boxes of the objects at or near a point, but for the stroke's own target."""
    neighbours, contents = stroke.layout.neighbours, stroke.layout.contents
    area = Rect(*point, 0, 0).grown(EDGE_MM[1] * stroke.screen.px_per_mm)
    own = stroke.hit.target
    for rect in (*neighbours, *(contents.objects_in(area).values() if contents else ())):
        if rect.overlaps(area) and rect != own:
            yield rect


def _at_edge(point: Point, corners: Sequence[Point], px_per_mm: float) -> float:
    """From 0 to 1: how near the point is to the outline through these corners."""
    outline = np.array([*corners, corners[0]]) @ (1, 1j) / px_per_mm
    gap_mm = float(distances_to(outline, np.array([complex(*point) / px_per_mm]))[0])
    side_mm = max(float(np.abs(np.diff(outline)).min()), 1.0)
    return 1 - max(ramp(gap_mm, *EDGE_MM), ramp(gap_mm / side_mm, *EDGE_SHARES))
