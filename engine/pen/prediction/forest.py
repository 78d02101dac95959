"""Boosted decision trees held as plain arrays."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...files.models import Arrays
from ...numeric.samples import Floats


@dataclass(frozen=True, eq=False)
class Forest:
    """Complete binary trees of one depth, one a row, whose leaves add up to log-odds.

    The root is in column 1. The children of column n are in 2n and 2n + 1, which takes the features
    above the threshold. A leaf's column follows on from the last split's.
    """

    splits: NDArray[np.intp]
    """The feature that each split looks at."""
    values: Floats
    """Each split's threshold, and then each leaf's log-odds."""

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, inputs: int) -> Forest:
        splits, values = (
            arrays.get(f"{name}.{each}", np.empty(0)) for each in ("splits", "values")
        )
        shaped = splits.ndim == 2 and splits.shape == values.shape
        typed = splits.dtype.kind in "iu" and values.dtype.kind == "f"
        if not (
            shaped
            and typed
            and splits.shape[1].bit_count() == 1
            and ((splits >= 0) & (splits < inputs) & np.isfinite(values)).all()
        ):
            raise InputError(f"the model's {name} trees are damaged, or from another version")
        return cls(splits.astype(np.intp), values.astype(np.float64))

    def to_arrays(self, name: str) -> Arrays:
        splits, values = self.splits.astype(np.uint8), self.values.astype(np.float32)
        return {f"{name}.splits": splits, f"{name}.values": values}

    def log_odds(self, features: Floats) -> float:
        """The sum of the trees' leaves, for one row of features."""
        roots = np.arange(0, self.values.size, self.values.shape[1])
        nodes = roots + 1
        for _ in range(self.values.shape[1].bit_length() - 2):
            above = features.take(self.splits.take(nodes)) > self.values.take(nodes)
            nodes += nodes - roots + above
        return float(self.values.take(nodes).sum())
