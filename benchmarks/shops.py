"""Made-up catalogs, screens and shoppers, for fitting and scoring the state classifier."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine.browsing.states import STATES, State
from gazepen.engine.catalog.layout import CatalogLayout
from gazepen.engine.catalog.products import Catalog, Product, Region
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.study.dataset import CatalogTrial

SCREENS = (
    Screen(),
    Screen(1280, 720),
    Screen(1920, 1080, 5.6, 550),
    Screen(1920, 1200, 3.5, 1000),
    Screen(2560, 1440, 4.3, 700),
)


class Shop(NamedTuple):
    catalog: Catalog
    regions: list[Region]
    screen: Screen


def random_shop(rng: Generator) -> Shop:
    """8 to 40 products in 1 to 8 categories. Some shops show only pictures."""
    categories = rng.choice([1, 2, 3, 4, 4, 4, 6, 8])
    catalog = Catalog(
        Product(f"product {n}", f"category {n % categories}", "$1", "caption", None, (("a", "b"),))
        for n in range(rng.integers(8, 41))
    )
    screen = SCREENS[rng.integers(len(SCREENS))]
    regions = CatalogLayout(catalog, screen).regions(0)
    if rng.random() < 0.2:
        regions = [region for region in regions if region.part == "image"]
    return Shop(catalog, regions, screen)


def visit(shop: Shop, person: str, rounds: int, rng: Generator) -> Iterator[CatalogTrial]:
    """One new person and tracker, through the three states in shuffled order, end to end."""
    shopper, tracker = Shopper.sample(rng), Tracker.sample(rng)
    start_s = 0.0
    states: list[State] = [STATES[i] for _ in range(rounds) for i in rng.permutation(len(STATES))]
    for state in states:
        duration_s = rng.uniform(25, 60)
        gaze, choice = browse(shopper, state, *shop, duration_s, rng)
        recorded: Samples = tracker.record(gaze + np.array([start_s, 0, 0]), shop.screen, rng)
        yield CatalogTrial(person, state, recorded, shop.screen, shop.catalog, shop.regions, choice)
        start_s += duration_s
