"""Paths as arrays of complex numbers, x + iy."""

import numpy as np
from numpy.typing import NDArray

from .geometry import Rect
from .samples import Floats, Samples

Points = NDArray[np.complexfloating]

_STEP_MM = 0.5
_MOST_STEPS = 1000


def positions(samples: Samples) -> Points:
    """The positions of samples, as complex numbers."""
    return samples[:, 1] + 1j * samples[:, 2]


def travelled(path: Points) -> Floats:
    """How far along the path each of its points lies."""
    return np.concatenate(((0,), np.abs(np.diff(path)).cumsum()))


def length_of(path: Points) -> float:
    return float(np.abs(np.diff(path)).sum())


def evenly_spaced(path: Points, count: int) -> Points:
    """Resamples a path to `count` points at equal distances along it."""
    along = travelled(path)
    return np.interp(np.linspace(0, along[-1], count), along, path)


def distances_to(path: Points, points: Points) -> Floats:
    """The distance from each point to the nearest place on the path."""
    spans, offsets = np.diff(path, append=path[-1]), points[:, None] - path
    along = (offsets * spans.conj()).real / np.maximum(np.abs(spans) ** 2, 1e-30)
    return np.abs(offsets - along.clip(0, 1) * spans).min(axis=1)


def encloses(loop: Points, points: Points) -> NDArray[np.bool_]:
    """Whether the path, closed by a straight line, winds round each point."""
    rays = loop - points[..., None]
    return np.abs(np.angle(np.roll(rays, -1, axis=-1) * rays.conj()).sum(axis=-1)) > np.pi


def area_of(loop: Points) -> float:
    """The area that a closed path encloses. Parts that it circles in opposite senses cancel."""
    return float(abs((loop.conj() * np.roll(loop, -1)).imag.sum())) / 2


def box_of(points: Points) -> Rect:
    """The upright box around at least one point."""
    x, y = points.real, points.imag
    return Rect.spanning((float(x.min()), float(y.min())), (float(x.max()), float(y.max())))


def subdivided(corners: Points, units_per_mm: float) -> tuple[Points, tuple[int, ...]]:
    """A path through the corners, and each corner's index in it.

    Its steps are so short that smoothing for display keeps the corners sharp.
    """
    step = _STEP_MM * units_per_mm
    counts = np.ceil(np.abs(np.diff(corners)) / step).clip(1, _MOST_STEPS).astype(int)
    indices = np.concatenate(((0,), counts.cumsum()))
    return np.interp(np.arange(indices[-1] + 1), indices, corners), tuple(indices.tolist())
