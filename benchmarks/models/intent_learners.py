"""Fits networks and boosted trees with scikit-learn, and turns them into the engine's arrays.

Each gives log-odds as if commands and ink were equally common, plus a prior. A share scales them,
so that the shares of several can be added up.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from gazepen.engine.numeric.samples import Floats
from gazepen.engine.pen.prediction.forest import Forest
from gazepen.engine.pen.prediction.logistic import mix_log_odds
from gazepen.engine.pen.prediction.network import Network

from ..accuracy.recordings import Drawing

HIDDEN = (64, 32)
LEARNING_RATE = 3e-3
TREES = 300
DEPTH = 6


class Rows(NamedTuple):
    """What a model is fitted to, and the drawing that each row came from unless it is made up."""

    features: NDArray[np.float32]
    commands: Floats
    origins: list[Drawing | None]

    @classmethod
    def of(cls, rows: list[tuple[Floats, bool, Drawing | None]]) -> Rows:
        features, commands, origins = zip(*rows, strict=True)
        return cls(np.array(features, np.float32), np.array(commands, float), list(origins))

    def without(self, unseen: Callable[[Drawing], bool]) -> Rows:
        kept = [at for at, each in enumerate(self.origins) if each is None or not unseen(each)]
        return Rows(self.features[kept], self.commands[kept], [self.origins[at] for at in kept])


def fit_committee(
    rows: Rows, members: int, decay: float, prior: float = 0, *, share: float = 1, epochs: int = 5
) -> Network:
    """One network that averages the log-odds of several, each of which errs in its own way."""
    mean, deviation = rows.features.mean(axis=0), rows.features.std(axis=0) + 1e-3
    standard = (rows.features - mean) / deviation
    models = [
        MLPClassifier(HIDDEN, alpha=decay, batch_size=512, random_state=seed, warm_start=True)
        for seed in range(members)
    ]
    with warnings.catch_warnings():
        # Stopping early is part of the regularisation.
        warnings.simplefilter("ignore", ConvergenceWarning)
        for rate, count in ((LEARNING_RATE, epochs), (LEARNING_RATE / 10, 1)):
            for model in models:
                model.set_params(learning_rate_init=rate, max_iter=count)
                model.fit(standard, rows.commands)
    first, middle, last = zip(*(model.coefs_ for model in models), strict=True)
    biases = [np.hstack(layer) for layer in zip(*(m.intercepts_ for m in models), strict=True)]
    entry = np.hstack(first) / deviation[:, None]
    bias = biases[2].mean() + prior - mix_log_odds(rows.commands)
    layers = (
        np.vstack([entry, biases[0] - mean @ entry]),
        np.vstack([block_diag(*middle), biases[1]]),
        np.vstack([np.vstack(last) / members, bias]) * share,
    )
    # Decay leaves weights so small that processors multiply them slowly.
    return Network(tuple(np.where(np.abs(layer) < 1e-6, 0, layer) for layer in layers))


def fit_forest(rows: Rows, prior: float, *, share: float) -> Forest:
    model = HistGradientBoostingClassifier(
        max_iter=TREES,
        max_depth=DEPTH,
        min_samples_leaf=60,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    ).fit(rows.features, rows.commands)
    splits, values = np.zeros((TREES, 2 << DEPTH), np.intp), np.zeros((TREES, 2 << DEPTH))
    # scikit-learn has no public way to its trees, so the copy is checked below.
    for row, (tree,) in enumerate(model._predictors):
        level = tree.nodes[:1]
        for depth in range(DEPTH):
            columns = slice(1 << depth, 2 << depth)
            splits[row, columns], values[row, columns] = (
                level["feature_idx"],
                level["num_threshold"],
            )
            children = tree.nodes[np.column_stack([level["left"], level["right"]])]
            level = np.where(level["is_leaf"][:, None], level[:, None], children).ravel()
        values[row, 1 << DEPTH :] = level["value"]
    sample = rows.features[:100].astype(np.float64)
    gaps = model.decision_function(sample) - [*map(Forest(splits, values).log_odds, sample)]
    assert np.ptp(gaps) < 1e-6, "the trees were not copied rightly"
    values[0, 1 << DEPTH :] += gaps[0] + prior - mix_log_odds(rows.commands)
    values[:, 1 << DEPTH :] *= share
    return Forest(splits, values)
