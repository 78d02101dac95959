"""Saccades at several scales, from the speed of gaze (Ishikawa et al. 2012, §2.2).

At the finest scale, a peak of speed is a saccade if it leaves the eyes measurably somewhere else.
Coarser scales smooth the speed more and more (Witkin 1983), and keep the peaks that still stand
out. Each scale chooses among the saccades of the one below, so the intervals between them nest.

Every window is a span of time rather than a count of samples, and every limit allows for the noise
found nearby. So the same constants serve any tracker, at even or uneven rates.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import kernel
from ..samples import Floats, Samples
from ..screen import Screen

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

BIN_S = 0.0055
"""Samples closer together than this are averaged, which is the finest scale's smoothing."""
NOISE_SAMPLES = 256
MIN_PEAK_DEG_S = 25.0
EDGE_SHARE = 0.2
"""A saccade lasts while its speed is above this share of its peak, and above the noise."""
PEAK_NOISES = 1.5
EDGE_NOISES = 3.0
STEP_NOISES = 3.5
MIN_STEP_DEG = 0.25
FLANK_S = 0.12
"""Where the eyes were before and after a peak is judged over at most this long."""
WOBBLE_S = 0.04
"""A lesser peak this soon after a saccade is the eye settling."""
BLINK_S = 0.06
BLINK_MARGIN_S = 0.04
"""The lid disturbs the signal for this long on each side of a blink."""
ABSENCE_S = 0.5
"""After losing the eyes for this long, nothing says that they stayed where they were."""

COARSE_SIGMAS_S = (0.02, 0.05, 0.125)
COARSE_PEAK_DEG_S = 40.0
SCALES = 1 + len(COARSE_SIGMAS_S)


class Scanpath(NamedTuple):
    fixations: Floats
    """The finest intervals: rows of start and end in seconds, and mean x and y in pixels."""
    scales: Indices
    """For each fixation, the coarsest scale at which a new interval begins with it."""
    saccades: Floats
    """Rows of start and end. A shift that was hidden by a blink parts fixations but is not here."""


def find_saccades(gaze: Samples, screen: Screen) -> Scanpath:
    """Takes time and memory in proportion to the samples. Gaze far off the screen counts as lost."""
    reach_px = 2.0 * max(screen.width_px, screen.height_px)
    track = _binned(np.ascontiguousarray(gaze, np.float64), screen.px_per_deg, reach_px)
    if len(track) < 2:
        return Scanpath(np.empty((0, 4)), np.empty(0, np.int64), np.empty((0, 2)))
    times = track[:, 0]
    steps_deg, noise_deg = _steps(track)
    sums = np.zeros((len(track) + 1, 2))
    np.cumsum(track[:, 1:], axis=0, out=sums[1:])
    shifts = _real_shifts(times, sums, noise_deg, _speed_peaks(times, steps_deg, noise_deg))

    fixations = _fixations(times, sums, shifts)
    scales = _coarsest_scales(fixations)
    fixations[:, 2:] *= screen.px_per_deg
    return Scanpath(fixations, scales, times[shifts[_in_plain_view(times, shifts), :2]])


@kernel
def _binned(gaze: Samples, px_per_deg: float, reach_px: float) -> Floats:
    """Rows of time and position in degrees, with no lost samples and strictly rising times."""
    track = np.empty_like(gaze)
    size, count, opened_s = 0, 0, -np.inf
    for i in range(len(gaze)):
        t, x, y = gaze[i, 0], gaze[i, 1], gaze[i, 2]
        if not (abs(x) <= reach_px and abs(y) <= reach_px):
            continue
        if t - opened_s >= BIN_S:
            track[size] = 0.0
            size, count, opened_s = size + 1, 0, t
        count += 1
        for column, value in enumerate((t, x / px_per_deg, y / px_per_deg)):
            track[size - 1, column] += (value - track[size - 1, column]) / count
    return track[:size]


@kernel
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


@kernel
def _speed_peaks(times: Floats, steps: Floats, noise: Floats) -> Indices:
    """Rows of three samples: where a peak starts, where it ends, and where the eye has settled."""
    gaps_s = times[1:] - times[:-1]
    speeds = steps / gaps_s
    peaks = np.empty((len(steps), 3), np.int64)
    size, free, previous_speed = 0, 0, 0.0
    for i in range(len(steps)):
        # Across a gap the speed is unknown, so any gap may hide a shift.
        fast = speeds[i] > MIN_PEAK_DEG_S and steps[i] > PEAK_NOISES * noise[i]
        rising = i + 1 < len(steps) and speeds[i + 1] > speeds[i]
        if i < free or not ((fast and not rising) or gaps_s[i] > BLINK_S):
            continue
        edge = max(EDGE_SHARE * speeds[i], EDGE_NOISES * noise[i] / gaps_s[i], MIN_PEAK_DEG_S / 2)
        start, end = i, i + 1
        while start > free and speeds[start - 1] > edge:
            start -= 1
        while end < len(steps) and speeds[end] > edge:
            end += 1
        speed = speeds[start:end].max()
        if size > 0 and times[start] - times[peaks[size - 1, 1]] < WOBBLE_S:
            if speed < previous_speed:
                peaks[size - 1, 2] = free = end
                continue
            size -= 1
        peaks[size] = start, end, end
        size, free, previous_speed = size + 1, end, speed
    return peaks[:size]


@kernel
def _real_shifts(times: Floats, sums: Floats, noise: Floats, peaks: Indices) -> Indices:
    """Drops the peaks that lead nowhere. The weakest go first, as they cut their neighbours'
    flanks short."""
    while True:
        strengths = np.full(len(peaks) + 2, np.inf)
        for k in range(len(peaks)):
            strengths[k + 1] = _strength(times, sums, noise, peaks, k)
        own = strengths[1:-1]
        weakest = (own < 1) & (own <= strengths[:-2]) & (own <= strengths[2:])
        if not weakest.any():
            return peaks
        peaks = peaks[~weakest]


@kernel
def _strength(times: Floats, sums: Floats, noise: Floats, peaks: Indices, k: int) -> float:
    """How far the eyes moved across a peak, in units of the least move that can be trusted."""
    start, end, settled = peaks[k, 0], peaks[k, 1], peaks[k, 2]
    if times[end] - times[start] > ABSENCE_S:
        return np.inf
    earliest = peaks[k - 1, 2] if k > 0 else 0
    latest = peaks[k + 1, 0] if k + 1 < len(peaks) else len(times) - 1
    first, last = start, settled
    while first > earliest and times[start] - times[first - 1] < FLANK_S:
        first -= 1
    while last < latest and times[last + 1] - times[settled] < FLANK_S:
        last += 1
    before, after = _mean(sums, first, start), _mean(sums, settled, last)
    variance = noise[start] ** 2 * (1 / (start - first + 1) + 1 / (last - settled + 1))
    least = np.sqrt(MIN_STEP_DEG**2 + STEP_NOISES**2 * variance)
    return np.hypot(after[0] - before[0], after[1] - before[1]) / least


@kernel
def _mean(sums: Floats, first: int, last: int) -> tuple[float, float]:
    count = last - first + 1
    return (sums[last + 1, 0] - sums[first, 0]) / count, (
        sums[last + 1, 1] - sums[first, 1]
    ) / count


@kernel
def _fixations(times: Floats, sums: Floats, shifts: Indices) -> Floats:
    fixations = np.empty((len(shifts) + 1, 4))
    for k in range(len(fixations)):
        first = shifts[k - 1, 1] if k > 0 else 0
        last = shifts[k, 0] if k < len(shifts) else len(times) - 1
        x, y = _mean(sums, first, last)
        fixations[k] = times[first], times[last], x, y
    return fixations


@kernel
def _in_plain_view(times: Floats, shifts: Indices) -> Flags:
    """False for the shifts that touch a blink, or any other loss as long."""
    plain = np.ones(len(shifts), np.bool_)
    for k in range(len(shifts)):
        first = np.searchsorted(times, times[shifts[k, 0]] - BLINK_MARGIN_S)
        last = np.searchsorted(times, times[shifts[k, 1]] + BLINK_MARGIN_S)
        for i in range(max(first, 1), min(last + 1, len(times))):
            if times[i] - times[i - 1] > BLINK_S:
                plain[k] = False
    return plain


@kernel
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
        for n, k in enumerate(survivors):
            stands_out = speeds[k] > COARSE_PEAK_DEG_S
            # Two Gaussians closer than two sigmas have one peak, which goes to the higher.
            for other in survivors[max(n - 1, 0) : n + 2]:
                if abs(onsets_s[other] - onsets_s[k]) < 2 * sigma_s and speeds[other] > speeds[k]:
                    stands_out = False
            scales[k] += stands_out
    scales[0] = SCALES - 1
    return scales


@kernel
def _smoothed_speeds(onsets_s: Floats, amplitudes: Floats, sigma_s: float) -> Floats:
    """Speed under a Gaussian, at each saccade. At these scales a saccade is an impulse."""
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
