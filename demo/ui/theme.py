"""Colours and text styles."""

from dataclasses import dataclass
from typing import NamedTuple

Colour = tuple[int, ...]
"""Red, green, blue and perhaps opacity, from 0 to 255."""


class Tint(Colour):
    """A colour that multiplies what lies beneath it, as a highlighter does: black stays black."""


def rgb(code: int) -> Colour:
    return tuple(code.to_bytes(3, "big"))


def colour_named(name: str, palette: dict[str, Colour]) -> Colour:
    """The colour that a palette has under `name`, or that a name such as "#3560d8" spells."""
    return palette.get(name) or rgb(int(name[1:], 16))


def translucent(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * opacity))


@dataclass(frozen=True, eq=False)
class Theme:
    """The colours of the window, by their use."""

    paper: Colour
    """The background."""
    surface: Colour
    """Cards, panels and bars."""
    sunken: Colour
    """Wells, tracks and what the pointer is over."""
    line: Colour
    text: Colour
    muted: Colour
    accent: Colour
    accent_soft: Colour
    on_accent: Colour
    good: Colour
    warning: Colour
    danger: Colour
    note: Colour
    inks: dict[str, Colour]
    highlights: dict[str, Colour]


def _named(*codes: int) -> dict[str, Colour]:
    names = ("black", "blue", "red", "green", "orange", "purple", "white")
    return dict(zip(names, map(rgb, (*codes, 0xFFFFFF)), strict=True))


_HIGHLIGHTS = _named(0xFFD60A, 0x4DB8FF, 0xFF6B8B, 0x4ADE80, 0xFF9F43, 0xB98CFF)

LIGHT = Theme(
    paper=rgb(0xF7F6F2),
    surface=rgb(0xFFFFFF),
    sunken=rgb(0xEFEEE9),
    line=rgb(0xDDDBD3),
    text=rgb(0x22262E),
    muted=rgb(0x666B75),
    accent=rgb(0x3560D8),
    accent_soft=rgb(0xE4EBFC),
    on_accent=rgb(0xFFFFFF),
    good=rgb(0x1F8152),
    warning=rgb(0xA86400),
    danger=rgb(0xC5362F),
    note=rgb(0xFFF4C7),
    inks=_named(0x22262E, 0x2456D6, 0xD6372F, 0x1B8A55, 0xE57A12, 0x8445CC),
    highlights=_HIGHLIGHTS,
)
DARK = Theme(
    paper=rgb(0x17191E),
    surface=rgb(0x24272F),
    sunken=rgb(0x30343E),
    line=rgb(0x3E434F),
    text=rgb(0xECEDF0),
    muted=rgb(0xA0A6B3),
    accent=rgb(0x86A6FF),
    accent_soft=rgb(0x2C3859),
    on_accent=rgb(0x10162A),
    good=rgb(0x5FD39A),
    warning=rgb(0xF2B654),
    danger=rgb(0xFF8079),
    note=rgb(0x453E24),
    inks=_named(0xECEDF0, 0x7FA4FF, 0xFF7B72, 0x5FD39A, 0xFFAE57, 0xC39BFF),
    highlights=_HIGHLIGHTS,
)
THEMES = {"light": LIGHT, "dark": DARK}


class Style(NamedTuple):
    """The size and weight of the interface's text."""

    size_pt: float
    bold: bool = False


TITLE = Style(24, bold=True)
HEADING = Style(17, bold=True)
STRONG = Style(14, bold=True)
BODY = Style(14)
SMALL = Style(12)
