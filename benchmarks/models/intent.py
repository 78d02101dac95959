"""Fits the default predictor: the pen networks to human strokes, the gaze network to simulation."""

import math
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.linalg import block_diag
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from gazepen.engine.files.models import Arrays
from gazepen.engine.intent.attention import attention_of
from gazepen.engine.intent.default import DefaultPredictor, first_part
from gazepen.engine.intent.movement import movement_of
from gazepen.engine.intent.network import Network
from gazepen.engine.intent.stroke import Intent, Scene, Stroke
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.samples import Floats, Samples
from gazepen.engine.simulation.tracker import Tracker

from ..accuracy.lines import smooth_line
from ..accuracy.recordings import Drawing, log_uniform, read_drawings
from ..accuracy.saccades import Viewing, read_viewings
from ..accuracy.viewers import FAULTS, expected_gaze, unrelated_gaze
from .intent_strokes import SCREEN, START, examples

PEN_EXAMPLES = 100_000
GAZE_STROKES = 18_000
HIDDEN = (64, 32)
EPOCHS = 12
WEIGHT_DECAY = 0.03
FAULTY_SHARE = 0.28
UNRELATED_SHARE = 0.2

PICTURE = Scene(Rect.around(START, 400, 300))
LIST = Scene(PICTURE.target, scroll_room_px=(1000, 1000))

Rows = list[tuple[Floats, bool]]


def fit(data: Path) -> Arrays:
    return fit_to(read_drawings(data), read_viewings(data))


def fit_to(drawings: list[Drawing], viewings: list[Viewing]) -> Arrays:
    arrays = DefaultPredictor(*fit_pen(drawings), fit_gaze(drawings, viewings)).to_arrays()
    return {name: array.astype(np.float32) for name, array in arrays.items()}


def fit_pen(drawings: list[Drawing]) -> tuple[Network, Network]:
    """The networks for finished strokes, and for strokes cut short."""
    rng = np.random.default_rng(0)
    whole: Rows = []
    partial: Rows = []
    for pen, command in examples(drawings, PEN_EXAMPLES, rng):
        seen = pen[: math.ceil(rng.uniform(0.1, 1) * len(pen))]
        for rows, samples in ((whole, pen), (partial, seen)):
            if movement := movement_of(samples, SCREEN.px_per_mm):
                rows.append((movement.features, command))
    return _committee(whole, 4), _committee(partial, 2)


def fit_gaze(drawings: list[Drawing], viewings: list[Viewing]) -> Network:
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
                if movement and (attention := attention_of(stroke, movement)):
                    rows.append((attention.features, intent is command))
    return _committee(rows, 2)


def _gaze_strokes(drawings: list[Drawing], rng: Generator) -> Iterator[Samples]:
    for example in examples(drawings, GAZE_STROKES // 2, rng):
        yield example.pen
        yield smooth_line(START, log_uniform((120, 900), rng), rng.uniform(0.4, 3), rng)


def _tracked(intent: Intent, pen: Samples, viewings: list[Viewing], rng: Generator) -> Samples:
    """Faults and unrelated gaze come with both labels, so that they come to say little."""
    if rng.random() < UNRELATED_SHARE:
        return unrelated_gaze(viewings[rng.integers(len(viewings))], pen, SCREEN, rng)
    tracker = Tracker.sample(rng)
    if rng.random() < FAULTY_SHARE:
        tracker = list(FAULTS.values())[rng.integers(len(FAULTS))](tracker, rng)
    gaze = tracker.record(expected_gaze(intent, pen, SCREEN, rng), SCREEN, rng)
    # At times nothing is known of the eyes before the pen came down.
    return gaze[gaze[:, 0] >= pen[0, 0]] if rng.random() < 0.2 else gaze


def _committee(rows: Rows, members: int) -> Network:
    """One network that averages the log-odds of several, each of which errs in its own way."""
    features, labels = (np.array(column) for column in zip(*rows, strict=True))
    mean, deviation = features.mean(axis=0), features.std(axis=0) + 1e-3
    standard = ((features - mean) / deviation).astype(np.float32)
    with warnings.catch_warnings():
        # Stopping early is part of the regularisation.
        warnings.simplefilter("ignore", ConvergenceWarning)
        models = [
            MLPClassifier(
                HIDDEN, alpha=WEIGHT_DECAY, batch_size=256, max_iter=EPOCHS, random_state=seed
            ).fit(standard, labels)
            for seed in range(members)
        ]
    first, middle, last = zip(*(model.coefs_ for model in models), strict=True)
    biases = [np.hstack(layer) for layer in zip(*(m.intercepts_ for m in models), strict=True)]
    entry = np.hstack(first) / deviation[:, None]
    layers = (
        np.vstack([entry, biases[0] - mean @ entry]),
        np.vstack([block_diag(*middle), biases[1]]),
        np.vstack([*last, biases[2].sum()]) / members,
    )
    # Decay leaves weights so small that processors multiply them slowly.
    return Network(tuple(np.where(np.abs(layer) < 1e-6, 0, layer) for layer in layers))
