"""The canvas as SVG, in the canvas's units. Each stroke is one path of the class `ink`."""

import io
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from html import escape
from itertools import groupby

import msgspec
import numpy as np

from ...engine.document.document import Document
from ...engine.files.importers.pictures import raster
from ...engine.files.importers.pictures.svg import data_address
from ...engine.numeric.geometry import Frame, Point, Rect
from ...engine.numeric.transform import IDENTITY
from ..background import awaited
from ..ui import shaping, text
from ..ui.theme import Colour, Theme
from ..views import painting
from . import embedding, layout
from .display_list import (
    Box,
    DisplayList,
    Element,
    Image,
    PdfPage,
    Strokes,
    Text,
    matrix_of,
    numbers,
)
from .hiding import visible_parts
from .outlines import outlines_of
from .steps import FileWork

_PAGE_PX_PER_UNIT = 2
_LEFTWARDS_EMBEDDING, _END_OF_EMBEDDING = "\u202b", "\u202c"

Markup = Iterator[bytes | Future[bytes]]
"""Pieces of an SVG file. A future holds a picture, which is written as a data URI."""


def svg_file(document: Document, theme: Theme, pool: ThreadPoolExecutor) -> FileWork:
    page = layout.whole_page(document)
    paint = DisplayList(page)
    paint.box(page, theme.paper)
    yield from layout.paint_pattern(paint, document, page, theme)
    yield from painting.paint_canvas(paint, document, document.shown, Frame(), theme)
    writer, parts = _SvgWriter(pool), list[bytes | Future[bytes]]()
    for element in (yield from visible_parts(paint.elements)):
        parts += writer.markup(element)
        yield
    file = io.BytesIO()
    file.write(
        '<?xml version="1.0" encoding="utf-8"?>\n<svg xmlns="http://www.w3.org/2000/svg"'
        f' width="{numbers(page.width)}" height="{numbers(page.height)}"'
        f' viewBox="{numbers(*page)}" font-family="\'Noto Sans\', sans-serif">\n'.encode()
    )
    for part in [*parts, b"</svg>\n"]:
        file.write(part if isinstance(part, bytes) else data_address((yield from awaited(part))))
    return file.getvalue()


class _SvgWriter:
    """Turns elements into markup, and encodes their pictures in parallel."""

    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self._pool = pool
        self._file_of = cache(lambda picture: pool.submit(picture.file))
        self._clips = 0

    def markup(self, element: Element) -> Markup:
        groups, cuts = [], element.cuts()
        if isinstance(element, Strokes) and element.multiplies:
            groups.append('style="mix-blend-mode:multiply"')  # Inside a clip it would not blend.
        if isinstance(element, Image):  # Some readers let an SVG picture run over its edges.
            cuts.append(list(map(element.turn.point, embedding.picture_rect(element).corners)))
        for corners in cuts:
            self._clips += 1
            yield f'<clipPath id="clip-{self._clips}">{_polygon(corners)}</clipPath>\n'.encode()
            groups.append(f'clip-path="url(#clip-{self._clips})"')
        if element.turn != IDENTITY:
            groups.append(f'transform="matrix({matrix_of(element.turn)})"')
        yield "".join(f"<g {group}>" for group in groups).encode()
        yield from self._content(element)
        yield b"</g>" * len(groups) + b"\n"

    def _content(self, element: Element) -> Markup:
        match element:
            case Box():
                yield _box(element).encode()
            case Text():
                yield _text(element).encode()
            case Strokes():
                yield b"".join(_paths(element))
            case Image():
                picture, matrix = embedding.placed(element, vectors=True)
                yield from _image(self._file_of(picture), matrix)
            case PdfPage():
                part = embedding.page_part(element, _PAGE_PX_PER_UNIT * element.rect.width)
                yield from _image(self._pool.submit(_png, element, part), embedding.onto(part.rect))


def _box(box: Box) -> str:
    stroke = f' stroke="{_hex(box.outline)}"' if box.outline else ""
    return f'<rect {_place(box.rect)} rx="{numbers(box.radius)}" {_fill(box.fill)}{stroke}/>'


def _text(element: Text) -> str:
    line, rect, size, bold = element.line, element.rect, element.size, element.bold
    words = escape(shaping.printable(line), quote=False)
    if shaping.is_leftwards(line):
        words = _LEFTWARDS_EMBEDDING + words + _END_OF_EMBEDDING
    # With its length given, a reader that lacks the font still fills the same width.
    return (
        f'<text x="{numbers(rect.x)}" y="{numbers(rect.y + text.BASELINE * size)}"'
        f' font-size="{numbers(size)}" font-weight="{"bold" if bold else "normal"}"'
        f' textLength="{numbers(text.width_of(line, size, bold))}"'
        ' lengthAdjust="spacingAndGlyphs" style="white-space: pre"'
        f" {_fill(element.colour)}>{words}</text>"
    )


def _paths(run: Strokes) -> Iterator[bytes]:
    """One path for each stroke, even if covers have cut it into pieces."""
    inks, frame = [ink for ink, _ in run.strokes], run.frame
    corners, counts = outlines_of(inks)
    scales = np.repeat([ink.units_per_mm * frame.scale for ink in inks], counts)
    origins = np.repeat([complex(*frame.point(ink.origin)) for ink in inks], counts)
    values = (corners * scales + origins).view(float).round(2)
    # The JSON encoder writes numbers several times as fast as Python's formatting does.
    polygons = (
        b"M%b Z" % msgspec.json.encode(each.tolist())[1:-1].replace(b",", b" ")
        for each in np.split(values, 2 * counts.cumsum()[:-1])
    )
    for (_, colour), pieces in groupby(run.strokes, lambda stroke: (stroke[0].id, stroke[1])):
        shape = b" ".join(next(polygons) for _ in pieces)
        yield b'<path class="ink" d="%b" %b/>\n' % (shape, _fill(colour).encode())


def _png(page: PdfPage, part: embedding.Part) -> bytes:
    return raster.encoded(embedding.page_pixels(page, part), photograph=False)


def _image(file: Future[bytes], matrix: embedding.Matrix) -> Markup:
    """The markup for an image, at its true size since some readers rasterize at that size."""
    a, b, c, d, e, f = matrix
    width, height = abs(a + b) or 1, abs(c + d) or 1
    turn = numbers(a / width, b / width, c / height, d / height, e, f)
    place = _place(Rect(0, 0, width, height))
    yield f'<image {place} transform="matrix({turn})" preserveAspectRatio="none" href="'.encode()
    yield file
    yield b'"/>'


def _polygon(corners: list[Point]) -> str:
    return f'<polygon points="{" ".join(numbers(*corner) for corner in corners)}"/>'


def _place(rect: Rect) -> str:
    return " ".join(f'{name}="{numbers(value)}"' for name, value in rect._asdict().items())


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour[:3]).hex()}"


@cache
def _fill(colour: Colour) -> str:
    opacity = f' fill-opacity="{numbers(colour[3] / 255)}"' if len(colour) > 3 else ""
    return f'fill="{_hex(colour)}"{opacity}'
