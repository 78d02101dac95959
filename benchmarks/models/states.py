"""The state classifier, fitted to simulated people, each in a different shop."""

from pathlib import Path

import numpy as np

from gazepen.engine.evaluation.catalog import fit_parts
from gazepen.engine.files.models import Arrays

from ..shops import random_shop, visit

PEOPLE = 400


def fit(data: Path) -> Arrays:
    """No human recording carries these states, so `data` is not read."""
    rng = np.random.default_rng(0)
    trials = (trial for n in range(PEOPLE) for trial in visit(random_shop(rng), str(n), 1, rng))
    return fit_parts(trials)["states"]
