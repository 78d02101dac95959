"""Rasterises lines of text."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
import uharfbuzz as hb
from PIL import Image

from ...engine.files.importers.pictures import raster
from ...engine.numeric.geometry import Rect
from . import shaping, text
from .fonts import UNITS_PER_EM
from .theme import Colour

OVERHANG = 0.3
"""How far, in ems, letters may reach beyond their line's box."""

_X_HEIGHT = 0.536
_LARGEST_FITTED_PX = 32
_COLOUR_GLYPH_PX = 128


class ColourGlyph(NamedTuple):
    """An emoji, as a picture."""

    png: bytes
    rect: Rect
    """The picture's box in ems, relative to the glyph's origin on the baseline."""


def box_of(line: str, size_px: float, bold: bool) -> pygame.Rect:
    """The pixels that a line may cover, from its top left."""
    width, height = text.width_of(line, size_px, bold), size_px * text.LINE_HEIGHT
    margin = math.ceil(size_px * OVERHANG)
    return pygame.Rect(0, 0, math.ceil(width), math.ceil(height)).inflate(2 * margin, 2 * margin)


def render(
    line: str, size_px: float, colour: Colour, bold: bool, part: pygame.Rect
) -> pygame.Surface:
    """Renders `part` of a line, measured from the line's top left, on a transparent surface."""
    # Small text is sharper when its x-height is a whole number of pixels.
    fitted = max(round(size_px * _X_HEIGHT + 0.1), 1) / _X_HEIGHT
    height_px = fitted if 9 < size_px <= _LARGEST_FITTED_PX else size_px
    across, up = size_px / UNITS_PER_EM, height_px / UNITS_PER_EM
    baseline = round(size_px * text.BASELINE) - part.y
    outlines, emoji = hb.RasterDraw(), []
    for glyph in shaping.glyphs_of(line, bold):
        x, y = glyph.x * size_px - part.x, baseline - glyph.y * height_px
        if not -4 * size_px < x < part.width + size_px:
            continue
        if picture := colour_glyph(glyph.font, glyph.id):
            emoji.append((picture.png, picture.rect.scaled(size_px).moved(x, y)))
        else:
            outlines.transform = across, 0, 0, -up, x, y
            outlines.draw_glyph(glyph.font, glyph.id)
    outlines.extents = hb.RasterExtents(0, 0, *part.size, part.width)
    coverage = np.frombuffer(outlines.render().buffer, np.uint8).reshape(part.height, -1)
    surface = pygame.Surface(part.size, pygame.SRCALPHA)
    surface.fill(colour)
    opacity = np.uint16(pygame.Color(colour).a)
    pygame.surfarray.pixels_alpha(surface)[:] = (coverage[:, : part.width] * opacity // 255).T
    for png, rect in emoji:
        size = math.ceil(rect.width), math.ceil(rect.height)
        pixels = raster.decode(png, size).convert("RGBA").tobytes()
        surface.blit(pygame.image.frombuffer(pixels, size, "RGBA"), rect[:2])
    return surface


@lru_cache(maxsize=4096)
def colour_glyph(font: hb.Font, id: int) -> ColourGlyph | None:
    """A glyph's colour picture, or None if it is a plain outline."""
    face, box = font.face, font.get_glyph_extents(id)
    if not (box and box.width and box.height):
        return None
    rect = Rect(box.x_bearing, -box.y_bearing, box.width, -box.height).scaled(1 / UNITS_PER_EM)
    if png := font.get_glyph_color_png(id).data:
        return ColourGlyph(png, rect)
    if not (face.glyph_has_color_paint(id) or face.get_glyph_color_layers(id)):
        return None
    size = math.ceil(rect.width * _COLOUR_GLYPH_PX), math.ceil(rect.height * _COLOUR_GLYPH_PX)
    scale, layers = _COLOUR_GLYPH_PX / UNITS_PER_EM, hb.RasterPaint()
    layers.transform = scale, 0, 0, -scale, -box.x_bearing * scale, box.y_bearing * scale
    layers.extents = hb.RasterExtents(0, 0, *size, 4 * size[0])
    layers.paint_glyph(font, id)
    image = Image.frombytes("RGBA", size, layers.render().buffer, "raw", "BGRa")
    return ColourGlyph(raster.encoded(image, photograph=False), rect)
