"""Small images that are drawn again and again: lines of text, icons, corners and shadows."""

import io
import math
from collections.abc import Hashable
from functools import lru_cache

import numpy as np
import pygame
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from PIL import Image

from ... import content
from ...engine.numeric.geometry import Point
from ...engine.numeric.samples import Floats
from . import glyphs
from .theme import Colour

_LARGEST_KEPT_PIXELS = 200_000


def surface_cache(megabytes: int) -> LRUCache[Hashable, pygame.Surface]:
    """A least-recently-used cache of surfaces, limited to this much memory."""
    return LRUCache(megabytes * 2**20, lambda surface: 4 * surface.width * surface.height + 1024)


def surface_of(image: Image.Image) -> pygame.Surface:
    """An image as a surface in the screen's channel order, which makes blits much faster."""
    pixels = image.convert("RGBA").tobytes("raw", "BGRA")
    surface = pygame.image.frombuffer(pixels, image.size, "BGRA")
    if image.mode == "RGB":
        surface.set_alpha(None)
    return surface


def write(
    surface: pygame.Surface, line: str, at: Point, size_px: float, colour: Colour, bold: bool
) -> None:
    """Draws a line of text from its top left. A very large one is rendered only where visible."""
    x, y = math.floor(at[0] + 0.5), math.floor(at[1] + 0.5)
    box = glyphs.box_of(line, size_px, bold)
    if box.width * box.height > _LARGEST_KEPT_PIXELS:
        if part := box.clip(surface.get_clip().move(-x, -y)):
            surface.blit(glyphs.render(line, size_px, colour, bold, part), part.move(x, y))
    else:
        surface.blit(_line_of_text(line, size_px, colour, bold), box.move(x, y))


@cached(surface_cache(24))
def _line_of_text(line: str, size_px: float, colour: Colour, bold: bool) -> pygame.Surface:
    return glyphs.render(line, size_px, colour, bold, glyphs.box_of(line, size_px, bold))


@lru_cache(maxsize=512)
def icon(name: str, size_px: int, colour: Colour) -> pygame.Surface:
    drawing = io.BytesIO((content.ICONS / f"{name}.svg").read_bytes())
    shape = pygame.image.load_sized_svg(drawing, (size_px, size_px))
    return _tinted(pygame.surfarray.array_alpha(shape) / 255, colour)


@cached(surface_cache(8))
def ring(radius_px: int, width_px: int, colour: Colour) -> pygame.Surface:
    """An antialiased ring, or a disc if `width_px` is the radius. Boxes use it for corners."""
    along = np.arange(2 * radius_px) + 0.5 - radius_px
    depth = radius_px + 0.5 - np.hypot(along[:, None], along)
    hole = (depth - width_px).clip(0, 1) if width_px < radius_px else 0
    return _tinted(depth.clip(0, 1) - hole, colour)


@cached(surface_cache(16))
def shadow(size: tuple[int, int], blur_px: int) -> pygame.Surface:
    """The shadow of a box of this size, extending `blur_px` beyond it."""

    def falloff(length: int) -> Floats:
        along = np.arange(length + 2 * blur_px) + 0.5
        share = (np.minimum(along, along[::-1]) / (2 * blur_px)).clip(0, 1)
        return share**2 * (3 - 2 * share)

    return _tinted(np.outer(falloff(size[0]), falloff(size[1])), (20, 22, 34, 40))


def _tinted(coverage: NDArray[np.floating], colour: Colour) -> pygame.Surface:
    surface = pygame.Surface(coverage.shape, pygame.SRCALPHA)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = coverage * pygame.Color(colour).a + 0.5
    return surface
