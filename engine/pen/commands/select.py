"""Selecting what a ring has been drawn round."""

import numpy as np

from ...numeric.paths import Points, area_of, box_of, encloses, evenly_spaced, length_of, positions
from .base import Contents, Effect, PathCommand, Pull, Things

OFFERED = 0.2
"""The probability of a selection. It only earns a chip, since people also ring to mark."""
SMALLEST_MM = 9.0
OPEN_SHARE = 0.3
"""The widest gap between a ring's ends, as a share of its size."""

_ROUNDNESS = 0.25
"""The least area of a ring, as a share of an equally long circle's. Letters enclose less."""
_POINTS = 40
_MOST_PROBED = 24


class Select(PathCommand):
    """Selects the ink and objects inside a ring, which then leaves no ink."""

    label, icon, colour = "Select", "lasso", "blue"

    def probability(self, pull: Pull, contents: Contents) -> float:
        ring = _ring(pull)
        return OFFERED if ring is not None and _holds_something(ring, pull, contents) else 0.0

    def effect(self, pull: Pull) -> Effect:
        return Effect(subject=Things(loop=pull.pen), selects=True)


def _ring(pull: Pull) -> Points | None:
    path = positions(pull.pen)
    size = np.abs(path - path[0]).max()
    if size < SMALLEST_MM * pull.px_per_mm or length_of(path) < 2 * size:
        return None
    ring = evenly_spaced(path, _POINTS)
    third = _POINTS // 3
    gap = min(np.abs(ring[-third:] - ring[0]).min(), np.abs(ring[:third] - ring[-1]).min())
    roundness = 4 * np.pi * area_of(ring) / length_of(ring) ** 2
    return ring if gap <= OPEN_SHARE * size and roundness >= _ROUNDNESS else None


def _holds_something(ring: Points, pull: Pull, contents: Contents) -> bool:
    box = box_of(ring)
    for rect in contents.objects_in(box).values():
        probes = np.array(rect.scaled(0.6, rect.centre).corners) @ (1, 1j)
        if encloses(ring, probes).all():
            return True
    ink = contents.ink_in(box)
    paths = ink.paths(ink.nearest(complex(*box.centre), _MOST_PROBED))[:, ::4]
    # A dot is too little to select.
    large = np.abs(paths - paths[:, :1]).max(axis=1, initial=0) > 1.5 * pull.px_per_mm
    return bool((encloses(ring, paths[large]).mean(axis=1) >= 0.85).any())
