"""Text in PDF, glyph for glyph as the window shapes it, and still text to select and search.

The glyphs' outlines go into Type 3 fonts, which take them from any kind of font alike.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

import pikepdf
import uharfbuzz as hb
from pikepdf import Dictionary, Name

from ....engine.numeric.geometry import Point, Rect
from ...ui import shaping
from ...ui.fonts import UNITS_PER_EM
from ...ui.glyphs import colour_glyph
from ...ui.shaping import Glyph
from ..display_list import numbers
from .contents import Resources
from .flat_pages import Letter

_CODES = 256
_MOST_MAPPINGS = 100
"""The most mappings in one block of a character map."""

_FIRST_UNSEEN, _UNSEEN_CODES, _UNSEEN_WIDTH = 33, 94, 600
"""Invisible text uses Courier's character codes, and its width in thousandths of an em."""
_DESCENT = 0.2

Shape = tuple[hb.Font, int, str]
"""A glyph of a font, and the characters that it stands for."""


class PdfFonts:
    """The glyphs that one PDF file uses. The names of its fonts start with `prefix`."""

    def __init__(self, pdf: pikepdf.Pdf, prefix: str) -> None:
        self._pdf, self._prefix = pdf, prefix
        self._numbers: dict[Shape, int] = {}
        self._unseen: dict[str, int] = {}
        self._fonts: dict[str, pikepdf.Object] = {}

    def operators(
        self, line: str, bold: bool, origin: Point, size: float, resources: Resources
    ) -> str:
        """Operators that draw a line from the left end of its baseline, where y runs downwards."""
        x, y, unit = *origin, size / UNITS_PER_EM
        shown, shapes, font, rise, pen = [], [], None, 0.0, 0.0
        for glyph, characters in _with_characters(line, bold):
            if not characters:
                place = numbers(
                    unit, 0, 0, -unit, x + glyph.x * size, y - glyph.y * size, decimals=6
                )
                shapes.append(f"q {place} cm {_outline(glyph.font, glyph.id)} Q")
                continue
            letter = glyph.font, glyph.id, characters
            number, code = divmod(self._numbers.setdefault(letter, len(self._numbers)), _CODES)
            if (number, glyph.y) != (font, rise):
                font, rise = number, glyph.y
                name = self._use(f"Font{font}", resources)
                shown.append(f"] TJ {name} {numbers(size)} Tf {numbers(rise * size)} Ts [")
            shift = round((pen - glyph.x) * 1000)
            shown.append(f"{shift or ''}<{code:02x}>")
            pen = glyph.x + glyph.font.get_glyph_h_advance(glyph.id) / UNITS_PER_EM
        strings = "".join(shown).removeprefix("] TJ ")
        return " ".join([f"BT 1 0 0 -1 {numbers(x, y)} Tm {strings}] TJ ET", *shapes])

    def unseen(self, letters: Sequence[Letter], resources: Resources) -> str:
        """Operators for text that draws nothing, but can be selected and found in these places."""
        operators = ["BT 3 Tr"]
        for word, box in _words(letters):
            width = box.width / len(word.rstrip()) * 1000 / _UNSEEN_WIDTH
            baseline = box.y + _DESCENT * box.height
            operators.append(f"{numbers(width, 0, 0, box.height, box.x, baseline)} Tm")
            places = (self._unseen.setdefault(character, len(self._unseen)) for character in word)
            for font, run in groupby(places, lambda place: place // _UNSEEN_CODES):
                codes = bytes(_FIRST_UNSEEN + place % _UNSEEN_CODES for place in run)
                operators.append(f"{self._use(f'Unseen{font}', resources)} 1 Tf <{codes.hex()}> Tj")
        return " ".join([*operators, "ET"])

    def finish(self) -> Iterator[None]:
        shapes, characters = list(self._numbers), list(self._unseen)
        for number, start in enumerate(range(0, len(shapes), _CODES)):
            self._fonts[f"Font{number}"] = self._font(shapes[start : start + _CODES])
            yield
        for number, start in enumerate(range(0, len(characters), _UNSEEN_CODES)):
            self._fonts[f"Unseen{number}"] = self._unseen_font(
                characters[start : start + _UNSEEN_CODES]
            )

    def _use(self, font: str, resources: Resources) -> str:
        resources["/Font", self._prefix + font] = lambda: self._fonts[font]
        return self._prefix + font

    def _unseen_font(self, characters: Sequence[str]) -> pikepdf.Object:
        return self._pdf.make_indirect(
            Dictionary(
                Type=Name.Font,
                Subtype=Name.Type1,
                BaseFont=Name.Courier,
                FirstChar=_FIRST_UNSEEN,
                LastChar=_FIRST_UNSEEN + len(characters) - 1,
                Widths=[_UNSEEN_WIDTH] * len(characters),
                ToUnicode=self._pdf.make_stream(_character_map(characters, _FIRST_UNSEEN).encode()),
            )
        )

    def _font(self, letters: Sequence[Shape]) -> pikepdf.Object:
        names = [Name(f"/g{code}") for code in range(len(letters))]
        lefts, bottoms, rights, tops = zip(*(_box(*letter[:2]) for letter in letters), strict=True)
        drawings = {
            str(name): self._pdf.make_stream(_drawing(font, id).encode())
            for name, (font, id, _) in zip(names, letters, strict=True)
        }
        return self._pdf.make_indirect(
            Dictionary(
                Type=Name.Font,
                Subtype=Name.Type3,
                FontBBox=[min(lefts), min(bottoms), max(rights), max(tops)],
                FontMatrix=[1 / UNITS_PER_EM, 0, 0, 1 / UNITS_PER_EM, 0, 0],
                CharProcs=Dictionary(drawings),
                Encoding=Dictionary(Type=Name.Encoding, Differences=[0, *names]),
                FirstChar=0,
                LastChar=len(letters) - 1,
                Widths=[font.get_glyph_h_advance(id) for font, id, _ in letters],
                ToUnicode=self._pdf.make_stream(
                    _character_map([each for _, _, each in letters]).encode()
                ),
            )
        )


def _words(letters: Sequence[Letter]) -> list[tuple[str, Rect]]:
    """Runs of letters that touch from left to right, each with its box and any space after it."""
    words: list[tuple[str, Rect]] = []
    for character, box in letters:
        word, before = words[-1] if words else (" ", box)
        touches = max(abs(box.x - before.right), abs(box.y - before.y)) < before.height / 3
        if word.endswith(" "):
            words += [] if character == " " else [(character, box)]
        elif character == " " or touches:
            words[-1] = word + character, before if character == " " else before.union(box)
        else:
            words.append((character, box))
    return words


def _with_characters(line: str, bold: bool) -> Iterator[tuple[Glyph, str]]:
    """Yields each glyph with the characters that it stands for.

    Where glyphs share characters, as a letter and its marks do, the widest gets them all.
    """
    line, glyphs = shaping.printable(line), shaping.glyphs_of(line, bold)
    ends = dict(pairwise([*sorted({glyph.cluster for glyph in glyphs}), len(line)]))
    for start, group in groupby(glyphs, lambda glyph: glyph.cluster):
        widest, *others = sorted(group, key=lambda glyph: -glyph.advance)
        yield widest, line[start : ends[start]]
        yield from ((glyph, "") for glyph in others)


def _character_map(texts: Sequence[str], first_code: int = 0) -> str:
    pairs = [
        f"<{code:02x}> <{characters.encode('utf-16-be').hex()}>\n"
        for code, characters in enumerate(texts, first_code)
    ]
    blocks = (pairs[at : at + _MOST_MAPPINGS] for at in range(0, len(pairs), _MOST_MAPPINGS))
    return (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
        "1 begincodespacerange <00> <ff> endcodespacerange\n"
        + "".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks)
        + "endcmap CMapName currentdict /CMap defineresource pop end end"
    )


def _box(font: hb.Font, id: int) -> tuple[int, int, int, int]:
    """A glyph's bounds: left, bottom, right and top."""
    left, top, width, height = font.get_glyph_extents(id) or (0, 0, 0, 0)
    return left, top + height, left + width, top


def _drawing(font: hb.Font, id: int) -> str:
    return f"{numbers(font.get_glyph_h_advance(id), 0, *_box(font, id))} d1 {_outline(font, id)}"


@lru_cache(maxsize=1024)
def _outline(font: hb.Font, id: int) -> str:
    """The operators that fill a glyph, or none for an emoji, which is drawn as a picture."""
    pen = _PathPen()
    if not colour_glyph(font, id):
        font.draw_glyph_with_pen(id, pen)
    return " ".join([*pen.operators, "f"]) if pen.operators else ""


class _PathPen:
    """Turns an outline into PDF's operators. Its methods' names are fontTools' pen protocol."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self._at: Point = 0, 0

    def moveTo(self, point: Point) -> None:  # noqa: N802
        self._add("m", point)

    def lineTo(self, point: Point) -> None:  # noqa: N802
        self._add("l", point)

    def curveTo(self, *points: Point) -> None:  # noqa: N802
        self._add("c", *points)

    def qCurveTo(self, control: Point, end: Point) -> None:  # noqa: N802
        near = [((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._at, end)]
        self._add("c", *near, end)

    def closePath(self) -> None:  # noqa: N802
        self.operators.append("h")

    def _add(self, operator: str, *points: Point) -> None:
        self._at = points[-1]
        self.operators += [*(numbers(*point, decimals=1) for point in points), operator]
