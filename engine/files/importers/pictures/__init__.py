"""Reading pictures, raster and SVG, without their metadata."""

import math
from pathlib import Path

from PIL import Image

from ....errors import InputError
from ....numeric.geometry import Rect
from . import heif, metadata, raster, svg
from .svg import is_svg

__all__ = [
    "MAX_PICTURE_BYTES",
    "SUFFIXES",
    "decodable",
    "is_opaque",
    "is_svg",
    "part_of",
    "read_picture",
    "size_of",
    "without_metadata",
]

MAX_PICTURE_BYTES = 64 * 2**20
_SVG_PART_PX = 2400
_OPACITY_PX = 256
_OPAQUE = 250
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp", ".tif", ".tiff"),
    *(".heic", ".heif", ".avif", ".svg"),
)


def read_picture(path: Path) -> bytes:
    """Reads a picture without its metadata, and raises `InputError` unless it decodes."""
    if path.stat().st_size > MAX_PICTURE_BYTES:
        raise InputError(f"a picture file may be at most {MAX_PICTURE_BYTES >> 20} MB", path)
    try:
        data = without_metadata(path.read_bytes())
        if is_svg(data):
            svg.render(data, (16, 16))
        else:
            raster.decode(data, (1, 1))
    except InputError as error:
        raise InputError(error.cause, path) from error
    return data


def without_metadata(data: bytes) -> bytes:
    """A picture that looks the same and says nothing of where, when or by whom it was made.

    One that is clean already is returned as it is. Raises `InputError` for what is no picture.
    """
    clean = svg.self_contained(data) if is_svg(data) else metadata.stripped(data)
    return data if clean == data else clean


def part_of(data: bytes, placed: Rect, area: Rect, shown: Rect) -> bytes:
    """Crops a picture that fills `placed` to `area`, leaving all outside `shown` transparent."""
    if is_svg(data):
        size = Rect(0, 0, _SVG_PART_PX, _SVG_PART_PX).fitted(*svg.size_of(data))[2:]
        image = svg.render(data, (math.ceil(size[0]), math.ceil(size[1])))
    else:
        image = raster.decode(data)

    def pixels(rect: Rect) -> tuple[int, int, int, int]:
        part = rect.moved(-placed.x, -placed.y).scaled(image.width / placed.width)
        left, top = round(part.x), round(part.y)
        return left, top, max(round(part.right), left + 1), max(round(part.bottom), top + 1)

    kept, wanted = pixels(placed.clipped(shown)), pixels(area)
    part = image.crop(kept)
    if kept != wanted:
        whole = Image.new("RGBA", (wanted[2] - wanted[0], wanted[3] - wanted[1]))
        whole.paste(part, (kept[0] - wanted[0], kept[1] - wanted[1]))
        part = whole
    return raster.encoded(part, photograph=data.startswith(b"\xff\xd8"))


def is_opaque(data: bytes) -> bool:
    """Whether nothing shows through any part of a picture."""
    if data.startswith(b"\xff\xd8"):
        return True
    size = _OPACITY_PX, _OPACITY_PX
    image = svg.render(data, size) if is_svg(data) else raster.decode(decodable(data), size)
    return image.mode != "RGBA" or not any(image.getchannel("A").histogram()[:_OPAQUE])


def size_of(data: bytes) -> tuple[float, float]:
    """A picture's width and height in pixels, after its Exif orientation."""
    return svg.size_of(data) if is_svg(data) else raster.size_of(decodable(data))


def decodable(data: bytes) -> bytes:
    """A picture in a format that `raster` or `svg` reads. Only HEIC needs converting."""
    return heif.converted(data) if heif.is_heif(data) else data
