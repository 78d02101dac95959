"""Smooth, nearly straight strokes, which the pen alone cannot tell for ink or for a command."""

import math

import numpy as np
from numpy.random import Generator

from gazepen.engine.geometry import Point
from gazepen.engine.samples import Samples
from gazepen.engine.simulation.hand import bends, minimum_jerk

SPEED_PROFILES = {
    "minimum jerk": minimum_jerk,
    "constant speed": lambda phase: phase,
    "half cosine": lambda phase: (1 - np.cos(np.pi * phase)) / 2,
    "early peak": lambda phase: minimum_jerk(phase**0.75),
}


def smooth_line(start: Point, length_px: float, duration_s: float, rng: Generator) -> Samples:
    """In any direction, with any of the speed profiles and from no bow or tremor to plenty."""
    rate_hz = rng.choice([60, 120, 240])
    phase = np.linspace(0, 1, max(round(duration_s * rate_hz), 2))
    profile = list(SPEED_PROFILES.values())[rng.integers(len(SPEED_PROFILES))]
    along = profile(phase)
    bow = rng.choice([0, 0.02, 0.05]) * rng.normal() * np.sin(np.pi * along)
    across = bow + bends(along, rng.choice([0, 0.005, 0.02]), rng)
    points = (along + 1j * across) * length_px * np.exp(1j * rng.uniform(0, math.tau))
    tremor_px = rng.normal(0, rng.choice([0, 0.3, 0.6, 1.2]), (len(phase), 2))
    xy = np.column_stack([points.real, points.imag]) + start + tremor_px
    return np.column_stack([phase * duration_s, xy.round()])
