"""Gaze to lay over a stroke: simulated people, idealised eyes, faulty trackers, picture viewers."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from gazepen.engine.numeric.geometry import Point
from gazepen.engine.numeric.samples import Floats, Samples
from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.prediction.stroke import GAZE_LEAD_IN_S
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.eyes import look, pen_at
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tracker import Tracker

from .saccades import SCREEN as VIEWING_SCREEN
from .saccades import Viewing


def expected_gaze(intent: Intent, pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """The true gaze of someone who behaves as the paper describes, simulated or idealised."""
    if rng.random() < (0.8 if intent is Intent.SCROLL else 0.35):
        person = replace(Person.sample(rng), looks_ahead=0, watches_pen=0, glances=0, roams=0)
        return look(person, intent, pen, screen, rng)
    times = np.linspace(pen[0, 0] - GAZE_LEAD_IN_S, pen[-1, 0], 300)
    if intent is not Intent.DRAW:
        points = _jumping(pen, times, rng)
    elif rng.random() < 0.75:
        points = pen_at(pen, _leading_in_time(pen, times, rng))
    else:
        points = pen_at(pen, _leading_in_space(pen, times, screen, rng))
    return np.column_stack([times, points.real, points.imag])


def _jumping(pen: Samples, times: Floats, rng: Generator) -> np.ndarray:
    """From the start or the pen to the end, in one to three saccades, early or after a while."""
    down_s, up_s = pen[0, 0], pen[-1, 0]
    latest_s = min(0.33 * (up_s - down_s), 0.7)
    leave_s = down_s + (rng.uniform(-1.2, 0) if rng.random() < 0.2 else rng.uniform(-0.1, latest_s))
    stops = [[0, 1], [0, 1], [0, 1], [0, 0.9, 1], [0, 0.6, 1], [0, 0.5, 0.85, 1]][rng.integers(6)]
    dwell_s = rng.uniform(0.1, 0.2)
    knots_s = (leave_s + dwell_s * np.arange(len(stops) - 1)[:, None] + (0, 0.04)).ravel()
    progress = np.interp(times, knots_s, np.repeat(stops, 2)[1:-1])
    origin = pen_at(pen, np.minimum(times, rng.choice([down_s, leave_s])))
    return origin + progress * (complex(*pen[-1, 1:]) - origin)


def _leading_in_time(pen: Samples, times: Floats, rng: Generator) -> Floats:
    """When the pen is where the eyes are: at a steady lead or lag, smoothly or in steps."""
    if rng.random() < 0.5:
        step_s, phase = rng.uniform(0.15, 0.45), rng.random()
        times = (np.floor(times / step_s + phase) - phase + rng.choice([0, 0.5])) * step_s
    # The longest leads were seen in tracing, which is slow.
    return times + rng.uniform(-0.15, 0.42) * min(pen[-1, 0] - pen[0, 0], 1)


def _leading_in_space(pen: Samples, times: Floats, screen: Screen, rng: Generator) -> Floats:
    """The same for eyes that keep a little way ahead, or hop on whenever the pen catches up."""
    path_px = np.append(0, np.hypot(*np.diff(pen[:, 1:], axis=0).T).cumsum())
    lead_px = min(rng.uniform(0.3, 2.5) * screen.px_per_deg, 0.35 * path_px[-1]) + 1
    travelled_px = np.interp(times, pen[:, 0], path_px)
    if rng.random() < 0.6:
        travelled_px -= travelled_px % lead_px
    return np.interp(travelled_px + lead_px * (times >= pen[0, 0]), path_px, pen[:, 0])


def _any_direction(size: float, rng: Generator) -> Point:
    angle = rng.uniform(0, math.tau)
    return size * math.cos(angle), size * math.sin(angle)


FAULTS: dict[str, Callable[[Tracker, Generator], Tracker]] = {
    "lost": lambda tracker, rng: replace(tracker, loss=rng.uniform(0.3, 0.95)),
    "late": lambda tracker, rng: replace(tracker, latency_s=rng.uniform(0.1, 0.7)),
    "stuck": lambda tracker, _: replace(tracker, latency_s=math.inf),
    "drifting": lambda tracker, rng: replace(
        tracker, drift_deg_per_s=_any_direction(rng.uniform(0.5, 3), rng)
    ),
    "offset": lambda tracker, rng: replace(
        tracker, offset_deg=_any_direction(rng.uniform(1.5, 6), rng)
    ),
    "noisy": lambda tracker, rng: replace(tracker, noise_deg=rng.uniform(0.7, 4)),
}
"""Ways to spoil a tracker."""


def unrelated_gaze(viewing: Viewing, pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """A stretch of a real viewing at 120 Hz, as if its picture lay around the pen.

    A viewing that is too short is played again.
    """
    times = np.arange(pen[0, 0] - GAZE_LEAD_IN_S, pen[-1, 0], 1 / 120)
    recorded_s = viewing.gaze[:, 0] - viewing.gaze[0, 0]
    rows = recorded_s.searchsorted((times + rng.uniform(0, recorded_s[-1])) % recorded_s[-1])
    degrees = (viewing.gaze[rows, 1:] - VIEWING_SCREEN.rect.centre) / VIEWING_SCREEN.px_per_deg
    degrees = degrees * rng.choice([-1, 1], 2) + rng.normal(0, 3, 2)
    return np.column_stack([times, pen[0, 1:] + degrees * screen.px_per_deg])
