"""Ranking features by maximum relevance and minimum redundancy (Peng, Long & Ding 2005)."""

import numpy as np
from scipy.special import entr

from ...numeric.samples import Floats
from ...pen.prediction.paper_svm import Labels, standardisation, standardised

_STATES = 3


def mrmr_ranking(rows: Floats, labels: Labels) -> list[int]:
    """The column indices, best first, by relevance minus mean redundancy.

    Each value is discretised as low, middling or high, at one standard deviation each side of the
    mean. A column that is always in one state carries no information, and comes last.
    """
    states = np.digitize(standardised(rows, *standardisation(rows)), (-1, 1))
    features = np.eye(_STATES)[states]
    relevance = _mutual_information(features, np.eye(labels.max() + 1)[labels][:, None])[:, 0]
    redundancy = _mutual_information(features, features)

    varies = np.ptp(states, axis=0) > 0
    waiting = np.flatnonzero(varies).tolist()
    ranking: list[int] = []
    repeated = np.zeros(len(relevance))
    while waiting:
        scores = relevance - repeated / max(len(ranking), 1)
        ranking.append(waiting.pop(scores[waiting].argmax()))
        repeated += redundancy[ranking[-1]]
    return ranking + np.flatnonzero(~varies).tolist()


def _mutual_information(a: Floats, b: Floats) -> Floats:
    """The mutual information of each variable in `a` with each in `b`.

    Both are one-hot arrays, indexed by row, variable and state.
    """
    joint = np.tensordot(a, b, (0, 0)) / len(a)
    a_entropy, b_entropy = (entr(each.mean(axis=0)).sum(axis=1) for each in (a, b))
    return a_entropy[:, None] + b_entropy - entr(joint).sum(axis=(1, 3))
