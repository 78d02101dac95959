"""Which font shows which character: gazepen's own first, and then any of the system's."""

import warnings
from collections.abc import Iterator
from functools import cache

import fontpkg_heebo
import fontpkg_noto_sans
import fontpkg_noto_sans_arabic
import noto_cjk_sans_jp_regular as noto_cjk
import pygame
import uharfbuzz as hb

MAIN_FAMILY = fontpkg_noto_sans.FAMILY
UNITS_PER_EM = 1000

_PACKAGES = fontpkg_noto_sans, fontpkg_heebo, fontpkg_noto_sans_arabic
"""The font packages for Latin, Greek, Cyrillic and Devanagari, for Hebrew, and for Arabic."""
_EMOJI_FAMILIES = ("notocoloremoji", "segoeuiemoji", "applecoloremoji")
_PREFERRED_FAMILIES = ("segoeui", "nirmalaui", "leelawadeeui", "thonburi", "notosansthai")
_SYNTHETIC_BOLD = 0.025


@cache
def own_files() -> list[str]:
    """The fonts that are installed with gazepen. The last is for Chinese, Japanese and Korean."""
    # Asking `fontpkg` for them would read the metadata of every package that is installed.
    files = (path for package in _PACKAGES for path in package.ROOT.glob("files/*.ttf"))
    return [*(str(path) for path in files if "Italic" not in path.name), str(noto_cjk.FONT_PATH)]


@cache
def font_for(character: str, bold: bool, emoji: bool = False) -> hb.Font:
    """The first font that has a character. With `emoji`, colour emoji fonts are tried first."""
    for path in _candidates(emoji):
        if _has(_load(path, False), character):
            return _load(path, bold)
    return _load(own_files()[0], bold)


def _has(font: hb.Font, character: str) -> bool:
    return bool(font.get_nominal_glyph(ord(character)))


def _candidates(emoji: bool) -> Iterator[str]:
    if emoji:
        yield from filter(None, map(_system_files().get, _EMOJI_FAMILIES))
    yield from own_files()
    yield from _system_files().values()


@cache
def _system_files() -> dict[str, str]:
    """The system's font files by family, with the preferred and sans-serif families first."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns where the system lists no fonts.
        others = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name))
        files = {name: pygame.font.match_font(name) for name in (*_PREFERRED_FAMILIES, *others)}
    # macOS's font of last resort has a box for every character.
    return {name: path for name, path in files.items() if path and "lastresort" not in name}


@cache
def _load(path: str, bold: bool) -> hb.Font:
    """Loads a font. A file that is not a font gives one with no characters."""
    try:
        face = hb.Face(hb.Blob.from_file_path(path))
    except hb.HarfBuzzError:
        face = hb.Face(b"")
    font = hb.Font(face)
    font.scale = UNITS_PER_EM, UNITS_PER_EM
    if any(axis.tag == "wght" for axis in face.axis_infos):
        font.set_variations({"wght": 700 if bold else 400})
    elif bold:
        font.synthetic_bold = _SYNTHETIC_BOLD
    return font
