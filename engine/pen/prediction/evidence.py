"""What the hand and the eyes each say about a stroke, as log-odds for a command."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...numeric.geometry import clamp, ramp
from ...numeric.samples import Floats
from ..commands import Intent
from .attention import Attention, attention_of
from .context import command_weights
from .forest import Forest
from .movement import MOVEMENT_FEATURES, Movement, movement_of
from .network import Network
from .stroke import Stroke

PEN_FEATURES = MOVEMENT_FEATURES + 4

MAX_PEN = 9.0
MAX_GAZE = 6.5
DIRECT_FLOOR = -4.5
"""The least log-odds of a straight stroke, so that gaze can still make it a command."""
SLOW_FLOOR = -1.0
"""The least log-odds of a long, slow, straight stroke, which may equally be ink or a drag."""

STRAIGHT, STRAIGHT_SO_FAR = (0.85, 0.95), (0.8, 0.9)
SHORT_MM = (5.0, 15.0)
LONG_MM = (15.0, 35.0)
"""The ranges of reach over which `DIRECT_FLOOR`, and then `SLOW_FLOOR`, come to apply."""
SLOW_S = (0.6, 0.9)
SLOW_SO_FAR_S = (0.15, 0.6)
"""The durations over which a stroke comes to count as slow, finished and under way."""
FEW_SAMPLES = 6
"""The fewest samples from which a stroke's movement is judged, unless it was a flick."""
FLICK_S = 0.3
LATE_GAZE_S = (0.6, 1.5)
"""The range of durations over which gaze comes to count as evidence for ink.

In a quicker stroke, a saccade that is reported late looks like eyes that follow the pen.
"""
LATE_GAZE = 1.5
"""The log-odds for ink that late gaze can give a slower stroke, and which are discounted."""


class Evidence(NamedTuple):
    """The measurements of a stroke, which are the inputs of the networks."""

    movement: Movement
    attention: Attention | None
    weights: dict[Intent, float]
    """How well each possible command suits the stroke."""
    aptest: Intent
    """The command that suits the stroke best, or a drag if none is possible."""
    pen_features: Floats
    finished: bool
    slow: float
    """From 0 to 1: how surely the stroke is long, and too slow for its movement to tell."""

    @classmethod
    def of(cls, stroke: Stroke) -> Evidence | None:
        """Measures a stroke. Returns None for a dot or a glitch."""
        movement = movement_of(stroke.pen, stroke.screen.px_per_mm)
        if movement is None:
            return None
        weights = command_weights(stroke)
        aptest = max(weights, key=weights.__getitem__, default=Intent.DRAG)
        # Ink favours the axes. So does a scroll, whose direction therefore says nothing.
        heading = 0 if aptest is Intent.SCROLL else movement.heading
        features = pen_features(movement, heading, finger=stroke.device == "finger")
        unhurried = ramp(movement.duration_s, *(SLOW_S if stroke.finished else SLOW_SO_FAR_S))
        if len(stroke.pen) < FEW_SAMPLES and movement.duration_s > FLICK_S:
            unhurried = 1
        slow = unhurried * ramp(movement.reach_mm, *LONG_MM)
        attention = None if movement.leapt else attention_of(stroke, movement)
        return cls(movement, attention, weights, aptest, features, stroke.finished, slow)

    @property
    def floor(self) -> float:
        """The least log-odds from the pen, so that gaze can make a command of a line only."""
        movement = self.movement
        direct = ramp(movement.reach_mm, *SHORT_MM)
        line = direct * (DIRECT_FLOOR + MAX_PEN) + self.slow * (SLOW_FLOOR - DIRECT_FLOOR)
        straight = ramp(movement.directness, *(STRAIGHT if self.finished else STRAIGHT_SO_FAR))
        return -MAX_PEN + straight * line

    def by_pen(self, network: Network, forest: Forest | None = None) -> float:
        """The log-odds for a command from the pen's movement, within their limits."""
        if self.movement.leapt:
            return min(self.floor, DIRECT_FLOOR)
        added = forest.log_odds(self.pen_features) if forest else 0
        return clamp(float(network.log_odds(self.pen_features)) + added, self.floor, MAX_PEN)

    def by_gaze(self, network: Network) -> float:
        """The log-odds for a command from gaze, weighted by its quality.

        They are positive only if the eyes go ahead of the pen, or read what is being scrolled.
        """
        attention = self.attention
        if attention is None:
            return 0.0
        evidence = clamp(float(network.log_odds(attention.features)), -MAX_GAZE, MAX_GAZE)
        if evidence > 0:
            evidence *= max(attention.ahead, attention.staying * (self.aptest is Intent.SCROLL))
        elif self.finished:
            evidence = min(evidence + LATE_GAZE, 0) * ramp(self.movement.duration_s, *LATE_GAZE_S)
        return attention.quality * evidence


def pen_features(movement: Movement, heading: complex, *, finger: bool) -> Floats:
    """What the pen's networks are given. A heading of 0 leaves the direction out."""
    along_an_axis = (heading**4).real
    return np.concatenate((movement.features, (heading.real, heading.imag, along_an_axis, finger)))
