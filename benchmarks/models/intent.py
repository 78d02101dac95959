"""Fits the default predictor: the pen networks to human strokes, the gaze network to simulation."""

import math
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from gazepen.engine.geometry import Rect
from gazepen.engine.intent.attention import attention_of
from gazepen.engine.intent.default import DefaultPredictor, first_part, is_readable
from gazepen.engine.intent.movement import movement_of
from gazepen.engine.intent.network import Network
from gazepen.engine.intent.stroke import Intent, Scene, Stroke
from gazepen.engine.model_file import Arrays
from gazepen.engine.samples import Floats, Samples
from gazepen.engine.simulation.tracker import Tracker

from ..accuracy.lines import smooth_line
from ..accuracy.recordings import Drawing, log_uniform, read_drawings
from ..accuracy.viewers import FAULTS, expected_gaze, read_viewings, unrelated_gaze
from .intent_strokes import SCREEN, START, examples

PEN_EXAMPLES = 40_000
GAZE_STROKES = 8_000
FAULTY_SHARE = 0.25
UNRELATED_SHARE = 0.12

PICTURE = Scene(Rect.around(START, 400, 300))
LIST = Scene(PICTURE.target, scroll_room_px=(1000, 1000))

Rows = list[tuple[Floats, bool]]


def fit(data: Path) -> Arrays:
    drawings = read_drawings(data)
    gaze = fit_gaze(drawings, list(read_viewings(data).values()))
    arrays = DefaultPredictor(*fit_pen(drawings), gaze).to_arrays()
    return {name: array.astype(np.float32) for name, array in arrays.items()}


def fit_pen(drawings: list[Drawing]) -> tuple[Network, Network]:
    """The networks for finished strokes, and for strokes cut short."""
    rng = np.random.default_rng(0)
    whole: Rows = []
    partial: Rows = []
    for _, pen, command in examples(drawings, PEN_EXAMPLES, rng):
        seen = pen[: math.ceil(rng.uniform(0.1, 1) * len(pen))]
        for rows, samples in ((whole, pen), (partial, seen)):
            if is_readable(movement := movement_of(samples, SCREEN.px_per_mm)):
                rows.append((movement.features, command))
    return _train(whole, (64, 32), 0.02), _train(partial, (64, 32), 0.02)


def fit_gaze(drawings: list[Drawing], viewings: list[Samples]) -> Network:
    """Each stroke comes once as ink and once as a command, so that only the eyes tell which."""
    rng = np.random.default_rng(1)
    rows: Rows = []
    for pen in _gaze_strokes(drawings, rng):
        commands = [Intent.DRAG, Intent.MAXIMIZE, Intent.MINIMIZE, Intent.SCROLL]
        command = commands[rng.choice(4, p=(0.65, 0.1, 0.1, 0.15))]
        scene = LIST if command is Intent.SCROLL or rng.random() < 0.15 else PICTURE
        share = rng.uniform(0.2, 1)
        for intent in (Intent.DRAW, command):
            whole = Stroke(pen, _tracked(intent, pen, viewings, rng), scene, SCREEN)
            for stroke in (whole, first_part(whole, share)):
                movement = movement_of(stroke.pen, SCREEN.px_per_mm)
                if is_readable(movement) and (attention := attention_of(stroke, movement)):
                    rows.append((attention.features, intent is command))
    return _train(rows, (64, 32), 0.02)


def _gaze_strokes(drawings: list[Drawing], rng: Generator) -> Iterator[Samples]:
    for example in examples(drawings, GAZE_STROKES // 2, rng):
        yield example.pen
        yield smooth_line(START, log_uniform((120, 900), rng), rng.uniform(0.4, 3), rng)


def _tracked(intent: Intent, pen: Samples, viewings: list[Samples], rng: Generator) -> Samples:
    """Faults and unrelated gaze come with both labels, so that they come to say little."""
    if rng.random() < UNRELATED_SHARE:
        return unrelated_gaze(viewings[rng.integers(len(viewings))], pen, SCREEN, rng)
    tracker = Tracker.sample(rng)
    if rng.random() < FAULTY_SHARE:
        tracker = list(FAULTS.values())[rng.integers(len(FAULTS))](tracker, rng)
    gaze = tracker.record(expected_gaze(intent, pen, SCREEN, rng), SCREEN, rng)
    # At times nothing is known of the eyes before the pen came down.
    return gaze[gaze[:, 0] >= pen[0, 0]] if rng.random() < 0.2 else gaze


def _train(rows: Rows, hidden: tuple[int, ...], decay: float) -> Network:
    features, labels = (np.array(column) for column in zip(*rows, strict=True))
    mean, deviation = features.mean(axis=0), features.std(axis=0) + 1e-3
    model = MLPClassifier(hidden, alpha=decay, batch_size=256, max_iter=15, random_state=0)
    with warnings.catch_warnings():
        # Stopping early is part of the regularisation.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(((features - mean) / deviation).astype(np.float32), labels)
    weights, biases = list(model.coefs_), list(model.intercepts_)
    weights[0] = weights[0] / deviation[:, None]
    biases[0] = biases[0] - mean @ weights[0]
    return Network(tuple(np.vstack(layer) for layer in zip(weights, biases, strict=True)))
