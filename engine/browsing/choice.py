"""Ranks products by how likely each is to be chosen, from the way that they were looked at."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..model_file import Arrays
from ..samples import Floats
from .looks import Visit
from .states import checked_arrays

FEATURES = 3
HIDDEN_UNITS = 16


def choice_features(visits: Sequence[Visit]) -> tuple[list[str], Floats]:
    items = list(dict.fromkeys(visit.item for visit in visits))
    rows = np.zeros((len(items), FEATURES))
    for visit in visits:
        rows[items.index(visit.item), 0] += visit.dwell_s
    return items, rows


@dataclass(frozen=True, eq=False)
class ChoiceModel:
    weights: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> ChoiceModel:
        return cls(**checked_arrays(arrays, {"weights": (FEATURES,)}, "choice"))

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights}

    def ranked(self, visits: Sequence[Visit]) -> list[str]:
        """The products that were visited, likeliest first."""
        items, features = choice_features(visits)
        return [items[i] for i in np.argsort(-features @ self.weights, kind="stable")]
