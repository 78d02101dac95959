"""Maximizing and minimizing an object by a corner."""

import math

from ...numeric.transform import Transform
from .base import MAX_APTNESS, Effect, Manipulation, Pull

SMALLEST_OBJECT_MM = 8.0
"""The size below which an object is not minimized, so that it can still be taken."""


class Resizing(Manipulation):
    """Scales the target about the corner opposite the pen's, in one direction only."""

    def __init__(self, *, outwards: bool) -> None:
        self._outwards = outwards
        self.icon, self.colour = ("maximize", "orange") if outwards else ("minimize", "purple")
        self.label = self.icon.title()

    def possible(self, pull: Pull) -> bool:
        return growth(pull) > 1 if self._outwards else growth(pull) < 1

    def aptness(self, pull: Pull) -> float:
        target = pull.hit.target
        assert target is not None
        along_diagonal_px = abs(growth(pull) - 1) * math.hypot(target.width, target.height)
        return MAX_APTNESS * (along_diagonal_px / math.hypot(*pull.shift)) ** 4

    def effect(self, pull: Pull) -> Effect:
        target, anchor = pull.hit.target, pull.hit.anchor
        if target is None or anchor is None:
            return Effect()
        least = SMALLEST_OBJECT_MM * pull.px_per_mm / math.sqrt(target.width * target.height)
        return Effect(Transform.about(anchor, max(growth(pull), min(least, 1))))


def growth(pull: Pull) -> float:
    """The factor by which the pen has stretched the target's diagonal: 1 if it holds no corner."""
    target, anchor = pull.hit.target, pull.hit.anchor
    if target is None or anchor is None:
        return 1.0
    across, down = 2 * (target.centre[0] - anchor[0]), 2 * (target.centre[1] - anchor[1])
    dx, dy = pull.shift
    return 1 + (dx * across + dy * down) / (across**2 + down**2)
