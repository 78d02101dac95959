"""Within-cluster variance of gaze (Çığ & Sezgin 2015, §4.2), by Lloyd's k-means.

Eyes that jump between fixed targets make tight clusters; eyes that follow the pen do not.
"""

import numpy as np

from ...numeric.compiled import kernel, subroutine
from ...numeric.samples import Floats, Samples

MAX_CLUSTERS = 3
MAX_ROUNDS = 100

SETTLED = 1e-4
"""The share by which a round must lower the variance for a clustering to go on."""


@kernel
def gaze_variances(gaze: Samples) -> Floats:
    """The mean squared pixels from valid `gaze` to the nearest of 1, 2 and 3 centres.

    All are NaN if there is no gaze. Nothing is random: each clustering is the better of two, one
    started from samples spread evenly over time, and one from the clustering before it with a
    centre added on the farthest sample. The second ensures that the variance never rises.
    """
    variances = np.full(MAX_CLUSTERS, np.nan)
    if len(gaze) == 0:
        return variances
    best = _no_centres()
    farthest = 0
    for count in range(1, MAX_CLUSTERS + 1):
        _place(best, count - 1, gaze, farthest)
        variance, farthest = _settle(best, gaze)
        if count > 1:
            spread = _no_centres()
            for centre in range(count):
                _place(spread, centre, gaze, (2 * centre + 1) * len(gaze) // (2 * count))
            spread_variance, spread_farthest = _settle(spread, gaze)
            if spread_variance < variance:
                best, variance, farthest = spread, spread_variance, spread_farthest
        variances[count - 1] = variance
    return variances


@subroutine
def _no_centres() -> Floats:
    """Centres that are all unused, and so at infinity. Loops over them then have one length."""
    return np.full((MAX_CLUSTERS, 2), np.inf)


@subroutine
def _place(centres: Floats, centre: int, gaze: Samples, sample: int) -> None:
    centres[centre, 0], centres[centre, 1] = gaze[sample, 1], gaze[sample, 2]


@subroutine
def _settle(centres: Floats, gaze: Samples) -> tuple[float, int]:
    """Runs Lloyd's iterations on `centres`. Returns the variance and the farthest sample."""
    total, farthest = np.inf, 0
    for _ in range(MAX_ROUNDS):
        sums = np.zeros((MAX_CLUSTERS, 3))
        before, total, greatest = total, 0.0, -1.0
        for sample in range(len(gaze)):
            x, y = gaze[sample, 1], gaze[sample, 2]
            nearest, squared = _nearest(centres, x, y)
            sums[nearest, 0] += x
            sums[nearest, 1] += y
            sums[nearest, 2] += 1
            total += squared
            if squared > greatest:
                greatest, farthest = squared, sample
        if total >= before * (1 - SETTLED):
            break
        for centre in range(MAX_CLUSTERS):
            members = sums[centre, 2]
            if members > 0:
                centres[centre, 0] = sums[centre, 0] / members
                centres[centre, 1] = sums[centre, 1] / members
    return total / len(gaze), farthest


@subroutine
def _nearest(centres: Floats, x: float, y: float) -> tuple[int, float]:
    nearest, least = 0, np.inf
    for centre in range(MAX_CLUSTERS):
        dx, dy = x - centres[centre, 0], y - centres[centre, 1]
        squared = dx * dx + dy * dy
        if squared < least:
            nearest, least = centre, squared
    return nearest, least
