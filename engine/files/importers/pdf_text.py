"""The words of a PDF's text layer, and where they lie on its pages."""

import math
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import accumulate
from statistics import mode
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from ...errors import InputError
from ...numeric.geometry import Rect
from . import pdf

MOST_CHARACTERS = 50_000
"""The most characters that are read from a page. A page of small print has a fifth as many."""
WIDEST_SPACE = 1.0
"""The widest space within one column, in heights of the line."""
SOFT_HYPHEN = "\xad"
"""The character that stands for a hyphen at the end of a line."""

_UNSPACED = r"\u2e80-\u9fff\uf900-\ufaff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\s\x00\x02\ufffe{_UNSPACED}]+[\x02\ufffe]?")
_HYPHENS = dict.fromkeys((0x02, 0xFFFE), SOFT_HYPHEN)
"""PDFium marks a hyphen at a line's end with one of these codes, and gives no break after it."""


class Word(NamedTuple):
    """A run of characters with no space in it, or one character of Chinese or Japanese."""

    text: str
    box: Rect
    """The word's box, as high as its line, in shares of the page as shown, from its top left."""
    start: int
    """The index of its first character in PDFium's text of the page."""
    sideways: bool = False
    """Whether the word's line runs up or down the page as shown."""


@cached(LRUCache(32), lambda data, index: (pdf.fingerprint(data), index), threading.Lock())
def words(data: bytes, index: int) -> tuple[Word, ...]:
    """The words of one page, in the order in which it is read. A damaged page has none."""
    with suppress(InputError), _text_layer(data, index) as (page, layer):
        return tuple(_words_in(page, layer.raw))
    return ()


def text(data: bytes, index: int) -> str:
    """The text of one page, with its line breaks. This is much faster than `words`."""
    with suppress(InputError), _text_layer(data, index) as (_, layer):
        return str(layer.get_text_range(errors="replace")).replace("\ufffe", SOFT_HYPHEN)
    return ""


def boxes(data: bytes, index: int, spans: Sequence[tuple[int, int]]) -> list[list[Rect]]:
    """For each of these slices of a page's `text`, a box for each line, in shares of the page."""
    from pypdfium2 import raw

    if not spans:
        return []
    units = list(accumulate((1 + (ord(each) > 0xFFFF) for each in text(data, index)), initial=0))
    with _text_layer(data, index) as (page, layer):
        place = partial(raw.FPDFText_GetCharIndexFromTextIndex, layer.raw)
        return [
            _lines_between(page, layer.raw, place(units[start]), place(units[end] - 1))
            for start, end in spans
        ]


def lines_of(
    words: Iterable[Word], page_size: tuple[float, float], widest_space: float = WIDEST_SPACE
) -> list[list[Word]]:
    """Splits a page's words into runs that each lie on one level line of one column."""
    lines: list[list[Word]] = []
    for word in words:
        if lines and _side_by_side(
            lines[-1][-1].box, word.box, page_size[0] / page_size[1], widest_space
        ):
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


@contextmanager
def _text_layer(data: bytes, index: int) -> Iterator[tuple[Any, Any]]:
    from pypdfium2 import PdfiumError

    try:
        with pdf.opened(data) as file, closing(_upright_layer(page := file.page(index))) as layer:
            yield page, layer
    except PdfiumError as error:
        raise InputError(pdf.DAMAGED) from error


def _upright_layer(page: Any) -> Any:
    """A page's text layer, read with the page rotated so that most of its text is upright.

    PDFium orders text by how the page is shown.
    """
    layer, shown = page.get_textpage(), page.get_rotation()
    count = layer.count_chars()
    samples = [_quarter_turns(layer.raw, place) for place in range(0, count, count // 16 + 1)]
    if not samples or (upright := -90 * mode(samples) % 360) == shown:
        return layer
    layer.close()
    page.set_rotation(upright)
    try:
        return page.get_textpage()
    finally:
        page.set_rotation(shown)


def _words_in(page: Any, layer: Any) -> Iterator[Word]:
    from pypdfium2 import raw

    count = min(raw.FPDFText_CountChars(layer), MOST_CHARACTERS)
    codes = (raw.FPDFText_GetUnicode(layer, place) for place in range(count))
    for match in _WORD.finditer("".join(chr(code if code <= 0x10FFFF else 0) for code in codes)):
        start, last = match.start(), match.end() - 1
        # A character beyond the basic plane may come as two surrogates.
        spelt = match[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        box, sideways = _box_of(page, layer, start, last), _is_sideways(page, layer, start)
        yield Word(spelt.translate(_HYPHENS), box, start, sideways)


def _lines_between(page: Any, layer: Any, first: int, last: int) -> list[Rect]:
    from pypdfium2 import raw

    lines: list[Rect] = []
    across = 0 if _is_sideways(page, layer, first) else 1
    for place in range(first, last + 1):
        if raw.FPDFText_IsGenerated(layer, place) == 0:
            box = _box_of(page, layer, place, place)
            if lines and abs(box.centre[across] - lines[-1].centre[across]) < box[2 + across] / 2:
                box = box.union(lines.pop())
            lines.append(box)
    return lines


def _box_of(page: Any, layer: Any, first: int, last: int) -> Rect:
    """The box around these two characters, in shares of the page as shown."""
    from pypdfium2 import raw

    corners, box = [], raw.FS_RECTF()
    for place in {first, last}:
        raw.FPDFText_GetLooseCharBox(layer, place, box)
        corners += [(box.left, box.bottom), (box.right, box.top)]
    xs, ys = zip(*corners, strict=True)
    return Rect.spanning(pdf.shares(page, (min(xs), min(ys))), pdf.shares(page, (max(xs), max(ys))))


def _is_sideways(page: Any, layer: Any, place: int) -> bool:
    return bool((90 * _quarter_turns(layer, place) + page.get_rotation()) % 180)


def _quarter_turns(layer: Any, place: int) -> int:
    """How far a character is turned clockwise on the page as it is stored."""
    from pypdfium2 import raw

    return int(round(raw.FPDFText_GetCharAngle(layer, place) / (math.pi / 2)) % 4)


def _side_by_side(one: Rect, other: Rect, aspect: float, widest_space: float) -> bool:
    height = max(one.height, other.height)
    gap = max(other.x - one.right, one.x - other.right) * aspect
    return abs(one.centre[1] - other.centre[1]) < height / 2 and gap <= widest_space * height
