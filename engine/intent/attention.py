"""Where the eyes were during a stroke, as features, and how far they can be trusted.

The pen–gaze distance curve and the within-cluster variances are those of Çığ & Sezgin (2015). A
distance cannot tell eyes that wait at the goal from eyes that are elsewhere, or from a tracker that
is off, so the gaze's own progress along the stroke stands beside them.
"""

import math
from typing import NamedTuple

import numpy as np

from ..samples import Floats, Samples, between
from .movement import Movement, ramp, thinned
from .stroke import Intent, Stroke

MAX_SAMPLES = 160
POINTS = 10
LEAD_IN_S = np.array([0.35, 0.12])

BRIDGED_GAP_S = 0.1
"""Eyes seldom go anywhere and come back within this time, so a shorter gap hides nothing."""
JITTER_DEG = (1.0, 3.0)
"""From the most that a working tracker shows, to as much as makes it useless."""

_PHASES = np.linspace(0, 1, POINTS)

ATTENTION_FEATURES = 5 + 5 * POINTS + len(LEAD_IN_S) + 3


class Attention(NamedTuple):
    quality: float
    """From 0 to 1."""
    features: Floats


def attention_of(stroke: Stroke, movement: Movement) -> Attention | None:
    """None if the eyes were not seen. The stroke must have taken time and gone somewhere."""
    start_s, end_s = stroke.pen[0, 0], stroke.pen[-1, 0]
    gaze = _seen(stroke, start_s, end_s) if len(stroke.gaze) else stroke.gaze
    if len(gaze) < 3:
        return None
    # These import numba, which a pen without a tracker never needs.
    from ..features.distance import normalise_time, normalised_curve
    from ..features.variance import gaze_variances

    quality = _quality(gaze, start_s, end_s, stroke.screen.px_per_deg)
    shift = complex(*stroke.shift)
    # The degree that is added keeps a tracker's error from looking large beside a short stroke.
    size_px = abs(shift) + stroke.screen.px_per_deg
    to_stroke = abs(shift) / shift / size_px
    origin = complex(stroke.pen[0, 1], stroke.pen[0, 2])

    def along_stroke(samples: Samples, times: Floats) -> np.ndarray:
        points = np.interp(times, samples[:, 0], samples[:, 1] + 1j * samples[:, 2])
        return (points - origin) * to_stroke

    pen = thinned(stroke.pen, MAX_SAMPLES)
    times = start_s + _PHASES * movement.duration_s
    eyes, tip = along_stroke(gaze, times), along_stroke(pen, times)
    earlier = _seen(stroke, start_s - 2 * LEAD_IN_S[0], start_s)
    before = along_stroke(earlier if len(earlier) else gaze, start_s - LEAD_IN_S)

    # With every stroke lasting a second, the curve costs the same for all.
    origin_s, scale = (start_s, 0, 0), (movement.duration_s, 1, 1)
    curve = normalised_curve((pen - origin_s) / scale, (gaze - origin_s) / scale)
    lengths = np.concatenate(
        (
            normalise_time(curve, POINTS) / size_px,
            np.sqrt(gaze_variances(gaze)) * (3 / size_px),
            (eyes - tip).real,
            np.abs((eyes - tip).imag),
            (eyes - eyes[-1]).real,
            tip.real,
            before.real,
        )
    )
    setting = (
        math.log(movement.duration_s),
        math.log(size_px / stroke.screen.px_per_deg),
        movement.directness,
        stroke.finished,
        Intent.SCROLL in stroke.possible,
    )
    return Attention(quality, np.concatenate((setting, np.arcsinh(3 * lengths))))


def _seen(stroke: Stroke, start_s: float, end_s: float) -> Samples:
    """Gaze in this span. Trackers mark lost eyes with NaN, or with a point far off the screen."""
    gaze = thinned(between(stroke.gaze, start_s, end_s), MAX_SAMPLES)
    width, height = stroke.screen.width_px, stroke.screen.height_px
    return gaze[
        (np.abs(gaze[:, 1] - width / 2) < width) & (np.abs(gaze[:, 2] - height / 2) < height)
    ]


def _quality(gaze: Samples, start_s: float, end_s: float, px_per_deg: float) -> float:
    """The share of the stroke for which the eyes were seen, less for a jittery signal."""
    duration_s = end_s - start_s
    times = np.concatenate(((start_s,), gaze[:, 0], (end_s,)))
    bridged_s = max(min(BRIDGED_GAP_S, duration_s / 4), 2 * duration_s / MAX_SAMPLES)
    coverage = np.minimum(times[1:] - times[:-1], bridged_s).sum() / duration_s

    points = gaze[:, 1] + 1j * gaze[:, 2]
    jitter_px = np.sort(np.abs(points[1:-1] - (points[2:] + points[:-2]) / 2))
    return float(coverage) * (1 - ramp(jitter_px[len(jitter_px) // 2] / px_per_deg, *JITTER_DEG))
