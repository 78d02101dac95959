"""Pictures as SVG and PDF files hold them: without metadata, and without what is cropped off."""

import math
from typing import NamedTuple

from PIL import Image

from ...engine.errors import InputError
from ...engine.files.importers import pictures
from ...engine.files.importers.pictures import metadata, raster
from ...engine.numeric.geometry import Rect, clamp
from ..ui.pictures import PLACEHOLDER, Source, bytes_of, fitted_image

Matrix = tuple[float, float, float, float, float, float]
"""As in SVG and PDF: x becomes ax + cy + e, and y becomes bx + dy + f."""

JPEG_START = b"\xff\xd8"
LONGEST_SIDE_PX = 4096
SVG_SIDE_PX = (512, 2400)
SVG_PX_PER_POINT = 4

_TO_UPRIGHT: dict[int, Matrix] = {
    1: (1, 0, 0, 1, 0, 0),
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, 1, 1, 0, 0, 0),
    6: (0, 1, -1, 0, 1, 0),
    7: (0, -1, -1, 0, 1, 1),
    8: (0, -1, 1, 0, 0, 1),
}
"""For each Exif orientation, within the unit square."""


class Embedded(NamedTuple):
    """A picture in an export. With no `size`, its own bytes will do."""

    data: bytes
    size: tuple[int, int] | None = None
    kept: tuple[int, int, int, int] | None = None
    """The left, top, right and bottom of what is not cropped off, at that size."""

    @property
    def is_photograph(self) -> bool:
        return self.data.startswith(JPEG_START)

    def pixels(self) -> Image.Image:
        return fitted_image(self.data, self.size or raster.size_of(self.data)).crop(self.kept)

    def file(self) -> bytes:
        """As JPEG, PNG or SVG."""
        if self.size:
            return raster.encoded(self.pixels(), photograph=self.is_photograph)
        if pictures.is_svg(self.data):
            return pictures.without_metadata(self.data)
        return metadata.stripped(self.data, keep_orientation=False)


def placed(source: Source, rect: Rect, clip: Rect, *, vectors: bool) -> tuple[Embedded, Matrix]:
    """A picture fitted to `rect`, and the matrix that takes the unit square to its place.

    A JPEG goes in as it is wherever it can, and is turned by the matrix. With `vectors`, so does
    an SVG picture.
    """
    try:
        data = bytes_of(source)
        width, height = pictures.size_of(data)
    except (InputError, OSError):
        return placed(PLACEHOLDER, rect, clip, vectors=vectors)
    rect, is_svg = rect.fitted(width, height), pictures.is_svg(data)
    shown, longest = rect.clipped(clip), max(width, height)
    cropped = not (
        math.isclose(shown.width, rect.width) and math.isclose(shown.height, rect.height)
    )
    if not cropped and is_svg and vectors:
        return Embedded(data), onto(rect)
    if not (cropped or is_svg) and longest <= LONGEST_SIDE_PX:
        with raster.opened(data) as image:
            if image.format in ("JPEG", "MPO") and image.mode in ("RGB", "L"):
                return Embedded(data), onto(rect, raster.orientation_of(image, data))
    svg_px = clamp(max(rect.width, rect.height) * SVG_PX_PER_POINT, *SVG_SIDE_PX)
    scale = (svg_px if is_svg else min(LONGEST_SIDE_PX, longest)) / longest
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    if not cropped:
        return Embedded(data, size), onto(rect)
    part = shown.moved(-rect.x, -rect.y).scaled(size[0] / rect.width)
    left, top = min(round(part.x), size[0] - 1), min(round(part.y), size[1] - 1)
    kept = left, top, max(round(part.right), left + 1), max(round(part.bottom), top + 1)
    return Embedded(data, size, kept), onto(shown)


def onto(rect: Rect, orientation: int = raster.UPRIGHT) -> Matrix:
    a, b, c, d, e, f = _TO_UPRIGHT[orientation]
    x, y, width, height = rect
    return a * width, b * height, c * width, d * height, x + e * width, y + f * height
