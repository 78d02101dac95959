"""Where the eyes were during a stroke, as features, and how far they can be trusted.

The pen–gaze distance curve and the within-cluster variances are those of Çığ & Sezgin (2015). A
distance cannot tell eyes that wait at the goal from eyes that are elsewhere, or from a tracker that
is off, so the gaze's own progress along the stroke stands beside them.
"""

import math
from typing import NamedTuple

import numpy as np

from ..numeric.samples import Floats, Samples, between
from .movement import Movement, ramp, thinned
from .stroke import Intent, Stroke

MAX_SAMPLES = 160
POINTS = 10
LEAD_IN_S = np.array([0.35, 0.12])

BRIDGED_GAP_S = 0.1
"""Eyes seldom go anywhere and come back within this time, so a shorter gap hides nothing."""
JITTER_DEG = (1.0, 3.0)
"""From the most that a working tracker shows, to as much as makes it useless."""
ASTRAY_DEG = (2.0, 4.0)
"""Whatever a stroke means, the eyes see it land. If they are reported this far away, the tracker is
off or the mind is elsewhere. A scroll is the exception: it is watched where it began."""

_PHASES = np.linspace(0, 1, POINTS)

ATTENTION_FEATURES = 5 + 5 * POINTS + len(LEAD_IN_S) + 3


class Attention(NamedTuple):
    quality: float
    """From 0 to 1."""
    features: Floats


def attention_of(stroke: Stroke, movement: Movement) -> Attention | None:
    """None if the eyes were not seen. It takes the same time for a stroke of any length."""
    start_s, end_s = stroke.pen[0, 0], stroke.pen[-1, 0]
    gaze = _seen(stroke, start_s, end_s)
    if len(gaze) < 3:
        return None
    pen, px_per_deg = thinned(stroke.pen, MAX_SAMPLES), stroke.screen.px_per_deg
    earlier = _seen(stroke, start_s - 2 * LEAD_IN_S[0], start_s)

    times = start_s + _PHASES * movement.duration_s
    eyes, tip = _along_stroke(stroke, gaze, times), _along_stroke(stroke, pen, times)
    before = _along_stroke(stroke, earlier if len(earlier) else gaze, start_s - LEAD_IN_S)
    lengths_px = np.concatenate(
        (
            *_paper_features(pen, gaze, movement.duration_s),
            (eyes - tip).real,
            np.abs((eyes - tip).imag),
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

    quality = _coverage(gaze, start_s, end_s) * (
        1 - ramp(_jitter_px(gaze) / px_per_deg, *JITTER_DEG)
    )
    if stroke.finished:
        miss_px = min(np.abs(eyes[-3:] - tip[-1]).min(), abs(eyes[0]) if may_scroll else math.inf)
        quality *= 1 - ramp(float(miss_px) / px_per_deg, *ASTRAY_DEG)
    return Attention(quality, np.concatenate((setting, np.arcsinh(lengths_px * (3 / size_px)))))


def _along_stroke(stroke: Stroke, samples: Samples, times: Floats) -> np.ndarray:
    """Positions as complex pixels from the stroke's start, the real axis pointing to its end."""
    shift = complex(*stroke.shift)
    points = np.interp(times, samples[:, 0], samples[:, 1] + 1j * samples[:, 2])
    return (points - complex(stroke.pen[0, 1], stroke.pen[0, 2])) * (abs(shift) / shift)


def _paper_features(pen: Samples, gaze: Samples, duration_s: float) -> tuple[Floats, Floats]:
    """The distance curve, and three deviations of the gaze within its clusters."""
    # These import numba, which a pen without a tracker never needs.
    from ..features.distance import normalise_time, normalised_curve
    from ..features.variance import gaze_variances

    # With every stroke lasting a second, the curve costs the same for all.
    origin, scale = (pen[0, 0], 0, 0), (duration_s, 1, 1)
    curve = normalised_curve((pen - origin) / scale, (gaze - origin) / scale)
    return normalise_time(curve, POINTS), 3 * np.sqrt(gaze_variances(gaze))


def _seen(stroke: Stroke, start_s: float, end_s: float) -> Samples:
    """Gaze in this span. Trackers mark lost eyes with NaN, or with a point far off the screen."""
    if len(stroke.gaze) == 0:
        return stroke.gaze
    gaze = thinned(between(stroke.gaze, start_s, end_s), MAX_SAMPLES)
    width, height = stroke.screen.width_px, stroke.screen.height_px
    near = (np.abs(gaze[:, 1] - width / 2) < width) & (np.abs(gaze[:, 2] - height / 2) < height)
    return gaze[near]


def _coverage(gaze: Samples, start_s: float, end_s: float) -> float:
    """The share of the stroke for which the eyes were seen."""
    duration_s = end_s - start_s
    times = np.concatenate(((start_s,), gaze[:, 0], (end_s,)))
    bridged_s = max(min(BRIDGED_GAP_S, duration_s / 4), 2 * duration_s / MAX_SAMPLES)
    return float(np.minimum(times[1:] - times[:-1], bridged_s).sum() / duration_s)


def _jitter_px(gaze: Samples) -> float:
    """The median distance of a sample from between its neighbours, which saccades hardly change."""
    points = gaze[:, 1] + 1j * gaze[:, 2]
    distances = np.sort(np.abs(points[1:-1] - (points[2:] + points[:-2]) / 2))
    return float(distances[len(distances) // 2])
