"""What the scene and the last few strokes say, before the hand and eyes are asked."""

import math

from .movement import ramp
from .stroke import Intent, Stroke

# All of these are log-odds for a command.
SELECTED = 3.0
WRITING = -2.0
APT = 1.0
"""For a stroke that goes exactly the way that a resize or a scroll would."""

WRITING_FADES_S = (1.0, 5.0)
WRITING_FADES_MM = (50.0, 150.0)

MAX_WEIGHT = 40.0
"""How much likelier than a drag a resize or a scroll can be."""
EVEN_SLOPE = 1.15
"""A stroke this steep is as likely a scroll as a drag."""


def command_weights(stroke: Stroke) -> dict[Intent, float]:
    """How well each possible command suits the way that the pen went. A drag goes any way."""
    target, anchor = stroke.scene.target, stroke.scene.anchor
    dx, dy = stroke.shift
    weights: dict[Intent, float] = {}
    for intent in stroke.possible:
        if intent is Intent.DRAG:
            weights[intent] = 1.0
        elif intent is Intent.SCROLL:
            steepness = math.tan(math.atan2(abs(dy), abs(dx))) / EVEN_SLOPE
            # Nobody picks a corner to scroll by.
            weights[intent] = min(steepness**4, MAX_WEIGHT if anchor is None else 1)
        elif intent is not Intent.DRAW and target is not None:
            diagonal_px = math.hypot(target.width, target.height)
            alignment = abs(stroke.growth - 1) * diagonal_px / math.hypot(dx, dy)
            weights[intent] = MAX_WEIGHT * alignment**4
    return weights


def prior_log_odds(stroke: Stroke, total_weight: float) -> float:
    """For any command against ink, given the sum of `command_weights`. Zero on a plain picture."""
    aptness = math.log(total_weight)
    if aptness > 0:
        aptness *= APT / math.log(MAX_WEIGHT)
    return aptness + (SELECTED if stroke.scene.selected else WRITING * _writing(stroke))


def _writing(stroke: Stroke) -> float:
    """From 0 to 1: how lately, and how near, the pen has left ink."""
    down_s, x, y = stroke.pen[0].tolist()
    writing = 0.0
    for past in reversed(stroke.recent):
        lately = 1 - ramp(down_s - past.end_s, *WRITING_FADES_S)
        if lately <= writing:
            break
        if past.intent is Intent.DRAW:
            distance_mm = past.bounds.distance_to((x, y)) / stroke.screen.px_per_mm
            writing = max(writing, lately * (1 - ramp(distance_mm, *WRITING_FADES_MM)))
    return writing
