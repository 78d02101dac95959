"""Human strokes, and how they are staged so that no set can be told by its size or its rate."""

import csv
import gzip
import math
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine.numeric.geometry import Point
from gazepen.engine.numeric.paths import length_of, positions
from gazepen.engine.numeric.samples import Samples, bounds_of

DIAGONAL_PX = (80, 500)
RATE_HZ = 60
STRAIGHT = 0.95
MAX_PIECE_STROKES = 8
COARSE_HZ = (12, 35)
JITTER_S = (0.001, 0.008)
POLL_S = (0.004, 0.03)


class Source(NamedTuple):
    """One public set of strokes."""

    file: str
    title: str
    finger: bool = False
    """Every stroke was made with a finger."""
    pages: bool = False
    """Each of its drawings is a whole page, which is cut into pieces."""

    @property
    def drags(self) -> bool:
        """Whether its strokes are commands, and not ink."""
        return not self.file.startswith("ink")

    @property
    def study(self) -> str:
        """Sets of one study share their people and their device."""
        return self.file.partition("-")[2]


MOUSE_DRAGS = Source("drags-sapimouse", "Mouse drags")
FINGER_DRAGS = Source("drags-henze", "Finger drags", finger=True)
PHONE_DRAGS = Source("drags-capfinger", "Phone drags", finger=True)
PHONE_SCROLLS = Source("scrolls-capfinger", "Phone scrolls", finger=True)
SKETCHES = Source("ink-quickdraw", "Sketches")
SIGNS = Source("ink-mmg", "Signs", finger=True)
PAINTING = Source("ink-henze", "Painting", finger=True, pages=True)
CHARACTERS = Source("ink-omniglot", "Characters")
HANDWRITING = Source("ink-openhandwrite", "Handwriting", pages=True)

DRAGS = (MOUSE_DRAGS, FINGER_DRAGS, PHONE_DRAGS)
INK = (SKETCHES, SIGNS, PAINTING, CHARACTERS, HANDWRITING)
SOURCES = (*DRAGS, PHONE_SCROLLS, *INK)


class Drawing(NamedTuple):
    """One drag, or the strokes of one drawing."""

    source: Source
    person: str
    strokes: list[Samples]


def read_drawings(data: Path) -> list[Drawing]:
    drawings = []
    rng = np.random.default_rng(0)
    for source in SOURCES:
        for (person, _), strokes in _read(data / "strokes" / f"{source.file}.csv.gz").items():
            while strokes:
                count = rng.integers(MAX_PIECE_STROKES) + 1 if source.pages else len(strokes)
                drawings.append(Drawing(source, person, strokes[:count]))
                strokes = strokes[count:]
    return drawings


def _read(path: Path) -> dict[tuple[str, str], list[Samples]]:
    rows = defaultdict(list)
    with gzip.open(path, "rt", newline="") as file:
        for row in csv.DictReader(file):
            rows[row["person"], row["drawing"], row["stroke"]].append(
                (row["t"], row["x"], row["y"])
            )
    drawings = defaultdict(list)
    for (person, drawing, _), samples in rows.items():
        drawings[person, drawing].append(np.array(samples, float))
    return drawings


def log_uniform(limits: tuple[float, float], rng: Generator) -> float:
    return math.exp(rng.uniform(math.log(limits[0]), math.log(limits[1])))


def heading_of(pen: Samples) -> float:
    """The direction from its start to its end, in radians clockwise from the right."""
    return math.atan2(pen[-1, 2] - pen[0, 2], pen[-1, 1] - pen[0, 1])


def directness_of(pen: Samples) -> float:
    """Its chord as a share of its path, or 0 if it has no length or takes no time."""
    path = positions(pen)
    length = length_of(path)
    return abs(path[-1] - path[0]) / length if length and pen[-1, 0] > pen[0, 0] else 0.0


def rested(pen: Samples, before_s: float, after_s: float) -> Samples:
    return np.vstack([pen[0] - (before_s, 0, 0), pen, pen[-1] + (after_s, 0, 0)])


def turned(pen: Samples, heading: float) -> Samples:
    points = positions(pen) * np.exp(1j * (heading - heading_of(pen)))
    return np.column_stack([pen[:, 0], points.real, points.imag])


def staged(
    strokes: list[Samples], diagonal_px: float, start: Point, rate_hz: float = RATE_HZ
) -> list[Samples]:
    """Scaled together, begun at `start` at time 0, and sampled evenly in whole pixels."""
    bounds = bounds_of(np.concatenate(strokes))
    scale = diagonal_px / max(math.hypot(bounds.width, bounds.height), 1e-9)
    moved = [(pen - strokes[0][0]) * (1, scale, scale) + (0, *start) for pen in strokes]
    return [resampled(pen, rate_hz) for pen in moved]


def resampled(pen: Samples, rate_hz: float) -> Samples:
    times = np.append(np.arange(pen[0, 0], pen[-1, 0], 1 / rate_hz), pen[-1, 0])
    x, y = (np.interp(times, pen[:, 0], pen[:, axis]).round() for axis in (1, 2))
    return np.column_stack([times, x, y])


def coarsened(pen: Samples, rng: Generator) -> Samples:
    """As a slow touchscreen samples it, which also misses its very start and end."""
    step_s = 1 / log_uniform(COARSE_HZ, rng)
    times = np.arange(pen[0, 0] + rng.random() * step_s, pen[-1, 0], step_s)
    if len(times) < 4:
        return pen
    return np.column_stack([times, *(np.interp(times, pen[:, 0], pen[:, axis]) for axis in (1, 2))])


def jittered(pen: Samples, rng: Generator) -> Samples:
    """Timed as a window times it: each sample a little off, or in batches spread over a frame."""
    times = pen[:, 0]
    if rng.random() < 0.5:
        times = np.sort(times + rng.normal(0, rng.uniform(*JITTER_S), len(times)))
    else:
        longest_s = rng.uniform(*POLL_S)
        count = int(np.ptp(times) / longest_s * 5) + 3
        polls = times[0] - 1e-6 + np.append(0, rng.uniform(0.2, 1, count).cumsum()) * longest_s
        batch = polls.searchsorted(times)
        first, after = batch.searchsorted(batch), batch.searchsorted(batch, "right")
        share = (np.arange(len(times)) - first + 1) / (after - first)
        times = polls[batch - 1] + share * (polls[batch] - polls[batch - 1])
    return np.column_stack([times, pen[:, 1:]])
