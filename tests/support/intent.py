"""Strokes for the default predictor, and a driver that has made them."""

import math

import numpy as np

from gazepen.demo.driver import Driver
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.commands.base import Hit
from gazepen.engine.pen.prediction.default import DefaultPredictor
from gazepen.engine.pen.prediction.stroke import Stroke
from gazepen.engine.screen import Screen
from gazepen.engine.simulation import stream
from gazepen.engine.simulation.hand import minimum_jerk, trace
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker

SCREEN = Screen()
MIDDLE = SCREEN.rect.centre
BOX = Rect.around(MIDDLE, 400, 300)
PREDICTOR = DefaultPredictor.from_arrays(load_parts()["intent"])


def line(shift=(300, -200), seconds=1.6, start=MIDDLE, rate_hz=120):
    phase = np.linspace(0, 1, round(seconds * rate_hz))
    return np.column_stack([phase * seconds, start + np.outer(minimum_jerk(phase), shift)])


def pull(shift=(300, -200), seconds=0.6, start=MIDDLE, rate_hz=120):
    """As the typical recorded drag is made."""
    path = trace([start, np.add(start, shift)], "aimed", round(seconds * rate_hz))
    return np.column_stack([np.linspace(0, seconds, len(path)), path.real, path.imag])


def steady_line(shift=(300, -200), seconds=0.5, start=MIDDLE):
    """As ink is drawn: the pen lifts on the move."""
    phase = np.linspace(0, 1, round(seconds * 120))
    return np.column_stack([phase * seconds, start + np.outer(phase**1.3, shift)])


def eyes_ahead(pen):
    gaze = pen.copy()
    gaze[:, 1:] = np.where(pen[:, :1] < pen[0, 0] + 0.15, pen[0, 1:], pen[-1, 1:])
    return gaze


def on_picture(pen, gaze=NO_SAMPLES):
    return Stroke(pen, gaze, Hit(BOX), SCREEN)


def p_command(stroke, predictor=PREDICTOR):
    return 1 - predictor.predict(stroke)[Intent.DRAW]


def simulated(person, count, seed=0, tracker=Tracker()):  # noqa: B008
    """Strokes with their intents, ink and drags by turns."""
    rng, trials = np.random.default_rng(seed), []
    for intent in (Intent.DRAW, Intent.DRAG) * (count // 2):
        reach, angle = rng.uniform(190, 550), rng.uniform(0, math.tau)
        end = MIDDLE[0] + reach * math.cos(angle), MIDDLE[1] + reach * math.sin(angle)
        samples = perform(person, tracker, intent, MIDDLE, end, SCREEN, rng)
        trials.append((on_picture(*samples), intent))
    return trials


def events_of(pen, gaze=NO_SAMPLES):
    return stream.events_of(gaze, [pen])


def played(pen, gaze=NO_SAMPLES, kind="picture", **header):
    driver = Driver(objects=[{"id": "a", "kind": kind, "rect": BOX}], **header)
    return driver.send(*events_of(pen, gaze))


def error_rate(trials, **header):
    outcomes = [played(stroke.pen, stroke.gaze, **header).outcomes for stroke, _ in trials]
    return np.mean([got != [intent] for got, (_, intent) in zip(outcomes, trials, strict=True)])
