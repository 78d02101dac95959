"""The text that can be copied from what is selected."""

import math
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...files.importers import pdf
from ...files.importers.pdf_text import Word
from ...numeric.geometry import Rect
from ..covering import Covers
from ..ink import Ink
from ..objects import Pdf
from ..selection import Selection
from .highlighting import words_under
from .page_words import Line, levelled, text_of

MOST_STROKES_LOOKED_AT = 64
"""How many of a PDF's selected strokes are checked, to decide whether to offer copying."""

_LETTER = 8
"""The side of a small typed letter, in an object's own units."""
_BODY_LENGTH, _BODY_HEIGHT = 0.9, 0.4
_PAGE_PX = 1200
_FAINTEST_PRINT = 8
"""The levels of a channel, of 255, by which a word must differ from its background."""
_MOST_HIDDEN = 0.25
"""A PDF's word is left out if this share of it is covered."""


class SelectedWords(NamedTuple):
    """Words of a PDF that the lasso has taken."""

    pdf: str
    """The PDF's id."""
    lines: list[Line]


def text_in(selection: Selection, words: SelectedWords | None = None) -> str:
    """The text of these `words`, or else of the selected objects and then of the highlights.

    A PDF's unseen words are left out, and so is all of an object's text if some is covered.
    """
    document, covers = selection.document, Covers(selection.document)
    if words:
        item = document.objects.get(words.pdf)
        return _visible_text(covers, item, words.lines) if isinstance(item, Pdf) else ""
    texts = [
        item.text
        for item in selection.objects
        if item.text and not covers.hidden_share(item, item.text_area(), _LETTER)
    ]
    for marked, highlights in _highlights_in(selection):
        texts.append(_visible_text(covers, marked, words_under(marked, highlights)))
    return "\n\n".join(filter(None, texts))


def _visible_text(covers: Covers, item: Pdf, lines: list[Line]) -> str:
    """The lines' text, without the words that the user has covered or the file does not show."""
    kept = []
    for index, on_page in groupby(lines, lambda line: item.page_at(line.box.centre[1])):
        is_printed = _print_check(item, index)
        for line in on_page:
            words = [
                word
                for word in filter(is_printed, line.words)
                if covers.hidden_share(item, body := _body(word), min(body[2:])) < _MOST_HIDDEN
            ]
            kept += [Line.of(words)] if words else []
    return text_of(kept)


def _print_check(item: Pdf, index: int) -> Callable[[Word], bool]:
    """A test of whether a word marks its page. One under a box, or on a hidden layer, does not."""
    page, source = item.page_rect(index), item.source_of(index)
    if source is None:
        return lambda word: False
    scale = _PAGE_PX / max(page[2:])
    size = math.ceil(page.width * scale), math.ceil(page.height * scale)
    pixels = np.asarray(pdf.render(item.pdf or b"", source, size))

    def is_printed(word: Word) -> bool:
        box = _body(word).clipped(page).moved(-page.x, -page.y).scaled(scale)
        part = pixels[int(box.y) : int(box.bottom) + 1, int(box.x) : int(box.right) + 1]
        flat = part.size > 0 and np.ptp(part, axis=(0, 1)).max() < _FAINTEST_PRINT
        return not (flat and any(map(str.isalnum, word.text)))

    return is_printed


def _body(word: Word) -> Rect:
    """The band through the middle of a word, which all its letters cross."""
    level = levelled(word.box, word.sideways)
    band = Rect.around(level.centre, _BODY_LENGTH * level.width, _BODY_HEIGHT * level.height)
    return levelled(band, word.sideways)


def may_have_text(selection: Selection) -> bool:
    """A quick guess at whether `text_in` would give any."""
    return any(item.text for item in selection.objects) or any(
        highlights for _, highlights in _highlights_in(selection, MOST_STROKES_LOOKED_AT)
    )


def _highlights_in(selection: Selection, most: int | None = None) -> list[tuple[Pdf, list[Ink]]]:
    document, found = selection.document, []
    for owner, ids in selection.ink_ids.items():
        if isinstance(item := document.objects.get(owner), Pdf):
            strokes = document.layers[owner].having(ids[:most].tolist())
            found.append((item, [ink for ink in strokes if ink.nib.highlighter]))
    return found
