"""Fitting an `Svm`, with the grid search of Çığ & Sezgin (2015, §5)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

from ...numeric.samples import Floats
from .paper_smo import Singles, solve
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
    """The settings to try, with costs rising. The first of equally good ones is taken."""

    widths: tuple[float, ...]
    """The kernel's gamma, times the number of features."""
    costs: tuple[float, ...]
    tolerance: float = TOLERANCE
    """For the inner folds. The last steps take most of the time, and change few answers."""


FULL_GRID = SearchGrid(widths=(0.1, 0.4, 1.6), costs=(2.0, 20.0, 200.0), tolerance=0.2)
NO_SEARCH = SearchGrid(widths=(1.0,), costs=(10.0,))

Split = tuple[Labels, Labels]
"""The rows to fit on, and the rows to score."""


class FittedSvm(NamedTuple):
    """A machine, and what cross-validation made of the rows that it was fitted to."""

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


def fit_svm(rows: Floats, labels: Labels, grid: SearchGrid, one_scale: bool = False) -> FittedSvm:
    """`labels` has at least two classes. `rows` may have NaN for what is missing.

    With `one_scale` the features share a unit, so one that varies little goes on counting little.
    """
    classes = np.unique(labels)
    mean, gain = standardisation(rows)
    if one_scale and gain.any():
        gain[:] = rows.var(axis=0).mean() ** -0.5
    standard = standardised(rows, mean, gain)
    # Every fold and setting shares these, which is most of the work on long feature vectors.
    singles = standard.astype(np.float32)
    squared = squared_distances(singles, singles, np.square(singles).sum(axis=1))
    np.fill_diagonal(squared, 0)

    best = max(
        _try_settings(squared, labels, grid, rows.shape[1]),
        key=lambda setting: np.sum(most_voted(setting.held_out, classes) == labels),
    )
    gram, everything = np.exp(-best.gamma * squared), np.arange(len(labels))
    (weights,), (intercepts,) = _solve_pairs(gram, labels, everything, [best.cost], TOLERANCE)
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
            weights, intercepts = _solve_pairs(gram, labels, train, grid.costs, grid.tolerance)
            held_out[:, test] = gram[test] @ weights + intercepts[:, None]
        for cost, decisions in zip(grid.costs, held_out, strict=True):
            yield _Setting(gamma, cost, decisions)


def _solve_pairs(
    gram: Singles, labels: Labels, train: Labels, costs: Sequence[float], tolerance: float
) -> tuple[Floats, Floats]:
    """By cost: each row's weight in each pair of classes, and each pair's intercept."""
    members = [train[labels[train] == label] for label in np.unique(labels)]
    pairs = list(zip(*pairs_of(len(members)), strict=True))
    weights = np.zeros((len(costs), len(labels), len(pairs)))
    intercepts = np.empty((len(costs), len(pairs)))
    for pair, (first, second) in enumerate(pairs):
        rows = np.concatenate([members[first], members[second]])
        signs = np.repeat([1.0, -1.0], [len(members[first]), len(members[second])])
        weights[:, rows, pair], intercepts[:, pair] = solve(
            gram, rows, signs, np.array(costs, float), tolerance
        )
    return weights, intercepts


def _fit_sharpness(decisions: Floats, labels: Labels) -> float:
    """By maximum likelihood. One number can be fitted to a handful of trials; one a pair cannot."""
    classes, columns = np.unique(labels, return_inverse=True)

    def surprise(sharpness: float) -> float:
        p = coupled(sharpness * decisions, len(classes))
        return -np.log(p[np.arange(len(labels)), columns]).mean()

    return minimize_scalar(surprise, bounds=SHARPNESS_LIMITS).x
