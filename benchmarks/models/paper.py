"""The paper's predictor, fitted on simulated people: its own recordings are not public."""

import itertools
import math
from pathlib import Path

import numpy as np

from benchmarks import sized
from gazepen.engine.files.models import Arrays
from gazepen.engine.pen.commands import TASKS
from gazepen.engine.pen.prediction.paper_fit import Classifiers, Examples
from gazepen.engine.pen.prediction.paper_svm_fit import FULL_GRID
from gazepen.engine.pen.prediction.stroke import Hit, Stroke
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker

PEOPLE = sized(40, 4)
PATHS_MM = {"large": 210.0, "medium": 105.0, "small": 52.5}


def simulated_examples(people: int, seed: int) -> Examples:
    """Each task at each of the paper's scales, in any direction, as on a canvas."""
    rng, screen = np.random.default_rng(seed), Screen()
    x, y = screen.rect.centre
    trials = []
    for _ in range(people):
        person, tracker = Person.sample(rng), Tracker.sample(rng)
        for task, (scale, path_mm) in itertools.product(TASKS, PATHS_MM.items()):
            angle, half_px = rng.uniform(0, math.tau), path_mm * screen.px_per_mm / 2
            dx, dy = half_px * math.cos(angle), half_px * math.sin(angle)
            ends = (x - dx, y - dy), (x + dx, y + dy)
            pen, gaze = perform(person, tracker, task, *ends, screen, rng)
            trials.append((Stroke(pen, gaze, Hit(), screen), task, scale))
    strokes, tasks, scales = zip(*trials, strict=True)
    return Examples.of(list(strokes), tasks, scales)


def fit(data: Path) -> Arrays:
    return Classifiers(simulated_examples(PEOPLE, seed=0), FULL_GRID).predictor().to_arrays()
