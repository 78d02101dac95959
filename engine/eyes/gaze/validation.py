"""Accuracy, precision and loss, from gaze at known targets.

Angles are taken at an eye in front of the display's centre, so they hold at its edges too.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...numeric.geometry import Point
from ...numeric.samples import Floats
from ...screen import Screen

WORST_ACCURACY_DEG = 1.5
WORST_LOSS = 0.25


class Quality(NamedTuple):
    """How well a tracker measures gaze. The angles are NaN if too little was seen."""

    accuracy_deg: float
    """The angle between the target and the mean direction of gaze."""
    precision_deg: float
    """The root mean square angle from each sample to the next."""
    loss: float
    """The share of samples in which the eye was lost."""

    @property
    def is_good(self) -> bool:
        return self.accuracy_deg <= WORST_ACCURACY_DEG and self.loss <= WORST_LOSS


def quality_at(target: Point, points: Floats, display: Screen) -> Quality:
    """The quality of one eye's gaze at a target, from rows of x and y with NaN where lost."""
    seen = np.isfinite(points[:, 0])
    if not seen.any():
        return Quality(math.nan, math.nan, 1.0)
    directions = _directions(points, display)
    aim = _directions(np.array([target]), display)
    steps = _angles_deg(directions[:-1], directions[1:])[seen[:-1] & seen[1:]]
    return Quality(
        accuracy_deg=float(_angles_deg(directions[seen].mean(axis=0), aim)[0]),
        precision_deg=math.sqrt(np.mean(steps**2)) if len(steps) else math.nan,
        loss=float(1 - seen.mean()),
    )


def overall(qualities: Sequence[Quality]) -> Quality:
    """Each measure's mean over the targets at which it could be taken."""
    measures = [[v for v in values if not math.isnan(v)] for values in zip(*qualities, strict=True)]
    return Quality(*(sum(values) / len(values) if values else math.nan for values in measures))


def visual_angles_deg(a: Floats, b: Floats, display: Screen) -> Floats:
    """The angle at the eye between each row of x and y in `a` and the same row in `b`."""
    return _angles_deg(_directions(a, display), _directions(b, display))


def _directions(points: Floats, display: Screen) -> Floats:
    across_mm = (points - display.rect.centre) / display.px_per_mm
    rays = np.column_stack([across_mm, np.full(len(points), display.distance_mm)])
    return rays / np.linalg.norm(rays, axis=1, keepdims=True)


def _angles_deg(a: Floats, b: Floats) -> Floats:
    """The angles between vectors, by an arc tangent, which stays exact for tiny angles."""
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), (a * b).sum(axis=-1)))
