"""What calibration gains for those whom the model serves worst, and what wrong corrections cost.

No recording has both ink and drags by one person, so each human case pairs the person in question
with a random partner for the other kind of stroke. Errors of both kinds are counted, on strokes
that the lesson did not use, each alone on a picture.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine.numeric.samples import NO_SAMPLES, Samples
from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.prediction.default import DefaultPredictor
from gazepen.engine.pen.prediction.profile import Profile
from gazepen.engine.pen.prediction.stroke import Stroke
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.calibration.outcome import MIN_OF_EACH, CalibrationOutcome, conclude
from gazepen.engine.workspace.calibration.prompts import EXERCISES, prompt_at

from .. import sized
from .folds import Fold, Folds
from .recordings import DRAGS, SKETCHES, STRAIGHT, Drawing, directness_of
from .scripts import MIDDLE, PICTURE, SCREEN, is_command, on_stage, percent, play, print_table

WORST_SHARE = 0.1
LESSONS_EACH = sized(8, 1)
LESSON_DRAGS, LESSON_LINES, LESSON_WRITING = EXERCISES.count("drag"), EXERCISES.count("line"), 10
MIN_TEST_STROKES = 10
TEST_STROKES = 20
"""Of each kind, for a simulated person."""
SIMULATED_PEOPLE = sized(10, 1)
"""Of each sort, for each fold."""
MISTAKES = 5

SORTS = {
    "Simulated, look ahead while drawing": {"looks_ahead": 0.9},
    "Simulated, watch the pen while dragging": {"looks_ahead": 0, "watches_pen": 0.9},
    "Simulated, as the model assumes": {"looks_ahead": 0},
}

Trial = tuple[Stroke, Intent]


class Case(NamedTuple):
    lesson: list[Trial]
    test: list[Trial]


def as_trial(pen: Samples, gaze: Samples, intent: Intent) -> Trial:
    return Stroke(pen, gaze, PICTURE.hit(MIDDLE, SCREEN.px_per_mm), SCREEN), intent


def errors(fold: Fold, trials: list[Trial], profile: Profile) -> list[bool]:
    flags = []
    for stroke, intent in trials:
        (reading,) = play(fold.parts, [stroke.pen], stroke.gaze, profile=profile)
        flags.append(is_command(reading) != (intent is not Intent.DRAW))
    return flags


def by_person(drawings: Iterable[Drawing], rng: Generator) -> list[list[Trial]]:
    trials = defaultdict(list)
    for drawing in drawings:
        intent = Intent.DRAG if drawing.source.drags else Intent.DRAW
        for raw in drawing.strokes:
            (pen,) = on_stage(drawing._replace(strokes=[raw]), rng)
            trials[drawing.source, drawing.person].append(as_trial(pen, NO_SAMPLES, intent))
    return [some for some in trials.values() if len(some) >= LESSON_DRAGS + MIN_TEST_STROKES]


def split(trials: list[Trial], rng: Generator) -> Case:
    """For the lesson, as many strokes as it asks for, with straight ones for its lines."""
    trials = [trials[at] for at in rng.permutation(len(trials))]
    if trials[0][1] is Intent.DRAG:
        return Case(trials[:LESSON_DRAGS], trials[LESSON_DRAGS:])
    lines = [trial for trial in trials if directness_of(trial[0].pen) > STRAIGHT]
    lesson = lines[: min(LESSON_LINES, len(lines) // 2)]
    rest = [trial for trial in trials if trial not in lesson]
    return Case(lesson + rest[:LESSON_WRITING], rest[LESSON_WRITING:])


def human_cases(fold: Fold, rng: Generator) -> Iterator[tuple[str, Case]]:
    draggers = by_person((each for each in fold.drawings if each.source in DRAGS), rng)
    # Each sketch is by another person.
    ink = (each for each in fold.drawings if not each.source.drags and each.source != SKETCHES)
    drawers = by_person(ink, rng)
    for name, people, partners in (("draggers", draggers, drawers), ("drawers", drawers, draggers)):
        ranked = sorted(people, key=lambda some: -np.mean(errors(fold, some, Profile())))
        for person in ranked[: math.ceil(WORST_SHARE * len(ranked))] * LESSONS_EACH:
            own, other = split(person, rng), split(partners[rng.integers(len(partners))], rng)
            case = Case(own.lesson + other.lesson, own.test + other.test[: len(own.test)])
            yield f"Human, the worst-served tenth of {name}", case


def simulated_cases(rng: Generator) -> Iterator[tuple[str, Case]]:
    """The lesson's drags and lines, and then new ones of 50 to 210 mm."""
    prompts = [prompt_at(index, SCREEN) for index in range(len(EXERCISES))]
    asked = [each for each in prompts if each.exercise in ("drag", "line")]
    lesson = [(each.intent, each.start, each.end) for each in asked]
    for name, habits in list(SORTS.items()) * SIMULATED_PEOPLE:
        person, tracker = replace(Person.sample(rng), **habits), Tracker.sample(rng)
        test = []
        for intent in (Intent.DRAW, Intent.DRAG) * TEST_STROKES:
            shift = rng.uniform(50, 210) * SCREEN.px_per_mm * np.exp(1j * rng.uniform(0, math.tau))
            test.append((intent, MIDDLE, (MIDDLE[0] + shift.real, MIDDLE[1] + shift.imag)))
        trials = [
            as_trial(*perform(person, tracker, intent, start, end, SCREEN, rng), intent)
            for intent, start, end in lesson + test
        ]
        yield name, Case(trials[: len(lesson)], trials[len(lesson) :])


def calibrated(predictor: DefaultPredictor, trials: list[Trial]) -> CalibrationOutcome:
    """The outcome of a calibration that takes more of these strokes until it may stop."""
    drags = [trial for trial in trials if trial[1] is Intent.DRAG]
    ink = [trial for trial in trials if trial[1] is Intent.DRAW]
    lines, writing = ink[:LESSON_LINES], ink[LESSON_LINES:]
    for count in range(MIN_OF_EACH + 1, LESSON_DRAGS):
        words = writing if count > 2 * MIN_OF_EACH else writing[: LESSON_WRITING // 2]
        outcome = conclude(predictor, Profile(), drags[:count] + lines[:count] + words)
        if outcome.flawless:
            return outcome
    return conclude(predictor, Profile(), trials)


def misled(predictor: DefaultPredictor, profile: Profile, trials: list[Trial]) -> Profile:
    """After a few corrections that are all wrong in the same way: ink is called a drag."""
    for stroke in [stroke for stroke, intent in trials if intent is Intent.DRAW][:MISTAKES]:
        profile = predictor.taught(profile, stroke, Intent.DRAG)
    return profile


def report(folds: list[Fold]) -> None:
    rng = np.random.default_rng(0)
    lessons: dict[str, list[bool]] = defaultdict(list)
    mistakes: dict[tuple[str, Intent, int], list[bool]] = defaultdict(list)
    for fold in folds:
        predictor = DefaultPredictor.from_arrays(fold.parts["intent"])
        for name, case in (*human_cases(fold, rng), *simulated_cases(rng)):
            kept = calibrated(predictor, case.lesson).profile
            profile = kept or Profile()
            lessons[name].append(kept is not None)
            stages = Profile(), profile, misled(predictor, profile, case.lesson)
            for stage, each in enumerate(stages):
                for (_, intent), wrong in zip(
                    case.test, errors(fold, case.test, each), strict=True
                ):
                    mistakes[name, intent, stage].append(wrong)
    rows = [
        [name, percent(kept)]
        + [
            " → ".join(percent(mistakes[name, intent, stage]) for stage in range(3))
            for intent in (Intent.DRAW, Intent.DRAG)
        ]
        for name, kept in lessons.items()
    ]
    title = f"Errors at first → after calibration → after {MISTAKES} wrong corrections as well"
    print_table(title, ["People", "Kept", "Ink run as a drag", "Drags not run"], rows)


def main() -> None:
    report(Folds.from_command_line("lesson", __doc__).by_person())


if __name__ == "__main__":
    main()
