"""Reading pictures: whatever Pillow opens, and SVG."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import ExifTags, Image, ImageOps

from ..errors import InputError

MAX_PICTURE_BYTES = 64 * 2**20
MAX_PICTURE_PIXELS = 120_000_000
RASTER_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".svg")

_TOO_LARGE = f"a picture may have at most {MAX_PICTURE_PIXELS // 10**6} megapixels"
_TURNED_SIDEWAYS = (5, 6, 7, 8)


def read_picture(path: Path) -> bytes:
    """The file's bytes, once they are known to decode."""
    if path.stat().st_size > MAX_PICTURE_BYTES:
        raise InputError(f"a picture file may be at most {MAX_PICTURE_BYTES >> 20} MB", path)
    data = path.read_bytes()
    try:
        size_of(data)
        if not is_svg(data):
            decode(data, (1, 1))
        elif unsupported := re.search(rb"<(style|text|image|use|filter|mask|pattern)\b", data):
            raise InputError(
                f"SVG with <{unsupported[1].decode()}> cannot be shown; save it as PNG"
            )
    except InputError as error:
        raise InputError(error.cause, path) from error
    return data


def is_svg(data: bytes) -> bool:
    return data[:256].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def size_of(data: bytes) -> tuple[float, float]:
    """Width and height, the right way up, from the picture's header alone."""
    if is_svg(data):
        return _svg_size(data)
    with _opened(data) as image:
        sideways = image.getexif().get(ExifTags.Base.Orientation) in _TURNED_SIDEWAYS
        return (image.height, image.width) if sideways else image.size


def decode(data: bytes, size: tuple[int, int]) -> Image.Image:
    """A raster picture at this size: upright, and RGBA only if it has transparency."""
    with _opened(data) as image:
        image.draft(None, (max(size), max(size)))
        upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    coloured = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    return coloured.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(io.BytesIO(data), formats=RASTER_FORMATS)
        with image:
            if image.width * image.height > MAX_PICTURE_PIXELS:
                raise InputError(_TOO_LARGE)
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except Image.UnidentifiedImageError as error:
        raise InputError(f"not a picture ({', '.join(RASTER_FORMATS)} or SVG)") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError("the picture is damaged or cut short") from error


def _svg_size(data: bytes) -> tuple[float, float]:
    try:
        _, root = next(ElementTree.iterparse(io.BytesIO(data), events=["start"]))
        lengths = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
        *_, width, height = map(float, re.findall(r"[\d.]+", lengths))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError("not an SVG picture with a size") from error
    if not (root.tag.endswith("svg") and 0 < width < 1e9 and 0 < height < 1e9):
        raise InputError("not an SVG picture with a size")
    return width, height
