"""A search of one document's PDFs, notes, lists and captions, a page at a time."""

import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...files.importers import pdf, pdf_text
from ...numeric.geometry import Rect
from ..document import Document
from ..objects import Pdf
from .phrases import Phrase, Span, plain


class Passage(NamedTuple):
    """An object's own text, or one page of a PDF."""

    object: str
    content: str | bytes
    """The object's text, or the PDF's file."""
    page: int | None = None
    """The page's number from 1, with any blank pages counted."""
    source: int = 0
    """The page's index in the file."""

    @property
    def text(self) -> str:
        content = self.content
        return content if isinstance(content, str) else pdf_text.text(content, self.source)


class Match(NamedTuple):
    """One place at which a search's phrase stands."""

    passage: Passage
    place: int
    """The match's index among those in its passage."""


class PlainTexts:
    """A cache of passages' text in the form for matching. It is kept in memory only."""

    def __init__(self) -> None:
        self._pages: dict[tuple[tuple[int, int], int], str] = {}

    def of(self, passage: Passage) -> str:
        if isinstance(passage.content, str):
            return plain(passage.content)
        key = pdf.fingerprint(passage.content), passage.source
        if key not in self._pages:
            self._pages[key] = plain(passage.text)
        return self._pages[key]


class Search:
    """The matches of a phrase, numbered from 1. Passages are read only as far as is asked.

    One thread may `step` it while another asks what is known so far.
    """

    def __init__(self, words: str, passages: list[Passage], texts: PlainTexts) -> None:
        self.words = words
        self.phrase = Phrase(words)
        self.passages = passages
        self.boxes: dict[Passage, list[list[Rect]]] = {}
        """The cache of `boxes_on`."""
        self.objects_found: set[str] = set()
        """The ids of the objects in which there have been matches so far."""
        self._texts = texts
        self._totals = [0]
        """The number of matches before each passage, as far as they have been read."""
        self._lock = threading.Lock()

    @property
    def count(self) -> int:
        """The number of matches so far."""
        return self._totals[-1]

    @property
    def progress(self) -> float:
        """The share of the passages that have been read."""
        return (len(self._totals) - 1) / len(self.passages) if self.passages else 1

    def step(self) -> bool:
        """Reads one more passage, and says whether there was one."""
        with self._lock:
            if self.progress == 1:
                return False
            passage = self.passages[len(self._totals) - 1]
            if count := self.phrase.count_in(self._texts.of(passage)):
                self.objects_found.add(passage.object)
            self._totals.append(self.count + count)
            return True

    def count_before(self, index: int) -> int | None:
        """The number of matches before the passage at this index, or None if it is not known."""
        return self._totals[index] if index < len(self._totals) else None

    def known(self, number: int) -> Match | None:
        """The match of this number, if it has been found yet."""
        if not 1 <= number <= self.count:
            return None
        index = bisect_left(self._totals, number) - 1
        return Match(self.passages[index], number - 1 - self._totals[index])

    def reach(self, number: int) -> int:
        """Reads as far as this match, and returns its number, wrapping round past the last."""
        while self.count < number and self.step():
            pass
        return (number - 1) % self.count + 1 if number and self.count else 0

    def matches(self) -> Iterator[Match]:
        """Reads to the end, and gives every match."""
        while self.step():
            pass
        return filter(None, map(self.known, range(1, self.count + 1)))

    def spans_in(self, passage: Passage) -> list[Span]:
        return self.phrase.spans_in(passage.text)

    def boxes_on(self, page: Passage) -> list[list[Rect]]:
        """For each match on a PDF's page, a box for each of its lines, in shares of the page."""
        if page not in self.boxes and isinstance(page.content, bytes):
            self.boxes[page] = pdf_text.boxes(page.content, page.source, self.spans_in(page))
        return self.boxes[page]


def passages_of(document: Document) -> list[Passage]:
    """All of a document's text, lowest object first. A note on a page comes after that page."""
    passages = []
    for item in document.stacked:
        if isinstance(item, Pdf) and item.pdf:
            guests, into = defaultdict(list), item.placement.inverse
            for guest in (each for each in document.guests_of(item.id) if each.text):
                index = item.page_at(into.point(guest.rect.centre)[1])
                guests[index].append(Passage(guest.id, guest.text))
            for index in range(item.page_count):
                if (source := item.source_of(index)) is not None:
                    passages.append(Passage(item.id, item.pdf, index + 1, source))
                passages += guests.get(index, ())
        elif item.text and not isinstance(document.host_of(item), Pdf):
            passages.append(Passage(item.id, item.text))
    return passages
