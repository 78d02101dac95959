"""Smooth, nearly straight strokes, which the pen alone cannot tell for ink or for a command."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from gazepen.engine.numeric.geometry import Point
from gazepen.engine.numeric.samples import Floats, Samples
from gazepen.engine.simulation.hand import bends, minimum_jerk

SpeedProfile = Callable[[Floats], Floats]
"""From the share of the time to the share of the way."""

ANY_SPEED: list[SpeedProfile] = [
    minimum_jerk,
    lambda phase: minimum_jerk(phase**0.75),
    lambda phase: (1 - np.cos(np.pi * phase)) / 2,
    lambda phase: phase,
]


def smooth_line(start: Point, length_px: float, duration_s: float, rng: Generator) -> Samples:
    """In any direction, with any of the speed profiles and from no bow or tremor to plenty."""
    rate_hz = rng.choice([60, 120, 240])
    phase = np.linspace(0, 1, max(round(duration_s * rate_hz), 2))
    along = ANY_SPEED[rng.integers(len(ANY_SPEED))](phase)
    bow = rng.choice([0, 0.02, 0.05]) * rng.normal() * np.sin(np.pi * along)
    across = bow + bends(along, rng.choice([0, 0.005, 0.02]), rng)
    points = (along + 1j * across) * length_px * np.exp(1j * rng.uniform(0, math.tau))
    tremor_px = rng.normal(0, rng.choice([0, 0.3, 0.6, 1.2]), (len(phase), 2))
    xy = np.column_stack([points.real, points.imag]) + start + tremor_px
    return np.column_stack([phase * duration_s, xy.round()])
