"""Moving through the pages of a PDF or of the paper, and opening a PDF to fill the window."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..document import sheets
from ..document.document import Change
from ..document.objects import Pdf
from ..document.objects.pdf import GAP
from ..files.importers import pdf_links
from ..files.importers.pdf import MAX_PAGES
from ..numeric.geometry import Frame, Point, Rect, clamp
from ..numeric.transform import Transform
from . import camera
from .canvas_page import CanvasPage
from .events.actions import Action, AddPage, Back, Fit, FitTo, Go, Read, Turn

SCREENFUL_SHARE = 0.9
"""The share of the window by which Page Down moves, if a page is taller than the window."""
LINK_REACH_MM = 1.5
MOST_PLACES_BACK = 100


class PageInView(NamedTuple):
    """A page that shows in the window, wholly or in part."""

    object: str | None
    """The PDF's id, or None for a page of the paper."""
    number: int
    """The page's number, from 1."""
    source: int | None
    """The page's index in the PDF file, or None for a blank page."""
    rect: Rect
    """The whole page in window pixels. For a turned PDF, the upright box around it."""


class Paging:
    """Navigates the current pages: those of the open PDF, a PDF on the board, or the paper."""

    def __init__(self, canvas: CanvasPage) -> None:
        self._canvas = canvas
        self._document = canvas.document
        self.comment: tuple[str, Point] | None = None
        """The text and the place of the PDF comment that was tapped. Any change clears it."""
        self._way_back: list[Callable[[], None]] = []
        self._document.listeners.append(lambda changes: setattr(self, "comment", None))
        if pdf := self._document.open_pdf:
            if abs(pdf.rect.height * canvas.view.scale - canvas.screen.height_px) < 1:
                canvas.set_view(canvas.view)
            else:
                self._fit_for_reading(pdf)

    @property
    def pdf(self) -> Pdf | None:
        """The open PDF. On a board with no paper pages, the one selected or most in view."""
        canvas = self._canvas
        if self._has_paper:
            return None
        if isinstance(chosen := self._document.open_pdf or canvas.selected, Pdf):
            return chosen

        def area(item: Pdf) -> float:
            shown = canvas.view.rect(item.bounds).clipped(canvas.screen.rect)
            return shown.width * shown.height

        pdfs = (item for item in self._document.stacked if isinstance(item, Pdf))
        return max(pdfs, key=area, default=None)

    @property
    def number(self) -> int:
        """The number of the page that is being read, from 1."""
        pdf = self.pdf
        pages, (top, height) = pdf or self._document.background, self._window(pdf)
        page = pages.page_rect(pages.page_at(top))
        return pages.page_at(top + min(height, page.height) / 2) + 1

    @property
    def count(self) -> int:
        """The number of pages. The paper has one more than are used or have been reached."""
        if pdf := self.pdf:
            return pdf.page_count
        extent = self._document.extent()
        used = self._document.background.page_at(extent.bottom) + 1 if extent else 0
        return min(max(used, self.number) + 1, MAX_PAGES)

    @property
    def has_pages(self) -> bool:
        return bool(pdf.page_count) if (pdf := self.pdf) else self._has_paper

    @property
    def can_go_back(self) -> bool:
        return bool(self._way_back)

    def in_view(self, scroll: tuple[str | None, float] = (None, 0)) -> list[PageInView]:
        """The pages that show. `scroll` names a PDF that is following the pen, and how far."""
        canvas, window = self._canvas, self._canvas.screen.rect
        found = []
        if self._has_paper:
            paper, shown = self._document.background, canvas.view.inverse.rect(window)
            for index in range(paper.page_at(shown.y), paper.page_at(shown.bottom) + 1):
                rect = canvas.view.rect(paper.page_rect(index))
                found.append(PageInView(None, index + 1, None, rect))
        for pdf in (item for item in self._document.stacked if isinstance(item, Pdf)):
            moved = pdf.scrolled(-scroll[1] / canvas.view.scale) if pdf.id == scroll[0] else pdf
            into = canvas.surface_of(moved).from_window
            shown = into.bounds(window)
            if not pdf.board:
                shown = shown.clipped(Rect(0, moved.scroll, *pdf.size))
            for index in pdf.pages_between(shown.y, shown.bottom) if shown.height else ():
                rect = into.inverse.bounds(pdf.page_rect(index))
                found.append(PageInView(pdf.id, index + 1, pdf.source_of(index), rect))
        return [page for page in found if page.rect.overlaps(window)]

    def act(self, action: Action) -> None:
        match action:
            case Read(id):
                self.close()
                if isinstance(pdf := self._document.objects.get(id or ""), Pdf):
                    self._open(pdf)
            case Fit("all") if not self._document.open_pdf:
                self._canvas.view = camera.fitted(self._document.extent(), self._canvas.screen)
            case Go():
                self._jump(action)
            case Back() if self._way_back:
                self._way_back.pop()()
            case Fit(to) if self.has_pages:
                self._fit(to)
            case Turn(by) if self.has_pages:
                self._turn(by)
            case AddPage(after) if self.has_pages:
                index = min(self.number if after is None else after, self.count)
                self._canvas.history.commit(sheets.insert_blank(self._document, self.pdf, index))
                self._go(Go(index + 1))

    def close(self) -> None:
        """Puts the open PDF back on the board, and shows the board as it was left."""
        if (pdf := self._document.open_pdf) and pdf.board:
            self._canvas.pick(None)
            self._document.apply([Change(pdf, pdf.closed())])
            self._canvas.view = camera.zoomed(Frame(*pdf.board.view), 1, (0, 0))
            self._way_back.clear()

    def bookmark(self) -> Callable[[], None]:
        """Gives a function that returns to what is now in view, on the board or in an open PDF."""
        document, canvas = self._document, self._canvas
        opened, view, items = document.open_pdf, canvas.view, document.stacked
        scrolls = {item.id: item.scroll for item in items if item.scrolls}

        def restore() -> None:
            if (opened and opened.id) != (document.open_pdf and document.open_pdf.id):
                self.act(Read(opened.id if opened else None))
            changes = [
                Change(item, item.scrolled((scrolls[item.id] - item.scroll) * item.scale))
                for item in document.stacked
                if item.scroll != scrolls.get(item.id, item.scroll)
            ]
            canvas.history.commit(changes, edit=False)
            if not (opened or document.open_pdf):
                canvas.view = view
            elif canvas.view.scale == view.scale:
                canvas.pan(view.x - canvas.view.x, 0)

        return restore

    def remember(self, way_back: Callable[[], None]) -> None:
        """Pushes a function that `Back` will call to return to a place."""
        self._way_back = [*self._way_back[1 - MOST_PLACES_BACK :], way_back]

    def forget(self, way_back: Callable[[], None]) -> bool:
        """Drops this way back if it is the latest, and says whether it was."""
        latest = self._way_back[-1:] == [way_back]
        if latest:
            self._way_back.pop()
        return latest

    def follow_link(self, point: Point) -> bool:
        """Follows the open PDF's link here, or shows or hides a comment, and says if it did."""
        pdf, canvas = self._document.open_pdf, self._canvas
        if self.comment:
            self.comment = None
            return True
        if pdf is None or not pdf.page_count or canvas.target(point).rect:
            return False
        into = canvas.surface_of(pdf).from_window
        at, reach = into.point(point), LINK_REACH_MM * canvas.screen.px_per_mm * into.scale
        index = pdf.page_at(at[1])
        if (source := pdf.source_of(index)) is None:
            return False
        page = pdf.page_rect(index)

        def distance(mark: pdf_links.Link | pdf_links.Comment) -> float:
            x, y, width, height = mark.area
            size = width * page.width, height * page.height
            return Rect(x * page.width, page.y + y * page.height, *size).distance_to(at)

        link = min(pdf_links.links(pdf.pdf or b"", source), key=distance, default=None)
        if link and distance(link) <= reach:
            self._jump(Go(pdf.index_of(link.to.page) + 1, link.to.down))
            return True
        near = [
            each for each in pdf_links.comments(pdf.pdf or b"", source) if distance(each) <= reach
        ]
        if near:
            words = ("\n".join(filter(None, (each.author, each.text))) for each in near)
            self.comment = "\n\n".join(words), point
        return bool(near)

    @property
    def _has_paper(self) -> bool:
        return self._document.background.first_page is not None and not self._document.open_pdf

    def _window(self, pdf: Pdf | None) -> tuple[float, float]:
        """The top and the height of what shows, in the pages' own units."""
        if pdf:
            return pdf.scroll, pdf.size[1]
        shown = self._canvas.view.inverse.rect(self._canvas.screen.rect)
        return shown.y + GAP / 2, shown.height

    def _open(self, pdf: Pdf) -> None:
        canvas, top = self._canvas, pdf.rect.y
        canvas.pick(None)
        if self._document.lone_pdf is None and (extent := self._document.extent()):
            top = camera.clear_below(extent, canvas.screen)
        self._document.apply([Change(pdf, pdf.opened(top, canvas.view))])
        self._way_back.clear()
        self._fit_for_reading(pdf)

    def _fit_for_reading(self, pdf: Pdf) -> None:
        """A slide is shown whole, and an upright page as wide as the window."""
        page = pdf.page_rect(pdf.page_at(pdf.scroll)) if pdf.page_count else Rect(0, 0, *pdf.size)
        self._show(page, "page" if page.width > page.height else "width", pdf.scroll)

    def _jump(self, go: Go) -> None:
        """Goes to a page, and remembers the way back."""
        if go.object is not None and not isinstance(self._document.objects.get(go.object), Pdf):
            return
        if (opened := self._document.open_pdf) and go.object not in (None, opened.id):
            self.act(Read(go.object))
        elif self.has_pages:
            pdf = self.pdf
            pages, (top, _) = pdf or self._document.background, self._window(pdf)
            page = pages.page_rect(index := pages.page_at(top))
            here = Go(index + 1, (top - page.y) / page.height, pdf.id if pdf else None)
            self.remember(partial(self._go, here))
        self._go(go)

    def _go(self, go: Go) -> None:
        canvas, pdf = self._canvas, self._document.objects.get(go.object or "", self.pdf)
        if isinstance(pdf, Pdf) and pdf.page_count:
            page = pdf.page_rect(min(go.page, pdf.page_count) - 1)
            scrolled = pdf.scrolled((page.y + go.down * page.height - pdf.scroll) * pdf.scale)
            canvas.history.commit([Change(pdf, scrolled)], edit=False)
            if not canvas.view.rect(pdf.bounds).overlaps(canvas.screen.rect):
                canvas.view = camera.fitted(pdf.bounds, canvas.screen)
        elif self._has_paper:
            page = self._document.background.page_rect(go.page - 1)
            top = page.y + go.down * page.height
            canvas.pan(0, (self._window(None)[0] - top) * canvas.view.scale)

    def _turn(self, by: int) -> None:
        """Turns by whole pages if a page fits the window, and otherwise by most of the window."""
        pdf, number = self.pdf, self.number
        pages, (top, height) = pdf or self._document.background, self._window(pdf)
        if pages.page_rect(number - 1).height <= height:
            self._go(Go(int(clamp(number + by, 1, MAX_PAGES))))
            return
        top += by * SCREENFUL_SHARE * height
        page = pages.page_rect(index := pages.page_at(top))
        self._go(Go(index + 1, (top - page.y) / page.height))

    def _fit(self, to: FitTo) -> None:
        if (pdf := self.pdf) and not pdf.board:
            self._open(pdf)
        pdf, index = self.pdf, self.number - 1
        page = (pdf or self._document.background).page_rect(index)
        if to == "all":
            page = sheets.sheets_of(self._document, pdf)[index].extent
        self._show(page, to, self._window(pdf)[0] if to == "width" else page.y)

    def _show(self, page: Rect, to: FitTo, top: float) -> None:
        """Centres a page, with this height of the pages' own units at the window's top."""
        pdf, screen = self._document.open_pdf, self._canvas.screen
        placement = pdf.placement if pdf else Transform()
        on_canvas = placement.bounds(page)
        scale = camera.page_scale(on_canvas, screen, whole=to != "width", gap=GAP * placement.scale)
        y = placement.point((0, top - GAP / 2))[1]
        self._canvas.set_view(
            camera.showing((on_canvas.centre[0], y), (screen.width_px / 2, 0), scale)
        )
