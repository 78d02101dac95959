"""The canvas as SVG."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...engine.document.document import Document
from ...engine.numeric.geometry import Frame
from ..ui.painter import Work
from ..ui.theme import Theme
from ..views import scene
from . import layout, outlines
from .svg_painter import SvgPainter


def write_svg(document: Document, path: Path, theme: Theme, pool: ThreadPoolExecutor) -> Work:
    yield from outlines.prepare(document, pool)
    page = layout.whole_page(document)
    paint = SvgPainter(page, pool)
    paint.box(page, theme.paper)
    yield from layout.paint_pattern(paint, document, page, Frame(), theme)
    yield from scene.paint_canvas(paint, document, document.stacked, Frame(), theme)
    yield from paint.save(path)
