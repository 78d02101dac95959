"""Pictures and PDF pages as SVG and PDF files hold them: with no metadata and no hidden part."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pixels
from PIL import ImageDraw

from ...engine.errors import InputError
from ...engine.files.importers import pdf, pictures
from ...engine.files.importers.pictures import metadata, raster
from ...engine.numeric.geometry import Rect, clamp
from ..ui.pictures import PLACEHOLDER, Source, bytes_of, fitted_image
from .display_list import Image, PdfPage

if TYPE_CHECKING:
    from shapely import Geometry

Matrix = tuple[float, float, float, float, float, float]
"""An affine matrix as in SVG and PDF: x becomes ax + cy + e, and y becomes bx + dy + f."""
PixelBox = tuple[int, int, int, int]
"""A box of pixels: left, top, right and bottom."""

JPEG_START = b"\xff\xd8"
LONGEST_SIDE_PX = 4096
SVG_SIDE_PX = (512, 2400)
SVG_PX_PER_UNIT = 3

_OPACITY_PX = 256
_OPAQUE = 250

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
"""The matrix that turns the unit square upright, for each Exif orientation."""


class Part(NamedTuple):
    """The part of a picture or page that shows."""

    size: tuple[int, int]
    """The size of the whole, in pixels."""
    kept: PixelBox
    rect: Rect
    """The area that the kept pixels cover."""
    shown: Geometry | None

    @classmethod
    def of(cls, rect: Rect, shown: Geometry | None, size: tuple[int, int]) -> Part:
        if shown is None:
            return cls(size, (0, 0, *size), rect, None)
        across, down = size[0] / rect.width, size[1] / rect.height
        around = Rect.spanning(shown.bounds[:2], shown.bounds[2:]).clipped(rect)
        x, y = around.x - rect.x, around.y - rect.y
        left, top = min(round(x * across), size[0] - 1), min(round(y * down), size[1] - 1)
        right = max(round((x + around.width) * across), left + 1)
        bottom = max(round((y + around.height) * down), top + 1)
        return cls(size, (left, top, right, bottom), around, shown)

    def blanked(self, image: Pixels.Image) -> Pixels.Image:
        """The kept pixels, with white wherever they are covered."""
        if self.shown is None:
            return image
        white = Pixels.new(image.mode, image.size, "white")
        return Pixels.composite(image, white, mask_of(self.shown, self.rect, image.size))


class Embedded(NamedTuple):
    """A picture in an export. If `part` is None, the original pixels are used unchanged."""

    data: bytes
    part: Part | None = None

    @property
    def is_photograph(self) -> bool:
        return self.data.startswith(JPEG_START)

    def pixels(self) -> Pixels.Image:
        if self.part is None:
            return fitted_image(self.data, raster.size_of(self.data))
        image = fitted_image(self.data, self.part.size).crop(self.part.kept)
        if image.mode == "RGBA":  # Premultiplying clears the colours of transparent pixels.
            image = image.convert("RGBa").convert("RGBA")
        return self.part.blanked(image)

    def file(self) -> bytes:
        """The picture as JPEG, PNG or SVG."""
        if self.part:
            return raster.encoded(self.pixels(), photograph=self.is_photograph)
        if pictures.is_svg(self.data):
            return pictures.without_metadata(self.data)
        return metadata.stripped(self.data, keep_orientation=False)


def placed(image: Image, *, vectors: bool) -> tuple[Embedded, Matrix]:
    """A picture for a file, and the matrix that takes the unit square to its place.

    A JPEG goes in as it is wherever it can, and is turned by the matrix. With `vectors`, so does
    an SVG picture.
    """
    data, rect = _readable(image.source), picture_rect(image)
    width, height = pictures.size_of(data)
    is_svg, longest, shown = pictures.is_svg(data), max(width, height), image.shown
    if shown is None and is_svg and vectors:
        return Embedded(data), onto(rect)
    if shown is None and not is_svg and longest <= LONGEST_SIDE_PX:
        with raster.opened(data) as opened:
            if opened.format in ("JPEG", "MPO") and opened.mode in ("RGB", "L"):
                return Embedded(data), onto(rect, raster.orientation_of(opened, data))
    svg_px = clamp(max(rect.width, rect.height) * SVG_PX_PER_UNIT, *SVG_SIDE_PX)
    scale = (svg_px if is_svg else min(LONGEST_SIDE_PX, longest)) / longest
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    # Copies of a whole picture share one image, wherever they lie.
    part = Part.of(Rect(0, 0, 1, 1) if shown is None else rect, shown, size)
    return Embedded(data, part), onto(rect if shown is None else part.rect)


def picture_rect(image: Image) -> Rect:
    """The part of its box that a picture fills."""
    return image.rect.fitted(*pictures.size_of(_readable(image.source)))


def opaque_pixels(source: Source) -> NDArray[np.bool_]:
    """A coarse image that is true where nothing shows through a picture."""
    data = _readable(source)
    if not data.startswith(JPEG_START):
        image = fitted_image(data, (_OPACITY_PX, _OPACITY_PX))
        if image.mode == "RGBA":
            return np.asarray(image.getchannel("A")) >= _OPAQUE
    return np.ones((1, 1), bool)


def page_part(page: PdfPage, width_px: float) -> Part:
    """The part of a PDF's page that shows, where the page is at most this wide."""
    rect = page.rect
    height = rect.height if page.shown is None else page.shown.bounds[3] - page.shown.bounds[1]
    scale = min(width_px / rect.width, LONGEST_SIDE_PX / max(rect.width, height))
    return Part.of(
        rect, page.shown, (math.ceil(rect.width * scale), math.ceil(rect.height * scale))
    )


def page_pixels(page: PdfPage, part: Part) -> Pixels.Image:
    """Renders a part of a PDF's page, or a blank image if the page is damaged."""
    left, top, right, bottom = part.kept
    try:
        image = pdf.render(
            page.data, page.index, part.size, (left, top, right - left, bottom - top)
        )
    except InputError:
        return Pixels.new("RGB", (1, 1), "white")
    return part.blanked(image)


def mask_of(shown: Geometry, rect: Rect, size: tuple[int, int]) -> Pixels.Image:
    """An image of `rect` that is set wherever a pixel touches what is shown."""
    import shapely

    across, down = size[0] / rect.width, size[1] / rect.height
    in_pixels = shapely.transform(shown, lambda xy: (xy - rect[:2]) * (across, down) - 0.5)
    mask = Pixels.new("1", size)
    draw = ImageDraw.Draw(mask)
    parts = shapely.get_parts(in_pixels.buffer(1, join_style="mitre"))
    # Larger parts go first, so that their holes do not erase the islands within.
    for part in sorted(parts, key=lambda part: -part.envelope.area):
        for place, ring in enumerate([part.exterior, *part.interiors]):
            draw.polygon(list(ring.coords), fill=place == 0, outline=1)
    return mask


def onto(rect: Rect, orientation: int = raster.UPRIGHT) -> Matrix:
    """The matrix that maps the unit square onto `rect`, turned upright by Exif `orientation`."""
    a, b, c, d, e, f = _TO_UPRIGHT[orientation]
    x, y, width, height = rect
    return a * width, b * height, c * width, d * height, x + e * width, y + f * height


def _readable(source: Source) -> bytes:
    """A picture's bytes, or else the placeholder's."""
    try:
        pictures.size_of(data := bytes_of(source))
    except (InputError, OSError):
        return bytes_of(PLACEHOLDER)
    return data
