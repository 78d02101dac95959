"""From a line of text to glyphs in the order in which they are seen. Lengths are ems.

The order is that of the Unicode bidirectional algorithm, and HarfBuzz picks and places the glyphs.
The window and PDF export draw the same result.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import bidi
import uharfbuzz as hb

from .fonts import UNITS_PER_EM, font_for

_PLAIN = re.compile(r"[ -~\u00a0-\u024f–—‘’“”•…€−]*")
"""Text that is surely all in one font, one script and one direction."""
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_EMOJI_SELECTOR = "\ufe0f"
_JOINER = "\u200d"
_SHARED_SCRIPTS = (None, "Zyyy", "Zinh", "Zzzz")


class Glyph(NamedTuple):
    """One shape of a font in its place in a line, with lengths in ems."""

    font: hb.Font
    id: int
    x: float
    y: float
    """The offset above the baseline."""
    advance: float
    cluster: int
    """The index in the line of the first character that the glyph shows."""
    leftwards: bool


class _Run(NamedTuple):
    """Characters that are shaped together."""

    start: int
    end: int
    level: int
    """The bidirectional embedding level. Odd levels are right-to-left."""
    font: hb.Font
    script: str


def printable(line: str) -> str:
    """A line with its control characters, surrogates and noncharacters replaced by spaces."""
    return _UNPRINTABLE.sub(" ", line)


def is_leftwards(paragraph: str) -> bool:
    """Whether a paragraph's base direction is right-to-left."""
    return not _PLAIN.fullmatch(paragraph) and bidi.get_base_level(printable(paragraph)) == 1


@lru_cache(maxsize=65_536)
def width_of(line: str, bold: bool) -> float:
    advances = (at.x_advance for _, buffer in _shaped(line, bold) for at in buffer.glyph_positions)
    return sum(advances) / UNITS_PER_EM


@lru_cache(maxsize=256)
def glyphs_of(line: str, bold: bool) -> tuple[Glyph, ...]:
    """A line's glyphs, in visual order from left to right."""
    glyphs, pen = [], 0
    for run, buffer in _shaped(line, bold):
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            place = (pen + at.x_offset) / UNITS_PER_EM, at.y_offset / UNITS_PER_EM
            advance = at.x_advance / UNITS_PER_EM
            glyphs.append(
                Glyph(run.font, info.codepoint, *place, advance, info.cluster, run.level % 2 == 1)
            )
            pen += at.x_advance
    return tuple(glyphs)


def _shaped(line: str, bold: bool) -> Iterator[tuple[_Run, hb.Buffer]]:
    line = printable(line)
    characters = list(map(ord, line))
    for run in _runs(line, bold):
        buffer = hb.Buffer()
        buffer.add_codepoints(characters, run.start, run.end - run.start)
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.script = run.script
        hb.shape(run.font, buffer)
        yield run, buffer


def _runs(line: str, bold: bool) -> list[_Run]:
    """A line's runs of one direction, font and script, in visual order from left to right."""
    if _PLAIN.fullmatch(line):
        return [_Run(0, len(line), 0, font_for(" ", bold), "Latn")] if line else []
    runs, start = [], 0
    for (level, style), same in groupby(zip(_levels(line), _styles(line, bold), strict=True)):
        end = start + len(list(same))
        runs.append(_Run(start, end, level, *style))
        start = end
    for level in range(max(run.level for run in runs), 0, -1):
        groups = groupby(runs, lambda run, level=level: run.level >= level)  # type: ignore[misc]
        runs = [run for within, group in groups for run in list(group)[:: -1 if within else 1]]
    return runs


def _levels(line: str) -> list[int]:
    """Each character's bidirectional level, parsed from python-bidi's per-byte debug output."""
    report = str(bidi.get_display(line, debug=True)).rpartition(" levels: [")[2]
    of_bytes = re.findall(r"\d+", report.partition("]")[0])
    ends = accumulate(len(character.encode()) for character in line)
    levels = [int(of_bytes[end - 1]) for end in ends]
    words = len(line.rstrip())
    return levels[:words] + [int(is_leftwards(line))] * (len(line) - words)


def _styles(line: str, bold: bool) -> Iterator[tuple[hb.Font, str]]:
    """Each character's font and script. Marks and joined emoji stay with what they follow."""
    font, script = font_for(" ", bold), "Latn"
    for before, character, after in zip(" " + line, line, line[1:] + " ", strict=False):
        category = unicodedata.category(character)
        attached = category[0] == "M" or category == "Cf" or before == _JOINER
        if not (attached and (category in ("Cf", "Mn") or font.get_nominal_glyph(ord(character)))):
            wide_symbol = category[0] == "S" and unicodedata.east_asian_width(character) == "W"
            emoji = (
                after == _EMOJI_SELECTOR or wide_symbol or "\U0001f000" <= character < "\U00020000"
            )
            font, script = font_for(character, bold, emoji), _script_of(character) or script
        yield font, script


@cache
def _script_of(character: str) -> str | None:
    """A character's script, or None for spaces, digits and others that scripts share."""
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return None if buffer.script in _SHARED_SCRIPTS else buffer.script
