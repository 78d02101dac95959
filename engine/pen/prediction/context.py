"""The prior log-odds for a command, from the stroke's target and the latest strokes."""

import cmath
import math
from itertools import takewhile

import numpy as np

from ...numeric.geometry import ramp
from ...numeric.paths import distances_to, positions
from ...numeric.samples import thinned
from ..commands import MANIPULATIONS, Intent
from ..commands.base import MAX_APTNESS
from .retries import SAME_ANGLE
from .stroke import PastStroke, Stroke

# All of these are log-odds for a command.
SELECTED = 3.0
APT = 1.0
"""The log-odds for a stroke that goes exactly the way that a resize or a scroll would."""
WRITING = -3.0
"""The log-odds for a stroke that comes soon after ink, and near it."""
JOINING = -1.5
"""The log-odds for a stroke that starts or ends on ink, as the parts of a figure do."""
SKETCHING = -1.5
"""The log-odds for a stroke that follows a long run of ink with no command in it."""
ANNOTATING = -3.5
"""The log-odds for a drag that would stay inside a wide document, as an underline does."""

DOCUMENT_WIDTH_MM = (120.0, 160.0)
WRITING_FADES_S = (2.0, 6.0)
WRITING_FADES_MM = (50.0, 150.0)
JOINING_FADES_MM = (2.0, 5.0)
SKETCHING_STROKES = (1, 10)
SKETCH_FADES_S = (5.0, 30.0)
"""The range of pauses over which earlier ink ceases to count as evidence."""

_MOST_JOINED = 4
_MOST_SAMPLES = 48


def command_weights(stroke: Stroke) -> dict[Intent, float]:
    """How well each possible command suits the way that the pen went."""
    pull = stroke.pull
    weights = {
        name: each.aptness(pull) for name, each in MANIPULATIONS.items() if each.possible(pull)
    }
    if Intent.DRAG in weights:
        weights[Intent.DRAG] *= math.exp(ANNOTATING * _annotating(stroke))
    return weights


def prior_log_odds(stroke: Stroke, total_weight: float) -> float:
    """The prior log-odds for any command against ink, which are zero on a plain picture.

    `total_weight` is the sum of the `command_weights`.
    """
    aptness = math.log(total_weight)
    if aptness > 0:
        aptness *= APT / math.log(MAX_APTNESS)
    if stroke.hit.selected:
        return aptness + SELECTED
    return aptness + WRITING * writing_before(stroke) + _continuing(stroke)


def _annotating(stroke: Stroke) -> float:
    """From 0 to 1: how surely the pen has stayed on a document that is being read."""
    hit, end = stroke.hit, (stroke.pen[-1, 1], stroke.pen[-1, 2])
    if hit.selected or not (any(hit.scroll_room_px) and hit.target and hit.target.contains(end)):
        return 0.0
    return ramp(hit.target.width / stroke.screen.px_per_mm, *DOCUMENT_WIDTH_MM)


def writing_before(stroke: Stroke) -> float:
    """From 0 to 1: how lately, and how near, the pen has left ink."""
    down_s, x, y = stroke.pen[0].tolist()
    writing = 0.0
    for past in reversed(stroke.recent):
        lately = 1 - ramp(down_s - past.end_s, *WRITING_FADES_S)
        if lately <= writing:
            break
        if past.writing:
            distance_mm = past.bounds.distance_to((x, y)) / stroke.screen.px_per_mm
            writing = max(writing, lately * (1 - ramp(distance_mm, *WRITING_FADES_MM)))
    return writing


def _continuing(stroke: Stroke) -> float:
    """Log-odds from the ink since the last command, which may have moved any ink before it."""
    sketch = list(takewhile(lambda past: past.intent is Intent.DRAW, reversed(stroke.recent)))
    lately = 1 - ramp(stroke.pen[0, 0] - sketch[0].end_s, *SKETCH_FADES_S) if sketch else 0
    if lately == 0:
        return 0.0
    sketching = ramp(sum(past.writing for past in sketch), *SKETCHING_STROKES)
    drawn = [past for past in sketch if past.writing or not _same_way(past, stroke)]
    return float(lately * (SKETCHING * sketching + JOINING * _joining(stroke, drawn)))


def _same_way(past: PastStroke, stroke: Stroke) -> bool:
    """Whether the stroke runs alongside an earlier one, as another try at a command does."""
    dx, dy = (past.pen[-1, 1:] - past.pen[0, 1:]).tolist()
    return abs(cmath.phase(complex(*stroke.shift) * complex(dx, -dy))) <= SAME_ANGLE


def _joining(stroke: Stroke, sketch: list[PastStroke]) -> float:
    """From 0 to 1: how closely either end meets ink. A stroke under way has only its start."""
    px_per_mm = stroke.screen.px_per_mm
    ends = stroke.pen[[0, -1] if stroke.finished else [0]]
    points, reach = ends[:, 1:].tolist(), JOINING_FADES_MM[1] * px_per_mm
    near = [
        past
        for past in sketch
        for left, top, width, height in (past.bounds,)
        for x, y in points
        if -reach < x - left < width + reach and -reach < y - top < height + reach and len(past.pen)
    ]
    paths = (positions(thinned(past.pen, _MOST_SAMPLES)) for past in near[:_MOST_JOINED])
    gap_px = min((np.min(distances_to(path, positions(ends))) for path in paths), default=reach)
    return 1 - ramp(gap_px / px_per_mm, *JOINING_FADES_MM)
