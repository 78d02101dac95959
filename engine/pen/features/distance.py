"""The distance between pen and gaze over a stroke (Çığ & Sezgin 2015, §4.1)."""

import math

import numpy as np

from ...numeric.compiled import kernel, subroutine
from ...numeric.samples import Floats, Samples

RATE_HZ = 120
"""The sample rate of the paper's tracker, at which curves are filtered."""

MAX_STEPS = 60 * RATE_HZ
"""The most steps in a curve, so a stroke of over a minute is sampled more sparsely."""

SMOOTHING_TAPS = 11
SMOOTHING_SIGMA = 5.0

CURVE_LENGTH = 100
"""Points in a curve once time is normalised."""

_REACH = SMOOTHING_TAPS // 2
_BELL = np.exp(-0.5 * (np.arange(-_REACH, _REACH + 1) / SMOOTHING_SIGMA) ** 2)
_WEIGHTS = _BELL / _BELL.sum()


def normalised_curve(pen: Samples, gaze: Samples) -> Floats:
    """The smoothed distance in pixels at `CURVE_LENGTH` even steps; empty if there is no gaze."""
    curve = distance_curve(pen, gaze)
    return normalise_time(smooth(curve), CURVE_LENGTH) if len(curve) else curve


def distance_curve(pen: Samples, gaze: Samples) -> Floats:
    """Pixels from pen to gaze at about `RATE_HZ`, from the first pen sample to the last.

    Both streams are interpolated, across gaps too, and held at their ends. The curve is empty
    if the eyes were not seen during the stroke.
    """
    seen = gaze_during(pen, gaze)
    if len(seen) == 0:
        return np.empty(0)
    start_s, duration_s = float(pen[0, 0]), float(pen[-1, 0] - pen[0, 0])
    steps = round(min(duration_s * RATE_HZ, MAX_STEPS))
    return _distances(pen, seen, start_s, duration_s / max(steps, 1), steps + 1)


@kernel
def gaze_during(pen: Samples, gaze: Samples) -> Samples:
    """The cleaned gaze that is not lost, from the first pen sample to the last."""
    kept = np.empty((len(gaze), 3))
    count = 0
    for row in range(len(gaze)):
        t, x, y = gaze[row, 0], gaze[row, 1], gaze[row, 2]
        if pen[0, 0] <= t <= pen[-1, 0] and not math.isnan(x):
            kept[count, 0], kept[count, 1], kept[count, 2] = t, x, y
            count += 1
    return kept[:count]


@kernel
def smooth(curve: Floats) -> Floats:
    """The paper's Gaussian low-pass filter. The end values are repeated outwards."""
    smoothed = np.empty(len(curve))
    for step in range(len(curve)):
        total = 0.0
        for tap in range(SMOOTHING_TAPS):
            total += _WEIGHTS[tap] * curve[min(max(step + tap - _REACH, 0), len(curve) - 1)]
        smoothed[step] = total
    return smoothed


@kernel
def normalise_time(curve: Floats, length: int) -> Floats:
    """The curve at `length` even steps from its start to its end."""
    stretched = np.empty(length)
    last = len(curve) - 1
    for step in range(length):
        position = step * last / (length - 1)
        before = int(position)
        rise = curve[min(before + 1, last)] - curve[before]
        stretched[step] = curve[before] + (position - before) * rise
    return stretched


@kernel
def _distances(pen: Samples, gaze: Samples, start_s: float, step_s: float, count: int) -> Floats:
    curve = np.empty(count)
    pen_row = gaze_row = 0
    for step in range(count):
        t = start_s + step * step_s
        pen_row, pen_x, pen_y = _position_at(t, pen, pen_row)
        gaze_row, gaze_x, gaze_y = _position_at(t, gaze, gaze_row)
        curve[step] = math.sqrt((gaze_x - pen_x) ** 2 + (gaze_y - pen_y) ** 2)
    return curve


@subroutine
def _position_at(t: float, samples: Samples, row: int) -> tuple[int, float, float]:
    """The last row not after `t`, looking from `row` on, and the position at `t`."""
    last = len(samples) - 1
    while row < last and samples[row + 1, 0] <= t:
        row += 1
    x, y = samples[row, 1], samples[row, 2]
    if row < last and samples[row, 0] < t:
        share = (t - samples[row, 0]) / (samples[row + 1, 0] - samples[row, 0])
        x += share * (samples[row + 1, 1] - x)
        y += share * (samples[row + 1, 2] - y)
    return row, x, y
