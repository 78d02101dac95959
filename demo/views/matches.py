"""Marks on the matches of a search."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import lru_cache
from operator import itemgetter

from ...engine.document.objects import CanvasObject, ListBox, Pdf, TextBox
from ...engine.document.objects.list_box import LIST_ROW, LIST_TITLE
from ...engine.document.text.phrases import Phrase, Span
from ...engine.document.text.search import Passage, Search
from ...engine.numeric.geometry import Point, Rect
from ...engine.numeric.transform import Transform
from ...engine.workspace.gestures.stroke import StrokeGesture
from ...engine.workspace.workspace import Workspace
from ..ui import text
from ..ui.paragraphs import SetLine, lines_in
from ..ui.theme import LIGHT, Colour, translucent
from ..ui.widgets import Ui
from . import painting

MOST_MARKS = 400
"""The most that one frame shows, besides the current match. A single letter may have more."""

_Mark = tuple[int, Rect]
"""A match's place among those of its passage, and a box around one of its lines."""

_spans = lru_cache(maxsize=256)(Phrase.spans_in)


def pages_shown(workspace: Workspace) -> list[Passage]:
    """The PDFs' pages that are in view."""
    objects = workspace.document.objects
    return [
        Passage(page.object, objects[page.object].content or b"", page.number, page.source)
        for page in workspace.pages_in_view()
        if page.object and page.source is not None
    ]


def draw_matches(ui: Ui, workspace: Workspace, pages: list[Passage]) -> None:
    """Tints the matches in view, and frames the one that was shown last."""
    search, current, canvas = workspace.finding.search, workspace.finding.match, workspace.canvas
    if search is None:
        return
    budget, covers = MOST_MARKS, list[Rect]()
    for item in canvas.objects_in(ui.bounds):
        placing = canvas.surface_of(item).from_window.inverse
        host, whole = workspace.document.host_of(item), canvas.view.rect(item.bounds)
        room = ui.bounds if item is workspace.document.open_pdf else whole
        if isinstance(host, Pdf) and not host.board:
            room = room.clipped(canvas.view.rect(workspace.document.extent_of(item)))
        if _is_following_pen(workspace, host or item):
            continue
        with ui.clipped(room):
            for passage, marks in _marks_on(item, search, pages, placing.inverse.bounds(ui.bounds)):
                own = current.place if current and current.passage == passage else None
                colour = LIGHT.accent if item.keeps_ink_colour else ui.theme.accent
                for place, box in marks:
                    if budget > 0 or place == own:
                        budget -= _draw_mark(ui, placing, box, colour, covers, current=place == own)
        if item.solid and not (item.locked or isinstance(item, TextBox)):
            covers.append(whole)


def _draw_mark(
    ui: Ui, placing: Transform, box: Rect, colour: Colour, covers: list[Rect], *, current: bool
) -> bool:
    """Says whether it was in view."""
    rect = placing.bounds(box)
    if not rect.overlaps(ui.visible) or any(cover.contains(rect.centre) for cover in covers):
        return False
    if placing.degrees % 90:
        corners = [placing.point(corner) for corner in box.corners]
        ui.line([*corners, corners[0]], colour, (3 if current else 1) * ui.pt)
    else:
        ui.box(rect, translucent(colour, 0.22))
        if current:
            ui.frame(rect.grown(3 * ui.pt), colour, 4 * ui.pt, 2 * ui.pt)
    return True


def _is_following_pen(workspace: Workspace, item: CanvasObject) -> bool:
    stroke = workspace.gesture
    if not isinstance(stroke, StrokeGesture) or stroke.live.given.target.name != item.id:
        return False
    return bool(stroke.scroll_px(workspace.state.now, 0.5))


def _marks_on(
    item: CanvasObject, search: Search, pages: Iterable[Passage], visible: Rect
) -> Iterator[tuple[Passage, Iterable[_Mark]]]:
    """The marks of each of an object's passages, in the object's own units."""
    if isinstance(item, Pdf):
        for page in pages:
            if page.object == item.id and page.page:
                rect, found = item.page_rect(page.page - 1), enumerate(search.boxes.get(page, ()))
                yield page, ((place, rect.part(box)) for place, boxes in found for box in boxes)
    elif item.text and (spans := _spans(search.phrase, item.text)):
        yield Passage(item.id, item.text), _marks_in(item, spans, visible)


def _marks_in(item: CanvasObject, spans: list[Span], visible: Rect) -> Iterator[_Mark]:
    for start, (words, (x, y), size, bold) in _lines_of(item):
        if visible.y - 2 * size < y < visible.bottom:
            first = bisect_right(spans, start, key=itemgetter(1))
            last = bisect_left(spans, start + len(words), key=itemgetter(0))
            for place, span in enumerate(spans[first:last], first):
                ends = (max(end - start, 0) for end in span)
                left, right = (text.caret_x(words, end, size, bold) for end in ends)
                yield place, Rect.spanning((x + left, y), (x + right, y + size * text.LINE_HEIGHT))


def _lines_of(item: CanvasObject) -> Iterator[tuple[int, SetLine]]:
    """Each line that an object draws, and where that starts in the object's text."""
    drawing, end = _LineList(Rect(0, item.scroll, *item.size)), 0
    painting.finish(item.draw(drawing))
    if isinstance(item, ListBox) and drawing.lines:
        rows_above = max(int((drawing.lines[0].at[1] - LIST_TITLE) // LIST_ROW) + 1, 0)
        end = sum(len(row) + 1 for row in item.text.split("\n")[:rows_above])
    for line in drawing.lines:
        words = line.words.lstrip("\u200e\u200f")
        start = item.text.find(words.removesuffix("…"), end)
        end = start + len(words)
        yield end - len(line.words), line


class _LineList:
    """A `Drawing` that only notes where the lines of text go."""

    def __init__(self, visible: Rect) -> None:
        self.visible = visible
        self.lines: list[SetLine] = []

    def line(self, words: str, at: Point, room: float, size: float, bold: bool = False) -> None:
        self.lines.append(
            SetLine(text.shortened(words, round(room, 3), size, bold), at, size, bold)
        )

    def paragraphs(
        self, words: str, rect: Rect, sizes: Sequence[float], ink: str | None = None
    ) -> Iterator[None]:
        self.lines += filter(None, lines_in(words, rect, sizes, self.visible, titled=ink is None))
        yield

    def clipped(self, rect: Rect) -> nullcontext[None]:
        return nullcontext()

    def _skip(self, *arguments: object, **options: object) -> None:
        pass

    box = picture = pdf_page = _skip
