"""The ranking of a finished recording's products, fitted to human choices."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from gazepen.engine.eyes.browsing.interpret import ChoiceModel, choice_features
from gazepen.engine.eyes.browsing.looks import visits_in
from gazepen.engine.files.models import Arrays
from gazepen.engine.numeric.samples import Floats

from ..choices import SCREEN, Choice, looks_of, read_choices, sampled

PENALTY = 20.0
SAMPLINGS = 3
"""Each choice is seen through this many simulated trackers, since one alone moves scores by 1%."""


class ChoiceExample(NamedTuple):
    """The options that one person had, and the one that they took."""

    person: int
    features: Floats
    chosen: int
    """A row of `features`."""


def fit(data: Path) -> Arrays:
    return ChoiceModel(fit_logit(examples_of(read_choices(data)))).to_arrays()


def examples_of(choices: Sequence[Choice]) -> list[ChoiceExample]:
    rng = np.random.default_rng(0)
    examples = []
    for choice in [*choices] * SAMPLINGS:
        visits = visits_in(looks_of(sampled(choice, rng), choice.regions))
        if any(visit.item == choice.chosen for visit in visits):
            items, features = choice_features(visits, SCREEN.rect, choice.size)
            examples.append(ChoiceExample(choice.person, features, items.index(choice.chosen)))
    return examples


def fit_logit(examples: Sequence[ChoiceExample]) -> Floats:
    """The weights of a conditional logit, by penalised maximum likelihood."""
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
    return np.asarray(best.x / spreads)
