"""Measuring, wrapping and rendering text."""

import bisect
import re
from functools import lru_cache

import pygame

from . import fonts
from .theme import Colour

LINE_HEIGHT = 1.4
BASELINE = 1.06
"""From the top of a line; both are multiples of the text's size."""

_REFERENCE_PX = 100
_LARGEST_RENDERED_PX = 160
_NARROWEST_CHARACTER = 0.15


@lru_cache(maxsize=8192)
def width_of(text: str, size_px: float, bold: bool = False) -> float:
    widths = (run_width(run, size_px) for run in fonts.runs(text, bold))
    return sum(widths)


def run_width(run: fonts.Run, size_px: float) -> float:
    """Glyphs are fitted to the pixels, so a whole size is measured as it will be drawn."""
    measured_px = int(size_px) if rendered_size(size_px) == size_px else _REFERENCE_PX
    font = fonts.load(run, measured_px)
    return font.size(run.text)[0] * size_px / measured_px


@lru_cache(maxsize=4096)
def shortened(text: str, width_px: float, size_px: float, bold: bool = False) -> str:
    """One line that fits, ending in an ellipsis if anything was left out."""
    if _fitting(text, width_px, size_px, bold) == len(text):
        return text
    room_px = width_px - width_of("…", size_px, bold)
    return text[: _fitting(text, room_px, size_px, bold)].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(text: str, width_px: float, size_px: float, bold: bool = False) -> tuple[str, ...]:
    """Lines that fit. They keep their closing space or newline, so they join to the text."""
    lines = []
    for paragraph in re.split(r"(?<=\n)", text):
        rest = paragraph
        while (count := max(_fitting(rest, width_px, size_px, bold), 1)) < len(rest.rstrip()):
            count = rest.rfind(" ", 0, count + 1) + 1 or count
            lines.append(rest[:count])
            rest = rest[count:]
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, width_px: float, size_px: float, bold: bool) -> int:
    """How many of the first characters fit."""
    most = min(len(text), max(int(width_px / (size_px * _NARROWEST_CHARACTER)), 0))
    if width_of(text[:most], size_px, bold) <= width_px + 0.5:
        return most
    counts = range(1, most + 1)
    return bisect.bisect(counts, width_px, key=lambda n: width_of(text[:n], size_px, bold))


def rendered_size(size_px: float) -> int:
    """The size at which to render text that will be scaled to `size_px`."""
    if size_px == int(size_px) and 0 < size_px <= _LARGEST_RENDERED_PX:
        return int(size_px)
    return min(max(2 * round(size_px), 12), _LARGEST_RENDERED_PX)


def render(text: str, size_px: int, colour: Colour, bold: bool) -> pygame.Surface:
    """A line on a clear ground, `LINE_HEIGHT` high."""
    pieces = []
    for run in fonts.runs(text, bold):
        font = fonts.load(run, size_px)
        if font.size(run.text)[0]:
            pieces.append((font.render(run.text, True, colour), font.get_ascent()))
    width = sum(piece.width for piece, _ in pieces)
    line = pygame.Surface((width, round(size_px * LINE_HEIGHT)), pygame.SRCALPHA)
    line.fill((*colour[:3], 0))
    x = 0
    for piece, ascent in pieces:
        line.blit(piece, (x, round(size_px * BASELINE) - ascent))
        x += piece.width
    return line
