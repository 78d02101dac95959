"""The pen's movement as features that do not depend on its place or sample rate.

A command is aimed: the hand takes hold, throws, homes in and checks before it lets go. Ink is
steered: it keeps its speed, and the pen leaves the surface on the move.
"""

import math
from typing import NamedTuple

import numpy as np

from ...numeric.geometry import ramp
from ...numeric.paths import positions
from ...numeric.samples import Floats, Samples, thinned

STEPS = 32
MAX_SAMPLES = 256
GRAIN_MM = 0.4
"""The size of the differences that whole pixels and tremor cause, which mean nothing."""
REST_MM = 0.7
WAIT_S = (0.25, 0.4)
CHECK_S = (0.35, 0.55)
"""The ranges over which a rest before a stroke, or after it, ceases to count as movement.

A hand waits a moment before a drag, and checks for a moment after it. A longer rest is a pause or a
hold, which says nothing.
"""
NO_WAIT_S, NO_CHECK_S = 0.01, 0.04
"""How long a pen that does not rest at all stays within `REST_MM` of its start, and of its end."""
MIN_REACH_MM = 2.0
MIN_DURATION_S = 0.04
LEAP = 0.9
"""The share of a path in one step that shows that its samples were sent in a batch."""
MAX_JITTER_S = 0.012
MILESTONES = np.array([0, 0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 1])
"""The shares of a stroke's path at which its shape and timing are measured."""

_STEADYING = np.array([1, 2, 3, 4, 5, 4, 3, 2, 1]) / 25
_PHASES = np.linspace(0, 1, STEPS + 1)
_EDGES_S = np.array([0.035, 0.07, 0.12, 0.2, 0.35])

MOVEMENT_FEATURES = 10 + STEPS // 2 + 5 * len(MILESTONES) - 8 + 2 * len(_EDGES_S)

# The features in which hands differ most, with their mean and deviation over direct strokes.
# Profiles store these, so each place must go on naming the same feature of `movement_of`.
_TRAITS = (
    (0, -0.2, 0.7),  # duration
    (2, -3.5, 0.8),  # crookedness
    (4, 1.1, 0.5),  # peak speed
    (5, 0.4, 0.2),  # when the peak comes
    (6, 0.9, 0.35),  # surges
    (33, 0.7, 0.16),  # when nine tenths are done
    (57, -3.6, 1.3),  # how briskly it sets off
    (61, -4.2, 1.3),  # how briskly it ends
    (63, -3.3, 1.6),  # and a little earlier
)
_TRAIT_PLACES, _TRAIT_MEANS, _TRAIT_DEVIATIONS = map(np.array, zip(*_TRAITS, strict=True))
TRAITS = len(_TRAITS)
MAX_TRAIT = 2.5


class Movement(NamedTuple):
    """How the hand moved in one stroke, leaving out a pause at its start or a hold at its end."""

    start_s: float
    duration_s: float
    reach_mm: float
    """The distance from the first point to the last."""
    length_mm: float
    heading: complex
    """The unit vector from the first point towards the last."""
    leapt: bool
    """Whether the samples came in a batch, so that their timing is not the hand's."""
    timing: Floats
    """The share of the duration at which the pen passed each of the inner `MILESTONES`."""
    features: Floats

    @property
    def directness(self) -> float:
        """Reach over length: 1 for a straight stroke, and 0 for one that ends where it began."""
        return self.reach_mm / (self.length_mm + GRAIN_MM)

    @property
    def traits(self) -> Floats:
        """A few features in standard units: few enough to learn from one person's strokes."""
        standard = (self.features[_TRAIT_PLACES] - _TRAIT_MEANS) / _TRAIT_DEVIATIONS
        return standard.clip(-MAX_TRAIT, MAX_TRAIT)


def movement_of(pen: Samples, px_per_mm: float) -> Movement | None:
    """Measures a stroke's movement, in constant time. None for a dot or a glitch."""
    down_s = float(pen[0, 0])
    lift_s, dx, dy = (pen[-1] - pen[0]).tolist()
    reach_mm = math.hypot(dx, dy) / px_per_mm
    if reach_mm < MIN_REACH_MM or lift_s < MIN_DURATION_S:
        return None
    # As complex numbers in millimetres, turned so that the stroke ends on the real axis.
    pen = thinned(pen, MAX_SAMPLES) - pen[0]
    heading = complex(dx, dy) / math.hypot(dx, dy)
    times, points = _steadied(pen[:, 0]), positions(pen) / (heading * px_per_mm)

    left_s = _leaving(times, np.abs(points))
    arrived_s = _leaving(times[::-1], np.abs(points[::-1] - reach_mm))
    wait_s = _natural(left_s, WAIT_S, NO_WAIT_S)
    check_s = _natural(lift_s - arrived_s, CHECK_S, NO_CHECK_S)
    start_s, end_s = left_s - wait_s, arrived_s + check_s
    duration_s = max(end_s - start_s, MIN_DURATION_S)

    path = np.interp(start_s + _PHASES * duration_s, times, points)
    path[0] = 0
    steps = np.abs(path[1:] - path[:-1])
    travelled = np.zeros(STEPS + 1)
    steps.cumsum(out=travelled[1:])
    length_mm = float(travelled[-1])
    size_mm = length_mm + GRAIN_MM

    milestones = MILESTONES * length_mm
    shape, when = np.interp(milestones, travelled, path), np.interp(milestones, travelled, _PHASES)
    shape = (shape if shape.imag.sum() > 0 else shape.conj()) / size_mm
    speeds = (travelled[2::2] - travelled[:-2:2]) * (STEPS / 2 / size_mm)
    opening = np.abs(np.interp(start_s + _EDGES_S, times, points))
    closing = np.abs(np.interp(end_s - _EDGES_S, times, points) - reach_mm)
    peak = int(steps.argmax())
    # Logarithms spread out the small values that matter. What is added keeps them finite.
    overall = (
        math.log(duration_s + 0.03),
        math.log(size_mm),
        math.log(max(1 - reach_mm / size_mm, 0) + 0.003),  # crookedness
        math.log(np.abs(path.imag).max() / size_mm + 0.005),  # bow
        math.log(steps[peak] * STEPS / size_mm + 0.1),  # peak speed
        peak / STEPS,
        math.log(np.abs(steps[1:] - steps[:-1]).sum() / (steps[peak] + GRAIN_MM) + 0.1),  # surges
        math.log((max(path.real.max() - reach_mm, 0) + GRAIN_MM) / size_mm),  # overshoot
        math.log(wait_s + 0.01),
        math.log(check_s + 0.02),
    )
    features = np.concatenate(
        (
            overall,
            np.log(speeds + 0.1),
            when[1:-1],
            np.arcsinh(20 * (MILESTONES - shape.real)[1:-1]),
            np.arcsinh(20 * shape.imag[1:-1]),
            np.log((opening + GRAIN_MM) / size_mm),
            np.log((closing + GRAIN_MM) / size_mm),
            np.log((when[1:] - when[:-1]) * duration_s + 0.01),
            np.arcsinh(8 * np.angle(shape[1:] - shape[:-1])),
        )
    )
    leapt = bool(steps[peak] > LEAP * length_mm)
    return Movement(
        down_s + start_s, duration_s, reach_mm, length_mm, heading, leapt, when[1:-1], features
    )


def _leaving(times: Floats, distances_mm: Floats) -> float:
    """When a distance that starts at zero first passes `REST_MM`."""
    after = int((distances_mm > REST_MM).argmax())
    near, far = distances_mm[after - 1 : after + 1].tolist()
    before_s, after_s = times[after - 1 : after + 1].tolist()
    return before_s + (after_s - before_s) * (REST_MM - near) / (far - near)


def _natural(rest_s: float, limits_s: tuple[float, float], none_s: float) -> float:
    """The part of a rest that counts as movement, which falls to `none_s` for a long rest."""
    return rest_s - ramp(rest_s, *limits_s) * (rest_s - none_s)


def _steadied(times: Floats) -> Floats:
    """Evens out the jitter with which a window times samples that a pen sent at a steady rate.

    Even times are left as they are, and so are pauses, the pen's coming down and its lifting.
    """
    moves, reach = times[1:-1], len(_STEADYING) // 2
    if len(moves) <= 2 * reach:
        return times
    steady = times.copy()
    error = np.convolve(moves, _STEADYING, "valid") - moves[reach:-reach]
    steady[reach + 1 : -reach - 1] += error.clip(-MAX_JITTER_S, MAX_JITTER_S)
    return np.maximum.accumulate(np.minimum(steady, times[-1]))
