"""A small neural network held as plain arrays, which answers in microseconds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...errors import InputError
from ...files.models import Arrays
from ...numeric.samples import Floats
from .logistic import fit_adjustment, mix_log_odds


@dataclass(frozen=True, eq=False)
class Network:
    """ReLU layers, then a linear one that gives log-odds. A layer's last row is its bias."""

    layers: tuple[Floats, ...]

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, inputs: int) -> Network:
        layers: list[Floats] = []
        while (layer := arrays.get(f"{name}.{len(layers)}")) is not None:
            if layer.dtype.kind != "f" or layer.ndim != 2 or len(layer) != inputs + 1:
                break
            layers.append(layer.astype(np.float64))
            inputs = layer.shape[1]
        if inputs != 1 or not all(np.isfinite(layer).all() for layer in layers):
            raise InputError(f"the model's {name} network is damaged, or from another version")
        return cls(tuple(layers))

    def to_arrays(self, name: str) -> Arrays:
        return {
            f"{name}.{index}": layer.astype(np.float32) for index, layer in enumerate(self.layers)
        }

    def hidden(self, features: Floats) -> Floats:
        """The last hidden layer's activations, for one row of features or for many."""
        for layer in self.layers[:-1]:
            features = np.maximum(features @ layer[:-1] + layer[-1], 0)
        return features

    def log_odds(self, features: Floats) -> Floats:
        last = self.layers[-1]
        return self.hidden(features) @ last[:-1, 0] + last[-1, 0]

    def adjusted(self, rows: Sequence[tuple[Floats, float, bool]], spread: float) -> Network:
        """A copy with the last layer adapted to labelled rows, if they have both labels.

        A row has features, the log-odds that something else adds to the network's, and a label.
        """
        labels = np.array([label for *_, label in rows], float)
        if not 0 < labels.sum() < len(labels):
            return self
        features, added, _ = map(np.array, zip(*rows, strict=True))
        inputs = np.column_stack([self.hidden(features), np.ones(len(rows))])
        log_odds = self.log_odds(features) + added + mix_log_odds(labels)
        *hidden, last = self.layers
        return Network((*hidden, last + fit_adjustment(inputs, log_odds, labels, spread)[:, None]))
