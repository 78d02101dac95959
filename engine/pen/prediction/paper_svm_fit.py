"""Fitting an `Svm` with scikit-learn, by the grid search of Çığ & Sezgin (2015, §5)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

from ...numeric.samples import Floats
from .paper_svm import (
    Labels,
    Svm,
    coupled,
    most_voted,
    pairs_of,
    squared_distances,
    standardisation,
    standardised,
)

FOLDS = 5
SHARPNESS_LIMITS = 0.5, 10.0
TOLERANCE = 1e-3
"""LIBSVM's stopping criterion."""


class SearchGrid(NamedTuple):
    """The settings that a grid search tries. The first of equally good ones is taken."""

    widths: tuple[float, ...]
    """The kernel's gamma, times the number of features."""
    costs: tuple[float, ...]
    tolerance: float = TOLERANCE
    """The stopping criterion in the inner folds. A loose one is quicker and changes little."""


FULL_GRID = SearchGrid(widths=(0.1, 0.5), costs=(2.0, 20.0, 200.0), tolerance=0.2)
NO_SEARCH = SearchGrid(widths=(1.0,), costs=(10.0,))

Split = tuple[Labels, Labels]
"""The rows to fit on, and the rows to score."""


class FittedSvm(NamedTuple):
    """A fitted machine, and its cross-validated probabilities for the training rows."""

    svm: Svm
    held_out: Floats
    """Each row's probabilities, from the decisions of a machine that had not seen it."""


class _Setting(NamedTuple):
    gamma: float
    cost: float
    held_out: Floats


def stratified_folds(labels: Labels) -> list[Split]:
    """Seeded stratified folds, which allow a class of any size."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    order = shuffled[labels[shuffled].argsort(kind="stable")]
    tests = (np.sort(order[fold::FOLDS]) for fold in range(min(FOLDS, len(labels))))
    return [(np.setdiff1d(order, test), test) for test in tests]


def fit_svm(rows: Floats, labels: Labels, grid: SearchGrid, one_scale: bool = False) -> FittedSvm:
    """Fits the machine of the grid that cross-validates best.

    `labels` has at least two classes, and `rows` may have NaN for missing values.
    With `one_scale` the features share a unit, so one that varies little goes on counting little.
    """
    classes = np.unique(labels)
    mean, gain = standardisation(rows)
    if one_scale and gain.any():
        gain[:] = rows.var(axis=0).mean() ** -0.5
    standard = standardised(rows, mean, gain)
    # Every fold and setting shares these, which is most of the work on long feature vectors.
    squared = squared_distances(standard, standard, np.square(standard).sum(axis=1))
    np.fill_diagonal(squared, 0)

    best = max(
        _try_settings(squared, labels, grid, rows.shape[1]),
        key=lambda setting: np.sum(most_voted(setting.held_out, classes) == labels),
    )
    weights, intercepts = _fit_pairs(np.exp(-best.gamma * squared), labels, best.cost, TOLERANCE)
    used = weights.any(axis=1)
    gamma, sharpness = np.array(best.gamma), np.array(_fit_sharpness(best.held_out, labels))
    svm = Svm(classes, mean, gain, gamma, standard[used], weights[used], intercepts, sharpness)
    return FittedSvm(svm, coupled(sharpness * best.held_out, len(classes)))


def _try_settings(
    squared: Floats, labels: Labels, grid: SearchGrid, features: int
) -> Iterator[_Setting]:
    counts = np.unique(labels, return_counts=True)[1]
    everything = np.arange(len(labels))
    # A class with one example cannot be both fitted and held out.
    splits = stratified_folds(labels) if counts.min() > 1 else [(everything, everything)]
    pairs = len(counts) * (len(counts) - 1) // 2
    for width in grid.widths:
        gamma = width / features
        gram = np.exp(-gamma * squared)
        held_out = np.empty((len(grid.costs), len(labels), pairs))
        for train, test in splits:
            columns = gram.take(train, axis=1)
            seen, unseen = columns[train], columns[test]
            for decisions, cost in zip(held_out, grid.costs, strict=True):
                weights, intercepts = _fit_pairs(seen, labels[train], cost, grid.tolerance)
                decisions[test] = unseen @ weights + intercepts
        for cost, decisions in zip(grid.costs, held_out, strict=True):
            yield _Setting(gamma, cost, decisions)


def _fit_pairs(
    gram: Floats, labels: Labels, cost: float, tolerance: float
) -> tuple[Floats, Floats]:
    """Each row's weight in each pair of classes, and each pair's intercept."""
    # scikit-learn takes a second to import, and most studies have no pen tasks.
    from sklearn import config_context
    from sklearn.svm import SVC

    with config_context(assume_finite=True, skip_parameter_validation=True):
        svc = SVC(C=cost, kernel="precomputed", tol=tolerance, random_state=0).fit(gram, labels)
    members = np.split(np.arange(len(svc.support_)), np.cumsum(svc.n_support_)[:-1])
    weights = np.zeros((len(labels), len(svc.intercept_)))
    for pair, (first, second) in enumerate(zip(*pairs_of(len(members)), strict=True)):
        for own, row in (members[first], second - 1), (members[second], first):
            weights[svc.support_[own], pair] = svc.dual_coef_[row, own]
    # With two classes, scikit-learn reverses LIBSVM's signs.
    sign = -1 if len(members) == 2 else 1
    return sign * weights, sign * svc.intercept_


def _fit_sharpness(decisions: Floats, labels: Labels) -> float:
    """The maximum-likelihood slope. All pairs share it, so that a few trials are enough."""
    classes, columns = np.unique(labels, return_inverse=True)

    def surprise(sharpness: float) -> float:
        p = coupled(sharpness * decisions, len(classes))
        return -np.log(p[np.arange(len(labels)), columns]).mean()

    return minimize_scalar(surprise, bounds=SHARPNESS_LIMITS).x
