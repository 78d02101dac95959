from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from gazepen.engine.pen.prediction.paper_svm import coupled
from gazepen.engine.pen.prediction.paper_svm_fit import (
    FULL_GRID,
    NO_SEARCH,
    SearchGrid,
    fit_svm,
    stratified_folds,
)


def problem(classes):
    rows, labels = make_classification(
        200, 6, n_informative=4, n_classes=classes, class_sep=1.5, random_state=0
    )
    return rows * [1, 10, 100, 1, 1, 0.01] + 7, labels


@pytest.mark.parametrize("classes", [2, 5])
def test_search_decisions_and_answers_agree_with_scikit_learn(classes):
    rows, labels = problem(classes)
    scaler, folds = StandardScaler().fit(rows[:150]), stratified_folds(labels[:150])
    grid = [{"gamma": [width / 6], "C": FULL_GRID.costs} for width in FULL_GRID.widths]
    search = GridSearchCV(SVC(decision_function_shape="ovo"), grid, cv=folds)
    search.fit(scaler.transform(rows[:150]), labels[:150])

    svm = fit_svm(rows[:150], labels[:150], SearchGrid(FULL_GRID.widths, FULL_GRID.costs)).svm
    theirs = search.decision_function(scaler.transform(rows[150:]))
    theirs = -theirs[:, None] if classes == 2 else theirs
    np.testing.assert_allclose(svm.decisions(rows[150:]), theirs, atol=0.005)
    assert (svm.classify(rows[150:]) == search.predict(scaler.transform(rows[150:]))).all()


def test_stopping_early_in_the_inner_folds_changes_few_answers():
    rows, labels = problem(5)
    for cost in FULL_GRID.costs:
        exact = SearchGrid((0.4,), (cost,))
        early = exact._replace(tolerance=FULL_GRID.tolerance)
        first, second = (fit_svm(rows, labels, grid).held_out for grid in (exact, early))
        assert np.mean(first.argmax(axis=1) == second.argmax(axis=1)) > 0.95


def test_probabilities_are_a_logistic_fit_to_held_out_decisions():
    rows, labels = problem(2)
    held_out = cross_val_predict(
        SVC(C=10, gamma=1 / 6),
        StandardScaler().fit_transform(rows),
        labels,
        cv=stratified_folds(labels),
        method="decision_function",
    )[:, None]
    # Such heavy rows outweigh the penalty, whose parameter differs between versions.
    expected = LogisticRegression(fit_intercept=False).fit(held_out, labels, [1e9] * len(rows))

    fitted = fit_svm(rows, labels, NO_SEARCH)
    np.testing.assert_allclose(fitted.held_out, expected.predict_proba(held_out), atol=0.005)
    in_use = expected.predict_proba(-fitted.svm.decisions(rows))
    np.testing.assert_allclose(fitted.svm.probabilities(rows), in_use, atol=0.005)


def test_odds_that_agree_give_back_their_probabilities():
    p = [0.1, 0.2, 0.3, 0.4]
    log_odds = np.log([[a / b for a, b in combinations(p, 2)]])
    assert coupled(log_odds, 4)[0] == pytest.approx(p)


def test_missing_and_constant_features_count_for_nothing():
    rows, labels = problem(3)
    rows[:, 0], rows[:, 1], rows[:5, 2] = np.nan, 4, np.nan
    svm = fit_svm(rows, labels, NO_SEARCH).svm
    altered = rows.copy()
    altered[:, :2], altered[:5, 2] = 1000, np.nanmean(rows[:, 2])
    np.testing.assert_allclose(svm.decisions(altered), svm.decisions(rows), equal_nan=False)


def test_features_on_one_scale_keep_their_proportions():
    rows, labels = problem(2)
    svm = fit_svm(rows, labels, NO_SEARCH, one_scale=True).svm
    theirs = SVC(C=10, gamma=1 / rows.var(axis=0).sum()).fit(rows, labels).decision_function(rows)
    np.testing.assert_allclose(svm.decisions(rows)[:, 0], -theirs, atol=0.005)


def test_folds_test_each_row_once_and_spread_each_class():
    labels = np.repeat([0, 1, 4], [11, 2, 5])
    folds = stratified_folds(labels)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(18))
    assert all(sorted([*train, *test]) == list(range(18)) for train, test in folds)
    assert np.ptp([np.bincount(labels[test], minlength=5) for _, test in folds], axis=0).max() == 1
