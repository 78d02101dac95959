"""Reading pictures, raster and SVG, without their metadata."""

from pathlib import Path

from ....errors import InputError
from . import heif, metadata, raster, svg
from .svg import is_svg

__all__ = [
    "MAX_PICTURE_BYTES",
    "SUFFIXES",
    "decodable",
    "is_svg",
    "read_picture",
    "size_of",
    "without_metadata",
]

MAX_PICTURE_BYTES = 64 * 2**20
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp", ".tif", ".tiff"),
    *(".heic", ".heif", ".avif", ".svg"),
)


def read_picture(path: Path) -> bytes:
    """The file's picture without its metadata, once it is known to decode."""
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


def size_of(data: bytes) -> tuple[float, float]:
    """Width and height in pixels, the right way up."""
    return svg.size_of(data) if is_svg(data) else raster.size_of(decodable(data))


def decodable(data: bytes) -> bytes:
    """A file's picture in a format that `raster` or `svg` reads."""
    return heif.converted(data) if heif.is_heif(data) else data
