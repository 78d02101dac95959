"""The canvas as pixels: a PNG file, a thumbnail, or a picture for the clipboard."""

import io
import math
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pygame
from PIL import Image

from ...engine.document.document import Document
from ...engine.numeric.geometry import Rect
from ..background import awaited, thread_pool
from ..ui import ink_kernels
from ..ui.painter import Painter
from ..ui.pictures import Pictures, Size, Source, fitted, limited
from ..ui.theme import Theme
from ..views import painting
from ..views.object_drawing import ObjectDrawing
from . import layout
from .steps import FileWork

SCALE = 2
MOST_PIXELS = 36_000_000
LARGEST_PX = (16_000, 16_000)

_MOST_PIXELS_AHEAD = 100_000_000


def rendering(document: Document, box: Size, theme: Theme) -> Generator[None, None, Image.Image]:
    """Renders the whole canvas at twice its size, or as large as fits in `box`."""
    with thread_pool() as pool:
        surface = yield from _painted(document, box, theme, pool)
        pixels = surface.size, surface.get_buffer(), "raw", "BGRX"
        return (yield from awaited(pool.submit(Image.frombytes, "RGB", *pixels)))


def png_file(document: Document, theme: Theme, pool: ThreadPoolExecutor) -> FileWork:
    image = yield from rendering(document, LARGEST_PX, theme)
    yield from awaited(pool.submit(image.save, file := io.BytesIO(), "PNG", compress_level=1))
    return file.getvalue()


def _painted(
    document: Document, box: Size, theme: Theme, pool: ThreadPoolExecutor
) -> Generator[None, None, pygame.Surface]:
    page = layout.whole_page(document)
    most = math.sqrt(MOST_PIXELS / (page.width * page.height))
    scale = min(SCALE, most, box[0] / page.width, box[1] / page.height)
    size = max(round(page.width * scale), 1), max(round(page.height * scale), 1)
    compiling = pool.submit(ink_kernels.prepare, document)
    surface = yield from awaited(pool.submit(_paper, size, theme))
    view, pictures = layout.view_of(page, scale), _PicturesAhead(pool)
    for item in document.shown:
        if item.content:
            yield from item.draw(ObjectDrawing(_Survey(pictures), item.frame.within(view), theme))
    yield from awaited(compiling)
    for job in pictures.decoding.values():
        yield from awaited(job)
    paint = Painter(surface, pictures)
    yield from painting.paint_background(paint, document.background, page, view, theme)
    yield from painting.paint_canvas(paint, document, document.shown, view, theme)
    return surface


class _PicturesAhead(Pictures):
    """Pictures that are decoded in parallel before they are painted."""

    def __init__(self, pool: ThreadPoolExecutor) -> None:
        super().__init__()
        self.decoding: dict[tuple[Source, Size], Future[pygame.Surface]] = {}
        self._pool = pool
        self._pixels = 0

    def expect(self, source: Source, box: Size) -> None:
        if min(box) > 0 and (source, box) not in self.decoding:
            size = limited(box)
            self._pixels += size[0] * size[1]
            if self._pixels < _MOST_PIXELS_AHEAD:
                self.decoding[source, box] = self._pool.submit(fitted, source, size)

    def get(self, source: Source, box: Size) -> tuple[pygame.Surface | None, bool]:
        ahead = self.decoding.get((source, box))
        return (ahead.result(), True) if ahead else super().get(source, box)


class _Survey(Painter):
    """Paints nothing, and finds out at what size each picture will be needed."""

    def __init__(self, pictures: _PicturesAhead) -> None:
        super().__init__(pygame.Surface((0, 0)), pictures)
        self._expect = pictures.expect

    def picture(self, source: Source, rect: Rect) -> None:
        self._expect(source, (round(rect.width), round(rect.height)))


def _paper(size: Size, theme: Theme) -> pygame.Surface:
    """A surface in the paper's colour. NumPy fills it, since pygame would hold the GIL."""
    pixels = np.full(size[::-1], int.from_bytes(bytes([255, *theme.paper[:3]]), "big"), np.uint32)
    return pygame.image.frombuffer(pixels.data, size, "BGRA")
