"""The text that can be copied from what is selected."""

from typing import NamedTuple

from ..ink import Ink
from ..objects import Pdf
from ..selection import Selection
from .highlighting import words_under
from .page_words import Line, text_of

MOST_STROKES_LOOKED_AT = 64
"""How many of a PDF's selected strokes are checked, to decide whether to offer copying."""


class SelectedWords(NamedTuple):
    """Words of a PDF that the lasso has taken."""

    pdf: str
    """The PDF's id."""
    lines: list[Line]


def text_in(selection: Selection) -> str:
    """The text of the selected objects, and then the words under the selected highlights."""
    texts = [item.text for item in selection.objects]
    texts += (text_of(words_under(*each)) for each in _highlights_in(selection))
    return "\n\n".join(filter(None, texts))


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
