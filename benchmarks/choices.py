"""The snack choices of Thomas, Molter & Krajbich (2021), as a tracker would have sampled them.

The data says only which product was looked at, when and for how long. Places within a product, what
happened between two gazes, and the tracker are simulated.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine.catalog.products import Catalog
from gazepen.engine.importers.catalog import read_catalog
from gazepen.engine.numeric.samples import Floats, Samples
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.tracker import Tracker

SCREEN = Screen.measured((1280, 1024), (376, 301), 650)
SACCADE_S = 0.03


class Choice(NamedTuple):
    person: int
    chosen: str
    gazes: Floats
    """Rows of product number, onset and duration."""


def read_choices(data: Path) -> tuple[Catalog, list[Choice]]:
    catalog = read_catalog(data / "choices" / "catalog.csv")
    names = list(catalog.products)
    rows = np.loadtxt(data / "choices" / "gazes.csv.gz", delimiter=",", skiprows=1)
    trials = np.split(rows, np.flatnonzero(np.diff(rows[:, :2], axis=0).any(axis=1)) + 1)
    return catalog, [Choice(int(t[0, 0]), names[int(t[0, 2])], t[:, 3:]) for t in trials]


def sampled(choice: Choice, catalog: Catalog, tracker: Tracker, rng: Generator) -> Samples:
    """Between gazes the eyes are lost, travel steadily, or wait and then jump."""
    numbers, onsets_s, durations_s = choice.gazes.T
    rects = np.array([product.rect for product in catalog.products.values()])[numbers.astype(int)]
    points = rects[:, :2] + rects[:, 2:] * rng.beta(4, 4, (len(rects), 2))
    ends_s = onsets_s + durations_s
    between = rng.choice(["lost", "travel", "wait"])
    if between == "wait":
        ends_s[:-1] = np.maximum(ends_s[:-1], onsets_s[1:] - SACCADE_S)
    times = np.column_stack([onsets_s, ends_s]).ravel()
    gaze = tracker.record(np.column_stack([times, points.repeat(2, 0)]), SCREEN, rng)
    if between == "lost":
        gaze[times.searchsorted(gaze[:, 0]) % 2 == 0, 1:] = np.nan
    return gaze
