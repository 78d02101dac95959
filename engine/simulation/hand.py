"""Pen movement from one point to another, built of minimum-jerk movements."""

import math

import numpy as np
from numpy.random import Generator

from ..numeric.geometry import Point
from ..numeric.samples import Floats, Samples
from ..pen.commands import Intent
from ..pen.prediction.reach import minimum_jerk
from ..screen import Screen
from .people import Person

PEN_RATE_HZ = 120
TREMOR_MM = 0.05

# A stroke of 100 mm takes this long. Drawing is steered all the way, and so is slower.
DURATION_S = {
    Intent.DRAW: 1.7,
    Intent.DRAG: 1.2,
    Intent.MAXIMIZE: 1.4,
    Intent.MINIMIZE: 1.4,
    Intent.SCROLL: 1.3,
}


def move(
    person: Person, intent: Intent, start: Point, end: Point, screen: Screen, rng: Generator
) -> Samples:
    """The pen from its coming down at time 0 until its lifting."""
    length_mm = math.dist(start, end) / screen.px_per_mm
    duration_s = DURATION_S[intent] * person.pace * rng.lognormal(0, 0.12)
    duration_s *= max(length_mm / 100, 0.01) ** 0.35
    times = np.arange(max(round(duration_s * PEN_RATE_HZ), 2)) / PEN_RATE_HZ
    phase = times / times[-1]

    if intent is Intent.DRAW:
        along, wobble = _steered(phase, rng), 1.5 * person.wobble
    else:
        along, wobble = _aimed(phase, person.haste, rng), person.wobble
    across = bends(along, wobble, rng)
    points = complex(*start) + (complex(*end) - complex(*start)) * (along + 1j * across)
    tremor = rng.normal(0, TREMOR_MM * screen.px_per_mm, (2, len(times)))
    return np.column_stack([times, points.real + tremor[0], points.imag + tremor[1]])


def bends(along: Floats, wobble: float, rng: Generator) -> Floats:
    """Sideways straying that vanishes at both ends of the path, as a share of its length."""
    waves = np.arange(1, 5)
    return np.sin(np.pi * np.outer(along, waves)) @ rng.normal(0, wobble / waves**1.5)


def _steered(phase: Floats, rng: Generator) -> Floats:
    """Between a constant speed and a single reach, with some unevenness."""
    steadiness = rng.uniform(0.2, 0.9)
    along = steadiness * phase + (1 - steadiness) * minimum_jerk(phase)
    return along + bends(phase, 0.015, rng)


def _aimed(phase: Floats, haste: float, rng: Generator) -> Floats:
    """A pause to take hold, a throw that misses a little, a correction, and a pause to check."""
    grasped, settled = rng.uniform(0.05, 0.15) * haste, 1 - rng.uniform(0.05, 0.15) * haste
    thrown = 1 - rng.uniform(0.45, 0.65) * haste
    correcting = 0.85 * thrown
    reach = 1 - rng.normal(0.07, 0.05) * haste
    throw = minimum_jerk((phase - grasped) / (thrown - grasped))
    return reach * throw + (1 - reach) * minimum_jerk((phase - correcting) / (settled - correcting))
