"""Fixations as researchers report them: the rests between saccades, without the blinks in them."""

from typing import NamedTuple

import numpy as np

from ...numeric.samples import Floats, Samples
from ...screen import Screen
from .saccades import BLINK_S, Scanpath

AFTER_BLINK_S = 0.1


class FixationLimits(NamedTuple):
    """The thresholds of fixation detection, which were chosen on coded recordings."""

    shortest_s: float = 0.04
    """The shortest fixation. A shorter rest is a pause in a movement."""
    settling_s: float = 0.006
    """How long the eye is still slowing down after a saccade's peak has ended."""
    lid_deg_s: float = 8.0
    """The drift above which a rest within `AFTER_BLINK_S` of a blink is the lid opening."""


DEFAULT_FIXATION_LIMITS = FixationLimits()


class SeenGaze:
    """The samples in which the eyes were seen, with their mean position over any span of time."""

    def __init__(self, gaze: Samples) -> None:
        seen = ~np.isnan(gaze[:, 1])
        self.times, x, y = (column[seen] for column in gaze.T)
        self._sums = np.zeros((2, len(x) + 1))
        np.cumsum(x, out=self._sums[0, 1:])
        np.cumsum(y, out=self._sums[1, 1:])

    def mean_between(self, starts_s: Floats, ends_s: Floats) -> Floats:
        """The mean x and y in each span of time, with NaN for a span that holds no sample."""
        first, after = self.times.searchsorted(starts_s), self.times.searchsorted(ends_s, "right")
        with np.errstate(invalid="ignore"):
            return ((self._sums[:, after] - self._sums[:, first]) / (after - first)).T


def find_fixations(
    seen: SeenGaze,
    scanpath: Scanpath,
    screen: Screen,
    limits: FixationLimits = DEFAULT_FIXATION_LIMITS,
) -> Floats:
    """The fixations, as rows of start and end in seconds, and mean x and y in pixels."""
    lost_s, found_s = _blinks(seen.times)
    clear_from, clear_until = np.append(-np.inf, found_s), np.append(lost_s, np.inf)
    rests_from, rests_until = scanpath.fixations[:, :2].T.copy()
    rests_from[1:] += limits.settling_s

    # Both lists are in order, so each overlap of a rest with a clear span ends where either does.
    ends = np.union1d(rests_until, lost_s[lost_s < rests_until.max(initial=-np.inf)])
    reopened = clear_from[clear_until.searchsorted(ends)]
    starts = np.maximum(rests_from[rests_until.searchsorted(ends)], reopened)

    middles = (starts + ends) / 2
    drifts = seen.mean_between(middles, ends) - seen.mean_between(starts, middles)
    drifting = np.hypot(*drifts.T) / screen.px_per_deg > limits.lid_deg_s * (ends - middles)
    is_lid = drifting & (starts - reopened < AFTER_BLINK_S)
    fixations = np.column_stack([starts, ends, seen.mean_between(starts, ends)])
    return fixations[(ends - starts >= limits.shortest_s) & ~is_lid & ~np.isnan(fixations[:, 2])]


def _blinks(seen_s: Floats) -> tuple[Floats, Floats]:
    """The last time before each blink at which the eyes were seen, and the first after it."""
    steps_s = np.diff(seen_s)
    usual_step_s = np.median(steps_s[:1000]) if len(steps_s) else 0
    gaps = np.flatnonzero(steps_s > max(BLINK_S, 2.5 * usual_step_s))
    return seen_s[gaps], seen_s[gaps + 1]
