"""Made-up scribbles and shading, and words that are put together from people's letters."""

import math

import numpy as np
from numpy.random import Generator

from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.numeric.paths import Points, evenly_spaced
from gazepen.engine.numeric.samples import Samples, bounds_of

from .recordings import RATE_HZ, log_uniform, resampled

LETTER_PX = (18, 70)
KINDS = ("Up and down", "To and fro", "Loops")


def word(
    letters: list[list[Samples]], corner: Point, height: float, start_s: float
) -> list[Samples]:
    """The letters in a row, each scaled to fit a square of this height, with their own timing."""
    strokes, (x, y) = [], corner
    for letter in letters:
        box = bounds_of(np.concatenate(letter))
        scale = height / max(box.width, box.height, 1)
        old, new = (letter[0][0, 0], box.x, box.bottom), (start_s, x, y + height)
        strokes += [resampled((pen - old) * (1, scale, scale) + new, RATE_HZ) for pen in letter]
        start_s, x = strokes[-1][-1, 0] + 0.3, x + scale * box.width + 0.18 * height
    return strokes


def scribble(kind: str, box: Rect, start_s: float, rng: Generator) -> Samples:
    """Over 75 to 125% of the box's height and about all of its width, with uneven passes."""
    width, height = box.width * rng.uniform(0.9, 1.2), box.height * rng.uniform(0.75, 1.25)
    if kind == "To and fro":
        passes = rng.integers(4, 10)
    else:
        passes = int(np.clip(width / height * rng.uniform(1.8, 7), 6, 36))
    knots = np.arange(passes + 1)
    at = np.linspace(0, passes, passes * rng.integers(6, 12) + 1)
    swing, drift = (np.interp(at, knots, rng.normal(mean, 0.1, passes + 1)) for mean in (1, 0))
    wave = np.cos(np.pi * at) if rng.random() < 0.6 else 2 * np.abs(at % 2 - 1) - 1
    across, along = wave * swing / 2, (at + 2 * drift) / passes - 0.5
    if kind == "To and fro":
        path = width * across + 1j * height * along
    else:
        path = width * along * rng.choice((1, -1)) + height * across * (1j + rng.uniform(-0.5, 0.2))
    if kind == "Loops":
        path += height * rng.uniform(0.2, 0.45) * np.sin(np.pi * at)
    path += complex(*box.centre) + height * complex(*rng.normal(0, 0.05, 2))
    return timed(path, start_s)


def shaded_figure(centre: Point, rng: Generator) -> list[Samples]:
    """An outline and then shading or hatching inside it, which may stray over its edge."""
    width, height = log_uniform((30, 300), rng), log_uniform((30, 200), rng)
    box, round_ = Rect.around(centre, width, height), rng.random() < 0.5
    outline = evenly_spaced(np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]), 60)
    paths = [np.exp(1j * np.linspace(0, math.tau, 60)) if round_ else outline]
    passes, style = rng.integers(6, 24), rng.integers(4)
    at = np.linspace(0, passes, 8 * passes + 1)
    along = 2 * at / passes - 1
    across = np.cos(np.pi * at) * (np.sqrt(1 - 0.95 * along**2) if round_ else 1)
    fill = (along + 1j * across) * rng.uniform(0.8, 1.1) * rng.choice((1, 1j))
    if style == 0:
        paths += [np.linspace(x - 0.7j, x + 0.2 + 0.7j, 12) for x in np.linspace(-0.7, 0.5, 7)]
    paths += [fill, fill * 1j] if style == 1 else [fill]
    strokes, start_s = [], 0.0
    for path in paths:
        placed = complex(*box.centre) + (path.real * width + 1j * path.imag * height) / 2
        strokes.append(timed(placed + rng.normal(0, 0.6, len(path)), start_s))
        start_s = strokes[-1][-1, 0] + 0.5
    return strokes


def timed(path: Points, start_s: float) -> Samples:
    times = start_s + np.arange(len(path)) / RATE_HZ
    return np.column_stack([times, path.real.round(), path.imag.round()])
