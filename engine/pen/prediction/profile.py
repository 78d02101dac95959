"""A profile of one person's labelled strokes, and the correction that it makes to the model."""

from __future__ import annotations

from collections import Counter
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct, structs

from ...numeric.geometry import clamp
from ...numeric.samples import Floats
from ..commands import MANIPULATIONS, Intent
from .logistic import fit_adjustment, mix_log_odds
from .movement import TRAITS

MAX_EXAMPLES = 60
"""The most corrections, and calibration strokes for one command, that a profile keeps.

The oldest corrections are dropped first, so a profile follows a hand that changes.
"""

# How far each weight is expected to move: the leaning to commands, the worth of the pen's evidence,
# of gaze that speaks for a command, of gaze that speaks against one, and then each trait.
LESSON_SPREAD = np.array([3.0, 0.4, 0.7, 0.7, *[1.8] * TRAITS])
CORRECTION_SPREAD = np.array([0.4, 0.0, 0.07, 0.1, *[0.14] * TRAITS])
"""The prior deviations for corrections, which are far narrower than the calibration's.

Some corrections are slips. And all are of misread strokes, from which a free fit would conclude
that the pen's evidence is backwards.
"""

MOST_FROM_UNCERTAIN = 0.25
"""The most log-odds that all the corrections of uncertain meaning can add or take away."""

_Number = Annotated[float, Meta(ge=-100, le=100)]


class Example(Struct, frozen=True, array_like=True):
    """One stroke of known meaning, with the log-odds that the pen and the gaze gave it."""

    command: bool
    pen: _Number
    gaze: _Number
    traits: Annotated[tuple[_Number, ...], Meta(min_length=TRAITS, max_length=TRAITS)]
    about: Intent = Intent.DRAG
    """The command that the stroke was, or could be taken for. Version 1 taught only drags."""
    certain: bool = False
    """Whether the meaning is certain. Versions 1 and 2 took any prompt undo for a correction."""


class Profile(Struct, frozen=True, omit_defaults=True):
    """What calibration and corrections have taught of one person. `Profile()` changes nothing.

    Neither a stroke nor any gaze can be rebuilt from a profile.
    """

    lesson: Annotated[tuple[Example, ...], Meta(max_length=MAX_EXAMPLES * len(MANIPULATIONS))] = ()
    """The calibration's examples. Each stroke of ink is listed once for each command."""
    corrections: Annotated[tuple[Example, ...], Meta(max_length=MAX_EXAMPLES)] = ()
    frozen: bool = False
    """Whether learning has stopped, so that the profile is the same throughout a study."""

    @property
    def lesson_strokes(self) -> int:
        ink = Counter(each.about for each in self.lesson if not each.command)
        return sum(each.command for each in self.lesson) + max(ink.values(), default=0)

    def corrected(self, example: Example) -> Profile:
        """The profile with a correction added, unless it is frozen."""
        if self.frozen:
            return self
        return structs.replace(self, corrections=(*self.corrections, example)[-MAX_EXAMPLES:])


class Habits(NamedTuple):
    """For each command, a linear correction to its log-odds, fitted to a profile's examples."""

    weights: dict[Intent, Floats]
    uncertain: dict[Intent, Floats]
    """What the corrections of uncertain meaning would add to those weights."""

    @classmethod
    def of(cls, profile: Profile) -> Habits | None:
        """Fits each command's weights to its own examples alone. None if there are no examples."""
        weights, uncertain = {}, {}
        for intent in MANIPULATIONS:
            lesson = [each for each in profile.lesson if each.about is intent]
            corrections = [each for each in profile.corrections if each.about is intent]
            if lesson or corrections:
                weights[intent] = _fitted(lesson, [each for each in corrections if each.certain])
            if not all(each.certain for each in corrections):
                uncertain[intent] = _fitted(lesson, corrections) - weights[intent]
        return cls(weights, uncertain) if weights else None

    def adjustment(
        self, intent: Intent, pen: float, gaze: float, traits: Floats | tuple[float, ...]
    ) -> float:
        """The log-odds to add for a command, given the pen's, the gaze's and the traits."""
        features = _features(pen, gaze, traits)
        known, guessed = (
            float(weights[intent] @ features) if intent in weights else 0.0 for weights in self
        )
        return known + clamp(guessed, -MOST_FROM_UNCERTAIN, MOST_FROM_UNCERTAIN)


def _fitted(lesson: list[Example], corrections: list[Example]) -> Floats:
    """Fits weights to the calibration's examples, and then adjusts them to the corrections."""
    examples = lesson + corrections
    features = np.array([_features(each.pen, each.gaze, each.traits) for each in examples])
    log_odds = np.array([each.pen + each.gaze for each in examples], float)
    labels = np.array([each.command for each in examples], float)
    weights = np.zeros(len(LESSON_SPREAD))
    if taught := len(lesson):
        log_odds[:taught] += mix_log_odds(labels[:taught])
        weights += fit_adjustment(
            features[:taught], log_odds[:taught], labels[:taught], LESSON_SPREAD
        )
    if corrections:
        log_odds += features @ weights
        weights += fit_adjustment(features, log_odds, labels, CORRECTION_SPREAD)
    return weights


def _features(pen: float, gaze: float, traits: Floats | tuple[float, ...]) -> list[float]:
    return [1.0, pen, max(gaze, 0), min(gaze, 0), *traits]
