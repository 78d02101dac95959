"""Where the eyes go during a stroke, after Çığ & Sezgin (2015), §4.1 and §4.2.

Drawing eyes follow the new ink. Dragging eyes leave for the goal and wait there. Resizing eyes do
so too, but check the object's other edges on the way. Scrolling eyes stay on the content.
Beyond the paper, people also glance away (`GLANCES`), or roam about a command's goal as recorded
people do who aim a mouse (`roaming`).
"""

import cmath
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from ..numeric.paths import Points, positions
from ..numeric.samples import Floats, Samples
from ..pen.commands import Intent
from ..pen.prediction.stroke import GAZE_LEAD_IN_S
from ..screen import Screen
from .people import Person

LANDING_ERROR_DEG = 0.25
SACCADE_S = 0.021
SACCADE_S_PER_DEG = 0.0022
"""The growth of a saccade's duration with its amplitude, which is the main sequence."""
GLANCE_S = (0.25, 0.8)
COMMAND_GLANCES = 0.2
"""How often people glance away during a command, as a share of how often they do while drawing."""

ROAMING_OFFSET_DEG = 1.4
"""Median distance from the goal to the middle of the fixations near it."""
ROAMING_SCATTER_DEG = (0.2, 1.3)
ELSEWHERE_DEG = 3.5
"""Deviation, on each axis, of where the eyes are before they come to the goal."""

Fixations = list[tuple[float, complex]]
"""Pairs of the time at which the eyes leave for a point, and that point as x + iy."""


def look(person: Person, intent: Intent, pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """The true gaze for any pen stroke, from `GAZE_LEAD_IN_S` before it until its end."""
    if intent not in (Intent.DRAW, Intent.SCROLL) and person.roams and rng.random() < person.roams:
        return roaming(pen, screen, rng)
    gaze = _attending(person, intent, pen, screen, rng)
    if rng.random() < person.glances * (1 if intent is Intent.DRAW else COMMAND_GLANCES):
        return glancing(gaze, str(rng.choice(list(GLANCES))), pen, screen, rng)
    return gaze


def roaming(pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """The true gaze of someone who never looks at the stroke's start, and only near its end."""
    down_s, up_s = pen[0, 0], pen[-1, 0]
    offset_deg = cmath.rect(ROAMING_OFFSET_DEG * rng.lognormal(0, 0.6), rng.uniform(0, cmath.tau))
    arrive_s = down_s + rng.uniform(-GAZE_LEAD_IN_S, 0.45 * (up_s - down_s))
    times = _fixation_times(arrive_s, up_s, rng.uniform(0.2, 0.45), rng)
    scatter = rng.normal(0, rng.uniform(*ROAMING_SCATTER_DEG), (len(times), 2)) @ (1, 1j)
    goal, px_per_deg = complex(*pen[-1, 1:]), screen.px_per_deg
    elsewhere = goal + complex(*rng.normal(0, ELSEWHERE_DEG, 2)) * px_per_deg
    near = zip(times, goal + (offset_deg + scatter) * px_per_deg, strict=True)
    return _saccades([(-np.inf, elsewhere), *near], pen, screen, rng)


def glancing(gaze: Samples, at: str, pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """The true gaze with one of `GLANCES` in the midst of the stroke."""
    leave_s = pen[0, 0] + rng.uniform(0.1, 0.8) * (pen[-1, 0] - pen[0, 0])
    back_s = leave_s + rng.uniform(*GLANCE_S)
    drawn = pen_at(pen, np.linspace(pen[0, 0], leave_s, 10))
    place = GLANCES[at](drawn, screen, rng)
    away = np.array([leave_s, back_s])
    left, resumed = pen_at(gaze, away)
    flight_s = SACCADE_S + SACCADE_S_PER_DEG * abs(place - left) / screen.px_per_deg
    knots_s = np.sort([leave_s, leave_s + flight_s, back_s - flight_s, back_s])
    times = np.union1d(gaze[:, 0], knots_s[knots_s < gaze[-1, 0]])
    glance = np.interp(times, knots_s, [left, place, place, resumed])
    points = np.where((leave_s < times) & (times < back_s), glance, pen_at(gaze, times))
    return np.column_stack([times, points.real, points.imag])


def _behind(drawn: Points, screen: Screen, rng: Generator) -> complex:
    """A point on the new ink, or on what was written before it."""
    return complex(drawn[0] + (drawn[-1] - drawn[0]) * rng.uniform(-0.4, 0.6))


def _copied(drawn: Points, screen: Screen, rng: Generator) -> complex:
    aside = cmath.rect(rng.uniform(4, 15) * screen.px_per_deg, rng.uniform(0, cmath.tau))
    return complex(drawn[-1] + aside)


def _hand(drawn: Points, screen: Screen, rng: Generator) -> complex:
    """A point on the hand, below the pen's tip and to either side."""
    below = cmath.rect(rng.uniform(2, 6) * screen.px_per_deg, rng.uniform(0.1, 0.9) * cmath.pi)
    return complex(drawn[-1] + below)


def _toolbar(drawn: Points, screen: Screen, rng: Generator) -> complex:
    """A random point along the window's edges."""
    corners = [complex(*corner) for corner in screen.rect.grown(-screen.target_px).corners]
    side = rng.integers(4)
    return corners[side] + (corners[side - 1] - corners[side]) * rng.random()


GLANCES: dict[str, Callable[[Points, Screen, Generator], complex]] = {
    "behind the pen": _behind,
    "at what is copied": _copied,
    "at the hand": _hand,
    "at the toolbar": _toolbar,
}
"""Where a glance lands, given what has been drawn so far."""


def _attending(
    person: Person, intent: Intent, pen: Samples, screen: Screen, rng: Generator
) -> Samples:
    if intent is Intent.DRAW:
        habit = Intent.DRAG if rng.random() < person.looks_ahead else Intent.DRAW
    else:
        habit = Intent.DRAW if rng.random() < person.watches_pen else intent

    lead_s = person.eye_lead_s + rng.normal(0, 0.02)
    if habit is Intent.DRAW and rng.random() < person.pursuit:
        return _pursue(pen, lead_s)
    if habit is Intent.DRAW:
        fixations = _step_along(pen, lead_s, person.fixation_s, rng)
    elif habit is Intent.SCROLL:
        fixations = _read(pen, person, screen, rng)
    else:
        fixations = _aim(pen, habit, person, rng)
    return _saccades(_approach(pen, screen, rng) + fixations, pen, screen, rng)


def pen_at(pen: Samples, times: Floats) -> Points:
    """The pen's position at each time, as x + iy, held at its ends outside the stroke."""
    return np.interp(times, pen[:, 0], positions(pen))


def _pursue(pen: Samples, lead_s: float) -> Samples:
    times = np.linspace(pen[0, 0] - GAZE_LEAD_IN_S, pen[-1, 0], 2 * len(pen) + 30)
    points = pen_at(pen, times + lead_s)
    return np.column_stack([times, points.real, points.imag])


def _approach(pen: Samples, screen: Screen, rng: Generator) -> Fixations:
    """The fixations before a stroke: somewhere nearby, and then where the pen will land."""
    start = complex(*pen[0, 1:])
    elsewhere = start + complex(*rng.normal(0, 3 * screen.px_per_deg, 2))
    return [(-np.inf, elsewhere), (pen[0, 0] - rng.uniform(0.5, 0.9), start)]


def _fixation_times(first_s: float, last_s: float, mean_s: float, rng: Generator) -> Floats:
    count = max(int((last_s - first_s) / mean_s), 0) + 1
    return first_s + np.append(0, rng.uniform(0.7 * mean_s, 1.3 * mean_s, count).cumsum())


def _step_along(pen: Samples, lead_s: float, fixation_s: float, rng: Generator) -> Fixations:
    """Fixations that follow the pen, each where smooth pursuit would be halfway through it."""
    times = _fixation_times(pen[0, 0] - rng.uniform(0, fixation_s), pen[-1, 0], fixation_s, rng)
    return list(zip(times, pen_at(pen, times + lead_s + fixation_s / 2), strict=True))


def _aim(pen: Samples, intent: Intent, person: Person, rng: Generator) -> Fixations:
    start, end = complex(*pen[0, 1:]), complex(*pen[-1, 1:])
    path, duration_s = end - start, pen[-1, 0] - pen[0, 0]
    # Nobody finishes a quick stroke before looking at its goal.
    leave_s = pen[0, 0] + min(person.reaction_s + rng.normal(0, 0.05), 0.3 * duration_s)
    # Long saccades fall short, and a small one makes up the rest.
    fixations = [(leave_s, start + path * rng.uniform(0.85, 1))]
    fixations.append((leave_s + rng.uniform(0.12, 0.2), end))
    if intent is Intent.DRAG:
        return fixations

    # A growing object is checked late, along the goal's edge; a shrinking one early, inside.
    side = complex(rng.choice([-1j, 1j]))
    if intent is Intent.MAXIMIZE:
        phase, glance = rng.uniform(0.45, 0.7), end + path * (side - 1) * rng.uniform(0.1, 0.3)
    else:
        phase, glance = rng.uniform(0.2, 0.45), end + path * (side / 3 + 1) * rng.uniform(0.1, 0.3)
    glance_s = max(pen[0, 0] + phase * duration_s, fixations[-1][0] + 0.1)
    return [*fixations, (glance_s, glance), (glance_s + person.fixation_s, end)]


def _read(pen: Samples, person: Person, screen: Screen, rng: Generator) -> Fixations:
    """The fixations of a scroll, near its start, on the side from which new content comes."""
    start, end = complex(*pen[0, 1:]), complex(*pen[-1, 1:])
    place = start - (end - start) * rng.uniform(-0.05, 0.2)
    times = _fixation_times(pen[0, 0] + person.reaction_s, pen[-1, 0], 1.5 * person.fixation_s, rng)
    return [(t, place + complex(*rng.normal(0, 0.6 * screen.px_per_deg, 2))) for t in times]


def _saccades(fixations: Fixations, pen: Samples, screen: Screen, rng: Generator) -> Samples:
    """Joins fixations by saccades that take time and land a little off."""
    leave_s = np.array([t for t, _ in fixations[1:]])
    errors = rng.normal(0, LANDING_ERROR_DEG * screen.px_per_deg, (len(fixations), 2))
    points = np.array([point for _, point in fixations]) + errors @ (1, 1j)
    arrive_s = leave_s + SACCADE_S + SACCADE_S_PER_DEG * np.abs(np.diff(points)) / screen.px_per_deg

    knots_s = np.maximum.accumulate(np.column_stack([leave_s, arrive_s]).ravel())
    first_s, last_s = pen[0, 0] - GAZE_LEAD_IN_S, pen[-1, 0]
    times = np.concatenate([[first_s], knots_s[(knots_s > first_s) & (knots_s < last_s)], [last_s]])
    path = np.interp(times, knots_s, points.repeat(2)[1:-1])
    return np.column_stack([times, path.real, path.imag])
