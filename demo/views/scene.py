"""What the canvas looks like, said once for the screen and for every export.

The painting functions are generators that pause between pieces of work, so that a window can
spread a large document over several frames.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import Protocol

from ... import content
from ...engine.document.document import Document
from ...engine.document.edits import CAPTION_HEIGHT
from ...engine.document.ink import CANVAS, Ink, Nib
from ...engine.document.objects import base as sizes
from ...engine.document.objects.base import PADDING, CanvasObject
from ...engine.numeric.geometry import Frame, Point, Rect
from ..ui import text
from ..ui.pictures import Source
from ..ui.theme import Colour, Theme, translucent

Work = Iterator[None]

DEFAULT_PICTURE = content.PICTURES / "landscape.svg"
CORNER = 12
HIGHLIGHT_OPACITY = 0.4

_FAR = 1e12
_NOTE_TEXT_SIZES = (sizes.NOTE_TEXT_SIZE, 15, 13, 11, 9)


class Paint(Protocol):
    @property
    def visible(self) -> Rect: ...
    def clipped(self, rect: Rect) -> AbstractContextManager[None]: ...
    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None: ...
    def text(
        self, line: str, at: Point, size: float, colour: Colour, bold: bool = False
    ) -> None: ...
    def picture(self, source: Source, rect: Rect) -> None: ...
    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None: ...


def finish(work: Work) -> None:
    deque(work, maxlen=0)


def colour_of(nib: Nib, theme: Theme) -> Colour:
    if nib.highlighter:
        return translucent(theme.highlights[nib.colour], HIGHLIGHT_OPACITY)
    return theme.inks[nib.colour]


def paint_canvas(
    paint: Paint, document: Document, items: Iterable[CanvasObject], view: Frame, theme: Theme
) -> Work:
    """These objects, lowest first, and the loose ink above them."""
    for item in items:
        yield from paint_item(paint, document, item, view, theme)
    yield from paint_ink(paint, document, CANVAS, view, theme)


def paint_item(
    paint: Paint, document: Document, item: CanvasObject, view: Frame, theme: Theme
) -> Work:
    rect, frame = view.rect(item.rect), item.frame.within(view)
    if item.kind == "picture":
        _picture(paint, item, frame, theme)
    elif item.kind == "note":
        if not item.locked:
            paint.box(rect, theme.note, CORNER * frame.scale)
        for line, at, size, bold in _note_lines(item.text, *item.size):
            paint.text(line, frame.point(at), size * frame.scale, theme.text, bold)
            yield
    elif item.kind == "list":
        paint.box(rect, theme.surface, CORNER * frame.scale, theme.line)
    yield
    between_edges = Rect(-_FAR, rect.y + 1, 2 * _FAR, max(rect.height - 2, 0))
    with paint.clipped(between_edges) if item.kind == "list" else nullcontext():
        if item.kind == "list":
            yield from _list_rows(paint, item, frame, theme)
        yield from paint_ink(paint, document, item.id, frame, theme)


def paint_ink(paint: Paint, document: Document, owner: str, frame: Frame, theme: Theme) -> Work:
    """Highlights go beneath the other ink, which they would otherwise tint."""
    if layer := document.layers.get(owner):
        strokes = layer.near(frame.inverse.rect(paint.visible.grown(2)))
        for ink in sorted(strokes, key=lambda ink: not ink.nib.highlighter):
            paint.ink(ink, frame, colour_of(ink.nib, theme))
            yield


def _picture(paint: Paint, item: CanvasObject, frame: Frame, theme: Theme) -> None:
    width, height = item.size
    whole = area = Rect(0, 0, width, height)
    if item.text:
        paint.box(frame.rect(whole), theme.surface, CORNER * frame.scale, theme.line)
        area = Rect(CORNER, CORNER, width - 2 * CORNER, height - CAPTION_HEIGHT - CORNER)
        at = PADDING, area.bottom + 11
        _line(paint, frame, item.text, at, width - 2 * PADDING, 15, theme.text, bold=True)
    if min(area.width, area.height) <= 0:
        return
    if item.picture is not None:
        paint.picture(item.picture, frame.rect(area))
        return
    side = max(area.width / 4, area.height / 3)
    with paint.clipped(frame.rect(area)):
        paint.picture(DEFAULT_PICTURE, frame.rect(Rect.around(area.centre, 4 * side, 3 * side)))


@lru_cache(maxsize=512)
def _note_lines(words: str, width: float, height: float) -> list[tuple[str, Point, float, bool]]:
    """At the largest size that fits. A first line with more below it is a title."""
    title, _, body = words.partition("\n")
    paragraphs = [(title, True), (body, False)] if body else [(title, False)]
    room = round(width - 2 * PADDING, 3)
    for size in _NOTE_TEXT_SIZES:
        lines = [
            (line.rstrip(), bold)
            for paragraph, bold in paragraphs
            for line in text.wrapped(paragraph, room, size, bold)
        ]
        step = size * text.LINE_HEIGHT
        fitting = max(int((height - 2 * PADDING + 1) / step), 0)
        if len(lines) <= fitting:
            break
    return [
        (line, (PADDING, PADDING + row * step), size, bold)
        for row, (line, bold) in enumerate(lines[:fitting])
    ]


def _list_rows(paint: Paint, item: CanvasObject, frame: Frame, theme: Theme) -> Work:
    width, height = item.size
    title, *rows = item.text.split("\n")
    room = width - 2 * PADDING
    if item.scroll < sizes.LIST_TITLE:
        _line(paint, frame, title, (PADDING, 15), room, 17, theme.text, bold=True)
    first = max(int((item.scroll - sizes.LIST_TITLE) / sizes.LIST_ROW), 0)
    for index, row in enumerate(rows[first : first + int(height / sizes.LIST_ROW) + 2], first):
        top = sizes.LIST_TITLE + index * sizes.LIST_ROW
        paint.box(frame.rect(Rect(PADDING, top, max(room, 0), 1)), theme.sunken)
        _line(paint, frame, row, (PADDING, top + 11), room, 16, theme.text)
        yield
    if item.max_scroll and height > 2 * CORNER:
        track = height - 2 * CORNER
        thumb = track * max(height / (height + item.max_scroll), 0.1)
        y = item.scroll + CORNER + (track - thumb) * item.scroll / item.max_scroll
        paint.box(frame.rect(Rect(width - 10, y, 4, thumb)), theme.muted, 2 * frame.scale)


def _line(
    paint: Paint,
    frame: Frame,
    line: str,
    at: Point,
    room: float,
    size: float,
    colour: Colour,
    bold: bool = False,
) -> None:
    if room > size:
        shown = text.shortened(line, round(room, 3), size, bold)
        paint.text(shown, frame.point(at), size * frame.scale, colour, bold)
