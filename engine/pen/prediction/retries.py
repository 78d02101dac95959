"""Second tries: a stroke like one that was just undone or erased means the other thing."""

import cmath
import math

import numpy as np

from ...numeric.paths import evenly_spaced, length_of, positions
from ...numeric.samples import Samples, thinned
from .stroke import Rejected, Stroke

SHORTEST_MM = 8.0
"""The shortest stroke that can be a second try. A shorter one is taken for a letter."""
SAME_ANGLE = math.radians(35)
SAME_LENGTH = 2.5
"""The greatest factor between the lengths of two tries."""
SAME_PLACE_MM = 30.0
"""How far apart two tries may start, unless half their length is more."""

_DIRECT = 0.5
_POINTS = 48


def repeated(stroke: Stroke) -> Rejected | None:
    """The latest rejected stroke that this stroke repeats, if any."""
    return next((each for each in reversed(stroke.rejected) if alike(each.stroke, stroke)), None)


def alike(first: Stroke, second: Stroke) -> bool:
    """Whether two strokes go the same way from about the same place.

    One that is still under way may fall short of the other.
    """
    px_per_mm = second.screen.px_per_mm
    (was, was_direct), (now, is_direct) = _course(first.pen), _course(second.pen)
    if was_direct != is_direct or min(abs(was), abs(now)) < SHORTEST_MM * px_per_mm:
        return False
    apart_px = math.dist(first.pen[0, 1:], second.pen[0, 1:])
    ratio, angle = cmath.polar(now / was)
    return (
        apart_px <= max(SAME_PLACE_MM * px_per_mm, abs(was) / 2)
        and abs(angle) <= SAME_ANGLE
        and (1 / SAME_LENGTH if second.finished else 0) <= ratio <= SAME_LENGTH
    )


def _course(pen: Samples) -> tuple[complex, bool]:
    """A stroke's shift if it is fairly direct, or else its box's diagonal; and whether it is."""
    path = evenly_spaced(positions(thinned(pen, 4 * _POINTS)), _POINTS)
    shift = complex(path[-1] - path[0])
    if abs(shift) >= _DIRECT * length_of(path):
        return shift, True
    return complex(np.ptp(path.real), np.ptp(path.imag)), False
