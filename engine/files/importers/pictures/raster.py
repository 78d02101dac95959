"""Decoding pictures that are made of pixels, upright and in sRGB."""

import io
import logging
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms

from ....errors import InputError

MAX_PICTURE_PIXELS = 120_000_000
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "HEIF", "AVIF")
UPRIGHT = 1
"""The Exif orientation of a picture that is stored the right way up."""

DAMAGED = "the picture is damaged or cut short"
_TOO_LARGE = f"a picture may have at most {MAX_PICTURE_PIXELS // 10**6} megapixels"
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_SIDEWAYS = (5, 6, 7, 8)
_WHITES = (1, 255, 65_535)
"""The usual white levels in files of floats or wide integers, which do not state theirs."""

_warning_filters = threading.Lock()


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Silences Pillow's warnings of sizes, which are checked here, and of faulty metadata."""
    with _warning_filters, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """Opens a picture without decoding it. Any failure in the block is an `InputError`."""
    try:
        with _without_warnings():
            image = _open(data)
        with image:
            if image.width * image.height > MAX_PICTURE_PIXELS:
                raise InputError(_TOO_LARGE)
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except Image.UnidentifiedImageError as error:
        raise InputError(f"not a picture ({', '.join(FORMATS)} or SVG), or damaged") from error
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError, struct.error) as error:
        raise InputError(DAMAGED) from error


def _open(data: bytes) -> Image.Image:
    # Pillow knows HEIF only in the process that converts it.
    formats = [name for name in FORMATS if name != "HEIF" or name in Image.OPEN]
    try:
        return Image.open(io.BytesIO(data), formats=formats)
    except Image.UnidentifiedImageError:
        if not data.startswith(_TIFF_STARTS):
            raise
    return _float_tiff(data)


def _float_tiff(data: bytes) -> Image.Image:
    """Decodes a TIFF that Pillow cannot read, such as one of colour floats, upright."""
    import tifffile

    logging.getLogger("tifffile").disabled = True
    try:
        with tifffile.TiffFile(io.BytesIO(data)) as file:
            page = file.pages.first
            if page.imagewidth * page.imagelength > MAX_PICTURE_PIXELS or page.nbytes > 2**31:
                raise InputError(_TOO_LARGE)
            values = np.moveaxis(page.asarray(), 0, -1 if page.axes[0] == "S" else 0)
            image = _shades(values[..., :4] if values.ndim == 3 else values, _WHITES)
            image.info["icc_profile"] = page.iccprofile
            turn = _TO_UPRIGHT.get(page.tags.valueof("Orientation"))
    except InputError:
        raise
    except Exception as error:  # The library has no one class for what a file can get wrong.
        raise InputError(f"{DAMAGED}, or a kind of TIFF that cannot be read") from error
    return image if turn is None else image.transpose(turn)


def orientation_of(image: Image.Image, data: bytes) -> int:
    """The Exif orientation that is still to be applied to its decoded pixels."""
    if image.format == "TIFF":  # Pillow turns these itself.
        return UPRIGHT
    # Pillow would decode a whole PNG to look for Exif data at its end.
    look_in = Image.Image if image.format == "PNG" and b"eXIf" not in data else type(image)
    with _without_warnings(), suppress(SyntaxError, ValueError, struct.error):
        if (found := look_in.getexif(image).get(ExifTags.Base.Orientation)) in _TO_UPRIGHT:
            return int(found)
    return UPRIGHT


def size_of(data: bytes) -> tuple[int, int]:
    with opened(data) as image:
        return image.size[::-1] if orientation_of(image, data) in _SIDEWAYS else image.size


def decode(data: bytes, size: tuple[int, int] | None = None) -> Image.Image:
    """Decodes a picture at `size` or its own, upright and in sRGB.

    The result is RGBA if the picture has transparency, and otherwise RGB.
    """
    with opened(data) as image:
        orientation = orientation_of(image, data)
        size = size[::-1] if size and orientation in _SIDEWAYS else size
        image.draft(None, size)
        image.load()
        pixels = _in_eight_bits(image)
        if size:
            pixels = pixels.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
        pixels = _in_srgb(pixels, image.info.get("icc_profile"))
    pixels.info.clear()
    return pixels if orientation == UPRIGHT else pixels.transpose(_TO_UPRIGHT[orientation])


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """The image with eight bits a channel, as L, LA, RGB, RGBA or CMYK."""
    if image.mode[0] in "IF":
        return _shades(np.asarray(image), _WHITES[-1:] if "16" in image.mode else _WHITES)
    mode = "L" if image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    mode += "A" if image.has_transparency_data else ""
    return image if image.mode == mode else image.convert(mode)


def _shades(values: NDArray[Any], whites: tuple[int, ...]) -> Image.Image:
    values = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0, neginf=0)
    low, high = min(float(values.min()), 0), float(values.max())
    # Rendered pictures have highlights a little above their white.
    white = next((white for white in whites if high <= 2 * white), high)
    shades = (values - low) * (255 / (white - low)) + 0.5
    return Image.fromarray(shades.clip(0, 255).astype(np.uint8))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = image.mode.removesuffix("A")
    transform = to_srgb(profile, mode) if profile else None
    if transform is None:
        return image.convert("RGB" if image.mode == mode else "RGBA")
    result = transform.apply(image.convert(mode))
    if image.mode != mode:
        result.putalpha(image.getchannel("A"))
    return result


@lru_cache(maxsize=16)
def to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """The transform from an ICC profile to sRGB, or None if the profile is unusable."""
    # Without its cache of one pixel, a transform can be shared between threads.
    flags = ImageCms.Flags.NOCACHE
    try:
        return ImageCms.buildTransform(
            io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags
        )
    except ImageCms.PyCMSError:
        return None


def encoded(image: Image.Image, *, photograph: bool) -> bytes:
    """Encodes an image as PNG or, if it is a photograph with no transparency, as JPEG."""
    buffer = io.BytesIO()
    if photograph and image.mode == "RGB":
        image.save(buffer, "JPEG", quality=95, subsampling=0)
    else:
        image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
