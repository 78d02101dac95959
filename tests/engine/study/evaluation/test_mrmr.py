import numpy as np
from scipy.stats import zscore
from sklearn.metrics import mutual_info_score

from gazepen.engine.study.evaluation.mrmr import mrmr_ranking

LABELS = np.arange(300) % 5


def test_it_agrees_with_a_greedy_search_on_scikit_learns_information():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(5, 8))[LABELS] + rng.normal(size=(300, 8))
    columns = (np.sign(zscore(rows)) * (abs(zscore(rows)) > 1)).astype(int).T
    chosen = []

    def score(column):
        repeats = [mutual_info_score(columns[column], columns[other]) for other in chosen]
        return mutual_info_score(columns[column], LABELS) - np.mean(repeats or [0])

    for _ in range(8):
        chosen.append(max(set(range(8)) - set(chosen), key=score))
    assert mrmr_ranking(rows, LABELS) == chosen


def test_a_copy_follows_what_is_new_and_a_constant_comes_last():
    rows = np.column_stack([np.ones(300), LABELS, LABELS, LABELS == 2])
    assert mrmr_ranking(rows, LABELS) == [1, 3, 2, 0]
