"""Small images that are drawn again and again: lines of text, icons, corners and shadows."""

import io
from collections.abc import Hashable
from functools import lru_cache

import numpy as np
import pygame
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from ... import content
from ...engine.numeric.samples import Floats
from . import text
from .theme import Colour


def surface_cache(megabytes: int) -> LRUCache[Hashable, pygame.Surface]:
    """Forgets what was used longest ago, to stay within this much memory."""
    return LRUCache(megabytes * 2**20, lambda surface: 4 * surface.width * surface.height + 1024)


@cached(surface_cache(24))
def line_of_text(
    line: str, size_px: int, colour: Colour, bold: bool, size: tuple[int, int] | None = None
) -> pygame.Surface:
    if size is None:
        return text.render(line, size_px, colour, bold)
    return pygame.transform.smoothscale(line_of_text(line, size_px, colour, bold), size)


@lru_cache(maxsize=512)
def icon(name: str, size_px: int, colour: Colour) -> pygame.Surface:
    drawing = io.BytesIO((content.ICONS / f"{name}.svg").read_bytes())
    shape = pygame.image.load_sized_svg(drawing, (size_px, size_px))
    return _tinted(pygame.surfarray.array_alpha(shape) / 255, colour)


@cached(surface_cache(8))
def ring(radius_px: int, width_px: int, colour: Colour) -> pygame.Surface:
    """A disc, if it is as wide as its radius. Its quarters are the corners of boxes."""
    along = np.arange(2 * radius_px) + 0.5 - radius_px
    depth = radius_px + 0.5 - np.hypot(along[:, None], along)
    hole = (depth - width_px).clip(0, 1) if width_px < radius_px else 0
    return _tinted(depth.clip(0, 1) - hole, colour)


@cached(surface_cache(16))
def shadow(size: tuple[int, int], blur_px: int) -> pygame.Surface:
    """Reaches `blur_px` beyond a box of this size."""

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
