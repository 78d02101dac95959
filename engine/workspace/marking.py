"""What the highlighter and the lasso make of the words on a PDF's pages."""

from collections.abc import Iterator

import numpy as np

from ..document.objects import Pdf
from ..document.text.highlighting import words_along
from ..document.text.page_words import Line, levelled
from ..numeric.samples import Samples
from ..pen.strokes.judgement import MOST_BANDS
from ..pen.strokes.shapes import Shape
from .canvas_page import CanvasPage

END_INSET = 0.25
"""A band's round end is centred this share of its width inside its last word."""


def snapped_to_words(canvas: CanvasPage, pen: Samples) -> Shape | None:
    """A band along each line of the words that a stroke runs along, or None away from text."""
    surface = canvas.surface_for(pen)
    if not isinstance(item := canvas.document.objects.get(str(surface.owner)), Pdf):
        return None
    into = surface.from_window
    lines = words_along(item, into.points(pen[:, 1:]))
    if not 0 < len(lines) <= MOST_BANDS:
        return None
    ends = np.array([complex(*into.inverse.point(end)) for line in lines for end in _ends(line)])
    widths = (levelled(line.box, line.sideways).height / into.scale for line in lines)
    return Shape("words", ends, bands=tuple(widths))


def _ends(line: Line) -> Iterator[tuple[float, float]]:
    box = levelled(line.box, line.sideways)
    inset, y = min(END_INSET * box.height, box.width / 3), box.centre[1]
    for x in (box.x + inset, box.right - inset):
        yield (y, x) if line.sideways else (x, y)
