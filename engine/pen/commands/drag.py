"""Dragging an object."""

from collections.abc import Iterable

from ...numeric.transform import Transform
from .base import Effect, Manipulation, Pull

SNAP_MM = 1.3
NEIGHBOURLY_MM = 40.0
"""The distance within which an object can snap to another."""


class Drag(Manipulation):
    """Moves the target with the pen, and lines it up with an edge that it nearly meets."""

    label, icon, colour = "Drag", "drag", "blue"

    def possible(self, pull: Pull) -> bool:
        return pull.hit.target is not None

    def aptness(self, pull: Pull) -> float:
        return 1.0

    def effect(self, pull: Pull) -> Effect:
        dx, dy = pull.shift
        if pull.hit.headroom_px is not None:
            dx, dy = 0, max(dy, -pull.hit.headroom_px)
        elif pull.hit.target is not None and pull.neighbours:
            moved, reach = pull.hit.target.moved(dx, dy), SNAP_MM * pull.px_per_mm
            around = moved.grown(NEIGHBOURLY_MM * pull.px_per_mm)
            near = [rect for rect in pull.neighbours if rect.overlaps(around)]
            dx += _snap((moved.x, moved.right), ((r.x, r.right) for r in near), reach)
            dy += _snap((moved.y, moved.bottom), ((r.y, r.bottom) for r in near), reach)
        return Effect(Transform(1, complex(dx, dy)), subject=pull.hit.subject)


def _snap(own: tuple[float, float], others: Iterable[tuple[float, float]], reach: float) -> float:
    """The least shift within `reach` that puts one of the `own` edges on another, or else 0."""
    gaps = (edge - mine for edges in others for edge in edges for mine in own)
    return min((gap for gap in gaps if abs(gap) <= reach), key=abs, default=0.0)
