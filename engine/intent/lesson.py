"""The guided lesson: what it asks for, and whether what it learned is worth keeping."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import structs

from ..numeric.geometry import Point, Rect
from .decision import DEFAULT_EAGERNESS, decide
from .default import DefaultPredictor
from .logistic import probability
from .profile import MAX_EXAMPLES, Example, Habits, Profile
from .stroke import Intent, Stroke, certainly

MAX_LESSON_S = 120.0
MIN_OF_EACH = 4
"""With fewer strokes of ink, or fewer commands, a gain cannot be told from luck."""

Exercise = Literal["drag", "line", "write"]

_ROUND: tuple[Exercise, ...] = ("drag",) * 5 + ("line",) * 4 + ("write",)
_ROUNDS = 3
_LENGTHS_MM = (90, 45, 130, 60, 30, 105, 75)
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
"""Turning by it spreads any number of directions evenly."""


class Prompt(NamedTuple):
    exercise: Exercise
    start: Point
    end: Point

    @property
    def intent(self) -> Intent:
        return Intent.DRAG if self.exercise == "drag" else Intent.DRAW


PROMPTS = _ROUNDS * len(_ROUND)


def prompt_at(index: int, room: Rect, px_per_mm: float) -> Prompt:
    """Drags and lines take paths alike, so that only the hand and the eyes can tell them apart."""
    reach_px = min(_LENGTHS_MM[index % len(_LENGTHS_MM)] * px_per_mm, room.width, room.height) / 2
    dx, dy = (reach_px * turn(index * _GOLDEN_ANGLE) for turn in (math.cos, math.sin))
    x, y = room.centre
    return Prompt(_ROUND[index % len(_ROUND)], (x - dx, y - dy), (x + dx, y + dy))


class Score(NamedTuple):
    errors: int
    """Strokes that pen-up would have read wrongly."""
    doubt: float
    """The probability that went to the wrong reading, added up."""


class Outcome(NamedTuple):
    strokes: int
    before: Score
    after: Score
    """Each stroke is scored by a profile that was fitted without it."""
    conclusive: bool
    """There were enough strokes of both kinds to judge by."""
    profile: Profile | None
    """None unless it helps."""


def conclude(
    predictor: DefaultPredictor,
    profile: Profile,
    strokes: Sequence[tuple[Stroke, Intent]],
    eagerness: float = DEFAULT_EAGERNESS,
) -> Outcome:
    """Sets a profile with this lesson, in place of any earlier one, against `profile` as it is."""
    readable = filter(None, (predictor.example(stroke, intent) for stroke, intent in strokes))
    examples = _within_limit(list(readable))
    before = _score(examples, [Habits.of(profile)] * len(examples), eagerness)
    others = (examples[:at] + examples[at + 1 :] for at in range(len(examples)))
    unaware = [Habits.of(structs.replace(profile, lesson=lesson)) for lesson in others]
    after = _score(examples, unaware, eagerness)

    commands = sum(example.command for example in examples)
    conclusive = min(commands, len(examples) - commands) >= MIN_OF_EACH
    # A lesson has too few outright errors to be judged by them.
    helps = after.doubt < before.doubt
    kept = conclusive and helps and not profile.frozen
    taught = structs.replace(profile, lesson=examples) if kept else None
    return Outcome(len(examples), before, after, conclusive, taught)


def _within_limit(examples: list[Example]) -> tuple[Example, ...]:
    """Writing can give many strokes. Those that are most plainly ink teach least, and go first."""
    examples.sort(key=lambda each: (each.command, each.pen + each.gaze), reverse=True)
    return tuple(examples[:MAX_EXAMPLES])


def _score(examples: Sequence[Example], habits: list[Habits | None], eagerness: float) -> Score:
    errors, doubt = 0, 0.0
    for example, known in zip(examples, habits, strict=True):
        log_odds = example.pen + example.gaze
        if known is not None:
            log_odds += known.adjustment(example.pen, example.gaze, example.traits)
        command = probability(log_odds)
        p = certainly(Intent.DRAW) | {Intent.DRAW: 1 - command, Intent.DRAG: command}
        errors += (decide(p, eagerness).intent is Intent.DRAG) != example.command
        doubt += abs(example.command - command)
    return Score(errors, doubt)
