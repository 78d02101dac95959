"""Converts HEIC pictures to JPEG or PNG in a child process, since a bad one can crash libheif."""

from functools import lru_cache

from . import raster
from .process import ChildProcess

_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs")


def is_heif(data: bytes) -> bool:
    """Whether the data is HEIC, by its brands, since AVIF uses the same container."""
    brands = data[8 : min(int.from_bytes(data[:4], "big"), 256)]
    return data[4:8] == b"ftyp" and any(brand in brands for brand in _BRANDS)


@lru_cache(maxsize=4)
def converted(data: bytes) -> bytes:
    """A HEIC picture as JPEG or PNG: upright, in sRGB and without metadata."""
    return bytes(_PROCESS.call(data))


def _convert(data: bytes) -> bytes:
    """Converts a picture in the child process, the only one whose Pillow can open HEIC."""
    from pi_heif import register_heif_opener

    register_heif_opener()
    return raster.encoded(raster.decode(data), photograph=True)


_PROCESS = ChildProcess(_convert, raster.DAMAGED)
