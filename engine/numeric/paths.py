"""Paths as arrays of complex numbers, x + iy."""

import numpy as np
from numpy.typing import NDArray

from .samples import Floats, Samples

Points = NDArray[np.complexfloating]


def positions(samples: Samples) -> Points:
    return samples[:, 1] + 1j * samples[:, 2]


def travelled(path: Points) -> Floats:
    """How far along the path each of its points lies."""
    return np.concatenate(((0,), np.abs(np.diff(path)).cumsum()))


def length_of(path: Points) -> float:
    return float(np.abs(np.diff(path)).sum())


def evenly_spaced(path: Points, count: int) -> Points:
    along = travelled(path)
    return np.interp(np.linspace(0, along[-1], count), along, path)


def distances_to(path: Points, points: Points) -> Floats:
    """From each point to the nearest place on the path."""
    spans, offsets = np.diff(path, append=path[-1]), points[:, None] - path
    along = (offsets * spans.conj()).real / np.maximum(np.abs(spans) ** 2, 1e-30)
    return np.abs(offsets - along.clip(0, 1) * spans).min(axis=1)
