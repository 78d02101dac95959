"""A box of text that can be edited."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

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


class Composed(NamedTuple):
    """A field's text as it is shown, with what an input method is composing."""

    text: str
    marked: tuple[int, int]
    """The start and end of the composition, or else of the selection."""
    caret: int


class TextField:
    """Editable text with a caret, a selection and undo."""

    def __init__(self, words: str = "", *, multiline: bool = False) -> None:
        self.text = words
        self._multiline = multiline
        self._caret = self._anchor = len(words)
        self._first_row = 0
        self._size, self._width = 16.0, 1e9
        self._indent: Callable[[str], float] = lambda line: 0
        self._dragging = False
        self._earlier: deque[tuple[str, int]] = deque(maxlen=_UNDO_STEPS)

    def replace(self, words: str, *, selected: bool = False) -> None:
        self._anchor, self._caret = 0, len(self.text)
        self.type(words)
        if selected:
            self._anchor = 0

    def type(self, words: str) -> None:
        """Inserts `words` at the caret, replacing the selection."""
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
        inside, composition = rect.grown(-_PADDING_PT * ui.pt), ui.controls.composition
        self.set_layout(ui.size_of(STYLE), inside.width)
        step = self._size * text.LINE_HEIGHT
        (caret, spans), room = self.marks(composition), max(int(inside.height / step), 1)
        caret_row = round(caret.y / step)
        self._first_row = int(clamp(self._first_row, max(caret_row - room + 1, 0), caret_row))
        x, y = inside.x, inside.y - self._first_row * step
        shown = range(self._first_row, self._first_row + room)
        for span in (each.moved(x, y) for each in spans if round(each.y / step) in shown):
            if composition:
                ui.box(span._replace(y=span.bottom - 2 * ui.pt, height=ui.pt), ui.theme.text)
            else:
                ui.box(span, ui.theme.accent_soft)
        rows = self._rows(self.composed(composition).text)[shown.start : shown.stop]
        for row, (_, line) in zip(shown, rows, strict=False):
            ui.text(line.rstrip("\n"), (x, y + row * step), self._size, ui.theme.text)
        ui.controls.caret = caret.moved(x, y)._replace(width=2 * ui.pt)
        ui.box(ui.controls.caret, ui.theme.accent)
        self.take_presses(ui, rect, lambda point: (point[0] - x, point[1] - y))

    def set_layout(
        self, size: float, width: float, indent: Callable[[str], float] = lambda line: 0
    ) -> None:
        """Sets the text's size, the width at which it wraps, and how far in each line starts."""
        self._size, self._width, self._indent = size, width, indent

    def composed(self, composition: str) -> Composed:
        start, end = self._selection
        if not composition:
            return Composed(self.text, (start, end), self._caret)
        words = (self.text[:start] + composition + self.text[end:])[:MAX_TEXT_CHARACTERS]
        caret = min(start + len(composition), len(words))
        return Composed(words, (start, caret), caret)

    def marks(self, composition: str) -> tuple[Rect, list[Rect]]:
        """The caret, and a box for each marked line, measured from the text's top left."""
        words, marked, caret = self.composed(composition)
        rows, step = self._rows(words), self._size * text.LINE_HEIGHT
        spans = []
        for row in range(_row_of(marked[0], rows), _row_of(marked[1], rows) + 1):
            left, right = sorted(self._x_of(place, *rows[row]) for place in marked)
            spans += [Rect(left, row * step, right - left, step)] * (right > left)
        row = _row_of(caret, rows)
        return Rect(self._x_of(caret, *rows[row]), row * step, 1, step), spans

    def take_presses(self, ui: Ui, rect: Rect, into_text: Callable[[Point], Point]) -> None:
        """Lets the pen place the caret and select in `rect`.

        `into_text` converts a point in the window to one relative to the text's top left.
        """
        self._dragging = self._dragging and ui.controls.held is not None

        def point_at(point: Point) -> None:
            x, y = into_text(point)
            self._caret = self._place_at(int(y // (self._size * text.LINE_HEIGHT)), x)
            self._anchor = self._anchor if self._dragging else self._caret
            self._dragging = True

        ui.control(Control(rect, on_drag=point_at))

    @property
    def at_end(self) -> bool:
        return self._caret == len(self.text)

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
        along = text.caret_x(line.rstrip("\n"), max(place - start, 0), self._size)
        return self._indent(line) + along

    def _place_at(self, row: int, x: float) -> int:
        rows = self._rows(self.text)
        row = int(clamp(row, 0, len(rows) - 1))
        start, line = rows[row]
        places = range(start, start + len(line) + (row == len(rows) - 1))
        return min(places, key=lambda place: abs(self._x_of(place, start, line) - x))


def _row_of(place: int, rows: list[tuple[int, str]]) -> int:
    return sum(start <= place for start, _ in rows) - 1
