"""A box of text that can be edited."""

import os
from collections import deque
from contextlib import suppress
from itertools import accumulate

import pygame

from ...engine.document.objects.base import MAX_TEXT_CHARACTERS
from ...engine.numeric.geometry import Point, Rect, clamp
from . import text
from .controls import Control
from .theme import Style
from .widgets import Ui

STYLE = Style(16)

_PADDING_PT = 10
_UNDO_STEPS = 200


class TextField:
    """Editable text with a caret, a selection and undo."""

    def __init__(self, words: str = "", *, multiline: bool = False) -> None:
        self.text = words
        self._multiline = multiline
        self._caret = self._anchor = len(words)
        self._first_row = 0
        self._size = 16
        self._width = 1e9
        self._dragging = False
        self._earlier: deque[tuple[str, int]] = deque(maxlen=_UNDO_STEPS)

    def replace(self, words: str, *, selected: bool = False) -> None:
        self._anchor, self._caret = 0, len(self.text)
        self.type(words)
        if selected:
            self._anchor = 0

    def type(self, words: str) -> None:
        """In place of the selection."""
        words = words.replace(os.linesep, "\n").replace("\n", "\n" if self._multiline else " ")
        start, end = self._selection
        words = words[: MAX_TEXT_CHARACTERS - len(self.text) + end - start]
        self._earlier.append((self.text, self._caret))
        self.text = self.text[:start] + words + self.text[end:]
        self._caret = self._anchor = start + len(words)

    def key(self, key: str) -> None:
        plain = key.replace("shift+", "")
        if (place := self._moved_by(plain)) is not None:
            self._caret = place
            self._anchor = place if plain == key else self._anchor
        elif plain in ("backspace", "delete"):
            if self._caret == self._anchor:
                self._anchor = self._moved_by("left" if plain == "backspace" else "right") or 0
            self.type("")
        elif plain in ("return", "enter") and self._multiline:
            self.type("\n")
        elif key == "ctrl+z" and self._earlier:
            self.text, self._caret = self._earlier.pop()
            self._anchor = self._caret
        elif key == "ctrl+a":
            self._anchor, self._caret = 0, len(self.text)
        else:
            with suppress(pygame.error):  # Not every display has a clipboard.
                self._use_clipboard(key)

    def draw(self, ui: Ui, rect: Rect) -> None:
        ui.box(rect, ui.theme.paper, 10 * ui.pt, ui.theme.accent)
        inside = rect.grown(-_PADDING_PT * ui.pt)
        self._size, self._width = ui.size_of(STYLE), inside.width
        step = self._size * text.LINE_HEIGHT
        words, marked, caret = self.text, self._selection, self._caret
        if composition := ui.controls.composition:
            words = words[: marked[0]] + composition + words[marked[1] :]
            caret = marked[0] + len(composition)
            marked = marked[0], caret
        rows, room = self._rows(words), max(int(inside.height / step), 1)
        caret_row = _row_of(caret, rows)
        self._first_row = int(clamp(self._first_row, max(caret_row - room + 1, 0), caret_row))
        for index, (start, line) in enumerate(rows[self._first_row : self._first_row + room]):
            y = inside.y + index * step
            left, right = sorted(self._x_of(place, start, line) for place in marked)
            span = Rect(inside.x + left, y, right - left, step)
            if composition:
                ui.box(span._replace(y=span.bottom - 2 * ui.pt, height=ui.pt), ui.theme.text)
            else:
                ui.box(span, ui.theme.accent_soft)
            ui.text(line.rstrip("\n"), (inside.x, y), self._size, ui.theme.text)
            if self._first_row + index == caret_row:
                x = inside.x + self._x_of(caret, start, line)
                ui.controls.caret = Rect(x, y, 2 * ui.pt, step)
                ui.box(ui.controls.caret, ui.theme.accent)
        self._dragging = self._dragging and ui.controls.held is not None

        def point_at(point: Point) -> None:
            row = self._first_row + int((point[1] - inside.y) // step)
            self._caret = self._place_at(row, point[0] - inside.x)
            self._anchor = self._anchor if self._dragging else self._caret
            self._dragging = True

        ui.control(Control(rect, on_drag=point_at))

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    def _use_clipboard(self, key: str) -> None:
        start, end = self._selection
        if key in ("ctrl+c", "ctrl+x") and start < end:
            pygame.scrap.put_text(self.text[start:end])
        if key in ("ctrl+v", "ctrl+x"):
            self.type(pygame.scrap.get_text() if key == "ctrl+v" else "")

    def _moved_by(self, key: str) -> int | None:
        rows = self._rows(self.text)
        row = _row_of(self._caret, rows)
        x = self._x_of(self._caret, *rows[row])
        if key in ("left", "right"):
            return int(clamp(self._caret + (1 if key == "right" else -1), 0, len(self.text)))
        targets = {"up": (row - 1, x), "down": (row + 1, x), "home": (row, 0), "end": (row, 1e9)}
        return self._place_at(*targets[key]) if key in targets else None

    def _rows(self, words: str) -> list[tuple[int, str]]:
        """Each line as it is shown, with where it starts in the text."""
        lines = text.wrapped(words, self._width, self._size)
        return list(zip(accumulate(map(len, lines), initial=0), lines, strict=False))

    def _x_of(self, place: int, start: int, line: str) -> float:
        return text.caret_x(line.rstrip("\n"), max(place - start, 0), self._size)

    def _place_at(self, row: int, x: float) -> int:
        rows = self._rows(self.text)
        row = int(clamp(row, 0, len(rows) - 1))
        start, line = rows[row]
        places = range(start, start + len(line) + (row == len(rows) - 1))
        return min(places, key=lambda place: abs(self._x_of(place, start, line) - x))


def _row_of(place: int, rows: list[tuple[int, str]]) -> int:
    return sum(start <= place for start, _ in rows) - 1
