"""Pen movement in two manners: aimed, as in dragging, and steered, as in drawing.

The parameters are the quartiles of least-squares fits to single human strokes, which
`benchmarks.models.hand` prints. No stroke from here is used to fit the default predictor's pen.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from ..numeric.geometry import Point
from ..numeric.paths import Points, travelled
from ..numeric.samples import Floats, Samples
from ..pen.commands import Intent
from ..screen import Screen
from .people import Person

Manner = Literal["aimed", "steered"]

PEN_RATE_HZ = 120
TREMOR_MM = 0.05

DURATION_S = {
    Intent.DRAW: 1.7,
    Intent.DRAG: 1.2,
    Intent.MAXIMIZE: 1.4,
    Intent.MINIMIZE: 1.4,
    Intent.SCROLL: 1.3,
}
"""Duration of a task's stroke of 100 mm, near the 1.5 s of Çığ & Sezgin's tasks."""


def minimum_jerk(phase: Floats) -> Floats:
    """The share of a smooth movement from rest to rest that is done at each phase from 0 to 1."""
    phase = np.clip(phase, 0, 1)
    return phase**3 * (10 - 15 * phase + 6 * phase**2)


class Aimed(NamedTuple):
    """An aimed movement: a ballistic throw, and a correction. Times are shares of the whole."""

    throw_start: float
    throw_end: float
    throw_share: float
    correction_start: float
    correction_end: float

    def progress(self, phase: Floats) -> Floats:
        """The share of the way that is done at each phase."""
        throw = _between(phase, self.throw_start, self.throw_end)
        correction = _between(phase, self.correction_start, self.correction_end)
        return self.throw_share * throw + (1 - self.throw_share) * correction


class Steered(NamedTuple):
    """A steered movement: one bell of speed on a steady pace, so the pen lifts while moving."""

    steady_share: float
    swell_start: float
    swell_end: float

    def progress(self, phase: Floats) -> Floats:
        """The share of the way that is done at each phase."""
        swell = _between(phase, self.swell_start, self.swell_end)
        return self.steady_share * phase + (1 - self.steady_share) * swell


class Quartiles(NamedTuple):
    """The lower quartile, median and upper quartile of recorded strokes."""

    timings: Sequence[Aimed] | Sequence[Steered]
    bow: float
    """Median bulge to one side, as a share of the length."""

    def timing(self, rng: Generator | None) -> Aimed | Steered:
        """The median timing or, with `rng`, a random one between the quartiles."""
        low, median, high = self.timings
        return median if rng is None else type(median)(*rng.uniform(low, high))


MANNERS: dict[Manner, Quartiles] = {
    "aimed": Quartiles(
        (
            Aimed(0.02, 0.34, 0.71, 0.10, 0.70),
            Aimed(0.05, 0.41, 0.83, 0.28, 0.82),
            Aimed(0.09, 0.51, 0.95, 0.48, 0.94),
        ),
        bow=0.032,
    ),
    "steered": Quartiles(
        (Steered(0.04, -0.06, 0.79), Steered(0.14, 0.06, 0.95), Steered(0.31, 0.18, 1.06)),
        bow=0.021,
    ),
}
"""The quartiles of each manner, from recorded mouse drags and from recorded straight ink."""
GENTLE = Aimed(0.01, 0.61, 0.75, 0.25, 0.99)
"""The median of the recorded finger drags, whose throw is longer than a mouse's."""


def trace(
    through: Sequence[Point], manner: Manner, count: int, rng: Generator | None = None
) -> Points:
    """`count` positions, evenly spaced in time, of a hand that goes through the points.

    With no `rng` the hand keeps to the lines between them. With one, each leg bows a little.
    """
    path = np.array(through) @ (1, 1j)
    knots, usual = travelled(path), MANNERS[manner]
    along = _progress(usual.timing(rng), count) * knots[-1]
    places = np.interp(along, knots, path)
    if rng is None or knots[-1] == 0:
        return places
    legs = np.diff(path)
    leg, share = np.divmod(np.interp(along, knots, np.arange(len(path))), 1)
    leg = leg.astype(int).clip(max=len(legs) - 1)
    return places + 1j * legs[leg] * bends(share, usual.bow, rng)


def move(
    person: Person, intent: Intent, start: Point, end: Point, screen: Screen, rng: Generator
) -> Samples:
    """The pen samples of a simulated person's stroke, from pen-down at time 0 to pen-up."""
    length_mm = math.dist(start, end) / screen.px_per_mm
    duration_s = DURATION_S[intent] * person.pace * rng.lognormal(0, 0.12)
    duration_s *= max(length_mm / 100, 0.01) ** 0.35
    times = np.arange(max(round(duration_s * PEN_RATE_HZ), 2)) / PEN_RATE_HZ

    timing = MANNERS["steered" if intent is Intent.DRAW else "aimed"].timing(rng)
    if isinstance(timing, Aimed):
        gentler = np.subtract(GENTLE, MANNERS["aimed"].timing(None))
        timing = Aimed(*(timing + (1 - person.haste) * gentler))
    along = _progress(timing, len(times))
    across = bends(along, person.wobble, rng)
    points = complex(*start) + (complex(*end) - complex(*start)) * (along + 1j * across)
    tremor = rng.normal(0, TREMOR_MM * screen.px_per_mm, (2, len(times)))
    return np.column_stack([times, points.real + tremor[0], points.imag + tremor[1]])


def bends(along: Floats, wobble: float, rng: Generator) -> Floats:
    """Sideways straying that vanishes at both ends of the path, as a share of its length."""
    waves = np.arange(1, 5)
    return np.sin(np.pi * np.outer(along, waves)) @ rng.normal(0, wobble / waves**1.5)


def _progress(timing: Aimed | Steered, count: int) -> Floats:
    done = timing.progress(np.linspace(0, 1, count))
    return (done - done[0]) / (done[-1] - done[0])


def _between(phase: Floats, start: float, end: float) -> Floats:
    return minimum_jerk((phase - start) / (end - start))
