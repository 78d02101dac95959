"""Ranks the products of a finished recording by how likely each is to be the one chosen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...files.models import Arrays
from ...numeric.geometry import Rect
from ...numeric.samples import Floats
from .arrays import checked_arrays
from .looks import Visit
from .visit_features import VISIT_FEATURES, ChoiceFeatures, visit_features

FEATURES = 2 * VISIT_FEATURES
FEWEST_SHOWN, USUALLY_SHOWN, MOST_SHOWN = 9, 16, 36
"""The numbers of products on screen that the recorded choices cover."""


def choice_features(visits: Sequence[Visit], area: Rect, shown: int) -> tuple[list[str], Floats]:
    """The visited products, and for each its features, both plain and scaled by crowding."""
    items, rows = visit_features(visits, area)
    crowding = np.log(np.clip(shown, FEWEST_SHOWN, MOST_SHOWN) / USUALLY_SHOWN)
    return items, np.hstack([rows, crowding * rows])


@dataclass(frozen=True, eq=False)
class ChoiceModel:
    """A conditional logit over the products of a finished recording: the model part "choice"."""

    weights: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> ChoiceModel:
        weights = arrays.get("weights", np.empty(0))
        if weights.shape == (len(ChoiceFeatures._fields),):  # Versions 1 and 2 read these alone.
            arrays = {"weights": np.pad(weights, (0, FEATURES - len(weights)))}
        return cls(**checked_arrays(arrays, {"weights": (FEATURES,)}, "choice"))

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights}

    def ranked(self, visits: Sequence[Visit], area: Rect, shown: int) -> list[str]:
        """The products that were visited, likeliest first, with `shown` of them in `area`."""
        if not visits:
            return []
        items, features = choice_features(visits, area, shown)
        return [items[i] for i in np.argsort(-features @ self.weights, kind="stable")]
