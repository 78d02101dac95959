"""The canvas as SVG."""

from concurrent.futures import ThreadPoolExecutor

from ...engine.document.document import Document
from ...engine.numeric.geometry import Frame
from ..ui.theme import Theme
from ..views import scene
from . import layout, outlines
from .steps import FileWork
from .svg_painter import SvgPainter


def svg_file(document: Document, theme: Theme, pool: ThreadPoolExecutor) -> FileWork:
    yield from outlines.prepare(document, pool)
    page = layout.whole_page(document)
    paint = SvgPainter(page, pool)
    paint.box(page, theme.paper)
    yield from layout.paint_pattern(paint, document, page, Frame(), theme)
    yield from scene.paint_canvas(paint, document, document.stacked, Frame(), theme)
    return (yield from paint.file())
