"""Saccade detection beside REMoDNaV on the same recordings, and `interpret` on long ones."""

import argparse
import logging
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from remodnav import EyegazeClassifier

from gazepen.demo.models import load_parts
from gazepen.engine.browsing.interpret import interpret
from gazepen.engine.gaze.saccades import find_saccades
from gazepen.engine.samples import Samples
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.tracker import Tracker

from ..accuracy.saccades import SCREEN, read_viewings
from ..shops import random_shop

LONG_RATE_HZ = 1200
LONG_MINUTES = (6, 60)


def cpu_s(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of several runs, the first of which may compile."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def remodnav(gaze: Samples) -> object:
    rate_hz = 1 / np.median(np.diff(gaze[:, 0]))
    classifier = EyegazeClassifier(px2deg=1 / SCREEN.px_per_deg, sampling_rate=rate_hz)
    # Its smoothing window must be an odd number of samples.
    window_s = (int(0.019 * rate_hz) | 1) / rate_hz + 1e-6
    data = np.rec.fromarrays(gaze[:, 1:].T.copy(), names="x,y")
    return classifier(classifier.preproc(data, savgol_length=window_s))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    recordings = [viewing.gaze for viewing in read_viewings(parser.parse_args().data)]
    logging.getLogger("remodnav").setLevel(logging.ERROR)
    ours = cpu_s(lambda: [find_saccades(gaze, SCREEN) for gaze in recordings], repeats=20)
    theirs = cpu_s(lambda: [remodnav(gaze) for gaze in recordings])
    print(
        f"{len(recordings)} human viewings: {1e3 * ours:.1f} ms at all scales, "
        f"REMoDNaV {1e3 * theirs:.0f} ms: {theirs / ours:.0f}×"
    )

    rng = np.random.default_rng(0)
    catalog, regions, screen = shop = random_shop(rng)
    for minutes in LONG_MINUTES:
        true_gaze = browse(Shopper(), "free-viewing", *shop, 60 * minutes, rng).gaze
        gaze = Tracker(LONG_RATE_HZ).record(true_gaze, screen, rng)
        work = partial(interpret, gaze, screen, catalog, regions, load_parts())
        seconds = cpu_s(work, repeats=2)
        tracemalloc.start()
        work()
        peak_mb = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"interpret, {minutes} min at {LONG_RATE_HZ} Hz: {seconds:.2f} s, {peak_mb:.0f} MB")


if __name__ == "__main__":
    main()
