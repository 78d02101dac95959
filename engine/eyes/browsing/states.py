"""The user's state, from a linear classifier on a sliding window (Ishikawa et al. 2012, §2.3)."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from msgspec import Struct

from ...files.models import Arrays
from ...numeric.samples import Floats
from .arrays import checked_arrays
from .graph import ContentGraph
from .looks import Look, Visit, visits_in
from .steps import STEP_FEATURES, step_frequencies
from .triplets import PATTERNS, triplet_frequencies
from .weighing import plainly_weighed
from .windows import HOP_S, window_before

State = Literal["input", "decision", "free-viewing"]
STATES: tuple[State, ...] = get_args(State)

NEW_WINDOW_WEIGHT = 0.25
SURE = 0.8
"""The belief that is needed to change to a new state."""
FAIRLY_SURE = 0.52
EXPECTED = {(None, "input"), (None, "decision"), ("input", "decision")}
"""Changes of state that real choosers make within seconds, which need only `FAIRLY_SURE`."""
_UNDECIDED: Floats = np.full(len(STATES), 1 / len(STATES))
_DECIDING: Floats = np.array([0.05, 0.9, 0.05])
"""The belief while products are plainly being weighed. It is set, not fitted."""


class StateChange(Struct, frozen=True):
    """The moment at which the estimate of the user's state changed, and the belief in each."""

    t: float
    state: State
    p: dict[State, float]


def state_features(window: Sequence[Look], graph: ContentGraph) -> Floats:
    """What the classifier reads: the triplet patterns, then the steps between products."""
    return _features(window, visits_in(window), graph)


def _features(window: Sequence[Look], visits: Sequence[Visit], graph: ContentGraph) -> Floats:
    return np.concatenate([triplet_frequencies(window, graph), step_frequencies(visits)])


@dataclass(frozen=True, eq=False)
class StateModel:
    """The classifier of browsing states. It is the model part "states"."""

    weights: Floats
    """One row over `state_features` for each state."""
    biases: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> StateModel:
        weights = arrays.get("weights", np.empty(0))
        if weights.shape == (len(STATES), len(PATTERNS)):  # Version 1 read the triplets alone.
            arrays = {**arrays, "weights": np.pad(weights, ((0, 0), (0, STEP_FEATURES)))}
        shapes = {"weights": (len(STATES), len(PATTERNS) + STEP_FEATURES), "biases": (len(STATES),)}
        return cls(**checked_arrays(arrays, shapes, "states"))

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights, "biases": self.biases}

    def probabilities(self, features: Floats) -> Floats:
        scores = self.weights @ features + self.biases
        odds = np.exp(scores - scores.max())
        return odds / odds.sum()


class StateFollower:
    """Turns the classifier's answers into a state that changes only on sustained evidence."""

    def __init__(self, model: StateModel) -> None:
        self._model = model
        self._belief = _UNDECIDED
        self._state: State | None = None

    def update(
        self, t: float, looks: Sequence[Look], graph: ContentGraph, deciding: bool = False
    ) -> StateChange | None:
        """The change of state that the latest window brings, if any. Call it every `HOP_S`.

        `deciding` says that something other than the looks shows a choice being made.
        """
        window = window_before(t, looks)
        visits = visits_in(window)
        if deciding or plainly_weighed(visits):
            self._belief = _DECIDING
        elif not window:
            self._belief = _UNDECIDED
        else:
            p = self._model.probabilities(_features(window, visits, graph))
            self._belief = self._belief + NEW_WINDOW_WEIGHT * (p - self._belief)
        likeliest = STATES[self._belief.argmax()]
        needed = FAIRLY_SURE if (self._state, likeliest) in EXPECTED else SURE
        if likeliest == self._state or self._belief.max() < needed:
            return None
        self._state = likeliest
        return StateChange(t, likeliest, dict(zip(STATES, self._belief.tolist(), strict=True)))


def states_over(looks: Sequence[Look], graph: ContentGraph, model: StateModel) -> list[StateChange]:
    """The changes of state in a whole recording."""
    follower = StateFollower(model)
    return [change for t in _hops(looks) if (change := follower.update(t, looks, graph))]


def _hops(looks: Sequence[Look]) -> Iterator[float]:
    """Yields times `HOP_S` apart, skipping the spans in which the eyes were not seen."""
    t = -math.inf
    for look in looks:
        t = max(t, look.start_s)
        while t <= look.end_s:
            yield t
            t += HOP_S
