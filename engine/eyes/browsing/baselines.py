"""The two baselines of Ishikawa et al. (2012), §3. Like the triplets, both are roots of shares."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...numeric.samples import Floats
from ...screen import Screen
from ..gaze.saccades import SCALES, Scanpath
from .looks import Look

SPEED_BINS_DEG_S = (0, 40, 70, 110, 160, 220, 300, math.inf)


def bigram_frequencies(looks: Sequence[Look]) -> dict[str, float]:
    """B1: which product follows which, with no graph and no scales."""
    items = [look.region.item for look in looks if look.region]
    counts = Counter(map(repr, pairwise(items)))
    return {pair: math.sqrt(count / counts.total()) for pair, count in counts.items()}


def speed_frequencies(scanpath: Scanpath, start_s: float, end_s: float, screen: Screen) -> Floats:
    """B2: how fast the saccades of each scale are, with nothing of what is on screen."""
    before, after = scanpath.fixations[:-1], scanpath.fixations[1:]
    inside = (start_s < before[:, 1]) & (after[:, 0] <= end_s)
    before, after, scales = before[inside], after[inside], scanpath.scales[1:][inside]
    amplitudes_deg = np.hypot(*(after - before)[:, 2:].T) / screen.px_per_deg
    speeds = amplitudes_deg / (after[:, 0] - before[:, 1])
    counts = [np.histogram(speeds[scales >= scale], SPEED_BINS_DEG_S)[0] for scale in range(SCALES)]
    return np.sqrt(np.concatenate(counts) / max(len(speeds), 1))
