"""Fits the default predictor: the pen networks to human strokes, the gaze network to simulation."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gazepen.engine.files.models import Arrays
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.samples import Floats, Samples
from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.commands.base import Hit
from gazepen.engine.pen.prediction.attention import attention_of
from gazepen.engine.pen.prediction.default import DefaultPredictor, first_part
from gazepen.engine.pen.prediction.evidence import pen_features
from gazepen.engine.pen.prediction.movement import movement_of
from gazepen.engine.pen.prediction.stroke import Stroke
from gazepen.engine.pen.strokes.live import CHECK_S
from gazepen.engine.simulation.eyes import GLANCES, glancing, roaming
from gazepen.engine.simulation.tracker import Tracker

from .. import sized
from ..accuracy.lines import smooth_line
from ..accuracy.recordings import Drawing, log_uniform, read_drawings, rested
from ..accuracy.saccades import Viewing, read_viewings
from ..accuracy.viewers import FAULTS, expected_gaze, unrelated_gaze
from .intent_learners import Rows, fit_committee, fit_forest
from .intent_strokes import SCREEN, START, examples

PEN_EXAMPLES = sized(260_000, 1500)
GAZE_STROKES = sized(20_000, 200)
PEN_DECAY = 0.6
GAZE_DECAY = 0.05

PEN_PRIOR = -0.5
LIVE_PRIOR = -1.5
"""Log-odds for a command before the pen is asked. Any stroke starts out straight, and plain ink
should show no ghost, so a stroke that is under way is given less."""

NO_HEADING_SHARE = 0.1
HELD_SHARE = 0.2
FAULTY_SHARE = 0.28
UNRELATED_SHARE = 0.2
ROAMING_SHARE = 0.3
"""Of drags and resizes. Most recorded people roam, but they had nothing to grasp."""

# These are shares of the ink, and of the commands.
NAMED_FINGER_SHARES = (0.18, 0.33)
GLANCING_SHARES = (0.35, 0.12)

PICTURE = Hit(Rect.around(START, 400, 300))
LIST = Hit(PICTURE.target, scroll_room_px=(1000, 1000))


def fit(data: Path) -> Arrays:
    drawings = read_drawings(data)
    return fit_to(*pen_rows(drawings), gaze_rows(drawings, read_viewings(data)))


def fit_to(whole: Rows, partial: Rows, gaze: Rows) -> Arrays:
    return DefaultPredictor(
        fit_committee(whole, 3, PEN_DECAY, PEN_PRIOR, share=0.5),
        fit_forest(whole, PEN_PRIOR, share=0.5),
        fit_committee(partial, 2, PEN_DECAY, LIVE_PRIOR),
        fit_committee(gaze, 2, GAZE_DECAY, epochs=16),
    ).to_arrays()


def pen_rows(drawings: list[Drawing]) -> tuple[Rows, Rows]:
    """For finished strokes, and for strokes that are under way or have just come to a hold."""
    rng = np.random.default_rng(0)
    whole: list[tuple[Floats, bool, Drawing | None]] = []
    partial = whole.copy()
    for pen, command, origin in examples(drawings, PEN_EXAMPLES, rng):
        headed = rng.random() > NO_HEADING_SHARE
        named = rng.random() < NAMED_FINGER_SHARES[command]
        finger = named and origin is not None and origin.source.finger
        if rng.random() < HELD_SHARE:
            seen = rested(pen, 0, rng.uniform(0.5, 2) * CHECK_S)
        else:
            seen = pen[: math.ceil(rng.uniform(0.1, 1) * len(pen))]
        for rows, samples in ((whole, pen), (partial, seen)):
            if movement := movement_of(samples, SCREEN.px_per_mm):
                features = pen_features(movement, movement.heading * headed, finger=finger)
                rows.append((features, command, origin))
    return Rows.of(whole), Rows.of(partial)


def gaze_rows(drawings: list[Drawing], viewings: list[Viewing]) -> Rows:
    """Each stroke comes once as ink and once as a command, so that only the eyes tell which."""
    rng = np.random.default_rng(1)
    rows = []
    for pen, origin in _gaze_strokes(drawings, rng):
        commands = [Intent.DRAG, Intent.MAXIMIZE, Intent.MINIMIZE, Intent.SCROLL]
        command = commands[rng.choice(4, p=(0.65, 0.1, 0.1, 0.15))]
        hit = LIST if command is Intent.SCROLL or rng.random() < 0.15 else PICTURE
        share = rng.uniform(0.2, 1)
        for intent in (Intent.DRAW, command):
            whole = Stroke(pen, _tracked(intent, pen, viewings, rng), hit, SCREEN)
            for stroke in (whole, first_part(whole, share)):
                movement = movement_of(stroke.pen, SCREEN.px_per_mm)
                if movement and (attention := attention_of(stroke, movement)):
                    rows.append((attention.features, intent is command, origin))
    return Rows.of(rows)


def _gaze_strokes(
    drawings: list[Drawing], rng: Generator
) -> Iterator[tuple[Samples, Drawing | None]]:
    for example in examples(drawings, GAZE_STROKES // 2, rng):
        yield example.pen, example.origin
        yield smooth_line(START, log_uniform((120, 900), rng), rng.uniform(0.4, 3), rng), None


def _tracked(intent: Intent, pen: Samples, viewings: list[Viewing], rng: Generator) -> Samples:
    """Faults and unrelated gaze come with both labels, so that they come to say little."""
    if rng.random() < UNRELATED_SHARE:
        return unrelated_gaze(viewings[rng.integers(len(viewings))], pen, SCREEN, rng)
    tracker = Tracker.sample(rng)
    if rng.random() < FAULTY_SHARE:
        tracker = list(FAULTS.values())[rng.integers(len(FAULTS))](tracker, rng)
    roams = intent not in (Intent.DRAW, Intent.SCROLL) and rng.random() < ROAMING_SHARE
    gaze = roaming(pen, SCREEN, rng) if roams else expected_gaze(intent, pen, SCREEN, rng)
    if rng.random() < GLANCING_SHARES[intent is not Intent.DRAW]:
        gaze = glancing(gaze, str(rng.choice(list(GLANCES))), pen, SCREEN, rng)
    gaze = tracker.record(gaze, SCREEN, rng)
    # At times nothing is known of the eyes before the pen came down.
    return gaze[gaze[:, 0] >= pen[0, 0]] if rng.random() < 0.2 else gaze
