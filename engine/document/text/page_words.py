"""The words on a PDF's pages, line by line, in the PDF's own units."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from cachetools import LRUCache, cached

from ...files.importers import pdf, pdf_text
from ...files.importers.pdf_text import SOFT_HYPHEN, Word
from ...numeric.geometry import Rect
from ..objects import Pdf

WIDEST_SPACE = 3.0
"""The widest gap within a line, in heights of that line."""


class Line(NamedTuple):
    """Words that follow each other on one line."""

    words: tuple[Word, ...]
    box: Rect
    """The line's box, which is as long as all of its words and as high as most of them."""

    @classmethod
    def of(cls, words: Iterable[Word]) -> "Line":
        words = tuple(words)
        boxes = [levelled(word.box, word.sideways) for word in words]
        top, bottom = median(box.y for box in boxes), median(box.bottom for box in boxes)
        box = reduce(Rect.union, boxes)._replace(y=top, height=bottom - top)
        return cls(words, levelled(box, words[0].sideways))

    @property
    def sideways(self) -> bool:
        return self.words[0].sideways

    def keeping(self, wanted: Callable[[Word], bool]) -> Iterator["Line"]:
        """Each unbroken run of the words that are wanted."""
        return (Line.of(run) for kept, run in groupby(self.words, wanted) if kept)


def levelled(box: Rect, sideways: bool) -> Rect:
    """A box with its x along the line, so with x and y exchanged if the line is sideways."""
    return Rect(box.y, box.x, box.height, box.width) if sideways else box


def lines_near(item: Pdf, area: Rect) -> list[Line]:
    """The lines of the pages that this area meets, in the order in which they are read."""
    pages = (
        (item.source_of(at), item.page_rect(at)) for at in item.pages_between(area.y, area.bottom)
    )
    return [
        line
        for source, page in pages
        if source is not None
        for line in _lines_on(item.pdf or b"", source, page)
    ]


def text_of(lines: Iterable[Line]) -> str:
    """The lines as text, with words that were hyphenated between two of them made whole."""

    def spelt(words: tuple[Word, ...]) -> Iterator[str]:
        yield words[0].text
        for before, word in pairwise(words):
            yield " " * (word.start > before.start + len(before.text)) + word.text

    text = "\n".join("".join(spelt(line.words)) for line in lines)
    return text.replace(SOFT_HYPHEN + "\n", "").replace(SOFT_HYPHEN, "-")


@cached(LRUCache(32), lambda data, *rest: (pdf.fingerprint(data), *rest))
def _lines_on(data: bytes, source: int, page: Rect) -> list[Line]:
    """The lines on a page, without words that are cropped off it or have no size."""
    placed = (word._replace(box=page.part(word.box)) for word in pdf_text.words(data, source))
    shown = (word for word in placed if page.contains(word.box.centre) and min(word.box[2:]) > 0)
    lines = []
    for sideways, words in groupby(shown, attrgetter("sideways")):
        level = (word._replace(box=levelled(word.box, sideways)) for word in words)
        for line in pdf_text.lines_of(level, (1, 1), WIDEST_SPACE):
            lines.append(Line.of(word._replace(box=levelled(word.box, sideways)) for word in line))
    return lines
