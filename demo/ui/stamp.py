"""A clear surface on which one stroke is rasterised before it is blended in."""

from functools import lru_cache

import numpy as np
import pygame

from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame
from ...engine.numeric.samples import Floats
from . import ink_kernels
from .theme import Colour, Tint


def discs(ink: Ink, scale: float) -> Floats:
    """The ink as it is shown, `scale` times its size: x and y from its origin, and radius."""
    rows = np.frombuffer(ink.rows, np.float32).reshape(-1, 3)
    mm, radius = float(ink.units_per_mm * scale), float(ink.width * scale / 2)
    pressures = np.frombuffer(ink.pressures, np.uint8)
    return ink_kernels.trace(rows, pressures, float(scale), mm, radius, ink.nib.highlighter)


class Stamp:
    """A clear surface that holds one stroke."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._pixels = np.zeros(size[::-1], np.uint32)
        self.surface = pygame.image.frombuffer(self._pixels.data, size, "BGRA")

    def press(self, ink: Ink, frame: Frame, colour: Colour, area: pygame.Rect) -> None:
        """Rasterises a stroke, replacing all that was in `area`."""
        red, green, blue, opacity = pygame.Color(colour)
        area = area.clip(self.surface.get_rect())
        x, y = frame.point(ink.origin)
        ink_kernels.cover(
            self._pixels,
            discs(ink, frame.scale),
            (float(x), float(y)),
            (area.left, area.top, area.right, area.bottom),
            red << 16 | green << 8 | blue,
            opacity,
        )

    def put_on(self, surface: pygame.Surface, area: pygame.Rect, colour: Colour) -> None:
        """Blends `area` onto a surface, by multiplying if the colour is a `Tint`."""
        if not isinstance(colour, Tint):
            surface.blit(self.surface, area, area)
            return
        area = area.clip(surface.get_clip())
        over_white = pygame.Surface(area.size, depth=32)
        over_white.fill("white")
        over_white.blit(self.surface, (0, 0), area)
        surface.blit(over_white, area, special_flags=pygame.BLEND_RGB_MULT)
        if surface.get_flags() & pygame.SRCALPHA:
            # Where the surface is clear there is nothing to multiply, so the stroke goes beneath.
            both = pygame.Surface(area.size, pygame.SRCALPHA)
            both.blits([(self.surface, (0, 0), area), (surface, (0, 0), area)])
            surface.fill(0, area)
            surface.blit(both, area)

    def clear(self, area: pygame.Rect) -> None:
        self.surface.fill(0, area)


@lru_cache(maxsize=3)
def scratch(size: tuple[int, int]) -> Stamp:
    """A shared stamp of this size, which the next caller may overwrite."""
    return Stamp(size)
