"""Rounded rectangles with smooth corners, filled or as a border."""

import pygame
from cachetools import cached

from . import sprites
from .theme import Colour

MAX_RADIUS_PX = 400
_LARGEST_KEPT_PIXELS = 50_000


def draw(
    surface: pygame.Surface, area: pygame.Rect, colour: Colour, radius: int, border: int = 0
) -> None:
    """Draws a rounded rectangle: filled, or as an outline `border` pixels wide."""
    if area.width <= 0 or area.height <= 0:
        return
    if not (radius or border):
        _fill(surface, colour, area)
    elif area.width * area.height <= _LARGEST_KEPT_PIXELS:
        surface.blit(_whole(area.size, colour, radius, border), area)
    else:
        _assemble(surface, area, colour, radius, border)


@cached(sprites.surface_cache(16))
def _whole(size: tuple[int, int], colour: Colour, radius: int, border: int) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    _assemble(surface, surface.get_rect(), colour, radius, border)
    return surface


def _assemble(
    surface: pygame.Surface, area: pygame.Rect, colour: Colour, radius: int, border: int
) -> None:
    """Draws a box from corners and strips that never overlap, so that it may be translucent."""
    x, y, width, height = area
    corner = min(radius, width // 2, height // 2, MAX_RADIUS_PX)
    if corner:
        ring = sprites.ring(corner, min(border, corner) or corner, colour)
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            at = x + right * (width - corner), y + low * (height - corner)
            surface.blit(ring, at, (right * corner, low * corner, corner, corner))
    cap = border or corner
    inset = max(corner, cap)
    pieces = [(x + corner, top, width - 2 * corner, cap) for top in (y, y + height - cap)]
    sides = ((x, border), (x + width - border, border)) if border else ((x, width),)
    pieces += [(left, y + inset, across, height - 2 * inset) for left, across in sides]
    for piece in pieces:
        if piece[2] > 0 and piece[3] > 0:
            _fill(surface, colour, pygame.Rect(piece))


def _fill(surface: pygame.Surface, colour: Colour, area: pygame.Rect) -> None:
    area = area.clip(surface.get_clip())
    if len(colour) == 3:
        surface.fill(colour, area)
    elif area:
        veil = pygame.Surface(area.size, pygame.SRCALPHA)
        veil.fill(colour)
        surface.blit(veil, area)
