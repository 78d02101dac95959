"""Painting into SVG. Each stroke is one path of the class `ink`."""

import io
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from html import escape

from ...engine.document.ink import Ink
from ...engine.files.importers import pdf
from ...engine.files.importers.pictures import is_svg, raster, size_of
from ...engine.files.importers.pictures.svg import data_address
from ...engine.numeric.geometry import Frame, Point, Rect
from ..ui import shaping, text
from ..ui.pictures import Source
from ..ui.theme import Colour
from .embedding import LONGEST_SIDE_PX, Matrix, onto, placed
from .outlines import corners
from .steps import FileWork
from .threads import awaited
from .vector_painter import VectorPainter, numbers

_PAGE_PX_PER_UNIT = 2
_PARTS_A_PAUSE = 200
_LEFTWARDS_EMBEDDING, _END_OF_EMBEDDING = "\u202b", "\u202c"


class SvgPainter(VectorPainter):
    """Paints into an SVG file, whose units are the canvas's."""

    def __init__(self, page: Rect, pool: ThreadPoolExecutor) -> None:
        super().__init__()
        self._page, self._pool = page, pool
        self._parts: list[bytes | Future[bytes]] = []
        """Markup, and picture files, which become addresses only as they are written."""
        self._file_of = cache(lambda picture: pool.submit(picture.file))
        self._add(
            '<?xml version="1.0" encoding="utf-8"?>\n<svg xmlns="http://www.w3.org/2000/svg"'
            f' width="{numbers(page.width)}" height="{numbers(page.height)}"'
            f' viewBox="{numbers(*page)}" font-family="\'Noto Sans\', sans-serif">'
        )

    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None:
        stroke = f' stroke="{_hex(outline)}"' if outline else ""
        self._add(f'<rect {_place(rect)} rx="{numbers(radius)}" {_fill(fill)}{stroke}/>')

    def text(self, line: str, at: Point, size: float, colour: Colour, bold: bool = False) -> None:
        if not line.strip():
            return
        words = escape(shaping.printable(line), quote=False)
        if shaping.is_leftwards(line):
            words = _LEFTWARDS_EMBEDDING + words + _END_OF_EMBEDDING
        # With its length given, a reader that lacks the font still fills the same width.
        self._add(
            f'<text x="{numbers(at[0])}" y="{numbers(at[1] + text.BASELINE * size)}"'
            f' font-size="{numbers(size)}" font-weight="{"bold" if bold else "normal"}"'
            f' textLength="{numbers(text.width_of(line, size, bold))}"'
            ' lengthAdjust="spacingAndGlyphs" style="white-space: pre"'
            f" {_fill(colour)}>{words}</text>"
        )

    def picture(self, source: Source, rect: Rect) -> None:
        picture, matrix = placed(source, rect, self._clip, vectors=True)
        # Some readers let an SVG picture's drawing run over its edges.
        edges = (
            self._clip_group(rect.fitted(*size_of(picture.data)))
            if is_svg(picture.data)
            else nullcontext()
        )
        with edges:
            self._image(self._file_of(picture), matrix)

    def pdf_page(self, data: bytes, index: int, rect: Rect) -> None:
        """As pixels, and only the part that shows."""
        shown = rect.clipped(self._clip)
        scale = min(_PAGE_PX_PER_UNIT, LONGEST_SIDE_PX / max(rect.width, shown.height))
        left, top, width, height = map(round, shown.moved(-rect.x, -rect.y).scaled(scale))
        size = round(rect.width * scale), round(rect.height * scale)

        def file() -> bytes:
            image = pdf.render(data, index, size, (left, top, width, height))
            return raster.encoded(image, photograph=False)

        if width and height:
            self._image(self._pool.submit(file), onto(shown))

    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None:
        shape = corners(ink, frame, b" ")
        self._parts.append(b'<path class="ink" d="M%b Z" %b/>\n' % (shape, _fill(colour).encode()))

    def file(self) -> FileWork:
        with io.BytesIO() as file:
            for count, part in enumerate([*self._parts, b"</svg>\n"]):
                if isinstance(part, bytes):
                    file.write(part)
                else:
                    file.write(data_address((yield from awaited(part))))
                if count % _PARTS_A_PAUSE == 0 or not isinstance(part, bytes):
                    yield
            return file.getvalue()

    @contextmanager
    def _clip_group(self, rect: Rect) -> Iterator[None]:
        name = f"clip-{len(self._parts)}"
        self._add(f'<clipPath id="{name}"><rect {_place(rect)}/></clipPath>')
        self._add(f'<g clip-path="url(#{name})">')
        yield
        self._add("</g>")

    @contextmanager
    def _turned_group(self, matrix: Matrix) -> Iterator[None]:
        self._add(f'<g transform="matrix({numbers(*matrix, decimals=9)})">')
        yield
        self._add("</g>")

    def _image(self, file: Future[bytes], matrix: Matrix) -> None:
        """At its true size, by which some readers choose how finely to render it."""
        a, b, c, d, e, f = matrix
        width, height = abs(a + b) or 1, abs(c + d) or 1
        turn = numbers(a / width, b / width, c / height, d / height, e, f)
        place = _place(Rect(0, 0, width, height))
        start = f'<image {place} transform="matrix({turn})" preserveAspectRatio="none" href="'
        self._parts += [start.encode(), file, b'"/>\n']

    def _add(self, markup: str) -> None:
        self._parts.append(f"{markup}\n".encode())


def _place(rect: Rect) -> str:
    return " ".join(f'{name}="{numbers(value)}"' for name, value in rect._asdict().items())


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour[:3]).hex()}"


@cache
def _fill(colour: Colour) -> str:
    opacity = f' fill-opacity="{numbers(colour[3] / 255)}"' if len(colour) > 3 else ""
    return f'fill="{_hex(colour)}"{opacity}'
