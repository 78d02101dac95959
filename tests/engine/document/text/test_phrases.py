import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.document.text.phrases import Phrase, plain


@pytest.mark.parametrize(
    ("words", "text", "found"),
    [
        ("cafe", "Le CAFÉ noir", ["CAFÉ"]),
        ("CAFÉ", "un cafe\u0301, un cafe", ["cafe", "cafe"]),
        ("strasse", "Große Straße", ["Straße"]),
        ("office", "ﬁrst oﬃce", ["oﬃce"]),
        ("lodz", "in Łódź", ["Łódź"]),
        ("istanbul", "İSTANBUL", ["İSTANBUL"]),
        ("λογος", "ΛΌΓΟΣ", ["ΛΌΓΟΣ"]),
        ("godel", "G¨odel", ["G¨odel"]),
        ("don't", "don\u2019t", ["don\u2019t"]),
        (
            "international",
            "inter\xadnational inter-\r\nnational",
            ["inter\xadnational", "inter-\r\nnational"],
        ),
        ("well-known", "well\xadknown", ["well\xadknown"]),
        ("the  end", "the\r\nend of the\xa0end", ["the\r\nend", "the\xa0end"]),
        ("東京都", "東京\r\n都", ["東京\r\n都"]),
        ("a.c (", "abc ( a.c (", ["a.c ("]),
        ("therapist", "the rapist, the\nrapist", []),
        ("\u0301", "e\u0301", []),
    ],
)
def test_what_a_phrase_finds(words, text, found):
    assert [text[start:end] for start, end in Phrase(words).spans_in(text)] == found


@given(st.text(max_size=30), st.text(min_size=1, max_size=8), st.text(max_size=30))
def test_any_words_are_found_where_they_stand(before, words, after):
    text, phrase = before + words + after, Phrase(words)
    spans = phrase.spans_in(text)
    assert bool(spans) == bool(plain(words).strip())
    assert len(spans) == phrase.count_in(plain(text))
    assert all(phrase.spans_in(text[start:end]) for start, end in spans)
