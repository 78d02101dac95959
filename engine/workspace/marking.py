"""What the highlighter and the lasso make of the words on a PDF's pages."""

from collections.abc import Iterator

import numpy as np

from ..document.objects import Pdf
from ..document.text.copying import SelectedWords
from ..document.text.highlighting import words_along
from ..document.text.page_words import Line, levelled, lines_near
from ..files.importers.pdf_text import Word
from ..numeric.paths import length_of, positions
from ..numeric.samples import Samples
from ..pen.strokes.judgement import MOST_BANDS
from ..pen.strokes.shapes import Shape
from .canvas_page import CanvasPage
from .enclosing import Loop

END_INSET = 0.25
"""How far inside its last word a band's round end is centred, as a share of its width."""
DIRECT_DETOUR = 1.3
"""The greatest length of a direct path, as a multiple of the distance between its ends."""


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


def words_taken(canvas: CanvasPage, pen: Samples) -> SelectedWords | None:
    """The words that a lasso has gone round, or that it has run along if its path is direct."""
    surface = canvas.surface_for(pen)
    if not isinstance(item := canvas.document.objects.get(str(surface.owner)), Pdf):
        return None
    points, path = surface.from_window.points(pen[:, 1:]), positions(pen)
    if length_of(path) <= DIRECT_DETOUR * abs(path[-1] - path[0]):
        lines = words_along(item, points)
    else:
        loop = Loop(np.column_stack([pen[:, 0], points]))

        def inside(word: Word) -> bool:
            return bool(loop.holds(np.array(loop.to_cells.point(word.box.centre))))

        near = (line for line in lines_near(item, loop.bounds) if line.box.overlaps(loop.bounds))
        lines = [run for line in near for run in line.keeping(inside)]
    return SelectedWords(item.id, lines) if lines else None


def _ends(line: Line) -> Iterator[tuple[float, float]]:
    box = levelled(line.box, line.sideways)
    inset, y = min(END_INSET * box.height, box.width / 3), box.centre[1]
    for x in (box.x + inset, box.right - inset):
        yield (y, x) if line.sideways else (x, y)
