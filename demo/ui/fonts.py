"""Which font shows which character."""

import importlib.util
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

_NOTO_SCRIPTS = ("", "Arabic", "Hebrew", "Georgian")
_NOTO_LARGE_SCRIPTS = ("JP", "SC", "KR")
_SYSTEM_FAMILIES = (
    *("nirmalaui", "leelawadeeui", "segoeuisymbol", "arialunicodems", "thonburi"),
    *("notosansthai", "notosansbengali", "notosanstamil", "freeserif"),
)
_SURELY_IN_NOTO = frozenset([*map(chr, range(0x20, 0x250)), *"–—‘’“”•…€−"])


class Run(NamedTuple):
    """Text in one font and one script, whose letters are shaped together."""

    text: str
    font: Path
    script: str = "Latn"
    leftwards: bool = False


@lru_cache(maxsize=4096)
def runs(text: str, bold: bool) -> tuple[Run, ...]:
    """A line's runs, from left to right."""
    if text and text.isprintable() and _SURELY_IN_NOTO.issuperset(text):
        return (Run(text, _font_for(" ", bold)),)
    found: list[Run] = []
    for character in text:
        category = unicodedata.category(character)
        shown = " " if category in ("Cc", "Cs") else character
        leftwards = unicodedata.bidirectional(shown) in ("R", "AL")
        run = Run(shown, _font_for(shown, bold), _script_of(shown), leftwards)
        if found and (shown == " " or category[0] == "M" or found[-1][1:] == run[1:]):
            found[-1] = found[-1]._replace(text=found[-1].text + shown)
        else:
            found.append(run)
    return tuple(reversed(found) if found and found[0].leftwards else found)


def load(run: Run, size_px: int) -> pygame.font.Font:
    return _load(run.font, run.script, run.leftwards, size_px)


@lru_cache(maxsize=64)
def _load(path: Path, script: str, leftwards: bool, size_px: int) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(path, size_px)
    font.set_script(script)
    font.set_direction(pygame.DIRECTION_RTL if leftwards else pygame.DIRECTION_LTR)
    return font


def _script_of(character: str) -> str:
    if character in _SURELY_IN_NOTO:
        return "Latn"
    from fontTools.unicodedata import script

    return str(script(character))


@cache
def _font_for(character: str, bold: bool) -> Path:
    usual = next(_candidates(bold))
    if character in _SURELY_IN_NOTO:
        return usual
    return next((font for font in _candidates(bold) if ord(character) in _coverage(font)), usual)


def _candidates(bold: bool) -> Iterator[Path]:
    """The fonts that come with pygame-gui and matplotlib, then some of the system's."""

    def noto(scripts: tuple[str, ...]) -> Iterator[Path]:
        for script in scripts:
            name = f"NotoSans{script}-{'Bold' if bold else 'Regular'}.?tf"
            yield from (_folder_of("pygame_gui") / "data").glob(name)

    yield from noto(_NOTO_SCRIPTS)
    yield _folder_of("matplotlib") / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    yield from noto(_NOTO_LARGE_SCRIPTS)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns where the system lists no fonts.
        installed = [pygame.font.match_font(family) for family in _SYSTEM_FAMILIES]
    yield from map(Path, filter(None, installed))


@cache
def _folder_of(package: str) -> Path:
    """Found without importing the package, which would take most of a second."""
    spec = importlib.util.find_spec(package)
    assert spec is not None
    return Path(str(spec.origin)).parent


@cache
def _coverage(path: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    with TTFont(path, fontNumber=0, lazy=True) as font:
        # Real glyph names are slow to read, and only the characters matter here.
        font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
        return frozenset(font.getBestCmap())
