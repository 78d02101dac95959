"""Where a PDF export will break the canvas into pages."""

import math

from ...engine.document.document import Document
from ...engine.document.pages import page_areas
from ...engine.numeric.geometry import Frame, Rect
from ..ui.theme import SMALL, translucent
from ..ui.widgets import Ui

DASH_PT = 8


class PageBreaks:
    """Each page's right and lower edge, worked out again only after the document has changed."""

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
        colour, last_y = translucent(ui.theme.muted, 0.7), -math.inf
        for number, area in enumerate(map(view.rect, self._areas), 1):
            shown = area.clipped(ui.bounds)
            if not (shown.width and shown.height):
                continue
            for y in range(round(shown.y), round(shown.bottom), round(2 * dash)):
                ui.box(Rect(area.right, y, ui.pt, dash), colour)
            if last_y + 3 * dash <= area.bottom <= ui.bounds.bottom:
                last_y = area.bottom
                for x in range(round(shown.x), round(shown.right), round(2 * dash)):
                    ui.box(Rect(x, last_y, dash, ui.pt), colour)
                place = Rect(shown.x, last_y - 20 * ui.pt, shown.width - dash, 20 * ui.pt)
                ui.label(f"End of page {number}", place, SMALL, ui.theme.muted, "right")
