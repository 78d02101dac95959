"""Logistic regression that adjusts an existing model a little, and shrugs off wrong labels."""

import numpy as np

from ..samples import Floats

ROUNDS = 12


def sigmoid(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2


def fit_adjustment(
    features: Floats, log_odds: Floats, labels: Floats, spread: Floats | float, mislabelled: float
) -> Floats:
    """The likeliest weights w for which `log_odds + features @ w` predicts labels of 0 and 1.

    Beforehand each weight is normal about zero with deviation `spread`. A share `mislabelled` of
    the labels is taken to be wrong, so a label that all else contradicts loses its pull.
    """
    features = features * spread
    weights = np.zeros(features.shape[1])
    signs = 2 * labels - 1
    trust = np.ones(len(labels))
    for round_ in range(ROUNDS):
        margins = signs * (log_odds + features @ weights)
        agreement = sigmoid(margins)
        # Every label is believed at first: otherwise a confident model could never be corrected.
        if round_ >= ROUNDS // 2:
            right = (1 - mislabelled) * agreement
            trust = right / (right + mislabelled * (1 - agreement))
        # Jaakkola and Jordan's bound on the curvature, with which no step can overshoot.
        size = np.abs(margins) + 1e-6
        curvature = trust * np.tanh(size / 2) / (2 * size)
        gradient = features.T @ (trust * signs * (1 - agreement)) - weights
        hessian = (features.T * curvature) @ features + np.eye(len(weights))
        weights += np.linalg.solve(hessian, gradient)
    return weights * spread
