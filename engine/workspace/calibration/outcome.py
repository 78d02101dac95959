"""Whether what a calibration learned is worth keeping, judged for each command by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from ...pen.commands import MANIPULATIONS, Intent
from ...pen.prediction.decision import DEFAULT_EAGERNESS, decide, wrong_command_cost
from ...pen.prediction.default import DefaultPredictor
from ...pen.prediction.logistic import probability
from ...pen.prediction.profile import MAX_EXAMPLES, Example, Habits, Profile
from ...pen.prediction.stroke import Stroke, certainly

MIN_OF_EACH = 4
"""The fewest strokes of ink, and of a command, with which a gain can be told from luck."""
MOST_LOST_SHARE = 0.25
"""The share of a command's strokes that may newly be missed, for the sake of ink."""


class CalibrationOutcome(NamedTuple):
    """The result of a calibration: its errors before and after, and any better profile."""

    strokes: int
    errors_before: int
    errors_after: int
    """How many strokes pen-up would misread, each with a profile that was fitted without it."""
    conclusive: bool
    """Whether there were enough strokes to judge by."""
    learned: tuple[Intent, ...]
    """The commands that the new profile helps to tell from ink."""
    profile: Profile | None
    """The new profile, or None unless it helps."""

    @property
    def flawless(self) -> bool:
        """Whether every stroke is now read rightly, so that no more are needed."""
        return self.conclusive and self.errors_after == 0


class _Marks(NamedTuple):
    """How well one command is told from ink."""

    missed: int
    mistaken: frozenset[int]
    """The indices of the strokes of ink that would run as this command."""
    doubt: float
    """The probability that went to the wrong reading, added up."""


def conclude(
    predictor: DefaultPredictor,
    profile: Profile,
    strokes: Sequence[tuple[Stroke, Intent]],
    eagerness: float = DEFAULT_EAGERNESS,
) -> CalibrationOutcome:
    """Fits a profile to a calibration's strokes, and scores it by leaving each stroke out.

    For each command that they help, the strokes replace those of any earlier calibration.
    """
    examples = list(filter(None, (predictor.example(*trial) for trial in strokes)))
    # Writing can give many strokes. Those that are most plainly ink teach least, so drop them.
    ink = sorted((each for each in examples if not each.command), key=lambda e: -e.pen - e.gaze)
    ink = ink[: MAX_EXAMPLES // 2]
    stored, learned, before, after, conclusive = profile.lesson, [], [], [], False
    for intent in MANIPULATIONS:
        own = [each for each in examples if each.command and each.about is intent]
        if not own:
            continue
        taught = (*(structs.replace(each, about=intent) for each in ink), *own)[:MAX_EXAMPLES]
        old = _marked(taught, [Habits.of(profile)] * len(taught), eagerness)
        new = _marked(taught, _each_left_out(taught, profile), eagerness)
        enough = min(len(own), len(ink)) >= MIN_OF_EACH
        helps = enough and not profile.frozen and _better(new, old, len(own), eagerness)
        conclusive |= enough
        before.append(old)
        after.append(new if helps else old)
        if helps:
            learned.append(intent)
            stored = (*(each for each in stored if each.about is not intent), *taught)
    kept = structs.replace(profile, lesson=stored) if learned else None
    errors = _errors(before), _errors(after)
    return CalibrationOutcome(len(examples), *errors, conclusive, tuple(learned), kept)


def _each_left_out(taught: tuple[Example, ...], profile: Profile) -> list[Habits | None]:
    corrections = tuple(each for each in profile.corrections if each.about is taught[0].about)
    others = (taught[:at] + taught[at + 1 :] for at in range(len(taught)))
    return [Habits.of(Profile(rest, corrections)) for rest in others]


def _marked(examples: Sequence[Example], habits: list[Habits | None], eagerness: float) -> _Marks:
    missed, mistaken, doubt = 0, set(), 0.0
    for place, (each, known) in enumerate(zip(examples, habits, strict=True)):
        log_odds = each.pen + each.gaze
        if known is not None:
            log_odds += known.adjustment(each.about, each.pen, each.gaze, each.traits)
        command = probability(log_odds)
        p = certainly(Intent.DRAW) | {Intent.DRAW: 1 - command, each.about: command}
        runs = decide(p, eagerness).intent is each.about
        missed += each.command and not runs
        if runs and not each.command:
            mistaken.add(place)
        doubt += abs(each.command - command)
    return _Marks(missed, frozenset(mistaken), doubt)


def _better(new: _Marks, old: _Marks, commands: int, eagerness: float) -> bool:
    """Whether the new marks are better: less doubt, no costlier errors, and few new misses.

    A calibration has too few outright errors to show a gain, so the gain is judged by doubt.
    """
    more_missed, more_mistaken = new.missed - old.missed, len(new.mistaken) - len(old.mistaken)
    costlier = more_missed + wrong_command_cost(eagerness) * more_mistaken > 0
    return new.doubt < old.doubt and not costlier and more_missed <= MOST_LOST_SHARE * commands


def _errors(marks: list[_Marks]) -> int:
    mistaken = {place for each in marks for place in each.mistaken}
    return len(mistaken) + sum(each.missed for each in marks)
