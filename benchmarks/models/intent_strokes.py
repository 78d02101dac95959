"""The strokes on which the default predictor is fitted.

There is one set of drags and two of ink, each with its own device, so a model could learn the
devices. Every stroke is therefore shown many times, as other hands and tablets might have made it.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

from gazepen.engine.intent.stroke import Intent
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.hand import minimum_jerk, move
from gazepen.engine.simulation.people import Person

from ..accuracy.lines import BELL_SHAPED, smooth_line
from ..accuracy.recordings import (
    CHARACTERS,
    DRAGS,
    HANDWRITING,
    Drawing,
    heading_of,
    log_uniform,
    staged,
    turned,
)

SCREEN = Screen()
START = SCREEN.rect.centre

# The share of the examples that each source gives.
SHARES = {
    DRAGS: 0.39,
    CHARACTERS: 0.29,
    HANDWRITING: 0.14,
    "slow lines": 0.09,
    "pulls": 0.05,
    "simulated": 0.04,
}

# No recording has smooth lines of known intent, so the share of them that are commands is a choice.
SLOW_LINE_COMMANDS = 0.35
PULL_COMMANDS = 0.96


class Example(NamedTuple):
    pen: Samples
    command: bool


def examples(drawings: list[Drawing], count: int, rng: Generator) -> Iterator[Example]:
    human = {
        source: [pen for each in drawings if each.source == source for pen in each.strokes]
        for source in (DRAGS, CHARACTERS, HANDWRITING)
    }
    for source in rng.choice(list(SHARES), count, p=list(SHARES.values())).tolist():
        if source == "slow lines":
            pen = smooth_line(START, log_uniform((100, 1100), rng), rng.uniform(0.92, 3), rng)
            yield Example(pen, rng.random() < SLOW_LINE_COMMANDS)
        elif source == "pulls":
            yield Example(turned(_pull(rng), _command_heading(rng)), rng.random() < PULL_COMMANDS)
        elif source == "simulated":
            yield _simulated(rng)
        elif pens := human[source]:
            vary = _varied_drag if source == DRAGS else _varied_ink
            yield Example(vary(pens[rng.integers(len(pens))], rng), source == DRAGS)


def _command_heading(rng: Generator) -> float:
    """Any direction, but often along an axis, as straight ink is too."""
    if rng.random() < 0.25:
        return rng.integers(4) * math.pi / 2 + rng.normal(0, 0.1)
    return rng.uniform(0, math.tau)


def _pull(rng: Generator) -> Samples:
    """A long, smooth drag as a pen makes it: brisk, or else held for a moment at one end."""
    length_px = log_uniform((150, 1100), rng)
    if rng.random() < 0.7:
        return smooth_line(START, length_px, rng.uniform(0.45, 0.88), rng, BELL_SHAPED)
    pen = smooth_line(START, length_px, rng.uniform(0.4, 2), rng)
    held = [(1, 0), (0, 1), (0, 1), (1, 1)][rng.integers(4)]
    return _rested(pen, *(rng.uniform(0.45, 1, 2) * held))


def _rested(pen: Samples, before_s: float, after_s: float) -> Samples:
    return np.vstack([pen[0] - (before_s, 0, 0), pen, pen[-1] + (after_s, 0, 0)])


def _simulated(rng: Generator) -> Example:
    intent = Intent.DRAG if rng.random() < 0.5 else Intent.DRAW
    reach_px, heading = log_uniform((100, 1000), rng), rng.uniform(0, math.tau)
    end = START[0] + reach_px * math.cos(heading), START[1] + reach_px * math.sin(heading)
    pen = move(Person.sample(rng), intent, START, end, SCREEN, rng)
    return Example(pen, intent is Intent.DRAG)


def _varied_drag(pen: Samples, rng: Generator) -> Samples:
    pen = turned(pen, 0) * (rng.lognormal(0.03, 0.15), 1, rng.lognormal(0, 0.3))
    return _as_reported(turned(pen, _command_heading(rng)), log_uniform((55, 1000), rng), rng)


def _varied_ink(pen: Samples, rng: Generator) -> Samples:
    pen = _evenly(pen)
    if rng.random() < 0.5:
        # Without the steps of a coarse mouse.
        pen[:, 1:] = gaussian_filter1d(pen[:, 1:], rng.uniform(0.5, 4), axis=0, mode="nearest")
    if rng.random() < 0.25:
        # From a hand that starts and stops more gently.
        phase = np.linspace(0, 1, len(pen))
        eased = phase + rng.random() * (minimum_jerk(phase) - phase)
        pen[:, 0] = np.interp(phase, eased, pen[:, 0])
    pen[:, 0] *= rng.lognormal(0.1, 0.4)
    # From a pen that rests on the tablet before it moves, or before it lifts.
    pen = _rested(pen, *(rng.exponential((0.08, 0.06)) * (rng.random(2) < 0.4)))
    # Straight ink mostly runs rightwards or down, but not in every script, nor in every hand.
    slant = rng.uniform(0, math.tau) if rng.random() < 0.4 else rng.normal(0, 0.1)
    pen = turned(pen, heading_of(pen) + slant)
    return _as_reported(pen, log_uniform((12, 1000) if rng.random() < 0.4 else (55, 700), rng), rng)


def _evenly(pen: Samples, count: int = 100) -> Samples:
    times = np.linspace(pen[0, 0], pen[-1, 0], count)
    return np.column_stack([times, *(np.interp(times, pen[:, 0], pen[:, axis]) for axis in (1, 2))])


def _as_reported(pen: Samples, diagonal_px: float, rng: Generator) -> Samples:
    """At any usual rate, at times without its last sample."""
    (pen,) = staged([pen], diagonal_px, START, rng.choice([60, 60, 120, 240]))
    if rng.random() < 0.15:
        pen[:, 1:] += rng.normal(0, 0.4, (len(pen), 2)).round()
    return pen[:-1] if len(pen) > 3 and rng.random() < 0.3 else pen
