"""Finds the display's true size, by matching a drawing to a bank card or a ruler."""

import math
from collections.abc import Callable
from functools import partial

from ...engine.eyes.setup_words import ENGLISH, SetupWords
from ...engine.numeric.geometry import Rect, clamp
from ...engine.workspace.events import Event, Key
from ..devices.display import PLAUSIBLE_PX_PER_MM
from ..ui.theme import SMALL, TITLE
from ..ui.widgets import BUTTON_PT, Ui
from ..window.pane import Pane

CARD_MM = (85.6, 53.98)
"""The size of a bank card, by ISO/IEC 7810."""
NUDGE = 1.003

_LOWEST, _HIGHEST = PLAUSIBLE_PX_PER_MM


class RulerPane(Pane):
    """A drawn ruler and bank card, with a slider that sets their size."""

    opaque = True

    def __init__(
        self, px_per_mm: float, on_done: Callable[[float], object], *, words: SetupWords = ENGLISH
    ) -> None:
        """Starts at `px_per_mm`. `on_done` is called only if the user saves."""
        self._px_per_mm = clamp(px_per_mm, _LOWEST, _HIGHEST)
        self._on_done = on_done
        self._words = words

    def handle(self, event: Event) -> None:
        if isinstance(event, Key):
            if event.key == "escape":
                self.finish()
            elif event.key in ("left", "right"):
                self._scale(NUDGE if event.key == "right" else 1 / NUDGE)

    def draw(self, ui: Ui, now: float) -> None:
        pt = ui.pt
        ui.box(ui.bounds, ui.theme.paper)
        page = ui.bounds.grown(-40 * pt)
        ui.paragraph(self._words.ruler_title, page, TITLE)
        column = Rect(page.x, page.y + 44 * pt, min(640 * pt, page.width), 160 * pt)
        top = ui.paragraph(self._words.ruler_text, column) + 24 * pt
        row = Rect(page.x, page.bottom - BUTTON_PT * pt, page.width, BUTTON_PT * pt)
        with ui.clipped(Rect.spanning((0, top), (page.right, row.y - 16 * pt))):
            self._draw_ruler(ui, Rect(page.x, top, page.width, 44 * pt))
            self._draw_card(ui, (page.x, top + 56 * pt))
        self._draw_controls(ui, row)

    def _draw_ruler(self, ui: Ui, area: Rect) -> None:
        for mm in range(int(area.width / self._px_per_mm) + 1):
            x = area.x + mm * self._px_per_mm
            length = (22 if mm % 10 == 0 else 14 if mm % 5 == 0 else 8) * ui.pt
            ui.box(Rect(x, area.bottom - length, 1, length), ui.theme.text)
            if mm % 10 == 0:
                place = Rect.around((x, area.y + 10 * ui.pt), 48 * ui.pt, 20 * ui.pt)
                number = str(mm // 10) if mm else self._words.centimetres
                ui.label(number, place, SMALL, ui.theme.muted, "centre")

    def _draw_card(self, ui: Ui, corner: tuple[float, float]) -> None:
        mm = self._px_per_mm
        card = Rect(*corner, CARD_MM[0] * mm, CARD_MM[1] * mm)
        ui.box(card, ui.theme.accent_soft, 3.2 * mm, ui.theme.accent)
        ui.box(Rect(card.x + 9 * mm, card.y + 18 * mm, 12 * mm, 9 * mm), ui.theme.accent, 1.5 * mm)

    def _draw_controls(self, ui: Ui, row: Rect) -> None:
        pt, square, words = ui.pt, row._replace(width=row.height), self._words
        across = max(96 * pt, ui.button_width(words.save), ui.button_width(words.cancel))
        room = row.width - 2 * (row.height + across) - 148 * pt
        track = Rect(square.right, row.y, room, row.height)
        share = math.log(self._px_per_mm / _LOWEST, _HIGHEST / _LOWEST)
        ui.icon_button(square, words.smaller, partial(self._scale, 1 / NUDGE), "minus")
        ui.slider(track, "Size", share, self._slide)
        ui.icon_button(
            square._replace(x=track.right), words.larger, partial(self._scale, NUDGE), "plus"
        )
        reading = row._replace(x=track.right + row.height + 8 * pt, width=110 * pt)
        ui.label(f"{self._px_per_mm:.2f} {words.pixels_per_mm}", reading, colour=ui.theme.muted)
        save = row._replace(x=row.right - across, width=across)
        ui.button(save.moved(-across - 10 * pt, 0), words.cancel, self.finish)
        ui.button(save, words.save, self._save, look="primary")

    def _slide(self, share: float) -> None:
        self._px_per_mm = _LOWEST * (_HIGHEST / _LOWEST) ** share

    def _scale(self, factor: float) -> None:
        self._px_per_mm = clamp(self._px_per_mm * factor, _LOWEST, _HIGHEST)

    def _save(self) -> None:
        self.finish()
        self._on_done(self._px_per_mm)
