"""The user's state, from a linear classifier on a sliding window (Ishikawa et al. 2012, §2.3)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from msgspec import Struct

from ..files.models import Arrays
from ..numeric.samples import Floats
from .arrays import checked_arrays
from .graph import ContentGraph
from .looks import Look, Visit
from .triplets import PATTERNS, triplet_frequencies
from .weighing import plainly_weighed, recent_visits
from .windows import window_before

State = Literal["input", "decision", "free-viewing"]
STATES: tuple[State, ...] = get_args(State)

NEW_WINDOW_WEIGHT = 0.2
SURE = 0.8
"""The belief that a new state needs. From no belief, that takes six windows that have no doubt."""
_UNDECIDED: Floats = np.full(len(STATES), 1 / len(STATES))
_DECIDING: Floats = np.array([0.05, 0.9, 0.05])
"""The belief while the eyes plainly weigh products. It is set, not fitted."""


class StateChange(Struct, frozen=True):
    t: float
    state: State
    p: dict[State, float]


@dataclass(frozen=True, eq=False)
class StateModel:
    """The model part "states": one row of weights over the triplet patterns for each state."""

    weights: Floats
    biases: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> StateModel:
        shapes = {"weights": (len(STATES), len(PATTERNS)), "biases": (len(STATES),)}
        return cls(**checked_arrays(arrays, shapes, "states"))

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights, "biases": self.biases}

    def probabilities(self, frequencies: Floats) -> Floats:
        scores = self.weights @ frequencies + self.biases
        odds = np.exp(scores - scores.max())
        return odds / odds.sum()


class StateFollower:
    """Changes state only once several windows in a row have agreed."""

    def __init__(self, model: StateModel, graph: ContentGraph) -> None:
        self.changes: list[StateChange] = []
        self._model = model
        self._graph = graph
        self._belief = _UNDECIDED

    @property
    def state(self) -> State | None:
        return self.changes[-1].state if self.changes else None

    def update(self, t: float, looks: Sequence[Look], visits: Sequence[Visit]) -> None:
        """To be called every `HOP_S`, with the recalled looks and their visits."""
        if plainly_weighed(recent_visits(visits)):
            self._belief = _DECIDING
        elif window := window_before(t, looks):
            p = self._model.probabilities(triplet_frequencies(window, self._graph))
            self._belief = self._belief + NEW_WINDOW_WEIGHT * (p - self._belief)
        else:
            self._belief = _UNDECIDED
        likeliest = STATES[self._belief.argmax()]
        if self._belief.max() >= SURE and likeliest != self.state:
            shares = dict(zip(STATES, self._belief.tolist(), strict=True))
            self.changes.append(StateChange(t, likeliest, shares))
