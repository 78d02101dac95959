"""Logistic regression that adjusts an existing model, as far as the examples warrant."""

import math

import numpy as np

from ...numeric.samples import Floats

ROUNDS = 16


def probability(log_odds: float) -> float:
    """The probability for these log-odds, by the logistic function."""
    return (1 + math.tanh(log_odds / 2)) / 2


def mix_log_odds(labels: Floats) -> float:
    """The log-odds of the labels' mix. As an offset, they keep a fit from learning the mix."""
    return math.log(max(labels.sum(), 1) / max(len(labels) - labels.sum(), 1))


def fit_adjustment(
    features: Floats, log_odds: Floats, labels: Floats, spread: Floats | float
) -> Floats:
    """The MAP weights w for which `log_odds + features @ w` predicts labels of 0 and 1.

    Each weight has a normal prior about zero, with deviation `spread`. However wrong a label is, it
    moves a weight by no more than its feature times the square of that spread.
    """
    features = features * spread
    weights = np.zeros(features.shape[1])
    for _ in range(ROUNDS):
        adjusted = log_odds + features @ weights
        gradient = features.T @ (labels - (1 + np.tanh(adjusted / 2)) / 2) - weights
        # Jaakkola and Jordan's bound on the curvature, with which no step can overshoot.
        size = np.abs(adjusted) + 1e-6
        hessian = (features.T * (np.tanh(size / 2) / (2 * size))) @ features + np.eye(len(weights))
        weights += np.linalg.solve(hessian, gradient)
    return weights * spread
