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
"""A hand can drag in any manner, so the eyes can make a command of any straight stroke."""
SLOW_FLOOR = -1.0
"""A long, slow, straight stroke may be either. Only the eyes or a chip can settle it."""

STRAIGHT, STRAIGHT_SO_FAR = (0.85, 0.95), (0.8, 0.9)
SHORT_MM = (5.0, 15.0)
LONG_MM = (15.0, 35.0)
"""Over this directness and these reaches the two floors come to apply, one after the other."""
SLOW_S = (0.6, 0.9)
SLOW_SO_FAR_S = (0.15, 0.6)
"""Over these durations a stroke comes to count as slow, once finished and while under way."""
FEW_SAMPLES = 6
"""With fewer, the hand's manner is unknown unless the stroke was a flick."""
FLICK_S = 0.3
LATE_GAZE_S = (0.6, 1.5)
"""In a stroke this quick, a jump that is reported late looks like eyes that follow the pen."""
LATE_GAZE = 1.5
"""In a slower one it still says up to this much for ink, which is therefore not counted."""


class Evidence(NamedTuple):
    """All that is measured of a stroke before any network is asked."""

    movement: Movement
    attention: Attention | None
    weights: dict[Intent, float]
    """How well each possible command suits it."""
    aptest: Intent
    """The command that suits it best, or a drag if none is possible."""
    pen_features: Floats
    finished: bool
    slow: float
    """From 0 to 1: how surely it is a long pull that is too slow for its manner to tell."""

    @classmethod
    def of(cls, stroke: Stroke) -> Evidence | None:
        """None for a dot or a glitch."""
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
        """The least that the pen says. The eyes can make a command of a line, not of a letter."""
        movement = self.movement
        direct = ramp(movement.reach_mm, *SHORT_MM)
        line = direct * (DIRECT_FLOOR + MAX_PEN) + self.slow * (SLOW_FLOOR - DIRECT_FLOOR)
        straight = ramp(movement.directness, *(STRAIGHT if self.finished else STRAIGHT_SO_FAR))
        return -MAX_PEN + straight * line

    def by_pen(self, network: Network, forest: Forest | None = None) -> float:
        if self.movement.leapt:
            return min(self.floor, DIRECT_FLOOR)
        added = forest.log_odds(self.pen_features) if forest else 0
        return clamp(float(network.log_odds(self.pen_features)) + added, self.floor, MAX_PEN)

    def by_gaze(self, network: Network) -> float:
        """Only eyes that go ahead, or that read what is being scrolled, speak for a command."""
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
