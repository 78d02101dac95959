"""The state classifier, fitted to real choosers and to simulated people in made-up shops.

Real choosers give `input` and `decision`. They were not asked what state they were in, so a rule
labels them: they survey until they first come back to a product, and decide once they have come
back to `RETURNED_TO`. `free-viewing`, and surveys that go on for laps, come from simulation alone.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from sklearn.linear_model import LogisticRegression

from benchmarks import sized
from gazepen.engine.catalog.card import Card
from gazepen.engine.catalog.products import Catalog
from gazepen.engine.eyes.browsing.graph import ContentGraph
from gazepen.engine.eyes.browsing.looks import Look, visits_in
from gazepen.engine.eyes.browsing.states import STATES, State, StateModel, state_features
from gazepen.engine.eyes.browsing.windows import window_before
from gazepen.engine.files.models import Arrays
from gazepen.engine.numeric.samples import Floats
from gazepen.engine.simulation.browsing import ShopperEyes, browse, look_at
from gazepen.engine.simulation.tracker import Tracker

from ..choices import SCREEN, Choice, looks_of, read_choices, sampled, until
from ..shops import CATEGORY_COUNTS, made_up_product, random_shop, random_shopper, stints

SIMULATED_PEOPLE = sized(400, 2)
WANDERERS, ARRIVING_S = sized(1500, 2), 7.0
RETURNED_TO = 2
HUMAN_STRIDE_S, SIMULATED_STRIDE_S = 1.0, 2.0
SETTLING_S = 4.0
"""For this long after a simulated person changes state, the window is not expected to show it."""


class StateExample(NamedTuple):
    """One window's features, and the state that it was labelled with."""

    person: int | None
    """None for a simulated one."""
    state: State
    features: Floats


def fit(data: Path) -> Arrays:
    return fit_examples(examples_of(read_choices(data))).to_arrays()


def examples_of(choices: Sequence[Choice]) -> list[StateExample]:
    rng = np.random.default_rng(0)
    human = [example for choice in choices for example in _human(choice, rng)]
    simulated = [example for _ in range(SIMULATED_PEOPLE) for example in _simulated(rng)]
    return human + simulated + [example for _ in range(WANDERERS) for example in _arriving(rng)]


def fit_examples(examples: Sequence[StateExample]) -> StateModel:
    features = np.array([example.features for example in examples])
    labels = [STATES.index(example.state) for example in examples]
    fitted = LogisticRegression(max_iter=1000).fit(features, labels)
    return StateModel(fitted.coef_, fitted.intercept_)


def label_of(looks: Sequence[Look]) -> State | None:
    items = [visit.item for visit in visits_in(looks)]
    returned_to = sum(items.count(item) > 1 for item in set(items))
    return "decision" if returned_to >= RETURNED_TO else None if returned_to else "input"


def _human(choice: Choice, rng: Generator) -> Iterator[StateExample]:
    if rng.random() < 0.5:
        catalog, looks = choice.catalog, looks_of(sampled(choice, rng), choice.regions)
    else:
        catalog, looks = _on_cards(choice, rng)
    for t in np.arange(looks[-1].end_s if looks else 0, 0, -HUMAN_STRIDE_S).tolist():
        so_far = until(t, looks)
        if (window := window_before(t, so_far)) and (state := label_of(so_far)):
            yield StateExample(choice.person, state, state_features(window, ContentGraph(catalog)))


def _on_cards(choice: Choice, rng: Generator) -> tuple[Catalog, list[Look]]:
    """The same person's route, over cards that have text and categories.

    Otherwise the classifier would learn that pictures in one category mean a real person.
    """
    categories = rng.choice(CATEGORY_COUNTS)
    cards = [
        Card(made_up_product(region.item, n * categories // choice.size), region.rect, 1)
        for n, region in enumerate(choice.regions)
    ]
    catalog = Catalog(card.product for card in cards)
    regions = [region for card in cards for region in card.regions()]
    eyes = ShopperEyes(random_shopper(rng), catalog, regions, SCREEN, rng)
    route = (cards[int(number)].product.name for number in choice.gazes[:, 0])
    points, durations_s = zip(*eyes.visit(route), strict=True)
    gaze = Tracker.sample(rng).record(look_at(points, durations_s, SCREEN), SCREEN, rng)
    return catalog, looks_of(gaze, regions)


def _simulated(rng: Generator) -> Iterator[StateExample]:
    shop = random_shop(rng)
    played = list(stints(shop, 1, rng))
    looks = looks_of(np.concatenate([stint.gaze for stint in played]), shop.regions, shop.screen)
    for state, gaze in played:
        for t in np.arange(gaze[0, 0] + SETTLING_S, gaze[-1, 0], SIMULATED_STRIDE_S).tolist():
            if window := window_before(t, looks):
                yield StateExample(None, state, state_features(window, ContentGraph(shop.catalog)))


def _arriving(rng: Generator) -> Iterator[StateExample]:
    """The first looks of someone who wanders from the start.

    Otherwise nearly every short window would be a real chooser's, and would be taken for one.
    """
    shop = random_shop(rng)
    gaze = browse(random_shopper(rng), "free-viewing", *shop, ARRIVING_S, rng).gaze
    looks = looks_of(Tracker.sample(rng).record(gaze, shop.screen, rng), shop.regions, shop.screen)
    for t in np.arange(ARRIVING_S, 0, -HUMAN_STRIDE_S).tolist():
        if window := window_before(t, looks):
            features = state_features(window, ContentGraph(shop.catalog))
            yield StateExample(None, "free-viewing", features)
