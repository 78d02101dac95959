"""Studies of the pen tasks, made without going through files."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.pen.commands import TASKS
from gazepen.engine.pen.prediction.paper_fit import Examples
from gazepen.engine.pen.prediction.stroke import Hit, Stroke
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.study.dataset import Participant, PenTrial, Study

START = 300, 300
ENDS = {"long": (940, 780), "short": (620, 540)}


@cache
def pen_trials(people, repeats, seed=0):
    rng, screen, hit = np.random.default_rng(seed), Screen(), Hit(Rect.around(START, 90, 90))
    trials = []
    for number in range(people):
        person, tracker = Person.sample(rng), Tracker.sample(rng)
        for _, task, scale in product(range(repeats), TASKS, ENDS):
            samples = perform(person, tracker, task, START, ENDS[scale], screen, rng)
            trials.append(PenTrial(f"p{number}", task, scale, Stroke(*samples, hit, screen)))
    return tuple(trials)


def examples_of(trials):
    return Examples.of(
        *zip(*((each.stroke, each.task, each.scale) for each in trials), strict=True)
    )


def without_gaze(trials):
    return [replace(trial, stroke=replace(trial.stroke, gaze=NO_SAMPLES)) for trial in trials]


def study_of(trials):
    people = [trial.person for trial in trials]
    participants = [
        Participant(name, Screen(), True, people.count(name), 0, 0.97, 120.0, None, None)
        for name in dict.fromkeys(people)
    ]
    return Study("pen-tasks", True, participants, scales=tuple(ENDS), pen_trials=list(trials))
