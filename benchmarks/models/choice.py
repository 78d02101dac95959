"""The ranking of products, fitted to human choices."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from gazepen.engine.browsing.choice import ChoiceModel, choice_features
from gazepen.engine.browsing.looks import Display, visits_in
from gazepen.engine.catalog.layout import fixed_regions
from gazepen.engine.catalog.products import Catalog
from gazepen.engine.files.models import Arrays
from gazepen.engine.gaze.saccades import find_saccades
from gazepen.engine.numeric.samples import Floats
from gazepen.engine.simulation.tracker import Tracker

from ..choices import SCREEN, Choice, read_choices, sampled

TRACKERS = (
    Tracker(rate_hz=90),
    Tracker(rate_hz=60, blinks_per_min=0, loss=0),
    Tracker(rate_hz=120, blinks_per_min=0, loss=0),
)
PENALTY = 20.0


class Example(NamedTuple):
    person: int
    features: Floats
    chosen: int
    """A row of `features`."""


def fit(data: Path) -> Arrays:
    return fit_examples(examples_of(*read_choices(data))).to_arrays()


def examples_of(catalog: Catalog, choices: list[Choice]) -> list[Example]:
    rng = np.random.default_rng(0)
    display = Display(fixed_regions(catalog))
    examples = []
    for choice, tracker in product(choices, TRACKERS):
        scanpath = find_saccades(sampled(choice, catalog, tracker, rng), SCREEN)
        visits = visits_in(display.looks(scanpath, SCREEN))
        if any(visit.item == choice.chosen for visit in visits):
            items, features = choice_features(visits, SCREEN)
            examples.append(Example(choice.person, features, items.index(choice.chosen)))
    return examples


def fit_examples(examples: Sequence[Example]) -> ChoiceModel:
    """By penalised maximum likelihood."""
    features = np.concatenate([example.features for example in examples])
    spreads = features.std(axis=0)
    features /= spreads
    sizes = [len(example.features) for example in examples]
    starts = np.cumsum(sizes) - sizes
    chosen = features[starts + [example.chosen for example in examples]].sum(axis=0)

    def cost_and_slope(weights: Floats) -> tuple[float, Floats]:
        scores = features @ weights
        log_totals = np.logaddexp.reduceat(scores, starts)
        p = np.exp(scores - log_totals.repeat(sizes))
        cost = log_totals.sum() - chosen @ weights + PENALTY * weights @ weights / 2
        return cost, p @ features - chosen + PENALTY * weights

    best = minimize(cost_and_slope, np.zeros(len(spreads)), jac=True, method="L-BFGS-B")
    return ChoiceModel(best.x / spreads)
