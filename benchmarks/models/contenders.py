"""The chances of products during a search, fitted to the moments before human choices."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gazepen.engine.eyes.browsing.contenders import ContenderModel, contender_features
from gazepen.engine.eyes.browsing.looks import Arrangement, visits_in
from gazepen.engine.files.models import Arrays

from ..choices import Choice, looks_of, read_choices, sampled, until
from .choice import ChoiceExample, fit_logit

MOMENTS = 5
BEFORE_THE_CHOICE_S = (0.5, 2.0)
"""Help is of most use in this span: late enough to be right, and in time to be read."""
LEAST_VISITS = 6


def fit(data: Path) -> Arrays:
    return ContenderModel(fit_logit(examples_of(read_choices(data)))).to_arrays()


def examples_of(choices: Sequence[Choice]) -> list[ChoiceExample]:
    rng = np.random.default_rng(0)
    examples = []
    for choice in choices:
        shown = Arrangement(choice.regions)
        looks = looks_of(sampled(choice, rng), shown.regions)
        for t in choice.end_s - rng.uniform(*BEFORE_THE_CHOICE_S, MOMENTS):
            if len(visits := visits_in(until(t, looks))) >= LEAST_VISITS:
                items, features = contender_features(visits, shown)
                chosen = [*items, choice.chosen].index(choice.chosen)
                examples.append(ChoiceExample(choice.person, features, chosen))
    return examples
