"""Tiles in rows, a page at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

from ...engine.numeric.geometry import Rect, clamp
from ...engine.workspace.events import Do, Event, Key
from ...engine.workspace.events.actions import Wheel
from ..ui.widgets import Ui

T = TypeVar("T")

_TURNING_KEYS = {"page up": -1, "page down": 1}


class PagedGrid:
    """Lays out as many tiles as fit, and turns the pages by buttons, keys and the wheel."""

    def __init__(
        self, smallest_pt: tuple[float, float], *, start: int | None = None, downwards: bool = False
    ) -> None:
        """Starts at the page of item number `start`. `downwards` fills columns first."""
        self._start, self._downwards = start, downwards
        self.page = 0
        self._smallest_pt = smallest_pt
        self._last_page = 0

    def handle(self, event: Event) -> None:
        if isinstance(event, Do) and isinstance(event.action, Wheel) and event.action.dy:
            self._turn(-1 if event.action.dy > 0 else 1)
        elif isinstance(event, Key):
            self._turn(_TURNING_KEYS.get(event.key, 0))

    def tiles(self, ui: Ui, area: Rect, items: Sequence[T]) -> Iterator[tuple[T, Rect]]:
        """The items of this page, each with its place."""
        columns = max(int(area.width / ui.pt // self._smallest_pt[0]), 1)
        rows = max(int(area.height / ui.pt // max(self._smallest_pt[1], ui.button_pt)), 1)
        self._last_page = max(len(items) - 1, 0) // (columns * rows)
        if self._start is not None:
            self.page, self._start = self._start // (columns * rows), None
        self._turn(0)
        width, height, first = area.width / columns, area.height / rows, self.page * columns * rows
        for place, item in enumerate(items[first : first + columns * rows]):
            row, column = divmod(place, rows)[::-1] if self._downwards else divmod(place, columns)
            yield item, Rect(area.x + column * width, area.y + row * height, width, height)

    def draw_buttons(self, ui: Ui, row: Rect) -> None:
        """Draws Previous and Next at the left of `row`, if there is more than one page."""
        if self._last_page:
            slot = row._replace(width=88 * ui.pt)
            ui.button(slot, "Previous", partial(self._turn, -1) if self.page else None)
            later = partial(self._turn, 1) if self.page < self._last_page else None
            ui.button(slot.moved(96 * ui.pt, 0), "Next", later)

    def _turn(self, pages: int) -> None:
        self.page = int(clamp(self.page + pages, 0, self._last_page))
