"""The highlighter's strokes as annotations, which other readers list and can remove."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pikepdf
from pikepdf import AnnotationFlag, Dictionary, Matrix, Name

from ....engine.document.ink import Ink
from ....engine.numeric.transform import Transform
from ..display_list import Element, Strokes, numbers
from . import originals
from .contents import Resources
from .ink import ink_operators
from .writer import PdfWriter


def add_highlights(
    writer: PdfWriter, page: pikepdf.Page, runs: Iterable[Element], matrix: Matrix, view: Transform
) -> Iterator[None]:
    """Adds an annotation for each stroke. `view` and then `matrix` map the canvas to the page."""
    pdf, added = writer.pdf, []
    for run in runs:
        assert isinstance(run, Strokes)
        for ink, colour in run.strokes:
            alone, resources = replace(run, strokes=[(ink, colour)]), Resources()
            fills = {colour: writer.fill(colour, resources, multiply=True).encode()}
            box = originals.box_of(originals.moved(view.bounds(ink.bounds), matrix))
            place = f"{numbers(*matrix.shorthand, decimals=9)} cm ".encode()
            look = pdf.make_stream(
                place + ink_operators(alone, view, fills),
                Type=Name.XObject,
                Subtype=Name.Form,
                BBox=box,
            )
            look.Resources = {"/ExtGState": {name: make() for (_, name), make in resources.items()}}
            # Readers that redraw a highlight multiply by this colour, so it includes the opacity.
            shade = [round(1 - (1 - channel / 255) * colour[3] / 255, 3) for channel in colour[:3]]
            annotation = Dictionary(
                Type=Name.Annot, Subtype=Name.Highlight, Rect=box, C=shade, P=page.obj,
                F=int(AnnotationFlag.print), AP=Dictionary(N=look),
            )  # fmt: skip
            corners = (matrix.transform(view.point(corner)) for corner in _quadrilaterals(ink))
            annotation.QuadPoints = [round(value, 3) for corner in corners for value in corner]
            added.append(pdf.make_indirect(annotation))
            yield
    if added:
        page.obj.Annots = [*originals.dictionaries_in(page.obj.get("/Annots")), *added]


def _quadrilaterals(ink: Ink) -> Iterator[tuple[float, float]]:
    """Yields a highlight's QuadPoints: the top and then the bottom corners of each segment."""
    import shapely

    path = shapely.linestrings(np.vstack([ink.points, ink.points[-1:]])).simplify(
        ink.width / 2, preserve_topology=False
    )
    knots = [complex(*point) for point in path.coords or ink.points[[0, -1]]]
    for ends in pairwise(knots):
        start, end = sorted(ends, key=lambda point: point.real)
        along = (end - start) / abs(end - start) if end != start else 1
        ahead, up = along * ink.width / 4, along * ink.width / 2 * -1j
        for corner in (start - ahead + up, end + ahead + up, start - ahead - up, end + ahead - up):
            yield corner.real, corner.imag
