"""Gaze to lay over a stroke: simulated people, idealised eyes, faulty trackers, picture viewers."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gazepen.engine.geometry import Point
from gazepen.engine.intent.stroke import GAZE_LEAD_IN_S, Intent
from gazepen.engine.samples import Samples, between
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.eyes import look
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tracker import Tracker

VIEWING_SCREEN = Screen.measured((1024, 768), (380, 300), 670)


def expected_gaze(intent: Intent, pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """The true gaze of someone who behaves as the paper describes, simulated or idealised."""
    if rng.random() < 0.5:
        person = replace(Person.sample(rng), looks_ahead=0, watches_pen=0)
        return look(person, intent, pen, screen, rng)
    return (_following if intent is Intent.DRAW else _jumping)(pen, rng)


def _jumping(pen: Samples, rng: Generator) -> Samples:
    """To the end in one to three saccades, from before pen-down or after a reaction time."""
    (down_s, *start), (up_s, *end) = pen[0], pen[-1]
    latest_s = min(0.3 * (up_s - down_s), 0.6)
    leave_s = down_s + (rng.uniform(-1.2, 0) if rng.random() < 0.2 else rng.uniform(-0.1, latest_s))
    stops = [[0, 1], [0, 1], [0, 0.9, 1], [0, 0.6, 1], [0, 0.5, 0.85, 1]][rng.integers(5)]
    dwell_s = rng.uniform(0.1, 0.2)
    knots_s = (leave_s + dwell_s * np.arange(len(stops) - 1)[:, None] + (0, 0.04)).ravel()
    times = np.linspace(down_s - GAZE_LEAD_IN_S, up_s, 300)
    progress = np.interp(times, knots_s, np.repeat(stops, 2)[1:-1])
    return np.column_stack([times, start + np.outer(progress, np.subtract(end, start))])


def _following(pen: Samples, rng: Generator) -> Samples:
    """With the pen, at a steady lead or lag, smoothly or in steps."""
    times = np.linspace(pen[0, 0] - GAZE_LEAD_IN_S, pen[-1, 0], 300)
    aimed_s = times
    if rng.random() < 0.5:
        step_s, phase = rng.uniform(0.15, 0.45), rng.random()
        aimed_s = (np.floor(times / step_s + phase) - phase + rng.choice([0, 0.5])) * step_s
    aimed_s = aimed_s + rng.uniform(-0.15, 0.4)
    return np.column_stack(
        [times, *(np.interp(aimed_s, pen[:, 0], pen[:, axis]) for axis in (1, 2))]
    )


def _any_direction(size: float, rng: Generator) -> Point:
    angle = rng.uniform(0, math.tau)
    return size * math.cos(angle), size * math.sin(angle)


FAULTS: dict[str, Callable[[Tracker, Generator], Tracker]] = {
    "lost": lambda tracker, rng: replace(tracker, loss=rng.uniform(0.3, 0.95)),
    "late": lambda tracker, rng: replace(tracker, latency_s=rng.uniform(0.1, 0.7)),
    "drifting": lambda tracker, rng: replace(
        tracker, drift_deg_per_s=_any_direction(rng.uniform(0.5, 3), rng)
    ),
    "offset": lambda tracker, rng: replace(
        tracker, offset_deg=_any_direction(rng.uniform(1.5, 8), rng)
    ),
    "noisy": lambda tracker, rng: replace(tracker, noise_deg=rng.uniform(0.7, 4)),
}
"""Ways to spoil a tracker."""


def read_viewings(data: Path) -> dict[str, Samples]:
    """Real gaze on pictures, by recording, in degrees from the centre of the screen."""
    viewings = {}
    for path in sorted((data / "saccades").glob("*.csv")):
        table = np.genfromtxt(path, delimiter=",", names=True)
        points = np.column_stack([table["x"], table["y"]]) - VIEWING_SCREEN.rect.centre
        viewings[path.stem] = np.column_stack([table["t"], points / VIEWING_SCREEN.px_per_deg])
    return viewings


def unrelated_gaze(viewing: Samples, pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """A stretch of a viewing at about 100 Hz, as if the picture lay where the pen came down."""
    first_s, span_s = pen[0, 0] - GAZE_LEAD_IN_S, pen[-1, 0] - pen[0, 0] + GAZE_LEAD_IN_S
    from_s = viewing[0, 0] + rng.uniform(0, max(np.ptp(viewing[:, 0]) - span_s, 0))
    stretch = between(viewing, from_s, from_s + span_s)[::5]
    scale = (1, screen.px_per_deg, screen.px_per_deg)
    return stretch * scale + (first_s - from_s, *pen[0, 1:])
