"""Where a PDF export will break the canvas into pages."""

from ...engine.document.document import Document
from ...engine.document.pages import page_areas
from ...engine.numeric.geometry import Frame, Rect
from ..ui.theme import SMALL, translucent
from ..ui.widgets import Ui

DASH_PT = 8


class PageBreaks:
    """A dashed line under each page, worked out again only after the document has changed."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._areas: list[Rect] | None = None
        document.listeners.append(lambda changes: setattr(self, "_areas", None))

    def draw(self, ui: Ui, view: Frame, *, busy: bool) -> None:
        """While the pen is `busy` changing the document, no breaks are worked out."""
        size, dash = self._document.background.pages, DASH_PT * ui.pt
        if size is None or (busy and self._areas is None):
            return
        self._areas = self._areas or page_areas(self._document, size)
        last_y = -ui.bounds.height
        for number, area in enumerate(map(view.rect, self._areas), 1):
            y, shown = area.bottom, area.clipped(ui.bounds)
            if not (shown.width and max(last_y + 3 * dash, 0) <= y <= ui.bounds.bottom):
                continue
            for x in range(round(shown.x), round(shown.right), round(2 * dash)):
                ui.box(Rect(x, y, dash, ui.pt), translucent(ui.theme.muted, 0.7))
            place = Rect(shown.x, y - 20 * ui.pt, shown.width - dash, 20 * ui.pt)
            ui.label(f"End of page {number}", place, SMALL, ui.theme.muted, "right")
            last_y = y
