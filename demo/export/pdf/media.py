"""Text, pictures and other PDFs' pages in a PDF file. Each picture is stored only once."""

from collections.abc import Callable, Generator, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial

import pikepdf

from ....engine.numeric.transform import IDENTITY
from ...background import awaited
from ...ui import shaping, text
from ...ui.glyphs import colour_glyph
from .. import embedding
from ..display_list import Image, PdfPage, Text, numbers
from .contents import Resources
from .flat_pages import FlatPage, FlatPages
from .images import PdfImage
from .text import PdfFonts

_PAGE_WIDTH_PX = 2480
"""The width of a page that goes out as pixels: 300 to the inch, if it is A4."""


class Media:
    """Makes the operators for text, pictures and pages, with each element's corner as origin."""

    def __init__(self, pdf: pikepdf.Pdf, pool: ThreadPoolExecutor, prefix: str) -> None:
        self._pdf, self._pool, self._prefix = pdf, pool, prefix
        self._fonts = PdfFonts(pdf, prefix)
        self._encoding: dict[Hashable, tuple[str, Future[PdfImage]]] = {}
        self._images: dict[str, pikepdf.Object] = {}
        self._pages_of = cache(FlatPages)
        self._forms = 0

    def text(self, element: Text, resources: Resources) -> str:
        line, size, baseline = element.line, element.size, text.BASELINE * element.size
        operators = []
        for glyph in shaping.glyphs_of(line, element.bold):
            if emoji := colour_glyph(glyph.font, glyph.id):
                rect = emoji.rect.moved(glyph.x, -glyph.y).scaled(size).moved(0, baseline)
                picture = self.picture(Image(IDENTITY, (), rect, emoji.png), resources)
                operators.append(f"q 1 0 0 1 {numbers(rect.x, rect.y)} cm {picture} Q")
        operators.append(self._fonts.operators(line, element.bold, (0, baseline), size, resources))
        return " ".join(operators)

    def picture(self, element: Image, resources: Resources) -> str:
        picture, matrix = embedding.placed(element, vectors=False)
        name = self._image(picture, partial(PdfImage.of, picture), resources)
        return _drawn(name, matrix, element)

    def pdf_page(self, element: PdfPage, resources: Resources) -> Generator[None, None, str]:
        """The operators for a page: vectors or, if part is hidden, pixels and invisible text."""
        flat, conceals = yield from self.examine(element)
        matrix = flat.onto(element.rect._replace(x=0, y=0))
        place = f"{numbers(*matrix.shorthand, decimals=9)} cm"
        if flat.form is not None and not conceals:
            self._forms += 1
            name, form = f"{self._prefix}Page{self._forms}", self._pdf.copy_foreign(flat.form)
            resources["/XObject", name] = lambda: form
            return f"{place} {name} Do"
        part = embedding.page_part(element, _PAGE_WIDTH_PX)
        key = element.data, element.index, part
        name = self._image(
            key, lambda: PdfImage.of_page(embedding.page_pixels(element, part)), resources
        )
        letters = self._fonts.unseen(flat.shown_letters(element), resources)
        return f"{_drawn(name, embedding.onto(part.rect), element)} {place} {letters}"

    def examine(self, element: PdfPage) -> Generator[None, None, tuple[FlatPage, bool]]:
        """The page flattened, and whether anything of it is hidden."""

        def examined() -> tuple[FlatPage, bool]:
            flat = self._pages_of(element.data)[element.index]
            return flat, flat.conceals(element)

        return (yield from awaited(self._pool.submit(examined)))

    def finish(self) -> Iterator[None]:
        yield from self._fonts.finish()
        for name, image in self._encoding.values():
            self._images[name] = (yield from awaited(image)).added_to(self._pdf)

    def _image(self, key: Hashable, encode: Callable[[], PdfImage], resources: Resources) -> str:
        if key not in self._encoding:
            self._encoding[key] = (
                f"{self._prefix}Image{len(self._encoding)}",
                self._pool.submit(encode),
            )
        name = self._encoding[key][0]
        resources["/XObject", name] = lambda: self._images[name]
        return name


def _drawn(name: str, matrix: embedding.Matrix, element: Image | PdfPage) -> str:
    a, b, c, d, e, f = matrix
    # PDF's images have their first row at the top of a square whose y runs upwards.
    place = numbers(a, b, -c, -d, e + c - element.rect.x, f + d - element.rect.y, decimals=6)
    return f"q {place} cm {name} Do Q"
