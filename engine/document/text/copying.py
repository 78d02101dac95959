"""The text that can be copied from what is selected."""

from typing import NamedTuple

from ...files.importers.pdf_text import Word
from ...numeric.geometry import Rect
from ..covering import Covers
from ..ink import Ink
from ..objects import CanvasObject, Pdf
from ..selection import Selection
from .highlighting import words_under
from .page_words import Line, levelled, text_of

MOST_STROKES_LOOKED_AT = 64
"""How many of a PDF's selected strokes are checked, to decide whether to offer copying."""

_LETTER = 8
"""The side of a small typed letter, in an object's own units."""
_BODY_SHARE = 0.4
"""The share of a line's height that its small letters fill."""
_MOST_HIDDEN = 0.25
"""A PDF's word is left out if this share of it is covered."""


class SelectedWords(NamedTuple):
    """Words of a PDF that the lasso has taken."""

    pdf: str
    """The PDF's id."""
    lines: list[Line]


def text_in(selection: Selection, words: SelectedWords | None = None) -> str:
    """The text of these `words`, or else of the selected objects and then of the highlights.

    Covered words of a PDF are left out, and so is all of an object's text if some is covered.
    """
    document, covers = selection.document, Covers(selection.document)
    if words:
        item = document.objects.get(words.pdf)
        return _uncovered_text(covers, item, words.lines) if item else ""
    texts = [
        item.text
        for item in selection.objects
        if item.text and not covers.hidden_share(item, item.text_area(), _LETTER)
    ]
    for pdf, highlights in _highlights_in(selection):
        texts.append(_uncovered_text(covers, pdf, words_under(pdf, highlights)))
    return "\n\n".join(filter(None, texts))


def _uncovered_text(covers: Covers, item: CanvasObject, lines: list[Line]) -> str:
    def shows(word: Word) -> bool:
        side = _BODY_SHARE * levelled(word.box, word.sideways).height
        body = levelled(word.box, word.sideways)._replace(height=side)
        body = Rect.around(word.box.centre, *levelled(body, word.sideways)[2:])
        return covers.hidden_share(item, body, side) < _MOST_HIDDEN

    return text_of(Line.of(kept) for line in lines if (kept := [*filter(shows, line.words)]))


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
