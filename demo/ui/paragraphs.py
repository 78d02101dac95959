"""Lays out a note's text in its box, in small steps and with caching."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...engine.numeric.geometry import Point, Rect
from . import shaping, text

_LEFTWARDS_MARK, _RIGHTWARDS_MARK = "\u200f", "\u200e"


class SetLine(NamedTuple):
    """A line of text in its place."""

    words: str
    at: Point
    size: float
    bold: bool


def lines_in(
    words: str, rect: Rect, sizes: Sequence[float], visible: Rect, *, titled: bool = True
) -> Iterator[SetLine | None]:
    """Yields the visible lines at the first of `sizes` that fits, and None between steps.

    If `titled`, a first line with more below it is bold. Right-to-left paragraphs keep right.
    """
    layout = _layout(words, round(rect.width, 3), round(rect.height, 3), tuple(sizes), titled)
    for _ in layout.work:  # Not `yield from`, which would close it for other callers too.
        yield None
    step = layout.size * text.LINE_HEIGHT
    first = max(math.floor((visible.y - rect.y) / step) - 1, 0)
    last = max(math.ceil((visible.bottom - rect.y) / step) + 1, 0)
    for row, (line, bold, leftwards) in enumerate(layout.rows[first:last], first):
        indent = rect.width - text.width_of(line, layout.size, bold) if leftwards else 0
        yield SetLine(line, (rect.x + indent, rect.y + row * step), layout.size, bold)


class _Layout:
    def __init__(
        self, words: str, width: float, height: float, sizes: Sequence[float], titled: bool
    ) -> None:
        self.size, self._titled = sizes[0], titled
        self.rows: list[tuple[str, bool, bool]] = []
        self.work = self._fit(words, width, height, sizes)

    def _fit(
        self, words: str, width: float, height: float, sizes: Sequence[float]
    ) -> Iterator[None]:
        for size in sizes:
            self.size, self.rows = size, []
            for row in _rows(words, width, size, self._titled):
                if (len(self.rows) + 1) * size * text.LINE_HEIGHT > height + 1:
                    break
                self.rows.append(row)
                yield
            else:
                return


_layout = lru_cache(maxsize=512)(_Layout)


def _rows(words: str, width: float, size: float, titled: bool) -> Iterator[tuple[str, bool, bool]]:
    """Yields each line, whether it is bold, and whether its paragraph is right-to-left."""
    paragraphs = words.removesuffix("\n").split("\n")
    for number, paragraph in enumerate(paragraphs):
        bold = titled and number == 0 and len(paragraphs) > 1
        leftwards = shaping.is_leftwards(paragraph)
        mark = _LEFTWARDS_MARK if leftwards else _RIGHTWARDS_MARK
        for line in map(str.rstrip, text.wrap(paragraph, width, size, bold)):
            # Each line is drawn alone, so a direction mark keeps its paragraph's direction.
            yield line if shaping.is_leftwards(line) == leftwards else mark + line, bold, leftwards
