"""One simulated person doing one of the five pen tasks in front of a tracker."""

from numpy.random import Generator

from ..numeric.geometry import Point
from ..numeric.samples import Samples
from ..pen.commands import Intent
from ..screen import Screen
from .eyes import look
from .hand import move
from .people import Person
from .tracker import Tracker


def perform(
    person: Person,
    tracker: Tracker,
    intent: Intent,
    start: Point,
    end: Point,
    screen: Screen,
    rng: Generator,
    down_s: float = 0.0,
) -> tuple[Samples, Samples]:
    """Simulates one stroke, and returns its pen and gaze samples as rows of t, x and y.

    The `person` makes a stroke with this `intent` from `start` to `end`, in pixels on the `screen`,
    and the `tracker` records their gaze. `rng` supplies all randomness. The pen comes down at
    `down_s`, and the gaze begins `GAZE_LEAD_IN_S` earlier.
    """
    pen = move(person, intent, start, end, screen, rng)
    pen[:, 0] += down_s
    return pen, tracker.record(look(person, intent, pen, screen, rng), screen, rng)
