"""The strokes on which the default predictor is fitted.

Each set has a device of its own, so a model could learn the devices. Every stroke is therefore
shown many times, as other hands and tablets might have made it.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from gazepen.engine.numeric.paths import positions, travelled
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.hand import minimum_jerk

from ..accuracy import recordings as sets
from ..accuracy.lines import smooth_line
from ..accuracy.recordings import Drawing, directness_of, heading_of, log_uniform, rested, turned

SCREEN = Screen()
START = SCREEN.rect.centre

# The share of the examples that each set gives, and then made-up lines.
SHARES = {
    sets.MOUSE_DRAGS: 0.25,
    sets.FINGER_DRAGS: 0.055,
    sets.PHONE_DRAGS: 0.015,
    sets.PHONE_SCROLLS: 0.004,
    sets.SKETCHES: 0.37,
    sets.SIGNS: 0.13,
    sets.PAINTING: 0.027,
    sets.CHARACTERS: 0.09,
    sets.HANDWRITING: 0.024,
}
SMOOTH_LINES = 0.035

# Each of these is a share of the examples that it applies to.
COARSE = (0.17, 0.09)
"""Of ink and of commands. With the phone's, both are coarse about as often, so that says little."""
TREMBLING = 0.08
SLOWED_INK = 0.08
FIRST_LEGS = 0.8
"""Of the ink that runs straight to a corner, into which it slows as a careful line does."""

SMOOTH_LINE_S = (0.25, 2.2)
SIZE_PX = (68, 800)
SMALL_INK_PX = (15, 72)


class Example(NamedTuple):
    """A stroke to fit to."""

    pen: Samples
    command: bool
    origin: Drawing | None = None
    """None if it is made up."""


def examples(drawings: list[Drawing], count: int, rng: Generator) -> Iterator[Example]:
    for source, share in SHARES.items():
        own = [(pen, each) for each in drawings if each.source == source for pen in each.strokes]
        weights = np.array([1 if source.drags else _worth(pen) for pen, _ in own], float)
        for at in rng.choice(len(own), round(share * count), p=weights / weights.sum()):
            pen, drawing = own[at]
            if not source.drags and rng.random() < FIRST_LEGS:
                pen = _first_leg(pen)
            pen = _from_another_device(pen, source, rng)
            yield Example((_drag if source.drags else _ink)(pen, rng), source.drags, drawing)
    for _ in range(round(SMOOTH_LINES * count)):
        yield Example(_smooth_ink(rng), False)


def _worth(pen: Samples) -> float:
    """How often to show a stroke of ink. The straighter it is, the more it is like a drag."""
    return float(np.interp(directness_of(pen), (0, 0.01, 0.6, 0.9, 0.95), (0, 0.06, 0.16, 0.42, 1)))


def _first_leg(pen: Samples) -> Samples:
    """A bent stroke as far as its first corner, if it runs straight to one. Otherwise all of it."""
    offsets = positions(pen) - positions(pen)[0]
    along = travelled(offsets)
    turn = int(np.where(np.abs(offsets) >= 0.93 * along, along, 0).argmax())
    if directness_of(pen) > 0.85 or not 6 <= turn < len(pen) - 3 or offsets[turn] == 0:
        return pen
    corner = int(np.abs((offsets[:turn] / offsets[turn]).imag).argmax())
    long = corner >= max(6, 0.6 * turn) and along[corner] >= 0.15 * along[-1]
    return pen[: corner + 1] if long and directness_of(pen[: corner + 1]) > 0.96 else pen


def _from_another_device(pen: Samples, source: sets.Source, rng: Generator) -> Samples:
    """The phone's strokes are coarse already. Half of them get a curve through their samples."""
    if source.study == sets.PHONE_DRAGS.study:
        return _curved(pen) if rng.random() < 0.5 else pen
    if rng.random() < COARSE[source.drags]:
        pen = sets.coarsened(pen, rng)
        return _curved(pen) if rng.random() < 0.25 else pen
    return pen


def _curved(pen: Samples) -> Samples:
    if len(pen) < 4 or (np.diff(pen[:, 0]) <= 0).any():
        return pen
    times = np.linspace(pen[0, 0], pen[-1, 0], 80)
    return np.column_stack([times, PchipInterpolator(pen[:, 0], pen[:, 1:])(times)])


def _smooth_ink(rng: Generator) -> Samples:
    """A line as a smoother device than any recorded might give it, as a margin for one."""
    pen = smooth_line(START, log_uniform(SIZE_PX, rng), log_uniform(SMOOTH_LINE_S, rng), rng)
    pen = pen[: round(len(pen) * rng.uniform(0.85, 1))]
    if rng.random() < 0.6:
        return turned(pen, rng.integers(2) * math.pi / 2 + rng.normal(0, 0.06))
    return pen


def _drag(pen: Samples, rng: Generator) -> Samples:
    pen = turned(pen, 0) * (rng.lognormal(0, 0.1), 1, rng.lognormal(0, 0.15))
    if rng.random() < 0.1:
        pen = _smoothed(pen, rng)
    return _as_reported(turned(pen, rng.uniform(0, math.tau)), log_uniform(SIZE_PX, rng), rng)


def _ink(pen: Samples, rng: Generator) -> Samples:
    if rng.random() < 0.15:
        pen = _smoothed(pen, rng)
    if rng.random() < 0.08:
        # From a hand that starts and stops more gently.
        pen, phase = _evenly(pen), np.linspace(0, 1, 100)
        eased = phase + rng.uniform(0, 0.8) * (minimum_jerk(phase) - phase)
        pen[:, 0] = np.interp(phase, eased, pen[:, 0])
    slower = rng.uniform(1.3, 2.5) if rng.random() < SLOWED_INK else 1
    pen = pen * (slower * rng.lognormal(0.02, 0.13), 1, 1)
    # From a pen that rests on the tablet before it moves, or before it lifts.
    pen = rested(pen, *(rng.exponential((0.1, 0.1)) * (rng.random(2) < (0.05, 0.025))))
    # Straight ink mostly runs rightwards or down, but not in every script, nor in every hand.
    slant = rng.uniform(0, math.tau) if rng.random() < 0.03 else rng.normal(0, 0.03)
    size_px = log_uniform(SMALL_INK_PX if rng.random() < 0.08 else SIZE_PX, rng)
    return _as_reported(turned(pen, heading_of(pen) + slant), size_px, rng)


def _smoothed(pen: Samples, rng: Generator) -> Samples:
    """Without the steps of a coarse device."""
    pen = _evenly(pen)
    pen[:, 1:] = gaussian_filter1d(pen[:, 1:], rng.uniform(0.5, 3), axis=0, mode="nearest")
    return pen


def _evenly(pen: Samples, count: int = 100) -> Samples:
    times = np.linspace(pen[0, 0], pen[-1, 0], count)
    return np.column_stack([times, *(np.interp(times, pen[:, 0], pen[:, axis]) for axis in (1, 2))])


def _as_reported(pen: Samples, diagonal_px: float, rng: Generator) -> Samples:
    """At any usual rate, at times with tremor or with a window's uneven times."""
    (pen,) = sets.staged([pen], diagonal_px, START, (60, 60, 60, 120, 200)[rng.integers(5)])
    if rng.random() < TREMBLING:
        pen[:, 1:] += rng.normal(0, rng.uniform(0.3, 1.3), (len(pen), 2))
    return sets.jittered(pen, rng) if rng.random() < 0.08 else pen
