"""PDF files: a window on their pages, which lie one below another."""

import bisect
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from cachetools import LRUCache, cached

from ...errors import InputError
from ...files.importers import pdf
from ...numeric.geometry import Rect
from .base import CanvasObject, Size
from .drawing import Drawing

GAP = 24
"""Between pages, in the object's own units. It holds the number of the next one."""

_UNITS_PER_POINT = 96 / 72
_LARGEST_MAGNIFICATION = 1.25


class Pdf(CanvasObject, frozen=True):
    """A PDF file. Each page fills its width, and ink scrolls with the page that it is on."""

    suffixes = (pdf.SUFFIX,)

    pdf: bytes | None = None

    content_field = "pdf"
    scrolls = True
    keeps_ink_colour = True

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        """Wide enough to read, and as tall as there is room for."""
        across, down = pdf.page_sizes(content or b"")[0]
        width = min(max(across, 400) * _UNITS_PER_POINT * _LARGEST_MAGNIFICATION, room[0])
        if across > down:  # A slide is seen whole.
            width = min(width, room[1] * across / down)
        return width, min(_tops(content, width)[-1] - GAP, room[1])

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
    def page_count(self) -> int:
        return len(self._tops) - 1

    def page_rect(self, index: int) -> Rect:
        """In its own units."""
        top, next_top = self._tops[index : index + 2]
        return Rect(0, top, self.size[0], next_top - top - GAP)

    def draw(self, drawing: Drawing) -> Iterator[None]:
        window = Rect(0, self.scroll, *self.size)
        drawing.box(window, "sunken")
        with drawing.clipped(window):
            shown, tops = window.clipped(drawing.visible), self._tops
            first = max(bisect.bisect(tops, shown.y) - 1, 0)
            for index in range(first, min(bisect.bisect(tops, shown.bottom), self.page_count)):
                page = self.page_rect(index)
                drawing.box(page, "white")
                drawing.pdf_page(self.pdf or b"", index, page)
                if index + 1 < self.page_count:
                    number = f"{index + 2} / {self.page_count}"
                    drawing.line(number, (10, page.bottom + 4), page.width - 20, 11)
                yield
            if not self.page_count:
                drawing.line("This PDF cannot be read", (10, self.scroll + 10), window.width, 15)
        inner = window.grown(-1)
        for start, end in zip(window.corners, (*inner.corners[1:], inner.corners[0]), strict=True):
            drawing.box(Rect.spanning(start, end), "line")
        self.draw_scroll_bar(drawing)

    @property
    def _tops(self) -> list[float]:
        # Resizing leaves its own width as it was, but for the last digits.
        return _tops(self.pdf, round(self.size[0], 6))


@cached(LRUCache(256), lambda data, width: (pdf.fingerprint(data or b""), width))
def _tops(data: bytes | None, width: float) -> list[float]:
    """Where each page begins, and where one more would."""
    try:
        sizes = pdf.page_sizes(data or b"")
    except InputError:  # A document that holds a spoilt file still opens, with its ink.
        sizes = ()
    return list(accumulate((width * down / across + GAP for across, down in sizes), initial=0.0))
