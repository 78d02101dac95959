"""The pen held still: at a stroke's start to pick something up, or at its end to tidy it."""

import numpy as np

from ..numeric.paths import evenly_spaced, length_of, positions
from ..numeric.samples import Samples

PICK_UP_S = 0.6
PICK_UP_WHILE_WRITING_S = 1.2
"""People pause with the pen down to think, most of all in the midst of writing."""
TIDY_S = 0.55
STILL_MM = 1.8
"""A hand that is trying to keep still stays within this distance."""

_CREEP_MM = 0.55
"""A pen that gains this much in a third of a second is setting off slowly, not waiting."""
_CREEP_WINDOWS_S = np.linspace((-0.45, -0.15), (-0.3, 0), 8).T
_LONGEST_JUDGED_S = 3.0
_LEAP_MM = 25.0
"""After a longer step than this, the gap before it was missing samples and not a rest."""
_WRITING_DIRECTNESS = 0.63
"""Of recorded drags, 98% end further from their start than this share of their path."""
_WINDING_DIRECTNESS = 0.85
_WINDING_RADIANS = 4 * np.pi


def held_samples(
    pen: Samples, px_per_mm: float, seconds: float, within_mm: float = STILL_MM
) -> int:
    """How many samples the opening rest has, if it lasts `seconds`, or else 0."""
    if pen[-1, 0] - pen[0, 0] < seconds:
        return 0
    times, points = pen[:, 0] - pen[0, 0], positions(pen) / px_per_mm
    away = np.abs(points - points[0]) > within_mm
    count = int(away.argmax()) or len(pen)
    # A pen that is held still sends nothing, so its rest lasts until the next sample.
    leapt = count == len(pen) or abs(points[count] - points[count - 1]) > _LEAP_MM
    rest_s = min(times[count - 1 if leapt else count], _LONGEST_JUDGED_S)
    moments = np.arange(seconds, rest_s + 1e-9, 0.05)[:, None, None] + _CREEP_WINDOWS_S
    earlier, later = points[times[:count].searchsorted(moments, "right") - 1].mean(axis=2).T
    return count if (np.abs(later - earlier) < _CREEP_MM).any() else 0


def arrival(pen: Samples, px_per_mm: float, seconds: float = TIDY_S) -> int | None:
    """The sample at which the pen came to its closing rest, if that has lasted `seconds`."""
    backwards = pen[::-1] * (-1, 1, 1)
    count = held_samples(backwards, px_per_mm, seconds)
    if not 0 < count < len(pen):
        return None
    # The last of the approach lies within the rest's reach too.
    rest = positions(pen[-count:])
    distances = np.abs(rest - complex(np.median(rest.real), np.median(rest.imag)))
    return len(pen) - count + int((distances <= 1.5 * np.median(distances)).argmax())


def plainly_writing(pen: Samples, px_per_mm: float) -> bool:
    """Whether a path loops or winds as no pull would."""
    points = positions(pen) / px_per_mm
    length_mm = length_of(points)
    if length_mm < 2 * STILL_MM:
        return False
    path = evenly_spaced(points, int(min(length_mm / 0.7, 200)) + 2)
    directness = abs(path[-1] - path[0]) / length_of(path)
    steps = path[2:] - path[:-2]
    winding = np.abs(np.angle(steps[1:] * steps[:-1].conj())).sum()
    winds = winding > _WINDING_RADIANS and directness < _WINDING_DIRECTNESS
    return bool(directness < _WRITING_DIRECTNESS or winds)
