"""PDF files: a window on their pages, which lie one below another."""

from __future__ import annotations

import bisect
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import numpy as np
from cachetools import LRUCache, cached
from msgspec import Meta, Struct, structs

from ...errors import InputError
from ...files.importers import pdf, pdf_lines
from ...numeric.geometry import Frame, Rect, clamp
from ...numeric.samples import Floats
from .base import CanvasObject, Degrees, Scale, Size
from .drawing import Drawing

GAP = 24
"""The distance between pages, in the object's own units."""

_UNITS_PER_POINT = 96 / 72
_LARGEST_MAGNIFICATION = 1.25
_FIRST_PLACE = Rect(160, 40, 800, 560)
_MOST_PAGES_READ = 3
"""The most pages whose text is read for one stroke, however far the view is zoomed out."""
_LEAST_SHOWN = 0.75
"""The share of the window that the last page still fills at the end of an open PDF."""


class Board(Struct, frozen=True):
    """Where an open PDF lay on the canvas, and what the window showed of the canvas then."""

    rect: Rect
    scale: Scale
    degrees: Degrees
    view: tuple[Scale, float, float]


class Pdf(CanvasObject, frozen=True):
    """A PDF file. Each page fills its width, and ink scrolls with the page that it is on."""

    suffixes = (pdf.SUFFIX,)

    pdf: bytes | None = None
    blanks: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    """The indices of the inserted blank pages, in increasing order."""
    board: Board | None = None
    """The PDF's place on the canvas, kept while it is open and so fills the window."""

    content_field = "pdf"
    scrolls = True
    keeps_ink_colour = True

    resumes: bool = False
    """Whether the document began as this file alone, so that opening the file resumes it."""

    @classmethod
    def by_itself(cls, data: bytes) -> Pdf:
        """An open PDF for a new document. A workspace fits it to the window."""
        place = Rect(*_FIRST_PLACE[:2], *cls.natural_size("", data, _FIRST_PLACE[2:]))
        board = Board(place, 1.0, 0.0, Frame())
        return cls("pdf-1", place._replace(height=1), pdf=data, board=board, resumes=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.host or list(self.blanks) != sorted(set(self.blanks)):
            raise ValueError("a PDF has no host, and its blank pages must be in order")

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        """A size that is wide enough to read, and as tall as there is room for."""
        across, down = pdf.page_sizes(content or b"")[0]
        width = min(max(across, 400) * _UNITS_PER_POINT * _LARGEST_MAGNIFICATION, room[0])
        if across > down:  # A slide is seen whole.
            width = min(width, room[1] * across / down)
        return width, min(_tops(content, width, ())[-1] - GAP, room[1])

    @staticmethod
    def read_file(path: Path) -> bytes:
        return pdf.read_pdf(path)

    @staticmethod
    def checked(content: bytes) -> bytes:
        pdf.page_sizes(content)
        return content

    def with_default_content(self) -> CanvasObject:
        if self.pdf is None:
            raise InputError(f"the PDF {self.id!r} needs a file")
        return self

    @property
    def content_height(self) -> float:
        return self._tops[-1] - GAP

    @property
    def max_scroll(self) -> float:
        """The furthest scroll. An open PDF scrolls at least until its last page is at the top."""
        if self.board is None or not self.page_count:
            return super().max_scroll
        return max(self.content_height - _LEAST_SHOWN * self.size[1], self._tops[-2])

    @property
    def band(self) -> Rect | None:
        """The strip that shows. An open PDF's is a window higher each way, for live scrolling."""
        band = super().band
        return band.grown(band.height + GAP * self.scale) if band and self.board else band

    @property
    def page_count(self) -> int:
        """The number of pages, blank ones included."""
        return len(self._tops) - 1

    def page_rect(self, index: int) -> Rect:
        """A page's place in the PDF's own units, counting from 0."""
        top, next_top = self._tops[index : index + 2]
        return Rect(0, top, self.size[0], next_top - top - GAP)

    def page_at(self, y: float) -> int:
        """The index of the page that is nearest to this height, in the PDF's own units."""
        return max(min(bisect.bisect(self._tops, y + GAP / 2), self.page_count) - 1, 0)

    def pages_between(self, top: float, bottom: float) -> range:
        """The indices of the pages that meet this stretch of the PDF's own units."""
        first = max(bisect.bisect(self._tops, top + GAP) - 1, 0)
        return range(first, min(bisect.bisect_left(self._tops, bottom), self.page_count))

    def source_of(self, index: int) -> int | None:
        """A page's index in the file, or None if it is a blank page that was put in."""
        return None if index in self.blanks else index - bisect.bisect(self.blanks, index)

    def index_of(self, source: int) -> int:
        """Where a page of the file comes, once the blank pages are counted."""
        for blank in self.blanks:
            source += blank <= source
        return source

    def text_lines(self, area: Rect, wait: bool = True) -> Floats:
        """The lines of text near an area, and each page's blank ends, which join its columns up."""
        found = [np.empty((0, 4))]
        for index in self.pages_between(area.y, area.bottom)[:_MOST_PAGES_READ]:
            if (source := self.source_of(index)) is not None:
                x, y, *size = self.page_rect(index)
                shares = pdf_lines.lines(self.pdf or b"", source, wait=wait)
                shares = np.concatenate([shares, pdf_lines.page_ends(shares)])
                found.append(shares * (*size, *size) + (x, y, 0, 0))
        return np.concatenate(found)

    def with_blank(self, index: int) -> Pdf:
        later = (blank + (blank >= index) for blank in self.blanks)
        return structs.replace(self, blanks=tuple(sorted((*later, index))))

    def opened(self, top: float, view: Frame) -> Pdf:
        """The PDF opened, upright with its top at `top`. It remembers its place and the `view`."""
        board = Board(self.rect, self.scale, self.degrees, view)
        return structs.replace(self, rect=self.rect._replace(y=top), degrees=0.0, board=board)

    def closed(self) -> Pdf:
        """The PDF closed, and back in its place on the board."""
        if (board := self.board) is None:
            return self
        placed = structs.replace(
            self, rect=board.rect, scale=board.scale, degrees=board.degrees, board=None
        )
        return structs.replace(placed, scroll=min(self.scroll, placed.max_scroll))

    def viewed_as(self, other: CanvasObject) -> CanvasObject:
        """The same PDF, scrolled as another version of it is, and open if that is."""
        same = self.closed()
        if isinstance(other, Pdf) and other.board:
            same = same.opened(0, Frame(*other.board.view))
            same = structs.replace(same, rect=other.rect, scale=other.scale)
        return CanvasObject.viewed_as(same, other)

    def draw(self, drawing: Drawing) -> Iterator[None]:
        if self.board:
            yield from self._draw_pages(drawing, drawing.visible)
            return
        window = Rect(0, self.scroll, *self.size)
        drawing.box(window, "sunken")
        with drawing.clipped(window):
            yield from self._draw_pages(drawing, window.clipped(drawing.visible))
        inner = window.grown(-1)
        for start, end in zip(window.corners, (*inner.corners[1:], inner.corners[0]), strict=True):
            drawing.box(Rect.spanning(start, end), "line")
        self.draw_scroll_bar(drawing)

    def _draw_pages(self, drawing: Drawing, shown: Rect) -> Iterator[None]:
        for index in self.pages_between(shown.y - GAP, shown.bottom):
            page, source = self.page_rect(index), self.source_of(index)
            drawing.box(page, "white")
            if source is not None:
                drawing.pdf_page(self.pdf or b"", source, page)
            if index + 1 < self.page_count and not self.board:
                number = f"{index + 2} / {self.page_count}"
                drawing.line(number, (10, page.bottom + 4), page.width - 20, 11)
            yield
        if not self.page_count:
            drawing.line("This PDF cannot be read", (10, self.scroll + 10), self.size[0], 15)

    @property
    def _tops(self) -> list[float]:
        # Round the width, since resizing changes its last digits and would miss the cache.
        return _tops(self.pdf, round(self.size[0], 6), self.blanks)


@cached(LRUCache(256), lambda data, *rest: (pdf.fingerprint(data or b""), *rest))
def _tops(data: bytes | None, width: float, blanks: tuple[int, ...]) -> list[float]:
    """The top of each page, and of one more. A blank page is as large as the one before it."""
    try:
        sizes = list(pdf.page_sizes(data or b""))
    except InputError:  # A document that holds a spoilt file still opens, with its ink.
        return [0.0]
    for index in blanks:
        sizes.insert(index, sizes[int(clamp(index - 1, 0, len(sizes) - 1))])
    return list(accumulate((width * down / across + GAP for across, down in sizes), initial=0.0))
