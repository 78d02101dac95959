"""Cuts the covered and clipped parts out of a display list's elements."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from msgspec import structs
from shapely import Geometry, Polygon

from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.transform import Transform
from ..ui import shaping, text
from .display_list import Box, Element, Image, PdfPage, Strokes, Text
from .embedding import opaque_pixels, picture_rect
from .outlines import discs_of

NARROWEST_BLACKOUT_MM = 3.5
"""Ink hides what is beneath it only where it is this wide, so striking through hides nothing."""

_LEAST_OF_A_LETTER = 0.25
"""A letter is kept if this share of its body shows."""
_X_HEIGHT = 0.55
_SEAM_SHARE = 0.003
"""The margin kept under a cover's edge so that no seam shows, as a share of the element's size."""

_shapes: WeakKeyDictionary[Element, Geometry] = WeakKeyDictionary()


def cut(element: Element, covers: Sequence[Element]) -> list[Element]:
    """The parts of an element that remain visible within its clips and under `covers`."""
    whole = _box(picture_rect(element) if isinstance(element, Image) else element.rect)
    back = element.turn.inverse
    inks = [cover for cover in covers if isinstance(cover, Strokes)]
    shapes = [_shape(cover) for cover in covers if not isinstance(cover, Strokes)]
    hidden = _moved(shapely.union_all([*shapes, _blackout(inks)]), back)
    clips = [_moved(Polygon(corners), back) for corners in element.cuts()]
    inside = shapely.intersection_all([whole, *clips])
    if isinstance(element, Image | PdfPage):
        hidden = hidden.buffer(-_SEAM_SHARE * min(element.rect[2:]), join_style="mitre")
    shown = inside.difference(hidden)
    if shown.area >= whole.area * (1 - 1e-9):
        return [element]
    match element:
        case Image() | PdfPage():
            return [replace(element, shown=shown)] if shown.area else []
        case Text():
            return list(_legible_parts(element, shown))
        case Strokes(strokes=[(ink, colour)]) if shown.area:
            pieces = _visible_pieces(ink, element.frame, shown)
            return [replace(element, strokes=[(piece, colour) for piece in pieces])]
    return []


def _legible_parts(element: Text, shown: Geometry) -> Iterator[Text]:
    """Yields a text element for each run of letters that is visible."""
    line, size = shaping.printable(element.line), element.size
    spans: dict[int, tuple[float, float]] = {}
    for glyph in shaping.glyphs_of(line, element.bold):
        left, right = spans.get(glyph.cluster, (glyph.x, glyph.x))
        spans[glyph.cluster] = min(left, glyph.x), max(right, glyph.x + glyph.advance)
    baseline = element.rect.y + text.BASELINE * size
    runs: list[tuple[int, int, float, float]] = []
    for start, end in pairwise([*sorted(spans), len(line)]):
        left, right = (element.rect.x + side * size for side in spans[start])
        body = shapely.box(left, baseline - _X_HEIGHT * size, right, baseline)
        if not shown.intersection(body).area > _LEAST_OF_A_LETTER * body.area:
            continue
        if runs and runs[-1][1] == start:
            first, _, low, high = runs[-1]
            # A wider gap is a change of text direction.
            if max(left - high, low - right) < size / 4:
                runs[-1] = first, end, min(low, left), max(high, right)
                continue
        runs.append((start, end, left, right))
    for start, end, left, right in runs:
        if words := line[start:end].rstrip():
            yield replace(
                element, line=words, rect=element.rect._replace(x=left, width=right - left)
            )


def _visible_pieces(ink: Ink, frame: Frame, shown: Geometry) -> list[Ink]:
    """The stretches of a stroke that come within its width of what is shown."""
    points = Transform.of(frame).points(ink.points)
    ends = np.stack([points, np.vstack([points[1:], points[-1:]])], axis=1)
    near = shown.buffer(ink.width * frame.scale)
    shapely.prepare(near)
    seen = shapely.intersects(near, shapely.linestrings(ends))
    seen |= shapely.contains_xy(near, *points.T)
    row = len(ink.rows) // ink.sample_count
    return [
        structs.replace(
            ink,
            rows=ink.rows[start * row : (end + 1) * row],
            pressures=ink.pressures[start : end + 1],
            tidied=None,
        )
        for start, end in np.flatnonzero(np.diff(seen, prepend=False, append=False)).reshape(-1, 2)
    ]


def _shape(cover: Element) -> Geometry:
    """The area of the canvas in which a cover is opaque."""
    if cover not in _shapes:
        clips = map(Polygon, cover.cuts())
        _shapes[cover] = shapely.intersection_all([_moved(_body(cover), cover.turn), *clips])
    return _shapes[cover]


def _body(cover: Element) -> Geometry:
    """A cover's opaque area before clipping, in local coordinates."""
    match cover:
        case Box(rect=rect, radius=radius) if radius > 0:
            radius = min(radius, 0.49 * min(rect[2:]))
            return _box(rect.grown(-radius)).buffer(radius)
        case Image():
            return _area_of(opaque_pixels(cover.source), picture_rect(cover))
        case Strokes(strokes=[(ink, _)]):
            discs = discs_of([ink])
            centres = discs.centres * ink.units_per_mm + complex(*ink.origin)
            path = shapely.linestrings(centres.real, centres.imag)
            line = path.buffer(float(np.median(discs.radii)) * ink.units_per_mm, quad_segs=3)
            return _moved(line, Transform.of(cover.frame))
    return _box(cover.rect)


def _blackout(inks: Sequence[Strokes]) -> Geometry:
    """The area in which these strokes together are wide enough to hide what lies beneath."""
    if not inks:
        return Polygon()
    mm = min(each.strokes[0][0].units_per_mm * each.frame.scale * each.turn.scale for each in inks)
    reach = NARROWEST_BLACKOUT_MM * mm / 2
    return shapely.union_all([_shape(each) for each in inks]).buffer(-reach).buffer(reach)


def _area_of(pixels: np.ndarray, rect: Rect) -> Geometry:
    """The union of the true pixels of an image that fills `rect`."""
    rows, edges = np.nonzero(np.diff(pixels, prepend=False, append=False))
    area = shapely.union_all(shapely.box(edges[::2], rows[::2], edges[1::2], rows[::2] + 1))
    step = rect.width / pixels.shape[1], rect.height / pixels.shape[0]
    return shapely.transform(area.simplify(0), lambda xy: xy * step + rect[:2])


def _box(rect: Rect) -> Polygon:
    return shapely.box(rect.x, rect.y, rect.right, rect.bottom)


def _moved(shape: Geometry, turn: Transform) -> Geometry:
    return shapely.transform(shape, turn.points)
