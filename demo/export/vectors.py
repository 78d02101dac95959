"""What SVG and PDF share: ink as an outline, and pictures in a form that any reader shows."""

import io
from pathlib import Path

import numpy as np

from ...engine import pictures
from ...engine.document.ink import Ink
from ...engine.errors import InputError
from ...engine.geometry import Frame, Rect
from ...engine.samples import Floats
from ..ui.pictures import PLACEHOLDER, Source
from ..ui.stamp import discs

EVERYWHERE = Rect(-1e12, -1e12, 2e12, 2e12)
LONGEST_PICTURE_SIDE_PX = 4096

_ARC_STEP = np.pi / 6


def outline(ink: Ink, frame: Frame) -> Floats:
    """One closed polygon whose inside, by the nonzero rule, is the stroke.

    It runs out along one edge and back along the other, turning through an arc at each disc.
    """
    path = discs(ink, frame.scale)
    centres = path[:, 0] + 1j * path[:, 1] + complex(*frame.point(ink.origin))
    moved = np.concatenate([[True], abs(np.diff(centres)) > 1e-6])
    centres, radii = centres[moved], path[moved, 2]
    if len(centres) == 1:
        points = centres + radii * np.exp(1j * np.arange(0, 2 * np.pi, _ARC_STEP / 2))
        return np.column_stack([points.real, points.imag])
    centres, radii = (np.concatenate([each, each[-2:0:-1]]) for each in (centres, radii))
    leaving = np.angle(np.roll(centres, -1) - centres)
    arriving = np.roll(leaving, 1)
    turns = np.angle(np.exp(1j * (leaving - arriving)))
    turns[abs(turns) > np.pi - 1e-6] = np.pi
    # On the inside of a sharp turn the edge dips to the centre, so that it cuts no hole.
    counts = np.where(turns < -_ARC_STEP, 3, np.maximum(np.ceil(2 * turns / _ARC_STEP), 1)).astype(
        int
    )
    disc = np.repeat(np.arange(len(centres)), counts)
    place = np.arange(len(disc)) - np.repeat(counts.cumsum() - counts, counts)
    share = np.where(counts[disc] > 1, place / np.maximum(counts[disc] - 1, 1), 0.5)
    reach = radii[disc] * ~((turns[disc] < -_ARC_STEP) & (place == 1))
    points = centres[disc] + reach * np.exp(1j * (arriving[disc] + share * turns[disc] - np.pi / 2))
    return np.column_stack([points.real, points.imag])


def embeddable(source: Source) -> tuple[str, bytes, tuple[float, float]]:
    """A media type, bytes and a size. A photograph is turned upright and loses its metadata."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    try:
        width, height = pictures.size_of(data)
        if pictures.is_svg(data):
            return "image/svg+xml", data, (width, height)
        shrink = min(LONGEST_PICTURE_SIDE_PX / max(width, height), 1)
        image = pictures.decode(
            data, (max(round(width * shrink), 1), max(round(height * shrink), 1))
        )
    except InputError:
        return embeddable(PLACEHOLDER)
    form, encoded = "jpeg" if data.startswith(b"\xff\xd8") else "png", io.BytesIO()
    image.info.clear()
    image.save(encoded, form, quality=92, compress_level=3)
    return f"image/{form}", encoded.getvalue(), (width, height)
