"""The default predictor: pen, gaze, context and the person, added up as log-odds for a command."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from ...files.models import Arrays
from ...files.shipped import load_parts
from ...numeric.geometry import ramp
from ..commands import TASKS, Intent
from .attention import ATTENTION_FEATURES
from .context import WRITING, prior_log_odds
from .evidence import MAX_PEN, PEN_FEATURES, Evidence
from .forest import Forest
from .logistic import probability
from .movement import TRAITS
from .network import Network
from .page import page_log_odds
from .profile import Example, Habits, Profile
from .retries import repeated
from .stroke import Probabilities, Stroke, certainly
from .text import given_text

OVERRULING = 1.1
"""The most that gaze and habits can take a finished stroke's log-odds below the pen's floor.

They can be wrong, so the limit keeps the chip of a slow pull.
"""
LEARNABLE_DIRECTNESS = (0.7, 0.85)
"""The range of directness over which learned habits come to raise the odds of a command."""
TRIED_AGAIN = 8.5
"""The log-odds added when ink is undone or erased and the stroke is repeated.

They are enough to make a command of any direct stroke, but not of a letter.
"""
REFUSED = -1.0
"""The most log-odds for a repeat of an undone command, which leave it as ink with a chip."""
STUDY_SPREAD = 0.3
"""The prior standard deviation of each weight's change, when fitting to a study."""

_studied: WeakKeyDictionary[Stroke, tuple[Evidence | None, ...]] = WeakKeyDictionary()
"""A cache of each stroke's evidence, since cross-validation fits to it many times."""


@dataclass(frozen=True, eq=False)
class DefaultPredictor:
    """Gives each intent's probability from the hand, the eyes, the page and a person's habits."""

    pen: Network
    pen_trees: Forest
    """Boosted trees, whose log-odds are added to the pen network's."""
    live_pen: Network
    """The pen network for strokes that are still being made."""
    gaze: Network
    """The gaze network, which gives a log likelihood ratio to add to the pen's log-odds."""
    habits: Habits | None = None

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> DefaultPredictor:
        """Loads a model. One with only a gaze network, as in version 1, gets the shipped pen."""
        pens = arrays if "pen.0" in arrays else load_parts()["intent"]
        return cls(
            Network.from_arrays(pens, "pen", PEN_FEATURES),
            Forest.from_arrays(pens, "pen", PEN_FEATURES),
            Network.from_arrays(pens, "live_pen", PEN_FEATURES),
            Network.from_arrays(arrays, "gaze", ATTENTION_FEATURES),
        )

    def to_arrays(self) -> Arrays:
        pen = self.pen.to_arrays("pen") | self.pen_trees.to_arrays("pen")
        return pen | self.live_pen.to_arrays("live_pen") | self.gaze.to_arrays("gaze")

    def personalised(self, profile: Profile) -> DefaultPredictor:
        """A copy of the predictor that is adapted to one person's profile."""
        return replace(self, habits=Habits.of(profile))

    def predict(self, stroke: Stroke) -> Probabilities:
        """Each intent's probability for a stroke."""
        seen = Evidence.of(stroke)
        if seen is None or (total := sum(seen.weights.values())) == 0:
            return certainly(Intent.DRAW)
        shares = {intent: weight / total for intent, weight in seen.weights.items()}
        pen, gaze = self._by_pen(seen), seen.by_gaze(self.gaze)
        log_odds = pen + gaze + self._by_habit(seen, shares, pen, gaze)
        if stroke.finished:
            log_odds = max(log_odds, min(pen, seen.floor) - OVERRULING)
        if page := page_log_odds(stroke):
            # Eyes go ahead for a connector as they do for a drag, so they cannot outvote the page.
            log_odds = min(log_odds, MAX_PEN) + page
        log_odds = given_text(stroke, log_odds + prior_log_odds(stroke, total))
        command = probability(_as_second_try(stroke, log_odds))
        p = {intent: command * shares.get(intent, 0) for intent in TASKS}
        p[Intent.DRAW] = 1 - command
        return p

    def example(self, stroke: Stroke, intent: Intent) -> Example | None:
        """The example that a profile keeps of a stroke of known intent, or None for a dot."""
        seen = Evidence.of(stroke)
        if seen is None or intent not in TASKS:
            return None
        is_command = intent is not Intent.DRAW
        pen, gaze = round(self._by_pen(seen), 2), round(seen.by_gaze(self.gaze), 2)
        traits = tuple(seen.movement.traits.round(2).tolist())
        about = intent if is_command else seen.aptest
        return Example(is_command, pen, gaze, traits, about, certain=True)

    def taught(self, profile: Profile, stroke: Stroke, intent: Intent) -> Profile:
        """The profile after the user has said what this stroke meant."""
        example = self.example(stroke, intent)
        return profile.corrected(example) if example else profile

    def fitted_to(
        self, trials: Iterable[tuple[Stroke, Intent]], *, pen: bool = False
    ) -> DefaultPredictor:
        """A copy with the gaze network's last layer adapted to strokes of known intent.

        With `pen`, the pen networks are adapted too. That suits strokes that were made freely, and
        not a task in which ink and commands were given the same path.
        """
        rows = [
            (seen, intent is not Intent.DRAW)
            for stroke, intent in trials
            for seen in _whole_and_half(stroke)
            if seen is not None
        ]
        looks = [(seen.attention.features, 0, label) for seen, label in rows if seen.attention]
        fitted = replace(self, gaze=self.gaze.adjusted(looks, STUDY_SPREAD))
        if not pen:
            return fitted
        whole = [
            (seen.pen_features, self.pen_trees.log_odds(seen.pen_features), label)
            for seen, label in rows
            if seen.finished
        ]
        halves = [(seen.pen_features, 0, label) for seen, label in rows if not seen.finished]
        return replace(
            fitted,
            pen=self.pen.adjusted(whole, STUDY_SPREAD),
            live_pen=self.live_pen.adjusted(halves, STUDY_SPREAD),
        )

    def _by_pen(self, seen: Evidence) -> float:
        return (
            seen.by_pen(self.pen, self.pen_trees) if seen.finished else seen.by_pen(self.live_pen)
        )

    def _by_habit(
        self, seen: Evidence, shares: dict[Intent, float], pen: float, gaze: float
    ) -> float:
        if self.habits is None:
            return 0.0
        # Traits were learned from whole strokes, and mean something else in a part of one.
        traits = seen.movement.traits if seen.finished else np.zeros(TRAITS)
        adjustment = sum(
            share * self.habits.adjustment(intent, pen, gaze, traits)
            for intent, share in shares.items()
        )
        return min(adjustment, adjustment * ramp(seen.movement.directness, *LEARNABLE_DIRECTNESS))


def _as_second_try(stroke: Stroke, log_odds: float) -> float:
    """The log-odds for a command, allowing for a like stroke that the user has just rejected."""
    if (rejected := repeated(stroke)) is None:
        return log_odds
    if rejected.meaning is Intent.DRAW:
        # In the midst of a sketch, a line is more often made again to improve it.
        return log_odds + TRIED_AGAIN + WRITING * rejected.writing
    return log_odds if stroke.hit.selected else min(log_odds, REFUSED)


def first_part(stroke: Stroke, share: float) -> Stroke:
    """The stroke as it stood after this share of its duration."""
    now_s = stroke.pen[0, 0] + share * (stroke.pen[-1, 0] - stroke.pen[0, 0])
    pen, gaze = (samples[samples[:, 0] <= now_s] for samples in (stroke.pen, stroke.gaze))
    return replace(stroke, pen=pen, gaze=gaze, finished=False)


def _whole_and_half(stroke: Stroke) -> tuple[Evidence | None, ...]:
    if stroke not in _studied:
        _studied[stroke] = Evidence.of(stroke), Evidence.of(first_part(stroke, 0.5))
    return _studied[stroke]
