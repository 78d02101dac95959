"""Smooth shapes, text and pictures on a surface. All lengths are pixels."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, Literal

import pygame
from PIL import Image

from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame, Point, Rect
from ...engine.numeric.transform import Transform
from . import boxes, sprites, stamp, text
from .pictures import Pictures, Source
from .theme import Colour

Work = Iterator[None]
"""Painting that pauses between pieces, so that it can be spread over several frames."""

_TILE_PX = 256
_VAST_PX = 1e6
_HAND_PX = 400
_SMALLEST_LEGIBLE_PX = 3.5


def snapped(rect: Rect) -> pygame.Rect:
    """A rectangle rounded to whole pixels, so that rectangles which touched still touch."""
    x, y, width, height = rect
    left, top = math.floor(x + 0.5), math.floor(y + 0.5)
    right, bottom = math.floor(x + width + 0.5), math.floor(y + height + 0.5)
    return pygame.Rect(left, top, right - left, bottom - top)


def to_image(surface: pygame.Surface, mode: Literal["RGB", "RGBA"] = "RGB") -> Image.Image:
    return Image.frombytes(mode, surface.size, pygame.image.tobytes(surface, mode))


class Painter:
    """Draws on a pygame surface."""

    def __init__(self, surface: pygame.Surface, pictures: Pictures) -> None:
        self.surface = surface
        self.pictures = pictures

    @property
    def visible(self) -> Rect:
        """The area that can be drawn on now."""
        return Rect(*self.surface.get_clip())

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(snapped(rect.clipped(self.visible)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def faded(self, rect: Rect, opacity: float) -> Iterator[None]:
        """Fades all that the block draws inside `rect` to this opacity."""
        if opacity >= 1:
            yield
            return
        area = snapped(rect.clipped(self.visible)).clip(self.surface.get_rect())
        behind = self.surface.subsurface(area).copy()
        yield
        behind.set_alpha(round(255 * (1 - max(opacity, 0))))
        self.surface.blit(behind, area)

    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None:
        area = self._near(rect)
        boxes.draw(self.surface, area, fill, round(radius))
        if outline is not None:
            boxes.draw(self.surface, area, outline, round(radius), 1)

    def frame(self, rect: Rect, colour: Colour, radius: float = 0, width: float = 1) -> None:
        """Draws a border inside `rect`."""
        boxes.draw(self.surface, self._near(rect), colour, round(radius), max(round(width), 1))

    def circle(self, centre: Point, radius: float, colour: Colour, width: float = math.inf) -> None:
        """Draws a disc, or a ring if `width` is less than the radius."""
        whole = max(round(radius), 1)
        ring = sprites.ring(whole, max(round(min(width, whole)), 1), colour)
        self.surface.blit(ring, (round(centre[0]) - whole, round(centre[1]) - whole))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        """Draws a polyline for a chart or guide. Strokes are drawn with `ink`."""
        for start, end in pairwise(points):
            pygame.draw.aaline(self.surface, colour, start, end, max(round(width), 1))

    def shadow(self, rect: Rect, blur: float) -> None:
        area, reach = snapped(rect), max(round(blur), 1)
        self.surface.blit(sprites.shadow(area.size, reach), (area.x - reach, area.y - reach * 0.7))

    def text(self, line: str, at: Point, size: float, colour: Colour, bold: bool = False) -> None:
        """Draws one line of text with its top left `at` a point."""
        rect = Rect(*at, text.width_of(line, size, bold), size * text.LINE_HEIGHT)
        if rect.width < 1 or not rect.overlaps(self.visible):
            return
        if size < _SMALLEST_LEGIBLE_PX:
            self.box(Rect(rect.x, rect.y + size / 2, rect.width, 1), (*colour[:3], 90))
        else:
            sprites.write(self.surface, line, at, size, colour, bold)

    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None:
        area = snapped(frame.rect(ink.bounds).grown(2).clipped(self.visible))
        if area:
            scratch = stamp.scratch(self.surface.size)
            scratch.press(ink, frame, colour, area)
            scratch.put_on(self.surface, area, colour)

    def turned(self, turn: Transform, paint: Callable[[Any, Frame], Work]) -> Work:
        """Paints upright on a scratch surface, a tile at a time, and turns each into place."""
        whole = snapped(self.visible)
        for x in range(whole.left, whole.right, _TILE_PX):
            for y in range(whole.top, whole.bottom, _TILE_PX):
                tile = whole.clip(x, y, _TILE_PX, _TILE_PX)
                source = snapped(turn.inverse.bounds(Rect(*tile)).grown(2))
                scratch = pygame.Surface(source.size, pygame.SRCALPHA)
                yield from paint(Painter(scratch, self.pictures), Frame(1, -source.x, -source.y))
                to_scratch = turn.inverse.then(Transform(1, -complex(*source.topleft)))
                self.blit_through(scratch, to_scratch, tile)
                yield

    def blit_through(self, image: pygame.Surface, to_image: Transform, area: pygame.Rect) -> None:
        """Fills `area` with an image, sampling each pixel at the point that `to_image` gives."""
        (x, y), factor = to_image.point(area.topleft), to_image.factor
        matrix = factor.real, -factor.imag, x, factor.imag, factor.real, y
        # The channels' order does not matter, as long as opacity is last.
        pixels = Image.frombuffer("RGBA", image.size, image.get_buffer().raw, "raw", "RGBA", 0, 1)
        moved = pixels.transform(
            area.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        self.surface.blit(pygame.image.frombuffer(moved.tobytes(), area.size, "BGRA"), area)

    def icon(self, name: str, centre: Point, size: float, colour: Colour) -> None:
        sprite = sprites.icon(name, round(size), colour)
        self.surface.blit(sprite, snapped(Rect.around(centre, *sprite.size)))

    def picture(self, source: Source, rect: Rect) -> None:
        """Draws a picture, centred in `rect` and as large as fits."""
        box = round(rect.width), round(rect.height)
        if min(box) < 1 or not rect.overlaps(self.visible):
            return
        surface, final = self.pictures.get(source, box)
        if surface is None:
            self.box(rect, (128, 128, 128, 24))
        elif final and min(box[0] - surface.width, box[1] - surface.height) <= 1:
            self.surface.blit(surface, snapped(Rect.around(rect.centre, *surface.size)))
        else:
            self.stretch(surface, rect.fitted(*surface.size), smooth=final)

    def pdf_page(self, data: bytes, index: int, rect: Rect) -> None:
        for surface, place in self.pictures.pdf.pieces(data, index, rect, self.visible):
            if place[2:] == surface.size:
                self.surface.blit(surface, place[:2])
            else:
                self.stretch(surface, place, smooth=False)

    def stretch(self, image: pygame.Surface, rect: Rect, *, smooth: bool = True) -> None:
        """Draws an image scaled to `rect`, which may be huge: only the visible part is scaled."""
        shown = rect.clipped(self.visible)
        if min(shown.width, shown.height) < 1:
            return
        across, down = image.width / rect.width, image.height / rect.height
        source = Rect(
            (shown.x - rect.x) * across,
            (shown.y - rect.y) * down,
            shown.width * across,
            shown.height * down,
        )
        part = snapped(source.grown(1)).clip(image.get_rect())
        covered = Rect(
            rect.x + part.x / across, rect.y + part.y / down, part.w / across, part.h / down
        )
        # Under extreme zoom the target is clipped, which shifts only pixels wider than `_HAND_PX`.
        target = snapped(covered.clipped(self.visible.grown(_HAND_PX)))
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        scaled = scale(image.subsurface(part), target.size)
        scaled.set_alpha(image.get_alpha())
        self.surface.blit(scaled, target)

    def _near(self, rect: Rect) -> pygame.Rect:
        """A rectangle in whole pixels. A huge one is clipped, with its corners kept out of view."""
        vast = max(map(abs, rect)) > _VAST_PX
        return snapped(rect.clipped(self.visible.grown(2 * boxes.MAX_RADIUS_PX)) if vast else rect)
