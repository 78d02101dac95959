"""Pictures at the sizes at which they are shown, decoded on a background thread."""

import logging
import math
from pathlib import Path

import pygame
from PIL import Image

from ... import content
from ...engine.errors import InputError, explained
from ...engine.files.importers import pdf, pictures
from ...engine.files.importers.pictures import raster
from ...engine.numeric.geometry import Rect
from ..background import reporting
from . import svg_process
from .pdf_tiles import PdfTiles
from .renderer import Renderer
from .sprites import surface_cache, surface_of

Source = bytes | str | Path
"""A picture's bytes, or its path."""

Size = tuple[int, int]

PLACEHOLDER = content.PICTURES / "placeholder.svg"
LARGEST_DECODED_PIXELS = 6_000_000

log = logging.getLogger(__name__)


class Pictures:
    """Decoded pictures and PDF pages.

    With `background`, a size that is not ready yet is stood in for by the last one that was.
    """

    def __init__(self, *, background: bool = False) -> None:
        self.arrivals = 0
        self.arrived_at: dict[Source, int] = {}
        """For each picture or PDF, the value of `arrivals` when a part of it was last decoded."""
        self.pdf = PdfTiles(background=background)
        self._background = background
        self._ready = surface_cache(96)
        self._latest: dict[Source, Size] = {}
        self._renderer = Renderer(_in_background)
        if background:
            svg_process.wanted.set()

    @property
    def busy(self) -> bool:
        return self._renderer.busy or self.pdf.renderer.busy

    def get(self, source: Source, box: Size) -> tuple[pygame.Surface | None, bool]:
        """The picture fitted to `box`, or else a stand-in or None, and whether it is final."""
        box = limited(box)
        if (source, box) in self._ready:
            return self._ready[source, box], True
        # A picture evicted from the cache at this size is decoded at once. If it were queued, it
        # could be evicted again before it was shown.
        if not self._background or self._latest.get(source) == box:
            surface = _in_background((source, box)) if self._background else fitted(source, box)
            self._ready[source, box] = surface
            return surface, True
        self._renderer.request(source, (source, box))
        return self._ready.get((source, self._latest.get(source))), False

    def collect(self) -> None:
        """Takes in what has been decoded since the last frame."""
        arrived: list[Source] = [*self.pdf.collect()]
        for (source, box), surface in self._renderer.finished():
            self._ready[source, box] = surface
            self._latest[source] = box
            arrived.append(source)
        self.arrivals += len(arrived)
        self.arrived_at.update(dict.fromkeys(arrived, self.arrivals))


def _in_background(job: tuple[Source, Size]) -> pygame.Surface:
    """The fitted picture or, if that fails, the placeholder. The failure is reported."""
    with reporting("Drawing a picture"):
        return fitted(*job)
    return fitted(PLACEHOLDER, job[1])


def limited(box: Size) -> Size:
    """A size, shrunk if need be to at most `LARGEST_DECODED_PIXELS`."""
    shrink = min(math.sqrt(LARGEST_DECODED_PIXELS / (box[0] * box[1])), 1)
    return math.ceil(box[0] * shrink), math.ceil(box[1] * shrink)


def bytes_of(source: Source) -> bytes:
    return pictures.decodable(source if isinstance(source, bytes) else Path(source).read_bytes())


def fitted(source: Source, box: Size) -> pygame.Surface:
    return surface_of(fitted_image(source, box))


def fitted_image(source: Source, box: Size) -> Image.Image:
    """A picture or a PDF's first page, as large as fits in `box`, or else the placeholder."""
    try:
        if isinstance(source, Path) and source.suffix.lower() == pdf.SUFFIX:
            data = pdf.read_pdf(source)
            return pdf.render(data, 0, _within(box, pdf.page_sizes(data)[0]))
        data = bytes_of(source)
        size = _within(box, pictures.size_of(data))
        return (svg_process.render if pictures.is_svg(data) else raster.decode)(data, size)
    except (InputError, OSError) as error:
        if source == PLACEHOLDER or isinstance(error, svg_process.NotDrawnError):
            raise
        named = "a picture" if isinstance(source, bytes) else source
        log.warning("%s: %s", named, explained(error).cause)
        return fitted_image(PLACEHOLDER, box)


def _within(box: Size, size: tuple[float, float]) -> Size:
    rect = Rect(0, 0, *box).fitted(*size)
    return max(round(rect.width), 1), max(round(rect.height), 1)
