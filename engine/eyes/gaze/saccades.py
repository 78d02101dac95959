"""Saccades at several scales, from the speed of gaze (Ishikawa et al. 2012, §2.2).

At the finest scale, a peak of speed is a saccade if it leaves the eyes measurably somewhere else.
Noise hides the peaks of small saccades, so those are sought afterwards, as changes of mean position
in the quiet spans between the others.

Coarser scales smooth the speed more and more (Witkin 1983), and keep the peaks that still stand
out. Each scale chooses among the saccades of the one below, so the intervals between them nest.

Windows are spans of time rather than counts of samples, and the limits allow for the noise
found nearby. So the same constants serve any tracker, at even or uneven rates.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numeric.on_demand import OnDemandKernel
from ...numeric.samples import Floats, Samples
from ...screen import Screen

Indices = NDArray[np.int64]
Sums = NDArray[np.complex128]
"""The running sums of the bins' positions, from zero."""
Bins = tuple[int, int]
"""The indices of the first and the last bin of a run."""

FINEST_BIN_S = 0.007
"""The narrowest bin in which samples are averaged, which is the finest scale's smoothing."""
WIDEST_BIN_S = 0.015
NOISE_DEG_S = 15.0
"""The apparent speed of noise that bins are widened to stay under."""
NOISE_SAMPLES = 256
"""The number of bins in each run over which the noise is measured."""
EDGE_SHARE = 0.25
EDGE_NOISES = 2.0
EDGE_DEG_S = 20.0
"""The least speed within a saccade, which must also exceed the noise and its peak's share."""
FLANK_S = 0.09
"""The longest time before and after a peak over which the eyes' position is averaged."""
SAME_MOVEMENT_S = 0.03
"""The gap below which two peaks are one movement."""
WOBBLE_S = 0.08
WOBBLE_SHARE = 0.6
"""The time after a saccade, and the share of its speed, below which a peak is a wobble."""
LONGEST_SACCADE_S = 0.17
PEAK_DEG = 0.4
BLINK_S = 0.075
"""A longer gap is taken for a blink, whose lid disturbs the signal before and after it too."""
LID_CLOSING_S = 0.04
LID_OPENING_S = 0.12
ABSENCE_S = 0.5
"""The loss of gaze after which a new fixation begins, even in the same place."""
GLIDE_DEG = 2.5
"""The distance at which eyes that move without a saccade, as in pursuit, begin a new fixation."""

COARSE_SIGMAS_S = (0.02, 0.05, 0.125)
COARSE_PEAK_DEG_S = 40.0
SCALES = 1 + len(COARSE_SIGMAS_S)


class Limits(NamedTuple):
    """The thresholds of saccade detection, which were chosen on coded recordings.

    A `_noises` value is a multiple of the noise's standard deviation.
    """

    peak_noises: float = 4.5
    """The least step from one bin to the next in a peak, which must also exceed `PEAK_DEG`."""
    shift_deg: float = 0.4
    shift_noises: float = 3.6
    """With `shift_deg`, the least change of mean position. The two add in quadrature."""
    small_step_deg: float = 0.25
    """The least step from one bin to the next in a small saccade, which rules out drift."""
    quiet_s: float = 0.14
    """The least time from one shift to a small one. Anything sooner is taken for noise."""


DEFAULT_LIMITS = Limits()


class Scanpath(NamedTuple):
    """A recording's gaze, divided into rests and the saccades between them."""

    fixations: Floats
    """The finest intervals: rows of start and end in seconds, and mean x and y in pixels."""
    scales: Indices
    """For each fixation, the coarsest scale at which a new interval begins with it."""
    saccades: Floats
    """Rows of start and end in seconds, without glides or shifts that a blink hid."""


def find_saccades(gaze: Samples, screen: Screen, limits: Limits = DEFAULT_LIMITS) -> Scanpath:
    """Divides cleaned gaze into fixations and saccades, in linear time and memory."""
    return Scanpath(*_KERNEL(np.ascontiguousarray(gaze, np.float64), screen.px_per_deg, limits))


def warm_up() -> None:
    """Loads the compiled code, which a window does in the background."""
    _KERNEL.compiled(np.zeros((0, 3)), 1.0, DEFAULT_LIMITS)


def _scanpath(gaze: Samples, px_per_deg: float, limits: Limits) -> tuple[Floats, Indices, Floats]:
    track = _binned(gaze, px_per_deg, FINEST_BIN_S)
    if len(track) < 2:
        return np.empty((0, 4)), np.empty(0, np.int64), np.empty((0, 2))
    steps_deg, noise_deg = _steps(track)
    bin_s = min(noise_deg.mean() / NOISE_DEG_S, WIDEST_BIN_S)
    if bin_s > FINEST_BIN_S:
        track = _binned(gaze, px_per_deg, bin_s)
        steps_deg, noise_deg = _steps(track)

    times = track[:, 0]
    sums = np.zeros(len(track) + 1, np.complex128)
    for i in range(len(track)):
        sums[i + 1] = sums[i] + complex(track[i, 1], track[i, 2])
    peaks = _speed_peaks(times, steps_deg, noise_deg, limits)
    large = _real_shifts(times, sums, noise_deg, peaks, limits)
    shifts = _with_small_shifts(times, sums, noise_deg, large, limits)

    fixations = _fixations(times, sums, shifts)
    scales = _coarsest_scales(fixations)
    fixations[:, 2:] *= px_per_deg
    return fixations, scales, _in_plain_view(times, shifts)


_KERNEL = OnDemandKernel(_scanpath, plain_rows=50_000)


def _binned(gaze: Samples, px_per_deg: float, bin_s: float) -> Floats:
    """Rows of time and position in degrees, with no lost samples and strictly rising times."""
    track = np.empty_like(gaze)
    size, count, opened_s = 0, 0, -np.inf
    for i in range(len(gaze)):
        t, x, y = gaze[i, 0], gaze[i, 1], gaze[i, 2]
        if not np.isfinite(x + y):
            continue
        if t - opened_s >= bin_s:
            track[size] = 0.0
            size, count, opened_s = size + 1, 0, t
        count += 1
        for column, value in enumerate((t, x / px_per_deg, y / px_per_deg)):
            track[size - 1, column] += (value - track[size - 1, column]) / count
    return track[:size]


def _steps(track: Floats) -> tuple[Floats, Floats]:
    """The distance from each sample to the next, and the deviation of the noise around it."""
    steps = np.sqrt((track[1:, 1] - track[:-1, 1]) ** 2 + (track[1:, 2] - track[:-1, 2]) ** 2)
    noise = np.empty_like(steps)
    median_step_per_sigma = 2 * np.sqrt(np.log(2))
    for start in range(0, len(steps), NOISE_SAMPLES):
        first = max(0, min(start, len(steps) - NOISE_SAMPLES))
        block = steps[first : first + NOISE_SAMPLES]
        noise[start : start + NOISE_SAMPLES] = np.median(block) / median_step_per_sigma
    return steps, noise


def _speed_peaks(times: Floats, steps: Floats, noise: Floats, limits: Limits) -> Indices:
    """Rows of three bins: where a peak starts, where it ends, and where the eye has settled.

    Across a blink the speed is unknown, so every blink counts as a peak.
    """
    gaps_s = times[1:] - times[:-1]
    speeds = steps / gaps_s * (gaps_s <= BLINK_S)
    speeds *= steps > EDGE_NOISES * noise
    peaks = np.empty((len(steps), 3), np.int64)
    size, free, last_speed, last_blind = 0, 0, 0.0, False
    for i in range(len(steps)):
        fast = steps[i] > max(PEAK_DEG, limits.peak_noises * noise[i])
        blind = gaps_s[i] > BLINK_S
        if i < free or not (fast or blind):
            continue
        start, end, speed = _extent(speeds, i, free)
        free = end
        pause_s = times[start] - times[peaks[size - 1, 1]] if size > 0 else np.inf
        # A blink takes in the movement on each side of it, but never another blink.
        joins = blind != last_blind if blind or last_blind else speed > last_speed
        if joins and pause_s < SAME_MOVEMENT_S:
            size -= 1
            start, blind = peaks[size, 0], blind or last_blind
        elif not blind and _is_wobble(pause_s, speed / last_speed):
            peaks[size - 1, 2] = end
            continue
        # Assigning a tuple to a row would take numba two more seconds to compile.
        peaks[size, 0], peaks[size, 1:] = start, end
        size, last_speed, last_blind = size + 1, speed, blind
    return peaks[:size]


def _extent(speeds: Floats, i: int, earliest: int) -> tuple[int, int, float]:
    """The first and last bin of the movement that step `i` belongs to, and its top speed."""
    start, end, peak = i, i + 1, speeds[i]
    while end < len(speeds) and speeds[end] > max(EDGE_SHARE * peak, EDGE_DEG_S):
        end, peak = end + 1, max(peak, speeds[end])
    while start > earliest and speeds[start - 1] > max(EDGE_SHARE * peak, EDGE_DEG_S):
        start -= 1
    return start, end, peak


def _is_wobble(pause_s: float, share: float) -> bool:
    return pause_s < (WOBBLE_S if share < WOBBLE_SHARE else SAME_MOVEMENT_S)


def _real_shifts(
    times: Floats, sums: Sums, noise: Floats, peaks: Indices, limits: Limits
) -> Indices:
    """Drops the peaks that leave the eyes where they were.

    The weakest go first, since a false peak shortens the flanks by which its neighbours are judged.
    """
    while True:
        strengths = np.full(len(peaks) + 2, np.inf)
        for k in range(len(peaks)):
            strengths[k + 1] = _strength(times, sums, noise, peaks, k, limits)
        own = strengths[1:-1]
        weakest = (own < 1) & (own <= strengths[:-2]) & (own <= strengths[2:])
        if not weakest.any():
            return peaks
        peaks = peaks[~weakest]


def _strength(
    times: Floats, sums: Sums, noise: Floats, peaks: Indices, k: int, limits: Limits
) -> float:
    start, end, settled = peaks[k, 0], peaks[k, 1], peaks[k, 2]
    if times[end] - times[start] > ABSENCE_S:
        return np.inf
    earliest = peaks[k - 1, 2] if k > 0 else 0
    latest = peaks[k + 1, 0] if k + 1 < len(peaks) else len(times) - 1
    return abs(_shift(times, sums, noise[start], (earliest, start), (settled, latest), limits))


def _shift(
    times: Floats, sums: Sums, noise: float, before: Bins, after: Bins, limits: Limits
) -> complex:
    """The shift between two runs of bins, as a multiple of the least shift that counts."""
    (earliest, start), (end, latest) = before, after
    first, last = start, end
    while first > earliest and times[start] - times[first - 1] < FLANK_S:
        first -= 1
    while last < latest and times[last + 1] - times[end] < FLANK_S:
        last += 1
    variance = noise**2 * (1 / (start - first + 1) + 1 / (last - end + 1))
    least = np.sqrt(limits.shift_deg**2 + limits.shift_noises**2 * variance)
    return (_mean(sums, end, last) - _mean(sums, first, start)) / least


def _with_small_shifts(
    times: Floats, sums: Sums, noise: Floats, large: Indices, limits: Limits
) -> Indices:
    """Adds the steps between large shifts across which the mean position changes most."""
    shifts = np.empty((len(times), 3), np.int64)
    size, best = 0, 0.0
    for k in range(len(large) + 1):
        first = large[k - 1, 1] if k > 0 else 0
        last = large[k, 0] if k < len(large) else len(times) - 1
        for i in range(first, last):
            if times[i] - times[first] < limits.quiet_s or times[last] - times[i + 1] < FLANK_S:
                continue
            shift = _shift(times, sums, noise[i], (first, i), (i + 1, last), limits)
            strength, step = abs(shift), _mean(sums, i + 1, i + 1) - _mean(sums, i, i)
            if strength < 1 or (step / shift).real * strength < limits.small_step_deg:
                continue
            if size == 0 or times[i] - times[shifts[size - 1, 1]] >= limits.quiet_s:
                size, best = size + 1, 0.0
            if strength > best:
                shifts[size - 1, 0], shifts[size - 1, 1:], best = i, i + 1, strength
        if k < len(large):
            for column in range(3):
                shifts[size, column] = large[k, column]
            size += 1
    return shifts[:size]


def _mean(sums: Sums, first: int, last: int) -> complex:
    """The mean position of these bins, both included, from the running sums of all."""
    mean: complex = (sums[last + 1] - sums[first]) / (last - first + 1)
    return mean


def _fixations(times: Floats, sums: Sums, shifts: Indices) -> Floats:
    fixations = np.empty((len(times), 4))
    size = 0
    for k in range(len(shifts) + 1):
        first = shifts[k - 1, 1] if k > 0 else 0
        last = shifts[k, 0] if k < len(shifts) else len(times) - 1
        for i in range(first, last + 1):
            mean = _mean(sums, first, i)
            if i == last or abs(_mean(sums, i + 1, i + 1) - mean) > GLIDE_DEG:
                fixations[size, 0], fixations[size, 1] = times[first], times[i]
                fixations[size, 2], fixations[size, 3] = mean.real, mean.imag
                size, first = size + 1, i + 1
    return fixations[:size].copy()


def _in_plain_view(times: Floats, shifts: Indices) -> Floats:
    """The shifts' spans, except those that are slow, or touch a blink or the first sample."""
    spans = np.empty((len(shifts), 2))
    size = 0
    for k in range(len(shifts)):
        start, end = shifts[k, 0], shifts[k, 1]
        plain = start > 0 and times[end] - times[start] < LONGEST_SACCADE_S
        first = np.searchsorted(times, times[start] - LID_OPENING_S)
        last = np.searchsorted(times, times[end] + LID_CLOSING_S)
        for i in range(max(first, 1), min(last + 1, len(times))):
            plain &= times[i] - times[i - 1] <= BLINK_S
        spans[size, 0], spans[size, 1] = times[start], times[end]
        size += plain
    return spans[:size].copy()


def _coarsest_scales(fixations: Floats) -> Indices:
    scales = np.zeros(len(fixations), np.int64)
    onsets_s = fixations[:, 0]
    amplitudes = np.zeros(len(fixations))
    for k in range(1, len(fixations)):
        dx, dy = fixations[k, 2] - fixations[k - 1, 2], fixations[k, 3] - fixations[k - 1, 3]
        amplitudes[k] = np.hypot(dx, dy)
    for below, sigma_s in enumerate(COARSE_SIGMAS_S):
        speeds = _smoothed_speeds(onsets_s, amplitudes, sigma_s)
        survivors = np.flatnonzero(scales == below)
        for n in range(len(survivors)):
            k = survivors[n]
            stands_out = speeds[k] > COARSE_PEAK_DEG_S
            # Two Gaussians closer than two sigmas have one peak, which goes to the higher.
            for other in survivors[max(n - 1, 0) : n + 2]:
                if abs(onsets_s[other] - onsets_s[k]) < 2 * sigma_s and speeds[other] > speeds[k]:
                    stands_out = False
            scales[k] += stands_out
    scales[0] = SCALES - 1
    return scales


def _smoothed_speeds(onsets_s: Floats, amplitudes: Floats, sigma_s: float) -> Floats:
    """The Gaussian-smoothed speed at each saccade, treating saccades as impulses."""
    speeds = np.zeros_like(amplitudes)
    first = 0
    for k, t in enumerate(onsets_s):
        while onsets_s[first] < t - 3 * sigma_s:
            first += 1
        for other in range(first, len(onsets_s)):
            distance = (onsets_s[other] - t) / sigma_s
            if distance > 3:
                break
            speeds[k] += amplitudes[other] * np.exp(-0.5 * distance**2)
    return speeds / (sigma_s * np.sqrt(2 * np.pi))
