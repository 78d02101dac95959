"""Painting into PDF, with ink as outlines and text as text."""

import zlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from io import BytesIO

import pikepdf
from pikepdf import Dictionary, Name

from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame, Point, Rect
from ..ui import shaping, text
from ..ui.glyphs import colour_glyph
from ..ui.pictures import Source
from ..ui.theme import Colour
from . import pdf_originals
from .embedding import Embedded, Matrix, placed
from .outlines import corners
from .pdf_images import PdfImage
from .pdf_text import PdfFonts
from .steps import FileWork
from .threads import awaited, on_thread
from .vector_painter import EVERYWHERE, VectorPainter, numbers

OUTLINE_PT = 0.75
OVERHANG_PT = 28
"""A stroke or line of text may reach this far into a page's margin, and so stay in one piece."""

_ARC = 0.5523
"""How far a Bézier curve's control points lie along the tangents of a quarter circle."""


class PdfPainter(VectorPainter):
    """Paints pages of a PDF file, in points from their top left."""

    def __init__(self, pool: ThreadPoolExecutor, pdf: pikepdf.Pdf | None = None) -> None:
        super().__init__()
        self._pool = pool
        self._pdf = pikepdf.new() if pdf is None else pdf
        self._fonts = PdfFonts(self._pdf)
        self._forms = self._pdf.make_indirect(Dictionary())
        self._images: dict[Embedded, tuple[str, Future[PdfImage]]] = {}
        self._original = cache(_flattened)
        self._contents: list[tuple[pikepdf.Page, BytesIO]] = []
        self._opacities: set[int] = set()
        self._area = EVERYWHERE

    def add_page(self, width_pt: float, height_pt: float) -> None:
        page = self._pdf.add_blank_page(page_size=(width_pt, height_pt))
        page.obj.Resources = Dictionary(Font=self._fonts.resources, XObject=self._forms)
        self.paint_over(page, Rect(0, 0, width_pt, height_pt))

    def paint_over(self, page: pikepdf.Page, rect: Rect) -> None:
        """Goes on to this page, which `rect` then stands for. A page not ours takes only ink."""
        self._contents.append((page, BytesIO()))
        self._opacities = set()
        self.visible = self._page = rect
        self._area = EVERYWHERE
        self._write(f"Q {numbers(*pdf_originals.onto_page(rect, page).shorthand, decimals=9)} cm")

    def keep_to(self, area: Rect) -> None:
        """Cuts what follows to this part of the page.

        A stroke or line of text at its top or bottom edge is whole, on the side of its middle.
        """
        self.visible = self._area = area

    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None:
        shape = _rounded(rect, radius)
        painted = f"{_rgb(outline)} RG {OUTLINE_PT} w {shape} B" if outline else f"{shape} f"
        self._put(rect, f"{self._fill(fill)} {painted}".encode())

    def text(self, line: str, at: Point, size: float, colour: Colour, bold: bool = False) -> None:
        if not line.strip():
            return
        origin = at[0], at[1] + text.BASELINE * size
        emoji = [
            self._image(each.png, each.rect.moved(glyph.x, -glyph.y).scaled(size).moved(*origin))
            for glyph in shaping.glyphs_of(line, bold)
            if (each := colour_glyph(glyph.font, glyph.id))
        ]
        letters = self._fonts.operators(line, bold, origin, size)
        bounds = Rect(*at, text.width_of(line, size, bold), size * text.LINE_HEIGHT)
        self._put(bounds, " ".join([*emoji, self._fill(colour), letters]).encode(), whole=True)

    def picture(self, source: Source, rect: Rect) -> None:
        self._put(rect, self._image(source, rect, self._clip).encode())

    def pdf_page(self, data: bytes, index: int, rect: Rect) -> None:
        name = f"/Page{len(self._forms)}"
        with pdf_originals.reporting_damage():
            page = self._original(data).pages[index]
            self._forms[name] = self._pdf.copy_foreign(pdf_originals.as_form(page))
            matrix = pdf_originals.inverse(pdf_originals.onto_page(rect, page))
        self._put(rect, f"{numbers(*matrix.shorthand, decimals=9)} cm {name} Do".encode())

    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None:
        shape = corners(ink, frame, b" l ").replace(b" l ", b" m ", 1)
        operators = b"%b %b l f" % (self._fill(colour).encode(), shape)
        self._put(frame.rect(ink.bounds), operators, whole=True)

    def file(self) -> FileWork:
        yield from self._fonts.finish()
        for name, image in self._images.values():
            self._forms[name] = (yield from awaited(image)).added_to(self._pdf)
            yield
        for page, content in self._contents:
            packed = yield from awaited(self._pool.submit(zlib.compress, content.getvalue(), 1))
            stream = self._pdf.make_stream(packed, Filter=Name.FlateDecode)
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(stream)
        with pdf_originals.reporting_damage():
            return (yield from on_thread(self._pool, self._saved))

    def _saved(self) -> bytes:
        # Each report of progress lets other threads run.
        self._pdf.save(
            file := BytesIO(), encryption=self._pdf.is_encrypted, progress=lambda _: None
        )
        return file.getvalue()

    @contextmanager
    def _clip_group(self, rect: Rect) -> Iterator[None]:
        self._write(f"q {numbers(*rect)} re W n")
        yield
        self._write("Q")

    @contextmanager
    def _turned_group(self, matrix: Matrix) -> Iterator[None]:
        area, self._area = self._area, EVERYWHERE
        cut = "" if area == EVERYWHERE else f"{numbers(*area)} re W n"
        self._write(f"q {cut} {numbers(*matrix, decimals=9)} cm")
        yield
        self._write("Q")
        self._area = area

    def _put(self, bounds: Rect, operators: bytes, *, whole: bool = False) -> None:
        area, cut = self._area, ""
        if whole and bounds.height <= 2 * OVERHANG_PT:
            if not area.y <= bounds.centre[1] < area.bottom:
                return
        elif bounds.clipped(area) != bounds:
            cut = f"{numbers(*area)} re W n"
        self._contents[-1][1].write(b"q %b %b Q\n" % (cut.encode(), operators))

    def _write(self, operators: str) -> None:
        self._contents[-1][1].write(f"{operators}\n".encode())

    def _fill(self, colour: Colour) -> str:
        if len(colour) == 3:
            return f"{_rgb(colour)} rg"
        name = f"/Opacity{colour[3]}Of255"
        if colour[3] not in self._opacities:
            self._opacities.add(colour[3])
            state = Dictionary(ca=colour[3] / 255)
            self._contents[-1][0].add_resource(state, Name.ExtGState, Name(name))
        return f"{_rgb(colour)} rg {name} gs"

    def _image(self, source: Source, rect: Rect, clip: Rect = EVERYWHERE) -> str:
        picture, (a, b, c, d, e, f) = placed(source, rect, clip, vectors=False)
        if picture not in self._images:
            name = f"/Image{len(self._images)}"
            self._images[picture] = name, self._pool.submit(PdfImage.of, picture)
        # PDF's images have their first row at the top of a square whose y runs upwards.
        return f"q {numbers(a, b, -c, -d, e + c, f + d)} cm {self._images[picture][0]} Do Q"


def _flattened(data: bytes) -> pikepdf.Pdf:
    """With its annotations and filled-in forms made part of its pages."""
    pdf = pdf_originals.opened(data)
    pdf.flatten_annotations("screen")
    return pdf


@cache
def _rgb(colour: Colour) -> str:
    return numbers(*(channel / 255 for channel in colour[:3]))


def _rounded(rect: Rect, radius: float) -> str:
    radius = min(radius, rect.width / 2, rect.height / 2)
    if radius <= 0:
        return f"{numbers(*rect)} re"
    operators, heading = list[str](), -1j
    for corner in (complex(*corner) for corner in rect.corners):
        back, on = -heading * radius, heading * 1j * radius
        start, *curve = (corner + by for by in (back, back * (1 - _ARC), on * (1 - _ARC), on))
        operators.append(f"{numbers(start.real, start.imag)} {'l' if operators else 'm'}")
        operators.append(" ".join(numbers(point.real, point.imag) for point in curve) + " c")
        heading *= 1j
    return " ".join([*operators, "h"])
