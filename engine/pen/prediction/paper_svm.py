"""A fitted support vector machine with a Gaussian kernel, run from plain arrays.

As in LIBSVM (Chang & Lin 2011), each pair of classes has its own decision value.
"""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ...files.models import Arrays
from ...numeric.samples import Floats

Labels = NDArray[np.intp]

MAX_LOG_ODDS = 30.0
"""The limit on log odds, which keeps every probability above zero."""

MIN_SD = 1e-9
"""The standard deviation below which a feature varies only by rounding."""


@dataclass(frozen=True, eq=False)
class Svm:
    """A multi-class support vector machine, with the standardisation of its features."""

    classes: Labels
    mean: Floats
    gain: Floats
    """One over each feature's standard deviation; zero for a feature that never varied."""
    gamma: Floats
    support: Floats
    """The support vectors, standardised."""
    weights: Floats
    """A row for each support vector and a column for each pair of classes."""
    intercepts: Floats
    sharpness: Floats
    """The log odds between a pair of classes, for each unit of their decision value."""

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, features: int) -> Svm:
        """Raises KeyError, TypeError or ValueError if the arrays are not such a machine."""
        classes = arrays[f"{name}.classes"].astype(np.intp, casting="same_kind")
        count, vectors = len(classes), len(arrays[f"{name}.support"])
        pairs = count * (count - 1) // 2
        shapes = {
            "mean": (features,),
            "gain": (features,),
            "gamma": (),
            "support": (vectors, features),
            "weights": (vectors, pairs),
            "intercepts": (pairs,),
            "sharpness": (),
        }
        found = {key: np.asarray_chkfinite(arrays[f"{name}.{key}"], float) for key in shapes}
        if any(found[key].shape != shape for key, shape in shapes.items()):
            raise ValueError(f"the arrays of {name} do not fit together")
        if classes.ndim != 1 or count < 2 or found["gamma"] <= 0:
            raise ValueError(f"{name} is not a classifier")
        return cls(classes, **found)

    def to_arrays(self, name: str) -> Arrays:
        return {f"{name}.{field.name}": getattr(self, field.name) for field in fields(self)}

    def decisions(self, rows: Floats) -> Floats:
        """The decision value of each pair of classes, which is positive for the first."""
        standard = standardised(rows, self.mean, self.gain)
        squared = squared_distances(standard, self.support, self._support_norms)
        return np.exp(-self.gamma * squared) @ self.weights + self.intercepts

    def classify(self, rows: Floats) -> Labels:
        return most_voted(self.decisions(rows), self.classes)

    def probabilities(self, rows: Floats) -> Floats:
        """The probability of each of `classes`, for each row."""
        return coupled(self.sharpness * self.decisions(rows), len(self.classes))

    @cached_property
    def _support_norms(self) -> Floats:
        return np.square(self.support).sum(axis=1)


def standardisation(rows: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and gain, from the values that are not missing."""
    known = np.ma.masked_invalid(rows)
    mean, sd = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
    return mean, np.divide(1, sd, out=np.zeros_like(sd), where=sd > MIN_SD)


def standardised(rows: Floats, mean: Floats, gain: Floats) -> Floats:
    """The rows as z-scores, with zero for a missing value."""
    return np.where(np.isfinite(rows), rows - mean, 0) * gain


def squared_distances(a: Floats, b: Floats, b_norms: Floats) -> Floats:
    """The squared distance from each row of `a` to each row of `b`, given the norms of `b`."""
    return np.maximum(np.square(a).sum(axis=1, keepdims=True) + b_norms - 2 * a @ b.T, 0)


def most_voted(decisions: Floats, classes: Labels) -> Labels:
    """The class that wins most of its pairs; the first, in a tie."""
    first, second = pairs_of(len(classes))
    winners = np.where(decisions > 0, first, second)
    votes = (winners[:, :, None] == np.arange(len(classes))).sum(axis=1)
    return classes[votes.argmax(axis=1)]


def coupled(log_odds: Floats, count: int) -> Floats:
    """The probabilities of `count` classes, from the log odds within each pair.

    If the pairs agree, one over a class's probability is the sum of all classes' odds against it.
    """
    first, second = pairs_of(count)
    against = np.zeros((len(log_odds), count, count))
    against[:, first, second], against[:, second, first] = -log_odds, log_odds
    p = 1 / np.exp(np.minimum(against, MAX_LOG_ODDS)).sum(axis=2)
    return p / p.sum(axis=1, keepdims=True)


@cache
def pairs_of(count: int) -> tuple[Labels, ...]:
    """The first and the second class of each pair, in LIBSVM's order."""
    return np.triu_indices(count, 1)
