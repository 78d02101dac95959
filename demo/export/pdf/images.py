"""Pictures as PDF's image objects."""

import zlib
from typing import NamedTuple

import pikepdf
from pikepdf import Name
from PIL import Image

from ....engine.files.importers.pictures import raster
from ..embedding import JPEG_START, Embedded

_MOST_COLOURS_OF_PRINT = 20_000


class PdfImage(NamedTuple):
    """A compressed picture. Making one is slow and needs no PDF file, so any thread can."""

    size: tuple[int, int]
    grey: bool
    filter: str
    data: bytes
    profile: bytes | None = None
    opacity: bytes | None = None

    @classmethod
    def of(cls, picture: Embedded) -> "PdfImage":
        if picture.is_photograph and (data := picture.file()).startswith(JPEG_START):
            with raster.opened(data) as image:
                grey, profile = image.mode == "L", image.info.get("icc_profile")
                usable = profile if profile and raster.to_srgb(profile, image.mode) else None
                return cls(image.size, grey, "/DCTDecode", data, usable)
        return cls._lossless(picture.pixels())

    @classmethod
    def of_page(cls, image: Image.Image) -> "PdfImage":
        """A rendered page, as a JPEG if it has a photograph's many colours."""
        if image.getcolors(_MOST_COLOURS_OF_PRINT):
            return cls._lossless(image)
        return cls(image.size, False, "/DCTDecode", raster.encoded(image, photograph=True))

    @classmethod
    def _lossless(cls, image: Image.Image) -> "PdfImage":
        colours = zlib.compress(image.convert("RGB").tobytes(), 3)
        opacity = zlib.compress(image.tobytes("raw", "A"), 3) if image.mode == "RGBA" else None
        return cls(image.size, False, "/FlateDecode", colours, opacity=opacity)

    def added_to(self, pdf: pikepdf.Pdf) -> pikepdf.Object:
        space: object = Name.DeviceGray if self.grey else Name.DeviceRGB
        if self.profile:
            space = [Name.ICCBased, pdf.make_stream(self.profile, N=1 if self.grey else 3)]
        image = pdf.make_stream(
            self.data,
            Type=Name.XObject,
            Subtype=Name.Image,
            Width=self.size[0],
            Height=self.size[1],
            BitsPerComponent=8,
            ColorSpace=space,
            Filter=Name(self.filter),
        )
        if self.opacity:
            image.SMask = PdfImage(self.size, True, self.filter, self.opacity).added_to(pdf)
        return image
