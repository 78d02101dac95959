"""The snack choices of Thomas, Molter & Krajbich (2021), as a tracker would have sampled them.

The data says only which product was looked at, when and for how long. Places within a product, what
happened between two gazes, and the tracker are simulated.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine.catalog.importer import read_catalog
from gazepen.engine.catalog.layout import fixed_regions
from gazepen.engine.catalog.products import Catalog, Region
from gazepen.engine.eyes.browsing.looks import Display, Look
from gazepen.engine.eyes.gaze.saccades import find_saccades
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.samples import Floats, Samples
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.tracker import Tracker

SCREEN = Screen.measured((1280, 1024), (376, 301), 650)
SACCADE_S = 0.03
FILE_ENDINGS = ("-9", "", "-25", "-36")
FOLDS = 4


class Choice(NamedTuple):
    """One person's choice of one snack."""

    person: int
    catalog: Catalog
    chosen: str
    gazes: Floats
    """Rows of product number, onset and duration."""

    @property
    def size(self) -> int:
        return len(self.catalog.products)

    @property
    def end_s(self) -> float:
        return float(self.gazes[-1, 1:].sum())

    @property
    def regions(self) -> list[Region]:
        return fixed_regions(self.catalog)


def read_choices(data: Path) -> list[Choice]:
    choices = []
    for ending in FILE_ENDINGS:
        catalog = read_catalog(data / "choices" / f"catalog{ending}.csv")
        names = list(catalog.products)
        rows = np.loadtxt(data / "choices" / f"gazes{ending}.csv.gz", delimiter=",", skiprows=1)
        trials = np.split(rows, np.flatnonzero(np.diff(rows[:, :2], axis=0).any(axis=1)) + 1)
        choices += [Choice(int(t[0, 0]), catalog, names[int(t[0, 2])], t[:, 3:]) for t in trials]
    return choices


def folds_of(choices: Sequence[Choice]) -> Iterator[set[int]]:
    """The people to leave out of each fit, and to score it on."""
    people = sorted({choice.person for choice in choices})
    return (set(people[fold::FOLDS]) for fold in range(FOLDS))


def sampled(choice: Choice, rng: Generator, places: Sequence[Rect] = ()) -> Samples:
    """Between gazes the eyes are lost, travel steadily, or wait and then jump.

    `places` says where each product is, if not at its own place.
    """
    numbers, onsets_s, durations_s = choice.gazes.T
    rects = np.array(places or [region.rect for region in choice.regions])[numbers.astype(int)]
    points = rects[:, :2] + rects[:, 2:] * rng.beta(4, 4, (len(rects), 2))
    ends_s = onsets_s + durations_s
    between = rng.choice(["lost", "travel", "wait"])
    if between == "wait":
        ends_s[:-1] = np.maximum(ends_s[:-1], onsets_s[1:] - SACCADE_S)
    times = np.column_stack([onsets_s, ends_s]).ravel()
    gaze = Tracker.sample(rng).record(np.column_stack([times, points.repeat(2, 0)]), SCREEN, rng)
    if between == "lost":
        gaze[times.searchsorted(gaze[:, 0]) % 2 == 0, 1:] = np.nan
    return gaze


def looks_of(gaze: Samples, regions: Sequence[Region], screen: Screen = SCREEN) -> list[Look]:
    return Display(regions).looks(find_saccades(gaze, screen), screen)


def until(t: float, looks: Sequence[Look]) -> list[Look]:
    """As much of these looks as had happened by a moment."""
    return [look._replace(end_s=min(look.end_s, t)) for look in looks if look.start_s < t]
