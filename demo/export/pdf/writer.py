"""Writing a display list's elements onto the pages of a PDF file."""

from __future__ import annotations

import io
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

import pikepdf
from isal import isal_zlib
from pikepdf import Dictionary, Matrix, Name

from ....engine.numeric.geometry import Point, Rect
from ....engine.numeric.transform import Transform
from ...background import awaited
from ...ui.theme import Colour
from ..display_list import Box, Element, Image, PdfPage, Strokes, Text, matrix_of, numbers
from ..steps import FileWork
from . import contents, originals
from .contents import Resources
from .ink import ink_operators

if TYPE_CHECKING:
    from .media import Media

_OUTLINE = 1
"""Width of a box's outline, in canvas units."""
_ARC = 0.5523
"""How far a Bézier curve's control points lie along the tangents of a quarter circle."""


@dataclass
class _Drawing:
    """The content streams and resources that have been added to one page."""

    page: pikepdf.Page
    streams: list[Future[bytes]] = field(default_factory=list)
    """Compressed content streams."""
    operators: list[str] = field(default_factory=list)
    """The operators that follow those streams and are not yet compressed."""
    resources: Resources = field(default_factory=dict)


class PdfWriter:
    """Draws on new pages or on a file's own. Pictures and ink are encoded in parallel."""

    def __init__(self, pool: ThreadPoolExecutor, pdf: pikepdf.Pdf | None = None) -> None:
        self.pdf = pikepdf.new() if pdf is None else pdf
        self._pool = pool
        self._drawings: list[_Drawing] = []
        # The object count keeps these names apart from those of an earlier export of the file.
        self._prefix = f"/Gazepen{self.pdf.trailer.get('/Size', 0)}"

    @cached_property
    def media(self) -> Media:
        from .media import Media  # Imported late: ink needs no fonts or decoders.

        return Media(self.pdf, self._pool, self._prefix)

    def add_page(
        self, size_pt: Point, elements: Iterable[Element], view: Transform
    ) -> Iterator[None]:
        """Draws on a new page. `view` maps the canvas to points from the page's top left."""
        page, sheet = self.pdf.add_blank_page(), Rect(0, 0, *size_pt)
        page.obj.MediaBox = originals.box_of(sheet)
        yield from self.draw(page, originals.onto_page(sheet, page), elements, view)

    def draw(
        self, page: pikepdf.Page, matrix: Matrix, elements: Iterable[Element], view: Transform
    ) -> Iterator[None]:
        """Draws above a page's content. `view` and then `matrix` map the canvas to the page."""
        self._drawings.append(drawing := _Drawing(page))
        write = drawing.operators.append
        write(f"q {numbers(*matrix.shorthand, decimals=9)} cm")
        for element in elements:
            write(f"q {clip_operators(element, view)}")
            if isinstance(element, Strokes):
                self._add_ink(drawing, element, view)
            else:
                # Each element is drawn from its own corner, since readers limit the size of
                # numbers.
                corner = Transform(1, complex(*element.rect[:2]))
                write(f"{matrix_of(corner.then(element.turn).then(view))} cm")
                write((yield from self._operators(element, drawing.resources)))
            write("Q")
            yield
        write("Q")
        self._end_stream(drawing)

    def finish(self) -> Iterator[None]:
        """Puts into `pdf` all that was drawn."""
        if "media" in vars(self):
            yield from self.media.finish()
        for drawing in self._drawings:
            for (kind, name), resource in drawing.resources.items():
                contents.add_resource(drawing.page, kind, name, resource())
            for stream in drawing.streams:
                data = yield from awaited(stream)
                drawing.page.contents_add(self.pdf.make_stream(data, Filter=Name.FlateDecode))

    def file(self) -> FileWork:
        yield from self.finish()
        with originals.reporting_damage():
            return (yield from awaited(self._pool.submit(self._saved)))

    def _saved(self) -> bytes:
        # The progress callback releases the GIL, so that other threads can run.
        self.pdf.save(
            file := io.BytesIO(),
            encryption=self.pdf.is_encrypted,
            fix_metadata_version=False,
            progress=lambda _: None,
        )
        return file.getvalue()

    def _operators(self, element: Element, resources: Resources) -> Generator[None, None, str]:
        """Draws an element with the corner of its `rect` at the origin."""
        match element:
            case Box(rect=rect, outline=outline):
                shape = _rounded(Rect(0, 0, *rect[2:]), element.radius)
                painted = (
                    f"{rgb_of(outline)} RG {_OUTLINE} w {shape} B" if outline else f"{shape} f"
                )
                return f"{self.fill(element.fill, resources)} {painted}"
            case Text():
                return (
                    f"{self.fill(element.colour, resources)} {self.media.text(element, resources)}"
                )
            case Image():
                return self.media.picture(element, resources)
        assert isinstance(element, PdfPage)
        return (yield from self.media.pdf_page(element, resources))

    def fill(self, colour: Colour, resources: Resources, *, multiply: bool = False) -> str:
        """Operators that choose a colour to fill with."""
        if len(colour) == 3:
            return f"{rgb_of(colour)} rg"
        mode = Name.Multiply if multiply else Name.Normal
        name = f"/Gazepen{str(mode)[1:]}{colour[3]}"
        resources["/ExtGState", name] = lambda: Dictionary(ca=colour[3] / 255, BM=mode)
        return f"{rgb_of(colour)} rg {name} gs"

    def _add_ink(self, drawing: _Drawing, run: Strokes, view: Transform) -> None:
        fills = {
            colour: self.fill(colour, drawing.resources, multiply=run.multiplies).encode()
            for colour in {colour for _, colour in run.strokes}
        }
        self._end_stream(drawing, lambda: ink_operators(run, view, fills))

    def _end_stream(self, drawing: _Drawing, last: Callable[[], bytes] = bytes) -> None:
        """Compresses the pending operators, followed by `last()`, as one stream in the pool."""
        first = "\n".join([*drawing.operators, ""]).encode()
        drawing.operators.clear()
        drawing.streams.append(self._pool.submit(lambda: isal_zlib.compress(first + last(), 1)))


def clip_operators(element: Element, view: Transform) -> str:
    polygons = ([numbers(*view.point(corner)) for corner in each] for each in element.cuts())
    return " ".join(f"{first} m {' l '.join(rest)} l h W n" for first, *rest in polygons)


@cache
def rgb_of(colour: Colour) -> str:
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
