"""What SVG and PDF share: ink as an outline, and pictures in a form that any reader shows."""

import io
import math
from pathlib import Path

import numpy as np

from ...engine.document.ink import Ink
from ...engine.errors import InputError
from ...engine.importers import pictures
from ...engine.importers.pictures import raster
from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.samples import Floats
from ..ui.deferred import Deferred
from ..ui.pictures import PLACEHOLDER, Source
from ..ui.stamp import discs

EVERYWHERE = Rect(-1e12, -1e12, 2e12, 2e12)
LONGEST_PICTURE_SIDE_PX = 4096

_ARC_STEP = math.pi / 8
_MOST_POINTS_A_TURN = 10


def outline(ink: Ink, frame: Frame) -> Floats:
    """The corners of one polygon whose inside, by the nonzero rule, is the stroke."""
    return _around(discs(ink, frame.scale)) + frame.point(ink.origin)


def formatted(pattern: str, points: Floats) -> str:
    """The pattern once for each point, with its x and y."""
    return (pattern * len(points)) % tuple(points.ravel().tolist())


def warm_up() -> None:
    _around.compile_for(np.ones((1, 3)))


@Deferred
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


def embeddable(source: Source) -> tuple[str, bytes, tuple[float, float]]:
    """A media type, bytes and a size. A photograph is turned upright and loses its metadata."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    try:
        width, height = pictures.size_of(data)
        if pictures.is_svg(data):
            return "image/svg+xml", data, (width, height)
        shrink = min(LONGEST_PICTURE_SIDE_PX / max(width, height), 1)
        image = raster.decode(data, (max(round(width * shrink), 1), max(round(height * shrink), 1)))
    except InputError:
        return embeddable(PLACEHOLDER)
    form, encoded = "jpeg" if data.startswith(b"\xff\xd8") else "png", io.BytesIO()
    image.info.clear()
    image.save(encoded, form, quality=92, compress_level=3)
    return f"image/{form}", encoded.getvalue(), (width, height)
