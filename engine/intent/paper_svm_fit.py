"""Fitting an `Svm`, with the grid search of Çığ & Sezgin (2015, §5)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn import config_context
from sklearn.svm import SVC

from ..numeric.samples import Floats
from .paper_svm import (
    Labels,
    Svm,
    coupled,
    elected,
    pairs_of,
    squared_distances,
    standardisation,
    standardised,
)

FOLDS = 5
SHARPNESS_LIMITS = 0.5, 10.0
TOLERANCE = 1e-3
"""LIBSVM's own stopping criterion."""


class Grid(NamedTuple):
    """In order of preference: the first of equally good settings is taken."""

    widths: tuple[float, ...]
    """The kernel's gamma, times the number of features."""
    costs: tuple[float, ...]
    tolerance: float = TOLERANCE
    """For the inner folds. LIBSVM's last steps take half its time, and change few answers."""


FULL_GRID = Grid(widths=(0.1, 0.4, 1.6), costs=(2.0, 20.0, 200.0), tolerance=0.2)
NO_SEARCH = Grid(widths=(1.0,), costs=(10.0,))

Split = tuple[Labels, Labels]
"""The rows to fit on, and the rows to score."""


class Fitted(NamedTuple):
    svm: Svm
    held_out: Floats
    """Each row's probabilities, from the decisions of a machine that had not seen it."""


class _Setting(NamedTuple):
    gamma: float
    cost: float
    held_out: Floats


def stratified_folds(labels: Labels) -> list[Split]:
    """Deals each class round the folds in a seeded order. A class may have any size."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    order = shuffled[labels[shuffled].argsort(kind="stable")]
    tests = (np.sort(order[fold::FOLDS]) for fold in range(min(FOLDS, len(labels))))
    return [(np.setdiff1d(order, test), test) for test in tests]


def fit_svm(rows: Floats, labels: Labels, grid: Grid, one_scale: bool = False) -> Fitted:
    """`labels` has at least two classes. `rows` may have NaN for what is missing.

    With `one_scale` the features share a unit, so one that varies little goes on counting little.
    """
    classes = np.unique(labels)
    mean, gain = standardisation(rows)
    if one_scale and gain.any():
        gain[:] = rows.var(axis=0).mean() ** -0.5
    standard = standardised(rows, mean, gain)
    # Every fold and setting shares these, which is most of the work on long feature vectors.
    squared = squared_distances(standard, standard, np.square(standard).sum(axis=1))

    with config_context(assume_finite=True, skip_parameter_validation=True):
        best = max(
            _try_settings(squared, labels, grid, rows.shape[1]),
            key=lambda setting: np.sum(elected(setting.held_out, classes) == labels),
        )
        kernel = np.exp(-best.gamma * squared)
        weights, intercepts = _solve(kernel, labels, best.cost, TOLERANCE)
    used = weights.any(axis=1)
    gamma, sharpness = np.array(best.gamma), np.array(_fit_sharpness(best.held_out, labels))
    svm = Svm(classes, mean, gain, gamma, standard[used], weights[used], intercepts, sharpness)
    return Fitted(svm, coupled(sharpness * best.held_out, len(classes)))


def _try_settings(squared: Floats, labels: Labels, grid: Grid, features: int) -> Iterator[_Setting]:
    counts = np.unique(labels, return_counts=True)[1]
    everything = np.arange(len(labels))
    # A class with one example cannot be both fitted and held out.
    splits = stratified_folds(labels) if counts.min() > 1 else [(everything, everything)]
    pairs = len(counts) * (len(counts) - 1) // 2
    for width in grid.widths:
        gamma = width / features
        kernel = np.exp(-gamma * squared)
        held_out = np.empty((len(grid.costs), len(labels), pairs))
        for train, test in splits:
            within, across = (kernel[rows].take(train, axis=1) for rows in (train, test))
            for index, cost in enumerate(grid.costs):
                weights, intercepts = _solve(within, labels[train], cost, grid.tolerance)
                held_out[index, test] = across @ weights + intercepts
        for cost, decisions in zip(grid.costs, held_out, strict=True):
            yield _Setting(gamma, cost, decisions)


def _solve(kernel: Floats, labels: Labels, cost: float, tolerance: float) -> tuple[Floats, Floats]:
    """Each row's weight in each pair of classes, and each pair's intercept."""
    machine = SVC(C=cost, kernel="precomputed", tol=tolerance).fit(kernel, labels)
    count = len(machine.classes_)
    owner = np.repeat(np.arange(count), machine.n_support_)
    weights = np.zeros((len(labels), len(machine.intercept_)))
    for pair, (first, second) in enumerate(zip(*pairs_of(count), strict=True)):
        for own, row in (first, second - 1), (second, first):
            weights[machine.support_[owner == own], pair] = machine.dual_coef_[row, owner == own]
    # With two classes, scikit-learn's signs are the other way round.
    sign = -1 if count == 2 else 1
    return sign * weights, sign * machine.intercept_


def _fit_sharpness(decisions: Floats, labels: Labels) -> float:
    """By maximum likelihood. One number can be fitted to a handful of trials; one a pair cannot."""
    classes, columns = np.unique(labels, return_inverse=True)

    def surprise(sharpness: float) -> float:
        p = coupled(sharpness * decisions, len(classes))
        return -np.log(p[np.arange(len(labels)), columns]).mean()

    return minimize_scalar(surprise, bounds=SHARPNESS_LIMITS).x
