"""The search that is under way in a workspace, and bringing its matches into view."""

from collections.abc import Callable, Sequence
from functools import reduce

from ..document.document import Change
from ..document.objects import CanvasObject, ListBox, Pdf
from ..document.objects.list_box import LIST_ROW, LIST_TITLE
from ..document.text.search import Match, PlainTexts, Search, passages_of
from ..numeric.geometry import Rect
from . import camera
from .canvas_page import CanvasPage
from .events.actions import Find, Read
from .paging import Paging

CLEAR_SHARES = (0.15, 0.62)
"""The shares of the window's height between which a match is clear of the search bar and keys."""
SHOWN_AT_SHARE = 0.35
"""The share of the window's height to which a match outside that range is brought."""
SMALLEST_LINE_PT = 8
"""The line height below which the view zooms in on a match on a board."""

_LINE = 24
"""The height of a note's line, in the note's own units."""


class Finding:
    """Holds the search and the number of the match that was shown last. It makes no edit."""

    def __init__(self, canvas: CanvasPage, paging: Paging) -> None:
        self.search: Search | None = None
        self.number = 0
        """The number of the match that was shown last, from 1, or 0 if there is none."""
        self.texts = PlainTexts()
        self._canvas = canvas
        self._paging = paging
        self._document = canvas.document
        self._way_back: Callable[[], None] | None = None
        self._document.listeners.append(self._document_changed)

    @property
    def match(self) -> Match | None:
        """The match that was shown last."""
        return self.search.known(self.number) if self.search else None

    def find(self, find: Find) -> None:
        """Starts, continues or ends the search, and shows the match that is asked for."""
        self._canvas.searching = bool(find.text.strip())
        if not self._canvas.searching:
            self.search, self.number, self._way_back = None, 0, None
            return
        if self.search is None or self.search.words != find.text:
            self.search = Search(find.text, passages_of(self._document), self.texts)
        self.number = self.search.reach(find.match)
        if match := self.match:
            # One step back leads to where the search began, however many matches were visited.
            if not (self._way_back and self._paging.forget(self._way_back)):
                self._way_back = self._paging.bookmark()
            self._show(self.search, match)
            self._paging.remember(self._way_back)

    def _show(self, search: Search, match: Match) -> None:
        document, id = self._document, match.passage.object
        owner = (document.host_of(document.objects[id]) or document.objects[id]).id
        if document.open_pdf and document.open_pdf.id != owner:
            self._paging.act(Read(owner))
        area = self._area_of(search, match)
        self._scroll_to(document.objects[id], area)
        if host := document.host_of(item := document.objects[id]):
            self._scroll_to(host, item.placement.then(host.placement.inverse).bounds(area))
        self._look_at(document.objects[id], area)

    def _area_of(self, search: Search, match: Match) -> Rect:
        """Where a match is in its object's own units. In a note, that is an estimate."""
        passage, item = match.passage, self._document.objects[match.passage.object]
        if isinstance(item, Pdf) and passage.page:
            page, boxes = item.page_rect(passage.page - 1), search.boxes_on(passage)[match.place]
            return page.part(reduce(Rect.union, boxes)) if boxes else page._replace(height=_LINE)
        (start, _), (width, height) = search.spans_in(passage)[match.place], item.size
        if isinstance(item, ListBox):
            row = item.text.count("\n", 0, start)
            return Rect(0, max(LIST_TITLE + (row - 1) * LIST_ROW, 0), width, LIST_ROW)
        return Rect(0, max(height - _LINE, 0) * start / len(item.text), width, _LINE)

    def _scroll_to(self, item: CanvasObject, area: Rect) -> None:
        """Scrolls a list, or a PDF on the board, unless this part of it shows already."""
        hidden = area.y < item.scroll or area.bottom > item.scroll + item.size[1]
        if hidden and item.max_scroll and item is not self._document.open_pdf:
            by = area.centre[1] - item.scroll - SHOWN_AT_SHARE * item.size[1]
            self._canvas.history.commit([Change(item, item.scrolled(by * item.scale))], edit=False)

    def _look_at(self, item: CanvasObject, area: Rect) -> None:
        canvas, screen = self._canvas, self._canvas.screen
        on_canvas, line_px = item.placement.bounds(area), _LINE * item.scale * canvas.view.scale
        if not self._document.open_pdf and line_px < SMALLEST_LINE_PT * screen.px_per_pt:
            scale = screen.px_per_pt / item.scale
            canvas.set_view(camera.showing(on_canvas.centre, screen.rect.centre, scale))
        shown, room = canvas.view.rect(on_canvas), screen.rect.grown(-screen.rail_px)
        top, bottom = (share * screen.height_px for share in CLEAR_SHARES)
        clear = top <= shown.y and shown.bottom <= bottom
        dx = shown.kept_inside(room).x - shown.x
        dy = 0 if clear else SHOWN_AT_SHARE * screen.height_px - shown.centre[1]
        if dx or dy:
            canvas.pan(dx, dy)

    def _document_changed(self, changes: Sequence[Change]) -> None:
        if self.search and any(_wording(before) != _wording(after) for before, after in changes):
            self.search = Search(self.search.words, passages_of(self._document), self.texts)
            self.number = 0


def _wording(entity: object) -> object:
    """What a search depends on, of one of the document's entities."""
    if not isinstance(entity, CanvasObject):
        return None
    return entity.text, entity.z, entity.blanks if isinstance(entity, Pdf) else ()
