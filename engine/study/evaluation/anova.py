"""Analysis of variance for factors within and between people, with the order of conditions.

Each within-people effect has its own error term, as in the classic repeated-measures analysis: the
values are projected on that effect's contrasts, and regressed on the groups and on the conditions'
places in each person's order. Sums of squares are of type III.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, stats
from statsmodels.regression.linear_model import OLS

from ...numeric.samples import Floats
from .effect_sizes import EffectSize, partial_eta_squared
from .ranks import friedman
from .statistics import NO_SPREAD

Indices = NDArray[np.intp]
Shape = Mapping[str, int]
"""The number of levels of each factor. Cells are listed with the last factor changing fastest."""


class FTest(NamedTuple):
    """The test of one effect. With too few people or no variation, its results are NaN."""

    people: int
    df: int = 0
    error_df: int = 0
    f: float = math.nan
    p: float = math.nan
    p_corrected: float = math.nan
    """The p by Greenhouse and Geisser within people, and by Welch for one factor between them."""
    p_ranks: float = math.nan
    """The p by Friedman within people, and by Kruskal and Wallis between them."""
    effect_size: EffectSize = partial_eta_squared(math.nan, 1, 1)
    with_order: bool = False
    """Whether the model held both the conditions and their order."""


class ScoreTable(NamedTuple):
    """The scores to analyse, with a row for each person and a column for each within cell."""

    values: Floats
    places: Indices
    """The place of each cell in its person's order."""
    groups: Indices
    """The between cell of each person."""


def effects(table: ScoreTable, within: Shape, between: Shape) -> dict[tuple[str, ...], FTest]:
    """Tests each main effect and interaction, by the names of its factors.

    Order is in the model of each effect that the data can tell apart from order.
    """
    people, tests = len(table.values), {}
    for inner in _terms(within):
        contrasts = _contrasts(within, inner)
        identity = np.eye(len(contrasts))
        blocks = {
            outer: np.kron(_contrasts(between, outer).T[table.groups], identity)
            for outer in _terms(between)
        }
        scores, columns = (table.values @ contrasts.T).ravel(), np.hstack([*blocks.values()])
        fit = fit_with_order(scores, columns, _order(table, contrasts)) if inner else None
        with_order = fit is not None
        fit = fit or fit_linear(scores, columns)
        owners = [outer for outer, block in blocks.items() for _ in range(block.shape[1])]
        for outer in blocks:
            test = _f_test(fit, [each == outer for each in owners], people)
            if inner and fit:
                test = _corrected(test, fit.resid.reshape(people, -1))
            tests[outer + inner] = test._replace(with_order=with_order)
    return {term: tests[term] for term in sorted(tests, key=len) if term}


def order_effect(table: ScoreTable) -> FTest:
    """Tests the place in the order, in a model that also holds the people and the conditions."""
    people, cells = table.values.shape
    if people < 2 or cells < 2:
        return FTest(people)
    contrasts = linalg.helmert(cells)
    groups = np.equal.outer(table.groups, np.unique(table.groups))
    conditions, order = np.kron(groups, np.eye(cells - 1)), _order(table, contrasts)
    order = _basis(order - conditions @ np.linalg.lstsq(conditions, order)[0])
    fit = fit_linear((table.values @ contrasts.T).ravel(), np.hstack([order, conditions]))
    if fit is None or not order.size:
        return FTest(people)

    def by_place(projected: Floats) -> Floats:
        by_cell = projected.reshape(people, -1) @ contrasts
        return np.take_along_axis(by_cell, table.places.argsort(axis=1), axis=1)

    df = order.shape[1]
    test = _corrected(_f_test(fit, [True] * df, people), by_place(fit.resid) @ contrasts.T)
    # Fitting the conditions uses up one person's variance in each group, which inflates χ².
    aligned = friedman(by_place(fit.resid + order @ fit.params[:df]))
    p_ranks = stats.chi2.sf(aligned.statistic * (1 - groups.shape[1] / people), cells - 1)
    return test._replace(p_ranks=float(p_ranks), with_order=True)


def fit_linear(scores: Floats, columns: Floats) -> Any | None:
    """Fits by least squares. None if a weight cannot be estimated, or no error remains."""
    rows, count = columns.shape
    if rows <= count or _basis(columns).shape[1] < count:
        return None
    fit = OLS(scores, columns).fit()
    return fit if np.abs(fit.resid).max() > NO_SPREAD * max(np.abs(scores).max(), 1) else None


def fit_with_order(scores: Floats, columns: Floats, order: Floats) -> Any | None:
    """Fits `columns` beside those of `order`. None if the data cannot tell the two apart."""
    order = _basis(order)
    return fit_linear(scores, np.hstack([columns, order])) if order.size else None


def _terms(shape: Shape) -> Iterator[tuple[str, ...]]:
    """Every set of the factors, from the empty set to all of them."""
    for size in range(len(shape) + 1):
        yield from combinations(shape, size)


def _contrasts(shape: Shape, term: tuple[str, ...]) -> Floats:
    """The orthonormal contrasts of a term, with a column for each cell."""
    contrasts: Floats = np.eye(1)
    for name, levels in shape.items():
        basis = linalg.helmert(levels, full=True)
        contrasts = np.kron(contrasts, basis[1:] if name in term else basis[:1])
    return contrasts


def _order(table: ScoreTable, contrasts: Floats) -> Floats:
    """The places as indicator variables, projected on the contrasts as the scores are."""
    projected = contrasts @ np.equal.outer(table.places, np.unique(table.places))
    return projected.reshape(len(table.places) * len(contrasts), projected.shape[-1])


def _basis(columns: Floats) -> Floats:
    """An orthonormal basis of the columns' span, ignoring directions that are rounding error."""
    vectors, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    return vectors[:, sizes > NO_SPREAD]


def _f_test(fit: Any | None, tested: list[bool], people: int) -> FTest:
    """Tests that the chosen weights, counted from the first, are all zero."""
    if fit is None:
        return FTest(people)
    found = fit.f_test(np.eye(len(fit.params))[np.flatnonzero(tested)])
    f, df, error_df = max(float(found.fvalue), 0), sum(tested), round(fit.df_resid)
    size = partial_eta_squared(f, df, error_df)
    return FTest(people, df, error_df, f, float(found.pvalue), effect_size=size)


def _corrected(test: FTest, residuals: Floats) -> FTest:
    """The test with Greenhouse and Geisser's correction, from each person's residual contrasts."""
    scatter = residuals.T @ residuals
    epsilon = scatter.trace() ** 2 / (len(scatter) * np.square(scatter).sum())
    p = stats.f.sf(test.f, epsilon * test.df, epsilon * test.error_df)
    return test._replace(p_corrected=float(p))
