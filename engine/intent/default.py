"""The default predictor: pen, gaze, context and the person, added up as log-odds for a command."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..files.models import Arrays
from ..numeric.geometry import Rect, clamp
from ..screen import Screen
from .attention import ATTENTION_FEATURES, attention_of
from .context import command_weights, prior_log_odds
from .logistic import fit_adjustment, mix_log_odds, probability
from .movement import MOVEMENT_FEATURES, TRAITS, Movement, movement_of, ramp
from .network import Network
from .profile import Example, Habits, Profile
from .stroke import Intent, Probabilities, Scene, Stroke, certainly

LATE_GAZE_S = (0.5, 1.0)
"""In a stroke this quick, a jump that is reported late looks like eyes that follow the pen."""

# All of these are log-odds for a command.
NEVER = -20.0
"""For a dot or a glitch, whatever the eyes did."""
MAX_PEN = 9.0
MAX_GAZE = 6.5
DIRECT_FLOOR = -4.3
"""A hand can drag in any manner, so a stroke that goes somewhere is never ruled out."""
LINE_FLOOR = -1.0
"""A long, slow, straight stroke may be either. Only the eyes or a chip can settle it."""
HELD_FLOOR = 3.5
"""Ink is hardly ever a straight line at whose end the pen waits, so that is a sure way to drag."""

STUDY_SPREAD = 0.3
"""How far a study is expected to move each weight."""


@dataclass(frozen=True, eq=False)
class DefaultPredictor:
    pen: Network
    live_pen: Network
    """For strokes that are still being made."""
    gaze: Network
    """Gives the log of a likelihood ratio, which can be added to the pen's log-odds."""
    habits: Habits | None = None

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> DefaultPredictor:
        return cls(
            Network.from_arrays(arrays, "pen", MOVEMENT_FEATURES),
            Network.from_arrays(arrays, "live_pen", MOVEMENT_FEATURES),
            Network.from_arrays(arrays, "gaze", ATTENTION_FEATURES),
        )

    def to_arrays(self) -> Arrays:
        pen, live_pen = self.pen.to_arrays("pen"), self.live_pen.to_arrays("live_pen")
        return pen | live_pen | self.gaze.to_arrays("gaze")

    def personalised(self, profile: Profile) -> DefaultPredictor:
        return replace(self, habits=Habits.of(profile))

    def predict(self, stroke: Stroke) -> Probabilities:
        weights = command_weights(stroke)
        total = sum(weights.values())
        if total == 0:
            return certainly(Intent.DRAW)
        log_odds = NEVER
        if movement := movement_of(stroke.pen, stroke.screen.px_per_mm):
            pen, gaze = self._by_pen(stroke, movement), self._by_gaze(stroke, movement)
            log_odds = pen + gaze
            if self.habits is not None:
                # Traits were learned from whole strokes, and mean something else in a part of one.
                traits = movement.traits if stroke.finished else np.zeros(TRAITS)
                log_odds += self.habits.adjustment(pen, gaze, traits)
            log_odds = max(log_odds, _direct_floor(movement)) + prior_log_odds(stroke, total)
        command = probability(max(log_odds, NEVER))
        p = {intent: command * weights.get(intent, 0) / total for intent in Intent}
        p[Intent.DRAW] = 1 - command
        return p

    def example(self, stroke: Stroke, intent: Intent) -> Example | None:
        """What a profile keeps of a stroke whose meaning is known. A dot teaches nothing."""
        movement = movement_of(stroke.pen, stroke.screen.px_per_mm)
        if movement is None:
            return None
        pen, gaze = self._by_pen(stroke, movement), self._by_gaze(stroke, movement)
        traits = tuple(movement.traits.round(2).tolist())
        return Example(intent is not Intent.DRAW, round(pen, 2), round(gaze, 2), traits)

    def taught(self, profile: Profile, stroke: Stroke, intent: Intent) -> Profile:
        """The profile after the user has said what this stroke meant."""
        example = self.example(stroke, intent)
        return profile.corrected(example) if example else profile

    def fitted_to(self, trials: Iterable[tuple[Stroke, Intent]]) -> DefaultPredictor:
        """With the gaze network's last layer drawn towards what these people's eyes did."""
        rows, labels = [], []
        for whole, intent in trials:
            for stroke in (whole, first_part(whole, 0.5)):
                movement = movement_of(stroke.pen, stroke.screen.px_per_mm)
                if movement and (attention := attention_of(stroke, movement)):
                    rows.append(attention.features)
                    labels.append(intent is not Intent.DRAW)
        if len(set(labels)) < 2:
            return self
        features, commands = np.array(rows), np.array(labels, float)
        inputs = np.column_stack([self.gaze.hidden(features), np.ones(len(rows))])
        log_odds = self.gaze.log_odds(features) + mix_log_odds(commands)
        change = fit_adjustment(inputs, log_odds, commands, STUDY_SPREAD)
        *hidden, last = self.gaze.layers
        return replace(self, gaze=Network((*hidden, last + change[:, None])))

    def warm_up(self) -> None:
        """Compiles or loads the kernels that strokes with gaze need."""
        line = np.linspace((0, 0, 0), (1, 100, 100), 10, dtype=np.float64)
        self.predict(Stroke(line, line, Scene(Rect(0, 0, 1, 1)), Screen()))

    def _by_pen(self, stroke: Stroke, movement: Movement) -> float:
        if movement.leapt:
            return _direct_floor(movement)
        network = self.pen if stroke.finished else self.live_pen
        return clamp(float(network.log_odds(movement.features)), _pen_floor(movement), MAX_PEN)

    def _by_gaze(self, stroke: Stroke, movement: Movement) -> float:
        attention = attention_of(stroke, movement)
        if attention is None or movement.leapt:
            return 0.0
        evidence = clamp(float(self.gaze.log_odds(attention.features)), -MAX_GAZE, MAX_GAZE)
        if evidence < 0 and stroke.finished:
            evidence *= ramp(movement.duration_s, *LATE_GAZE_S)
        return attention.quality * evidence


def first_part(stroke: Stroke, share: float) -> Stroke:
    """The stroke as it stood after this share of its duration."""
    now_s = stroke.pen[0, 0] + share * (stroke.pen[-1, 0] - stroke.pen[0, 0])
    pen, gaze = (samples[samples[:, 0] <= now_s] for samples in (stroke.pen, stroke.gaze))
    return replace(stroke, pen=pen, gaze=gaze, finished=False)


def _direct_floor(movement: Movement) -> float:
    direct = ramp(movement.directness, 0.3, 0.6) * ramp(movement.reach_mm, 5, 15)
    return -MAX_PEN + direct * (DIRECT_FLOOR + MAX_PEN)


def _pen_floor(movement: Movement) -> float:
    """Only a straight stroke is left open to the eyes. They cannot make a command of a letter."""
    straight = ramp(movement.directness, 0.85, 0.95)
    line = ramp(movement.reach_mm, 15, 40) * ramp(movement.duration_s, 0.3, 0.9)
    held = ramp(movement.reach_mm, 5, 15) * ramp(movement.rest_s, 0.4, 0.7)
    rise = max(line * (LINE_FLOOR - DIRECT_FLOOR), held * (HELD_FLOOR - DIRECT_FLOOR))
    floor = _direct_floor(movement) + rise
    return -MAX_PEN + straight * (floor + MAX_PEN)
