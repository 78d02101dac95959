"""Marks on the matches of a search."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import lru_cache
from operator import itemgetter

from ...engine.document.objects import CanvasObject, ListBox, Pdf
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
"""The most marks that one frame draws, besides the current match."""
MARKS_AN_OBJECT = 5
"""The cost of laying out one object's lines, counted in marks."""
SMALLEST_PT = 80
"""An object that is narrower than this in the window is marked as a whole."""
OPACITY = 0.22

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
    items, budget = list(canvas.objects_in(ui.bounds)), MOST_MARKS
    for depth, item in enumerate(items):
        own = current if current and current.passage.object == item.id else None
        if item.id not in search.objects_found or not (budget > 0 or own):
            continue
        if (whole := canvas.view.rect(item.bounds)).width < SMALLEST_PT * ui.pt and not own:
            ui.box(whole, translucent(ui.theme.accent, 2 * OPACITY))
            budget -= 1
            continue
        placing = canvas.surface_of(item).from_window.inverse
        colour = LIGHT.accent if item.keeps_ink_colour else ui.theme.accent
        above = (each for each in items[:depth] if each.solid and not each.locked)
        covers = [canvas.view.rect(each.bounds) for each in above if each.rect.overlaps(item.rect)]
        budget -= MARKS_AN_OBJECT
        with ui.clipped(_room_for(workspace, item)):
            for passage, marks in _marks_on(item, search, pages, placing.inverse.bounds(ui.bounds)):
                framed = own.place if own and own.passage == passage else None
                for place, box in marks:
                    if budget > 0 or place == framed:
                        budget -= _draw_mark(
                            ui, placing, box, colour, covers, current=place == framed
                        )


def _room_for(workspace: Workspace, item: CanvasObject) -> Rect:
    """The area in which an object's marks may show, which is empty while the pen scrolls it."""
    document, stroke = workspace.document, workspace.gesture
    scrolled = (document.host_of(item) or item).id
    if (
        isinstance(stroke, StrokeGesture)
        and stroke.live.given.target.name == scrolled
        and stroke.scroll_px(workspace.state.now, 0.5)
    ):
        return Rect(0, 0, 0, 0)
    return workspace.canvas.view.rect(document.extent_of(item))


def _draw_mark(
    ui: Ui, placing: Transform, box: Rect, colour: Colour, covers: list[Rect], *, current: bool
) -> bool:
    """Draws one mark if it is in view and uncovered, and returns whether it did."""
    rect = placing.bounds(box)
    if not rect.overlaps(ui.visible) or any(cover.contains(rect.centre) for cover in covers):
        return False
    if placing.degrees % 90:
        corners = [placing.point(corner) for corner in box.corners]
        ui.line([*corners, corners[0]], colour, (3 if current else 1) * ui.pt)
    else:
        ui.box(rect, translucent(colour, OPACITY))
        if current:
            ui.frame(rect.grown(3 * ui.pt), colour, 4 * ui.pt, 2 * ui.pt)
    return True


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
    for start, end, (words, (x, y), size, bold) in _lines_of(item):
        if visible.y - 2 * size < y < visible.bottom:
            first = bisect_right(spans, start, key=itemgetter(1))
            last = bisect_left(spans, end, key=itemgetter(0))
            for place, (low, high) in enumerate(spans[first:last], first):
                # In a line that was shortened, the ellipsis stands for all that is left out.
                carets = max(min(low - start, len(words) - 1), 0), high - start
                left, right = (text.caret_x(words, caret, size, bold) for caret in carets)
                yield place, Rect.spanning((x + left, y), (x + right, y + size * text.LINE_HEIGHT))


def _lines_of(item: CanvasObject) -> Iterator[tuple[int, int, SetLine]]:
    """Each line that an object draws, and where that starts and ends in the object's text."""
    drawing, end = _LineList(Rect(0, item.scroll, *item.size)), 0
    painting.finish(item.draw(drawing))
    if isinstance(item, ListBox) and drawing.lines:
        rows_above = max(int((drawing.lines[0].at[1] - LIST_TITLE) // LIST_ROW) + 1, 0)
        end = sum(len(row) + 1 for row in item.text.split("\n")[:rows_above])
    for line in drawing.lines:
        words = line.words.lstrip("\u200e\u200f")
        start = item.text.find(words.removesuffix("…"), end)
        whole = item.text.startswith(words, start)
        end = start + len(words if whole else item.text[start:].partition("\n")[0])
        yield start - (len(line.words) - len(words)), end, line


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
