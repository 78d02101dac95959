"""Finding a phrase in text, whatever its letter case, accents, ligatures and line breaks."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate

from ...catalog.index import folded

MAX_PHRASE_CHARACTERS = 200

Span = tuple[int, int]
"""The index of a run's first character, and the index after its last."""

_PLAIN = {
    **dict(zip("øđðħłŧıȷς", "oddhltijσ", strict=True)),
    "æ": "ae",
    "œ": "oe",
    **dict.fromkeys("\u2018\u2019\u201a\u02bc\u2032", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
}
"""The typed equivalents of characters that Unicode does not decompose."""
_IGNORED = re.compile(
    "[\xa8\xaf\xb4\xb8\u02c6\u02c7\u02d8-\u02dd"  # Accents that TeX sets apart from their letters.
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u065f"  # Hebrew and Arabic vowel marks.
    "\u200b-\u200f\u2060\ufeff]"
)
_BREAK = r"(?:\xad\s*|-[ \r]*\n\s*)?"
"""A pattern for an optional hyphenation, which may come between any two letters."""
_FIRST_UNSPACED = "\u2e80"
"""The first code point of Chinese and Japanese, which break lines with no hyphen."""


class Phrase:
    """Words to look for. They also match inside longer words, and across the end of a line."""

    def __init__(self, words: str) -> None:
        self._pattern = re.compile(r"\s+".join(map(_pattern_of, plain(words).split())) or "(?!)")

    def count_in(self, plain_text: str) -> int:
        """The number of matches in a text that `plain` has returned."""
        return len(self._pattern.findall(plain_text))

    def spans_in(self, text: str) -> list[Span]:
        """Where each match lies in `text`."""
        plain_text = plain(text)
        spans = [match.span() for match in self._pattern.finditer(plain_text)]
        if text.isascii() or not spans:
            return spans
        ends = list(accumulate(map(len, map(_plain_character, text))))
        return [
            (bisect_right(ends, start), bisect_right(ends, end - 1) + 1) for start, end in spans
        ]


def plain(text: str) -> str:
    """Text in lower case and without accents, with its ligatures spelt out."""
    return re.sub(r"[^\0-\x7f]", lambda other: _plain_character(other[0]), text).lower()


@cache
def _plain_character(character: str) -> str:
    letters = "" if _IGNORED.match(character) else _IGNORED.sub("", folded(character))
    return "".join(_PLAIN.get(letter, letter) for letter in letters)


def _pattern_of(word: str) -> str:
    pieces: list[str] = []
    for letter in word:
        if letter == "-":
            pieces += r"[-\xad]", r"\s*"
        else:
            pieces += re.escape(letter), r"[\r\n]*" if letter >= _FIRST_UNSPACED else _BREAK
    return "".join(pieces[:-1])
