from itertools import islice

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.ui import fonts, shaping, sprites, text
from gazepen.demo.ui.field import TextField
from gazepen.demo.ui.paragraphs import lines_in
from gazepen.engine.numeric.geometry import Rect


@given(st.text("ab cé\n日", max_size=80), st.integers(30, 200))
def test_wrapped_lines_fit_and_lose_nothing(words, width):
    lines = text.wrapped(words, width, 14)
    assert "".join(lines) == words
    assert all(text.width_of(line.rstrip(), 14) <= width + 1 for line in lines)


def test_a_word_stays_whole_if_it_can():
    assert text.wrapped("one two three", text.width_of("one two th", 14), 14) == (
        "one two ",
        "three",
    )


@pytest.mark.parametrize(
    "words", ["Crème", "Ελλάδα", "Чайник", "茶壶", "주전자", "إبريق", "קומקום", "चाय", "★→"]
)
def test_other_scripts_need_no_font_from_the_system(words):
    own = {fonts._load(path, False) for path in fonts.own_files()}
    assert all(glyph.id and glyph.font in own for glyph in shaping.glyphs_of(words, False))


@pytest.mark.parametrize("words", ["ไทย", "👍"])
def test_thai_and_emoji_use_a_font_of_the_system(words):
    files = fonts._system_files().values()
    if not any(fonts._has(fonts._load(path, False), words[0]) for path in files):
        pytest.skip("the system has no such font")
    assert all(glyph.id for glyph in shaping.glyphs_of(f"ok {words}", False))


def as_seen(line):
    """From left to right, with the Hebrew letters written as the capitals that stood for them."""
    hebrew = line.translate(str.maketrans("ABCDEF", "אבגדהו"))
    glyphs = shaping.glyphs_of(hebrew, False)
    mirrored = {"(": ")", ")": "("}
    return "".join(
        line[each.cluster]
        if each.id == each.font.get_nominal_glyph(ord(hebrew[each.cluster]))
        else mirrored.get(line[each.cluster], "")
        for each in glyphs
    )


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("12 ABC, 3 DEF", "FED 3 ,CBA 12"),
        ("AB (CD) 25 EF", "FE 25 (DC) BA"),
        ("buy: AB, CD now", "buy: DC ,BA now"),
        ("AB one two CD!", "!DC one two BA"),
        ("AB (one) 1.5%", "1.5% (one) BA"),
    ],
)
def test_mixed_directions_follow_the_unicode_algorithm(line, seen):
    assert as_seen(line) == seen


def test_a_wrapped_line_keeps_its_paragraphs_direction_and_side():
    box = Rect(0, 0, 120, 500)
    first, second = filter(None, lines_in("שלום עולם ועד hello!", box, [17], box))
    assert as_seen(second.words) == "!hello"
    for line in (first, second):
        assert line.at[0] + text.width_of(line.words, 17) == pytest.approx(120)


def test_a_long_note_is_set_in_steps_that_outlive_their_caller():
    words, box, shown = "Many words. " * 500, Rect(0, 0, 200, 9000), Rect(0, 2380, 200, 48)
    assert list(islice(lines_in(words, box, [17], shown), 5)) == [None] * 5
    assert [round(line.at[1] / 23.8) for line in lines_in(words, box, [17], shown) if line] == [
        99,
        100,
        101,
        102,
        103,
    ]


def test_the_caret_moves_with_the_direction_of_writing():
    assert text.caret_x("", 0, 16) == 0
    assert [text.caret_x("on", place, 16) for place in (0, 2)] == [
        0,
        pytest.approx(text.width_of("on", 16)),
    ]
    places = [text.caret_x("שלום", place, 16) for place in range(5)]
    assert places == sorted(set(places), reverse=True)


@given(st.text(st.characters(codec=None), max_size=12))
def test_any_text_can_be_drawn_and_shortened(line):
    sprites.write(pygame.Surface((50, 20), 0, 32), line, (0, 0), 14, (0, 0, 0), False)
    assert line.startswith(text.shortened(line, 40, 14).removesuffix("…"))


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
