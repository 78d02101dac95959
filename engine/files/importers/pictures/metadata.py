"""Dropping a raster picture's metadata.

JPEG, PNG and WebP are rebuilt from the parts that are known to bear on their look, so their
pixels are not touched and a kind of metadata that is unknown here is dropped too. Other formats
are decoded and stored anew.
"""

import re
import struct
import zlib
from collections.abc import Iterator

from PIL import ExifTags, Image

from ....errors import InputError
from . import heif, raster

_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_END, _JPEG_COMMENT, _JPEG_APPLICATIONS = 0xD9, 0xFE, range(0xE0, 0xF0)
_JPEG_COLOUR = ((0xE2, b"ICC_P"), (0xEE, b"Adobe"))
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_PNG_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"IDAT")
_WEBP_CHUNKS = (b"VP8X", b"ICCP", b"ANIM", b"ANMF", b"ALPH", b"VP8 ", b"VP8L")
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 8, 4
_EXIF_PREFIX = b"Exif\x00\x00"


def stripped(data: bytes, *, keep_orientation: bool = True) -> bytes:
    """A raster picture with nothing but its pixels, colour profile and orientation."""
    if heif.is_heif(data):
        return heif.converted(data)
    with raster.opened(data) as image:
        orientation = raster.orientation_of(image, data) if keep_orientation else raster.UPRIGHT
        exif = _exif_with(orientation)
        match image.format:
            case "JPEG" | "MPO":
                clean = b"".join(_jpeg(data, exif))
                return data if clean == data else clean  # Reuse the bytes, to save a copy.
            case "PNG":
                return b"".join(_png(data, exif))
            case "WEBP":
                chunks = b"".join(_webp(data, exif))
                return b"RIFF" + struct.pack("<I", 4 + len(chunks)) + b"WEBP" + chunks
        lossy = image.format == "AVIF" or image.info.get("compression") == "jpeg"
    return raster.encoded(raster.decode(data), photograph=lossy)


def _exif_with(orientation: int) -> bytes:
    if orientation == raster.UPRIGHT:
        return b""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif.tobytes().removeprefix(_EXIF_PREFIX)


def _jpeg(data: bytes, exif: bytes) -> Iterator[bytes]:
    """Yields a JPEG's segments without metadata, up to the end of its first picture.

    Phones append previews, depth maps and video.
    """
    yield data[:2]
    if data[6:11] == b"JFIF\x00":
        yield _JFIF
    if exif:
        payload = _EXIF_PREFIX + exif
        yield b"\xff\xe1" + struct.pack(">H", 2 + len(payload)) + payload
    found = _JPEG_MARKER.search(data, 2)
    while found and (kind := found[0][1]) != _JPEG_END:
        start = found.start()
        (length,) = struct.unpack_from(">H", data, start + 2)
        found = _JPEG_MARKER.search(data, start + 2 + length)
        about_it = kind in _JPEG_APPLICATIONS or kind == _JPEG_COMMENT
        if not about_it or (kind, data[start + 4 : start + 9]) in _JPEG_COLOUR:
            yield data[start : found.start() if found else None]
    if found:  # A file that is cut short gets no end marker, so that it still fails.
        yield found[0]


def _png(data: bytes, exif: bytes) -> Iterator[bytes]:
    yield data[:8]
    start = 8
    while start + 8 <= len(data) and (kind := data[start + 4 : start + 8]) != b"IEND":
        end = start + 12 + int.from_bytes(data[start : start + 4], "big")
        if end > len(data):
            raise InputError(raster.DAMAGED)
        if kind in _PNG_CHUNKS:
            yield data[start:end]
        if kind == b"IHDR" and exif:
            yield png_chunk(b"eXIf", exif)
        start = end
    yield png_chunk(b"IEND", b"")


def png_chunk(kind: bytes, payload: bytes) -> bytes:
    body = kind + payload
    return struct.pack(">I", len(payload)) + body + struct.pack(">I", zlib.crc32(body))


def _webp(data: bytes, exif: bytes) -> Iterator[bytes]:
    start, stop = 12, 8 + int.from_bytes(data[4:8], "little")
    while start < stop:
        kind, length = struct.unpack_from("<4sI", data, start)
        end = start + 8 + length + length % 2
        chunk = bytearray(data[start:end])
        if kind == b"VP8X":
            chunk[8] &= ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP)
            chunk[8] |= _WEBP_HAS_EXIF if exif else 0
        if kind in _WEBP_CHUNKS:
            yield bytes(chunk)
        start = end
    if exif:
        yield b"EXIF" + struct.pack("<I", len(exif)) + exif
