"""The words of a PDF's text layer, and where they lie on its pages."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from ...errors import InputError
from ...numeric.geometry import Rect
from . import pdf

MOST_CHARACTERS = 50_000
"""Any more on one page are left out. A page of small print has a fifth as many."""
WIDEST_SPACE = 1.0
"""Words that lie further apart than this, in heights of their line, are in different columns."""

_WORD = re.compile(r"[^\s\x00\x02\ufffe]+[\x02\ufffe]?")
"""PDFium marks a hyphen at a line's end with one of these codes, and gives no break after it."""
_HYPHENS = dict.fromkeys((0x02, 0xFFFE), "-")


class Word(NamedTuple):
    """A run of characters with no space in it."""

    text: str
    box: Rect
    """As high as its line, in shares of the page's width and height as shown, from its top left."""
    start: int
    """The index of its first character in PDFium's text of the page."""


@cached(LRUCache(32), lambda data, index: (pdf.fingerprint(data), index), threading.Lock())
def words(data: bytes, index: int) -> tuple[Word, ...]:
    """The words of one page, in the order in which it is read. A damaged page has none."""
    from pypdfium2 import PdfiumError

    try:
        with pdf.opened(data) as file, closing((page := file.page(index)).get_textpage()) as layer:
            return tuple(_words_in(page, layer.raw))
    except (InputError, PdfiumError):
        return ()


def lines_of(words: Iterable[Word], page_size: tuple[float, float]) -> list[list[Word]]:
    """Splits a page's words into runs that each lie on one level line of one column."""
    lines: list[list[Word]] = []
    for word in words:
        if lines and _side_by_side(lines[-1][-1].box, word.box, page_size[0] / page_size[1]):
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _words_in(page: Any, layer: Any) -> Iterator[Word]:
    from pypdfium2 import raw

    count, box = min(raw.FPDFText_CountChars(layer), MOST_CHARACTERS), raw.FS_RECTF()
    codes = (raw.FPDFText_GetUnicode(layer, place) for place in range(count))
    for match in _WORD.finditer("".join(chr(code if code <= 0x10FFFF else 0) for code in codes)):
        corners = []
        for place in (match.start(), match.end() - 1):
            raw.FPDFText_GetLooseCharBox(layer, place, box)
            corners += [(box.left, box.bottom), (box.right, box.top)]
        xs, ys = zip(*corners, strict=True)
        ends = pdf.shares(page, (min(xs), min(ys))), pdf.shares(page, (max(xs), max(ys)))
        # A character beyond the basic plane may come as two surrogates.
        text = match[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield Word(text.translate(_HYPHENS), Rect.spanning(*ends), match.start())


def _side_by_side(one: Rect, other: Rect, aspect: float) -> bool:
    height = max(one.height, other.height)
    gap = max(other.x - one.right, one.x - other.right) * aspect
    return abs(one.centre[1] - other.centre[1]) < height / 2 and gap <= WIDEST_SPACE * height
