"""The canvas as one page of PDF, with its ink as outlines and its text as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path

from PIL import Image

from ...engine.document.document import Document
from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame, Point, Rect
from ..ui import fonts, text
from ..ui.painter import to_image
from ..ui.pictures import Source, fitted
from ..ui.theme import Colour, Theme
from ..views import scene
from .vectors import EVERYWHERE, embeddable, formatted, outline

POINTS_PER_UNIT = 0.75
LONGEST_SIDE_POINTS = 14_400
SVG_PICTURE_PX = (1600, 1600)


def write_pdf(document: Document, page: Rect, theme: Theme, path: Path) -> None:
    scale = min(POINTS_PER_UNIT, LONGEST_SIDE_POINTS / max(page.width, page.height))
    view = Frame(scale, -page.x * scale, -page.y * scale)
    paint = _Pdf(view.rect(page))
    paint.box(view.rect(page), theme.paper)
    scene.finish(scene.paint_canvas(paint, document, document.stacked, view, theme))
    path.write_bytes(paint.pdf.output())


class _Pdf:
    visible = EVERYWHERE

    def __init__(self, page: Rect) -> None:
        # It takes half a second to import, which the other formats need not wait for.
        from fpdf import FPDF

        self.pdf = FPDF(unit="pt", format=(page.width, page.height))
        self.pdf.set_auto_page_break(False)
        self.pdf.add_page()
        self._page = page
        self._image = cache(_image)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        with self.pdf.rect_clip(*rect.clipped(self._page)):
            yield

    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None:
        radius = min(radius, rect.width / 2.01, rect.height / 2.01)
        with self.pdf.local_context(fill_color=fill, draw_color=outline or fill, line_width=0.75):
            self.pdf.rect(*rect, "DF" if outline else "F", radius > 0, radius)

    def text(self, line: str, at: Point, size: float, colour: Colour, bold: bool = False) -> None:
        x, y = at[0], at[1] + text.BASELINE * size
        for run in fonts.runs(line, bold):
            family = run.font.stem.lower()
            if family not in self.pdf.fonts:
                self.pdf.add_font(family, fname=run.font)
            with self.pdf.local_context(font_family=family, font_size_pt=size, text_color=colour):
                self.pdf.text(x, y, run.text[::-1] if run.leftwards else run.text)
            x += text.run_width(run, size)

    def picture(self, source: Source, rect: Rect) -> None:
        image, size = self._image(source)
        self.pdf.image(image, *rect.fitted(*size))

    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None:
        """fpdf2's own polygons take ten times as long as writing their operators directly."""
        points = outline(ink, frame) * (1, -1) + (0, self._page.height)
        fill = "{:.3f} {:.3f} {:.3f} rg".format(*(channel / 255 for channel in colour))
        shape = formatted("%.2f %.2f m ", points[:1]) + formatted("%.2f %.2f l ", points[1:])
        see_through = len(colour) > 3
        with self.pdf.local_context(fill_opacity=colour[3] / 255) if see_through else nullcontext():
            self.pdf._out(f"q {fill} {shape}f Q")


def _image(source: Source) -> tuple[Image.Image | io.BytesIO, tuple[float, float]]:
    """An SVG picture becomes pixels, so that it looks as it does on the screen."""
    media_type, data, size = embeddable(source)
    if media_type == "image/svg+xml":
        return to_image(fitted(data, SVG_PICTURE_PX), "RGBA"), size
    return io.BytesIO(data), size
