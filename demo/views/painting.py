"""Paints the canvas, for the window and for every export.

The painting functions are generators that pause between pieces of work, so that a window can
spread a large document over several frames.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import groupby
from typing import TYPE_CHECKING

from msgspec import structs

from ...engine.document.background import SPACING, Background
from ...engine.document.document import Document
from ...engine.document.ink import CANVAS, Ink, Nib, Owner
from ...engine.document.objects import CanvasObject, TextBox
from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.transform import Transform
from ..ui.theme import LIGHT, Colour, Theme, Tint, colour_named, translucent

if TYPE_CHECKING:
    from ..ui.painter import Work
    from .paint import Paint

InkFilter = Callable[[Ink], bool]

HIGHLIGHT_OPACITY = 0.4

_CLOSEST_PX = 12
_SKIPPED_A_PAUSE = 2000


def finish(work: Work) -> None:
    """Runs painting work to its end, without pausing."""
    deque(work, maxlen=0)


def colour_of(nib: Nib, theme: Theme) -> Colour:
    colour = colour_named(nib.colour, theme.highlights if nib.highlighter else theme.inks)
    if not nib.highlighter:
        return colour
    highlight = translucent(colour, HIGHLIGHT_OPACITY)
    return Tint(highlight) if theme is LIGHT else highlight


def text_theme(document: Document, item: CanvasObject, theme: Theme) -> Theme:
    """The theme that colours typed text: that of the ink on the page or picture beneath it."""
    if not isinstance(item, TextBox) or (host := document.host_of(item)) is None:
        return theme
    in_margin = not 0 <= host.placement.inverse.point(item.rect.centre)[0] <= host.size[0]
    return theme if in_margin else ink_theme(host, theme)


def ink_theme(item: CanvasObject | None, theme: Theme) -> Theme:
    """The theme that colours the ink on this object."""
    return LIGHT if item is not None and item.keeps_ink_colour else theme


def paint_canvas(
    paint: Paint,
    document: Document,
    items: Sequence[CanvasObject],
    view: Frame,
    theme: Theme,
    shown: InkFilter | None = None,
) -> Work:
    """Paints `items`, lowest first, and the canvas's own ink above them."""
    yield from paint_objects(paint, document, items, view, theme, shown)
    yield from paint_loose_ink(paint, document, items, view, theme, shown)


def paint_objects(
    paint: Paint,
    document: Document,
    items: Sequence[CanvasObject],
    view: Frame,
    theme: Theme,
    shown: InkFilter | None = None,
) -> Work:
    """Paints `items` and the ink on them, lowest first."""
    for _, group in groupby(items, lambda item: (item.host or item).id):
        first, *guests = group
        ink_last = guests and not first.host  # A page's ink lies above the objects on it.
        yield from paint_item(paint, document, first, view, theme, _no_ink if ink_last else shown)
        for guest in guests:
            yield from paint_item(paint, document, guest, view, theme, shown)
        if ink_last:
            yield from paint_item(paint, document, first, view, theme, shown, body=False)


def paint_loose_ink(
    paint: Paint,
    document: Document,
    items: Sequence[CanvasObject],
    view: Frame,
    theme: Theme,
    shown: InkFilter | None = None,
) -> Work:
    """Paints the canvas's own ink, in colours that suit the `items` beneath it."""
    yield from paint_ink(paint, document, CANVAS, view, theme, shown)

    def plain(ink: Ink) -> bool:
        return not ink.nib.highlighter and (shown is None or shown(ink))

    loose = document.layers.get(CANVAS)
    for item in items:
        if loose and ink_theme(item, theme) is not theme and loose.boxes_near(item.bounds).size:
            yield from _paint_ink_over(paint, document, item, view, plain)


def _paint_ink_over(
    paint: Paint, document: Document, item: CanvasObject, view: Frame, shown: InkFilter
) -> Work:
    """Repaints the canvas's ink where it crosses an object that keeps the light colours."""

    def ink(inner: Paint, seen: Frame) -> Work:
        return paint_ink(inner, document, CANVAS, seen, LIGHT, shown)

    def upright(inner: Paint, shift: Frame) -> Work:
        seen = view.within(shift)
        back = Transform.about(seen.point(item.rect.centre), degrees=-item.degrees)
        turned_back = inner.turned(back, lambda again, more: ink(again, seen.within(more)))
        return _clipped(inner, seen.rect(item.rect), turned_back)

    if not item.degrees:
        return _clipped(paint, view.rect(item.rect), ink(paint, view))
    turn = Transform.about(view.point(item.rect.centre), degrees=item.degrees)
    return _clipped(paint, view.rect(item.bounds), paint.turned(turn, upright))


def paint_item(
    paint: Paint,
    document: Document,
    item: CanvasObject,
    view: Frame,
    theme: Theme,
    shown: InkFilter | None = None,
    *,
    body: bool = True,
) -> Work:
    """Paints an object and the ink on it, or only the ink if `body` is false."""
    theme = text_theme(document, item, theme)
    if (host := document.host_of(item)) and (band := host.band):
        # An object on a PDF is clipped to the PDF's visible band.
        free = structs.replace(item.transformed(host.turn.inverse), host=None)

        def guest(inner: Paint, shift: Frame) -> Work:
            seen = view.within(shift)
            work = paint_item(inner, document, free, seen, theme, shown, body=body)
            return _clipped(inner, _across(inner, seen.rect(band)), work)

        turn = Transform.about(view.point(host.rect.centre), degrees=host.degrees)
        return paint.turned(turn, guest) if host.degrees else guest(paint, Frame())

    def upright(inner: Paint, shift: Frame) -> Work:
        rect, frame = view.within(shift).rect(item.rect), item.frame.within(view).within(shift)
        between_edges = None
        if item.band:
            strip = view.within(shift).rect(item.band)
            between_edges, rect = (
                _across(inner, strip),
                rect._replace(y=strip.y, height=strip.height),
            )
        own, window = ink_theme(item, theme), frame.inverse.rect(rect)

        def overhangs(ink: Ink) -> bool:
            return ink.bounds.clipped(window) != ink.bounds and (shown is None or shown(ink))

        def ink(clip: Rect | None, colours: Theme, which: InkFilter | None) -> Work:
            with inner.clipped(clip) if clip else nullcontext():
                yield from paint_ink(inner, document, item.id, frame, colours, which)

        clip = between_edges
        if own is not theme:
            # Ink that overhangs the object lies on the paper, so it takes the theme's colours.
            yield from ink(clip, theme, overhangs)
            clip = rect
        if body:
            from .object_drawing import ObjectDrawing  # Exporting ink alone needs no fonts.

            yield from item.draw(ObjectDrawing(inner, frame, theme))
        yield from ink(clip, own, shown)

    if not item.degrees:
        return upright(paint, Frame())
    turn = Transform.about(view.point(item.rect.centre), degrees=item.degrees)
    return _clipped(
        paint, view.rect(document.extent_of(item)).grown(2), paint.turned(turn, upright)
    )


def paint_ink(
    paint: Paint,
    document: Document,
    owner: Owner,
    frame: Frame,
    theme: Theme,
    shown: InkFilter | None = None,
) -> Work:
    """Paints one owner's ink, with highlights first so that they do not tint the rest."""
    if layer := document.layers.get(owner):
        strokes = layer.near(frame.inverse.rect(paint.visible.grown(2)))
        for highlights in (True, False):
            for place, ink in enumerate(strokes, 1):
                if ink.nib.highlighter == highlights and (shown is None or shown(ink)):
                    paint.ink(ink, frame, colour_of(ink.nib, theme))
                    yield
                elif place % _SKIPPED_A_PAUSE == 0:
                    yield


def paint_desk(paint: Paint, document: Document, view: Frame, theme: Theme) -> Work:
    """Paints the background: endless paper, or pages on a desk."""
    paper, area = document.background, view.inverse.rect(paint.visible)
    if not (document.open_pdf or paper.first_page):
        paint.box(paint.visible, theme.paper)
        yield from paint_background(paint, paper, area, view, theme)
        return
    paint.box(paint.visible, theme.sunken)
    if not document.open_pdf:
        for index in range(paper.page_at(area.y), paper.page_at(area.bottom) + 1):
            page = view.rect(paper.page_rect(index))
            paint.box(page.grown(1).clipped(paint.visible), theme.line)
            paint.box(page.clipped(paint.visible), theme.surface)
            if page.overlaps(paint.visible):
                yield from _clipped(paint, page, paint_background(paint, paper, area, view, theme))


def paint_background(
    paint: Paint, background: Background, area: Rect, view: Frame, theme: Theme
) -> Work:
    """Paints the paper's pattern over an area, more sparsely when zoomed out."""
    if background.pattern == "blank":
        return
    step = SPACING[background.pattern]
    step *= 2 ** max(math.ceil(math.log2(_CLOSEST_PX / (step * view.scale))), 0)
    shown = view.rect(area)
    xs, ys = (
        [n * step * view.scale + origin for n in range(int(low // step), int(high // step) + 2)]
        for low, high, origin in ((area.x, area.right, view.x), (area.y, area.bottom, view.y))
    )
    thin = max(round(view.scale / 2), 1)
    for y in ys:
        if background.pattern != "dotted":
            paint.box(Rect(shown.x, y, shown.width, thin), theme.line)
            continue
        for x in xs:
            paint.box(Rect.around((x, y), 2 * thin, 2 * thin), translucent(theme.muted, 0.4))
        yield
    for x in xs if background.pattern == "squared" else ():
        paint.box(Rect(x, shown.y, thin, shown.height), theme.line)


def _across(paint: Paint, band: Rect) -> Rect:
    """A band as a clip: just inside its edges, and as wide as what is being painted."""
    return paint.visible.grown(2)._replace(y=band.y + 1, height=max(band.height - 2, 0))


def _no_ink(ink: Ink) -> bool:
    return False


def _clipped(paint: Paint, rect: Rect, work: Work) -> Work:
    with paint.clipped(rect):
        yield from work
