"""What the scene and the last few strokes say, before the hand and eyes are asked."""

import math

from ..commands import COMMANDS
from ..commands.base import MAX_APTNESS
from .movement import ramp
from .stroke import Intent, Stroke

# All of these are log-odds for a command.
SELECTED = 3.0
WRITING = -2.0
APT = 1.0
"""For a stroke that goes exactly the way that a resize or a scroll would."""

WRITING_FADES_S = (1.0, 5.0)
WRITING_FADES_MM = (50.0, 150.0)


def command_weights(stroke: Stroke) -> dict[Intent, float]:
    """How well each possible command suits the way that the pen went."""
    pull = stroke.pull
    return {name: each.aptness(pull) for name, each in COMMANDS.items() if each.possible(pull)}


def prior_log_odds(stroke: Stroke, total_weight: float) -> float:
    """For any command against ink, given the sum of `command_weights`. Zero on a plain picture."""
    aptness = math.log(total_weight)
    if aptness > 0:
        aptness *= APT / math.log(MAX_APTNESS)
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
