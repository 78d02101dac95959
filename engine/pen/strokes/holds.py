"""The pen held still: at a stroke's start to pick something up, or at its end to tidy it."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from ...numeric.geometry import Point
from ...numeric.paths import Points, evenly_spaced, length_of, positions
from ...numeric.samples import Floats, Samples
from ..commands import Intent
from ..prediction.stroke import PastStroke

PICK_UP_S = 0.65
PICK_UP_WHILE_WRITING_S = 1.2
"""The longer hold that is needed while writing, when people often pause with the pen down."""
INSISTING_S = 2.5
"""The hold that picks something up even where a shorter one is taken for a pause."""
FIGURE_S, FIGURE_MM = 10.0, 40.0
"""The time and distance from earlier ink within which a stroke may continue its figure."""
SMALLEST_PULL_MM = 5.0
"""The shortest pull after a hold while writing. A shorter stroke is a small, slow letter."""
SMALL_LETTER_MM = 10.0
TIDY_S = 0.55
STILL_MM = 1.4
"""The distance within which a hand stays when it is trying to keep still."""

_CREEP_MM = 0.55
"""The movement in a third of a second that shows a pen to be setting off, and not waiting."""
_CREEP_WINDOWS_S = np.linspace((-0.45, -0.15), (-0.3, 0), 8).T
_LONGEST_JUDGED_S = 3.0
_SETTLING_S = 0.1
_LEAP_MM = (5.0, 25.0)
"""The longest first step after a rest: if samples are sparse, and if more follow at once."""
_CARRIED_MM = (25.0, 100.0)
"""The reach beyond which an out-and-back stroke is no letter: along one line, and otherwise."""
_PULL_MM, _PULL_DIRECTNESS = 15.0, 0.85
_SHORT_REST_S = 0.2
_ONE_LINE = 0.12
_WRITING_DIRECTNESS = 0.63
"""The directness below which a path is writing. Of recorded drags, 98% are more direct."""
_WINDING_DIRECTNESS = 0.85
_WINDING_RADIANS = 4 * np.pi


def held_samples(pen: Samples, px_per_mm: float, seconds: float) -> int:
    """The number of samples in a stroke's opening rest, or 0 unless it lasts `seconds`."""
    if pen[-1, 0] - pen[0, 0] < seconds:
        return 0
    times, points = pen[:, 0] - pen[0, 0], positions(pen) / px_per_mm
    opening = points[: times.searchsorted(_SETTLING_S)]
    away = np.abs(points - opening.mean()) > STILL_MM
    away[:-1] &= away[1:]  # One stray sample is tremor.
    count = max(int(away.argmax()), 1) if away.any() else len(pen)
    rest_s = min(times[count - 1 + _rests_until_next(times, points, count)], _LONGEST_JUDGED_S)
    moments = np.arange(seconds, rest_s + 1e-9, 0.05)[:, None, None] + _CREEP_WINDOWS_S
    earlier, later = points[times[:count].searchsorted(moments, "right") - 1].mean(axis=2).T
    return count if (np.abs(later - earlier) < _CREEP_MM).any() else 0


def _rests_until_next(times: Floats, points: Points, count: int) -> bool:
    """Whether the gap after sample `count - 1` was a rest, rather than sparse sampling.

    A pen that is held still sends nothing, so the size of the next step decides.
    """
    if count == len(times):
        return False
    step_mm = abs(points[count] - points[count - 1])
    streaming = count + 1 < len(times) and times[count + 1] - times[count] < _SETTLING_S
    return bool(step_mm <= _LEAP_MM[int(streaming)])


def arrival(pen: Samples, px_per_mm: float, seconds: float = TIDY_S) -> int | None:
    """The sample at which the pen came to its closing rest, if that has lasted `seconds`."""
    backwards = pen[::-1] * (-1, 1, 1)
    count = held_samples(backwards, px_per_mm, seconds)
    if not 0 < count < len(pen):
        return None
    # The end of the approach lies within `STILL_MM` too, so find where the pen really stopped.
    rest = positions(pen[-count:])
    distances = np.abs(rest - complex(np.median(rest.real), np.median(rest.imag)))
    return len(pen) - count + int((distances <= 1.5 * np.median(distances)).argmax())


def plainly_writing(pen: Samples, held: int, px_per_mm: float) -> bool:
    """Whether the path after a rest of `held` samples loops or winds as no pull would."""
    points = positions(pen) / px_per_mm
    reach = np.abs(points - points[0])
    if reach.max() < SMALL_LETTER_MM:
        # Much of so small a stroke lies within the reach of a rest, so none of it is left out.
        begun = np.flatnonzero(reach[:held] < STILL_MM / 3)[-1]
        points = points[begun:]
    else:
        arrived = arrival(pen, px_per_mm, _SHORT_REST_S) or len(pen)
        points = points[held - 1 : max(arrived + 1, held)]
    length_mm = length_of(points)
    if length_mm < 2 * STILL_MM:
        return False
    path = evenly_spaced(points, int(min(length_mm / 0.5, 200)) + 2)
    directness = abs(path[-1] - path[0]) / length_of(path)
    steps = path[2:] - path[:-2]
    winding = np.abs(np.angle(steps[1:] * steps[:-1].conj())).sum()
    winds = winding > _WINDING_RADIANS and directness < _WINDING_DIRECTNESS
    return bool(directness < _WRITING_DIRECTNESS or winds) and not _overshoots(path)


def _overshoots(path: Points) -> bool:
    """Whether a path goes far and then comes partly back, as in placing an object."""
    offsets = path - path[0]
    furthest = offsets[np.abs(offsets).argmax()]
    two_legs = length_of(path) < 1.1 * (abs(furthest) + abs(offsets[-1] - furthest))
    along_one_line = np.ptp((offsets / furthest).imag) < _ONE_LINE
    far = abs(furthest) > _CARRIED_MM[0 if along_one_line else 1]
    return bool(two_legs and far and abs(offsets[-1]) > 0.4 * abs(furthest))


def may_continue_figure(
    recent: Sequence[PastStroke], now: float, point: Point, px_per_mm: float
) -> bool:
    """Whether there is recent ink near a point, with no command since."""
    lately = takewhile(lambda past: now - past.end_s <= FIGURE_S, reversed(recent))
    ink = takewhile(lambda past: past.intent is Intent.DRAW, lately)
    return any(past.bounds.distance_to(point) <= FIGURE_MM * px_per_mm for past in ink)


def plainly_a_pull(pen: Samples, held: int, px_per_mm: float) -> bool:
    """Whether the path after a rest of `held` samples goes a fair way, and directly."""
    pull = positions(pen[held - 1 :]) / px_per_mm
    path = evenly_spaced(pull, 12)
    return bool(abs(path[-1] - path[0]) >= max(_PULL_MM, _PULL_DIRECTNESS * length_of(path)))
