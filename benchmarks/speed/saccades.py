"""Saccade detection beside REMoDNaV on the same recordings."""

import argparse
import logging
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from remodnav import EyegazeClassifier

from gazepen.engine.eyes.gaze.saccades import find_saccades, warm_up
from gazepen.engine.numeric.samples import Samples

from ..accuracy.saccades import SCREEN, read_viewings
from .timing import side_by_side

EDGE_SAMPLES = 25


def remodnav(gaze: Samples) -> object:
    rate_hz = 1 / np.median(np.diff(gaze[:, 0]))
    classifier = EyegazeClassifier(px2deg=1 / SCREEN.px_per_deg, sampling_rate=rate_hz)
    # Its smoothing window must be an odd number of samples.
    window_s = (int(0.019 * rate_hz) | 1) / rate_hz + 1e-6
    data = np.rec.fromarrays(gaze[:, 1:].T.copy(), dtype=[("x", float), ("y", float)])
    return classifier(classifier.preproc(data, savgol_length=window_s))


def trimmed(gaze: Samples) -> Samples:
    """Without gaps near either end, which REMoDNaV's smoothing refuses."""
    unbroken = sliding_window_view(np.isfinite(gaze[:, 1]), EDGE_SAMPLES).all(axis=1)
    starts = np.flatnonzero(unbroken)
    return gaze[starts[0] : starts[-1] + EDGE_SAMPLES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    recordings = [trimmed(viewing.gaze) for viewing in read_viewings(parser.parse_args().data)]
    logging.getLogger("remodnav").setLevel(logging.ERROR)
    warm_up()
    ours, theirs = side_by_side(
        lambda: [find_saccades(gaze, SCREEN) for gaze in recordings],
        lambda: [remodnav(gaze) for gaze in recordings],
    )
    print(
        f"{len(recordings)} human viewings: {1e3 * ours:.1f} ms at all scales, "
        f"REMoDNaV {1e3 * theirs:.0f} ms: {theirs / ours:.0f}×"
    )


if __name__ == "__main__":
    main()
