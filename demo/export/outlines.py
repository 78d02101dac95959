"""Ink as the outline of a polygon, for SVG and PDF."""

import math
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import msgspec
import numpy as np

from ...engine.document.document import Document
from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame
from ...engine.numeric.on_demand import OnDemandKernel
from ...engine.numeric.samples import Floats
from ..ui import ink_kernels
from ..ui.painter import Work
from ..ui.stamp import discs
from .threads import awaited

_ARC_STEP = math.pi / 8
_MOST_POINTS_A_TURN = 10
_SAMPLES_WORTH_COMPILING = 10_000
_SAMPLES_A_STROKE = 2
"""What a stroke costs beyond its samples."""


def corners(ink: Ink, frame: Frame, between: bytes) -> bytes:
    """Each `x y` of one polygon whose inside, by the nonzero rule, is the stroke."""
    points = _around(discs(ink, frame.scale)) + frame.point(ink.origin)
    # The JSON encoder writes numbers several times as fast as Python's formatting does.
    written = msgspec.json.encode(points.round(2).tolist())
    return written[2:-2].replace(b"],[", between).replace(b",", b" ")


def prepare(document: Document, pool: ThreadPoolExecutor) -> Work:
    """Compiles, if that is the quicker way to outline this many samples."""
    strokes = (ink for layer in document.layers.values() for ink in layer.unordered())
    totals = accumulate(ink.sample_count + _SAMPLES_A_STROKE for ink in strokes)
    if any(total > _SAMPLES_WORTH_COMPILING for total in totals):
        yield from awaited(pool.submit(_warm_up))


def _warm_up() -> None:
    ink_kernels.warm_up()
    _around.compiled(np.ones((1, 3)))


@OnDemandKernel
def _around(path: Floats) -> Floats:
    """Out along one edge of a chain of discs and back along the other, with an arc at each turn."""
    last = len(path) - 1
    headings = np.zeros(max(last, 1))
    for i in range(last):
        headings[i] = math.atan2(path[i + 1, 1] - path[i, 1], path[i + 1, 0] - path[i, 0])
    points = np.empty((2 * len(path) * _MOST_POINTS_A_TURN, 2))
    count, arriving = 0, headings[0] + math.pi
    for step in range(2 * len(headings)):
        back = step >= len(headings)
        disc = max(2 * last - step, 0) if back else step
        leaving = headings[max(disc - 1, 0)] + math.pi if back else headings[disc]
        # Half a turn, as at each end, goes round the outside.
        turn = math.pi + 1e-6 - (math.pi + 1e-6 - leaving + arriving) % (2 * math.pi)
        inside = turn < -_ARC_STEP
        corners = 3 if inside else 1 if turn < _ARC_STEP else int(turn / _ARC_STEP) + 2
        for corner in range(corners):
            share = corner / (corners - 1) if corners > 1 else 0.5
            angle = arriving + share * turn - math.pi / 2
            # On the inside of a sharp turn the edge dips to the centre, so that it cuts no hole.
            reach = 0.0 if inside and corner == 1 else path[disc, 2]
            points[count, 0] = path[disc, 0] + reach * math.cos(angle)
            points[count, 1] = path[disc, 1] + reach * math.sin(angle)
            count += 1
        arriving = leaving
    return points[:count]
