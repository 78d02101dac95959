"""Measuring and wrapping text. Widths are in proportion to the size, so zooming changes no line."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile

from . import shaping

LINE_HEIGHT = 1.4
BASELINE = 1.06
"""The baseline's distance from the top of a line, as a multiple of the text's size."""

_NARROWEST_CHARACTER = 0.15
_SLACK_PX = 0.5
_LONGEST_WORD = 40
_UNSPACED = r"\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_WORD = re.compile(
    rf"([{_UNSPACED}][、。，！？）」』ー]?|[^ \t\n{_UNSPACED}]{{0,{_LONGEST_WORD}}})([ \t]*\n?)"
)
"""Matches a word and the space after it. Each Chinese or Japanese character is a word."""


def width_of(text: str, size_px: float, bold: bool = False) -> float:
    return shaping.width_of(text, bold) * size_px


def caret_x(line: str, place: int, size_px: float, bold: bool = False) -> float:
    """How far from the line's left end the caret is, when it stands before this character."""
    glyphs = shaping.glyphs_of(line, bold)
    cluster = max((glyph.cluster for glyph in glyphs if glyph.cluster <= place), default=0)
    own = [glyph for glyph in glyphs if glyph.cluster == cluster]
    before = takewhile(lambda glyph: glyph.cluster != cluster, glyphs)
    at_its_right = own and own[0].leftwards != (place >= len(line))
    return sum(glyph.advance for glyph in (*before, *(own if at_its_right else ()))) * size_px


@lru_cache(maxsize=4096)
def shortened(text: str, width_px: float, size_px: float, bold: bool = False) -> str:
    """One line that fits, ending in an ellipsis if anything was left out."""
    start = text[: max(int(width_px / (size_px * _NARROWEST_CHARACTER)), 0)]
    if start == text and width_of(text, size_px, bold) <= width_px + _SLACK_PX:
        return text
    room, kept = width_px / size_px - shaping.width_of("…", bold), ""
    for letter, width in _letters(start, bold):
        if (room := room - width) < 0:
            break
        kept += letter
    return kept.rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(text: str, width_px: float, size_px: float, bold: bool = False) -> tuple[str, ...]:
    """The text wrapped into lines, which keep their trailing spaces and newlines."""
    return tuple(wrap(text, width_px, size_px, bold))


def wrap(text: str, width_px: float, size_px: float, bold: bool = False) -> Iterator[str]:
    """The lines of `wrapped`, each worked out when it is asked for."""
    room, space = (width_px + _SLACK_PX) / size_px, shaping.width_of(" ", bold)
    line, used = "", 0.0
    for found in _WORD.finditer(text):
        word, gap = found.groups()
        width = shaping.width_of(word, bold)
        whole = width <= room and len(word) < _LONGEST_WORD
        for piece, advance in ((word, width),) if whole else _letters(word, bold):
            if line and piece and used + advance > room:
                yield line
                line, used = "", 0.0
            line, used = line + piece, used + advance
        line, used = line + gap, used + space * len(gap)
        if gap.endswith("\n"):
            yield line
            line, used = "", 0.0
    yield line


def _letters(text: str, bold: bool) -> list[tuple[str, float]]:
    """The text's glyph clusters in reading order, each with its width in ems."""
    widths: dict[int, float] = defaultdict(float)
    for glyph in shaping.glyphs_of(text, bold):
        widths[glyph.cluster] += glyph.advance
    return [(text[a:b], widths[a]) for a, b in pairwise([*sorted(widths), len(text)])]
