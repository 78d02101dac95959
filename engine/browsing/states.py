"""The user's state, from a linear classifier on a sliding window (Ishikawa et al. 2012, §2.3)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from msgspec import Struct

from ..errors import InputError
from ..model_file import Arrays
from ..samples import Floats
from .graph import ContentGraph
from .looks import Look, Visit
from .triplets import PATTERNS, triplet_frequencies
from .weighing import plainly_weighed, recent_visits

State = Literal["input", "decision", "free-viewing"]
STATES: tuple[State, ...] = get_args(State)

HOP_S = 0.5
WINDOW_S = 10.0
MEMORY_S = 20.0
"""Longer than the window, so that slow looks back and forth are noticed too."""
MIN_LOOKS = 10
NEW_WINDOW_WEIGHT = 0.2
SURE = 0.8
_UNDECIDED = np.full(len(STATES), 1 / len(STATES))
_DECIDING = np.array([0.05, 0.9, 0.05])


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


def checked_arrays(arrays: Arrays, shapes: dict[str, tuple[int, ...]], part: str) -> Arrays:
    for name, shape in shapes.items():
        array = arrays.get(name, np.empty(0))
        if array.shape != shape or array.dtype.kind != "f" or not np.isfinite(array).all():
            raise InputError(f"the model's {part} part has no usable {name}")
    return {name: arrays[name] for name in shapes}


def window_before(t: float, looks: Sequence[Look]) -> list[Look] | None:
    """The looks that the classifier reads at this time, or None if they are too few."""
    window = [look for look in looks if look.start_s <= t and look.end_s > t - WINDOW_S]
    return window if sum(look.region is not None for look in window) >= MIN_LOOKS else None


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
        """To be called every `HOP_S`, with the looks and visits of the last `MEMORY_S`."""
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
