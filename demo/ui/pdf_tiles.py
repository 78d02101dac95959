"""Pages of PDF files as tiles, each rendered at the size at which it is shown."""

import logging
import math
from collections.abc import Iterator
from typing import NamedTuple

import pygame
from PIL import Image

from ...engine.errors import InputError
from ...engine.files.importers import pdf, pdf_lines
from ...engine.numeric.geometry import Rect
from .renderer import Renderer
from .sprites import surface_cache, surface_of

TILE_PX = 768
LARGEST_PAGE_PX = 2**20
"""The largest page that is tiled. Beyond it PDFium loses precision, so only a preview shows."""
MOST_UNREAD_PAGES = 2
"""Pages are shown before their lines of text are found, but never more than this many."""

log = logging.getLogger(__name__)


class Tile(NamedTuple):
    """One square of a page that is `page_size` pixels in all."""

    data: bytes
    page: int
    page_size: tuple[int, int]
    left: int = 0
    top: int = 0

    @property
    def area(self) -> pygame.Rect:
        return pygame.Rect(self.left, self.top, TILE_PX, TILE_PX).clip((0, 0), self.page_size)


class PdfTiles:
    """A cache of PDF tiles. With `background`, a preview stands in for tiles being rendered."""

    def __init__(self, *, background: bool) -> None:
        self._background = background
        self._ready = surface_cache(96)
        self._unread: set[tuple[bytes, int]] = set()
        self.renderer = Renderer(self._render, most_waiting=64, when_idle=self._read_lines)

    def collect(self) -> Iterator[bytes]:
        """Stores the newly rendered tiles, and yields the PDF that each belongs to."""
        for tile, surface in self.renderer.finished():
            self._ready[tile] = surface
            yield tile.data

    def pieces(
        self, data: bytes, index: int, page: Rect, visible: Rect
    ) -> list[tuple[pygame.Surface, Rect]]:
        """The surfaces that cover a page's visible part, each with its place, lowest first."""
        x, y, width, height = map(round, page)
        shown = visible.moved(-x, -y).clipped(Rect(0, 0, width, height))
        if not (shown.width and shown.height):
            return []
        if max(width, height) > LARGEST_PAGE_PX:
            return self._preview(data, index, page)
        previewed = self._background and max(width, height) > TILE_PX / 2
        tiles = [
            Tile(data, index, (width, height), left, top)
            for top in _starts(shown.y, shown.bottom)
            for left in _starts(shown.x, shown.right)
        ]
        found = [(self._get(tile), Rect(*tile.area).moved(x, y)) for tile in tiles]
        ready = [(surface, place) for surface, place in found if surface]
        if previewed and len(ready) == len(tiles):
            self._fetch_below(tiles[-1], page)
        preview = self._preview(data, index, page) if previewed else []
        if preview:
            self._look_ahead(data, index, page)
        return ready if len(ready) == len(tiles) else preview + ready

    def _look_ahead(self, data: bytes, index: int, page: Rect) -> None:
        """Asks for previews of the pages on either side, into which a scroll may lead."""
        for neighbour in (index - 1, index + 1):
            if 0 <= neighbour < len(pdf.page_sizes(data)):
                self._preview(data, neighbour, page)

    def _fetch_below(self, tile: Tile, page: Rect) -> None:
        """Asks for the next tile down, so that reading on seldom meets a preview."""
        sizes = pdf.page_sizes(tile.data)
        if tile.top + TILE_PX < tile.page_size[1]:
            self._get(tile._replace(top=tile.top + TILE_PX))
        elif tile.page + 1 < len(sizes):
            across, down = sizes[tile.page + 1]
            size = tile.page_size[0], max(round(page.width * down / across), 1)
            self._get(tile._replace(page=tile.page + 1, page_size=size, top=0))

    def _preview(self, data: bytes, index: int, page: Rect) -> list[tuple[pygame.Surface, Rect]]:
        small = Rect(0, 0, TILE_PX, TILE_PX).fitted(*pdf.page_sizes(data)[index])
        surface = self._get(Tile(data, index, (int(small.width) or 1, int(small.height) or 1)))
        return [(surface, page)] if surface else []

    def _render(self, tile: Tile) -> pygame.Surface:
        self._unread.add((tile.data, tile.page))
        if len(self._unread) > MOST_UNREAD_PAGES:
            self._read_lines()
        return _rendered(tile)

    def _read_lines(self) -> None:
        """Finds the lines of text on the pages just rendered, which the predictor needs."""
        while self._unread:
            pdf_lines.lines(*self._unread.pop())

    def _get(self, tile: Tile) -> pygame.Surface | None:
        if tile not in self._ready:
            if self._background:
                pdf_lines.expect(tile.data, tile.page)
                self.renderer.request(tile, tile)
            else:
                self._ready[tile] = _rendered(tile)
        return self._ready.get(tile)


def _starts(low: float, high: float) -> range:
    return range(int(low) // TILE_PX * TILE_PX, math.ceil(high), TILE_PX)


def _rendered(tile: Tile) -> pygame.Surface:
    """Renders a tile, in grey if its page cannot be read."""
    area = tile.area
    try:
        image = pdf.render(tile.data, tile.page, tile.page_size, (*area.topleft, *area.size))
    except InputError as error:
        log.warning("%s", error)
        image = Image.new("RGB", area.size, "silver")
    return surface_of(image)
