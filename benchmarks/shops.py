"""Made-up catalogs, screens and shoppers, for fitting and scoring the state classifier."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine.catalog.layout import CatalogLayout
from gazepen.engine.catalog.products import Catalog, Product, Region
from gazepen.engine.eyes.browsing.states import STATES, State
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.tracker import Tracker

SCREENS = (
    Screen(),
    Screen(1280, 720),
    Screen(1920, 1080, 5.6, 550),
    Screen(1920, 1200, 3.5, 1000),
    Screen(2560, 1440, 4.3, 700),
)
CATEGORY_COUNTS = (1, 2, 3, 4, 4, 4, 6, 8)
READERS = 0.3
"""The share of shoppers who read each card, as nobody had to among pictures of snacks."""


class MadeUpShop(NamedTuple):
    """A catalog as one screen shows it."""

    catalog: Catalog
    regions: list[Region]
    screen: Screen


class Stint(NamedTuple):
    """The gaze that was recorded while a simulated person was in one state."""

    state: State
    gaze: Samples


def made_up_product(name: str, category: int) -> Product:
    return Product(name, f"category {category}", "$1", "caption", None, (("a", "b"),))


def random_shop(rng: Generator) -> MadeUpShop:
    """8 to 40 products in 1 to 8 categories. Some shops show only pictures."""
    categories = rng.choice(CATEGORY_COUNTS)
    catalog = Catalog(made_up_product(str(n), n % categories) for n in range(rng.integers(8, 41)))
    screen = SCREENS[rng.integers(len(SCREENS))]
    regions = CatalogLayout(catalog, screen).regions(0)
    if rng.random() < 0.2:
        regions = [region for region in regions if region.part == "image"]
    return MadeUpShop(catalog, regions, screen)


def random_shopper(rng: Generator) -> Shopper:
    shopper = Shopper.sample(rng)
    return (
        replace(shopper, thoroughness=rng.uniform(0.5, 2.2)) if rng.random() < READERS else shopper
    )


def stints(shop: MadeUpShop, rounds: int, rng: Generator) -> Iterator[Stint]:
    """One new person and tracker, through the three states in shuffled order, end to end."""
    shopper, tracker = random_shopper(rng), Tracker.sample(rng)
    start_s = 0.0
    for state in [STATES[i] for _ in range(rounds) for i in rng.permutation(len(STATES))]:
        duration_s = rng.uniform(25, 60)
        gaze = browse(shopper, state, *shop, duration_s, rng).gaze
        yield Stint(state, tracker.record(gaze + np.array([start_s, 0, 0]), shop.screen, rng))
        start_s += duration_s
