"""Where the eyes were during a stroke, as features, and how far they can be trusted.

The pen–gaze distance and the spread of the gaze about one, two and three places follow Çığ & Sezgin
(2015). A distance cannot tell eyes that wait at the goal from eyes that are elsewhere, or from a
tracker that is off, so the gaze's own progress along the stroke stands beside them.
"""

import math
from typing import NamedTuple

import numpy as np

from ...numeric.geometry import ramp
from ...numeric.paths import Points, positions
from ...numeric.samples import Floats, Samples, between, thinned
from ..commands import Intent
from .movement import Movement
from .stroke import Stroke

MAX_SAMPLES = 160
POINTS = 10
LEAD_IN_S = np.array([0.35, 0.12])

BRIDGED_GAP_S = 0.1
"""The longest gap in gaze that counts as seen. Eyes seldom leave and return so quickly."""
JITTER_DEG = (1.0, 3.0)
"""The range of jitter over which gaze goes from fully trusted to useless."""
ASTRAY_DEG = (2.0, 4.0)
"""The range of distances from the stroke's end over which gaze ceases to be trusted.

The eyes normally see a stroke land, so gaze that is far away is an error or a distraction. A scroll
may instead be watched where it began.
"""

# The next three ranges are shares of the stroke's size.
AHEAD = (0.0, 0.15)
"""How much further ahead of the pen than beside its path the eyes must get."""
BEHIND = (0.2, 0.35)
"""How far the eyes must come back behind the pen, to be looking at what it has drawn."""
STAYING = (0.05, 0.2)
"""How far the eyes may go along a scroll, beyond a degree of error, and still be reading."""

_EVERY = 3
_PHASES = np.linspace(0, 1, (POINTS - 1) * _EVERY + 1)
_RUN_LENGTHS = np.arange(len(_PHASES) + 1) - np.arange(len(_PHASES) + 1)[:, None]
_PER_RUN = 1 / np.maximum(_RUN_LENGTHS, 1)
_NO_RUN = np.where(_RUN_LENGTHS < 0, np.inf, 0)

ATTENTION_FEATURES = 5 + 5 * POINTS + len(LEAD_IN_S) + 3


class Attention(NamedTuple):
    """What the eyes did during one stroke."""

    quality: float
    """How far the gaze can be trusted, from 0 to 1."""
    ahead: float
    """From 0 to 1: how surely the eyes went ahead of the pen, and did not look back."""
    staying: float
    """From 0 to 1: how surely the eyes stayed at the stroke's start, as they do in a scroll."""
    features: Floats


def attention_of(stroke: Stroke, movement: Movement) -> Attention | None:
    """Measures the gaze during a stroke, in constant time. None if the eyes were not seen."""
    start_s, end_s = movement.start_s, movement.start_s + movement.duration_s
    gaze = _seen(stroke.gaze, start_s, end_s)
    if len(gaze) < 3:
        return None
    pen, px_per_deg = thinned(stroke.pen, MAX_SAMPLES), stroke.screen.px_per_deg
    earlier = _seen(stroke.gaze, start_s - 2 * LEAD_IN_S[0], start_s)

    def along_stroke(samples: Samples, times: Floats) -> Points:
        """Complex pixels from the stroke's start, the real axis pointing to its end."""
        points = np.interp(times, samples[:, 0], positions(samples))
        return (points - complex(pen[0, 1], pen[0, 2])) / movement.heading

    times = start_s + _PHASES * movement.duration_s
    scanpath = along_stroke(gaze, times)
    eyes, tip = scanpath[::_EVERY], along_stroke(pen, times[::_EVERY])
    before = along_stroke(earlier if len(earlier) else gaze, start_s - LEAD_IN_S)
    lead, beside = (eyes - tip).real, np.abs((eyes - tip).imag)
    lengths_px = np.concatenate(
        (
            np.hypot(lead, beside),
            3 * _spreads(scanpath),
            lead,
            beside,
            (eyes - eyes[-1]).real,
            tip.real,
            before.real,
        )
    )
    # The degree that is added keeps a tracker's error from looking large beside a short stroke.
    size_px = math.hypot(*stroke.shift) + px_per_deg
    may_scroll = Intent.SCROLL in stroke.possible
    setting = (
        math.log(movement.duration_s),
        math.log(size_px / px_per_deg),
        movement.directness,
        stroke.finished,
        may_scroll,
    )
    features = np.concatenate((setting, np.arcsinh(lengths_px * (3 / size_px))))

    quality = _coverage(gaze, start_s, end_s)
    quality *= 1 - ramp(_jitter_px(gaze) / px_per_deg, *JITTER_DEG)
    if stroke.finished:
        miss_px = min(np.abs(eyes[-3:] - tip[-1]).min(), abs(eyes[0]) if may_scroll else math.inf)
        quality *= 1 - ramp(float(miss_px) / px_per_deg, *ASTRAY_DEG)
    behind_px = np.minimum(np.maximum.accumulate(eyes.real) - eyes.real, -lead).max()
    ahead = ramp((lead - beside).max() / size_px, *AHEAD) * (1 - ramp(behind_px / size_px, *BEHIND))
    staying = 1 - ramp((float(eyes.real.max()) - px_per_deg) / size_px, *STAYING)
    return Attention(quality, float(ahead), staying, features)


def _spreads(scanpath: Points) -> Floats:
    """The root mean square distance from one place, and from two or three that are seen in turn.

    Eyes that jump between fixed targets leave little spread; eyes that follow the pen leave much.
    """
    sums, squares = np.zeros(len(scanpath) + 1, complex), np.zeros(len(scanpath) + 1)
    scanpath.cumsum(out=sums[1:])
    (np.abs(scanpath) ** 2).cumsum(out=squares[1:])
    # The squared error of the run from each point to each later one, about its own mean.
    errors = squares - squares[:, None] - np.abs(sums - sums[:, None]) ** 2 * _PER_RUN + _NO_RUN
    in_two = (errors[0, :, None] + errors).min(axis=0)
    least = errors[0, -1], in_two[-1], (in_two + errors[:, -1]).min()
    return np.sqrt(np.maximum(least, 0) / len(scanpath))


def _seen(gaze: Samples, start_s: float, end_s: float) -> Samples:
    if len(gaze) == 0:
        return gaze
    gaze = thinned(between(gaze, start_s, end_s), MAX_SAMPLES)
    return gaze[~np.isnan(gaze[:, 1])]


def _coverage(gaze: Samples, start_s: float, end_s: float) -> float:
    """The share of the stroke for which the eyes were seen."""
    duration_s = end_s - start_s
    times = np.concatenate(((start_s,), gaze[:, 0], (end_s,)))
    bridged_s = max(min(BRIDGED_GAP_S, duration_s / 4), 2 * duration_s / MAX_SAMPLES)
    return float(np.minimum(times[1:] - times[:-1], bridged_s).sum() / duration_s)


def _jitter_px(gaze: Samples) -> float:
    """The median distance of a sample from its neighbours' midpoint, which ignores saccades."""
    points = positions(gaze)
    distances = np.sort(np.abs(points[1:-1] - (points[2:] + points[:-2]) / 2))
    return float(distances[len(distances) // 2])
