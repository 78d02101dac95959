import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.ui import fonts, text
from gazepen.demo.ui.field import TextField


@given(st.text("ab cé\n日", max_size=80), st.integers(30, 200))
def test_wrapped_lines_fit_and_lose_nothing(words, width):
    lines = text.wrapped(words, width, 14)
    assert "".join(lines) == words
    assert all(text.width_of(line.rstrip(), 14) <= width + 1 for line in lines)


@pytest.mark.parametrize(
    "words", ["Crème", "Ελλάδα", "Чайник", "茶壶", "주전자", "إبريق", "קומקום", "★→"]
)
def test_other_scripts_have_a_font(words):
    for run in fonts.runs(words, False):
        assert set(map(ord, run.text)) <= fonts._coverage(run.font)


def test_letters_that_join_are_shaped_together():
    for joined in ("क्ष", "لا"):
        assert text.width_of(joined, 40) != sum(text.width_of(letter, 40) for letter in joined)


def test_a_field_edits_as_text_boxes_do():
    field = TextField("one\ntwo", multiline=True)
    for key in ("up", "home", "shift+right", "shift+right"):
        field.key(key)
    field.type("A")
    for key in ("end", "delete", "return", "right", "backspace"):
        field.key(key)
    assert field.text == "Ae\nwo"
