import re

import pytest

from gazepen.demo.dialogs.consent import ConsentDialog
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Key
from support.words import TRANSLATED, english_among


def ask(purpose="To compare two ways of drawing.", **options):
    answers, stack = [], PaneStack(Screen(1280, 720))
    stack.open(ConsentDialog(purpose, answers.append, **options))
    return stack, answers


@pytest.mark.parametrize(("button", "answer"), [("Agree", True), ("Decline", False)])
def test_a_tap_answers_and_closes(button, answer):
    stack, answers = ask()
    stack.press(button)
    assert (answers, stack.panes) == ([answer], [])


def test_no_key_agrees():
    stack, answers = ask()
    for key in ("return", "space", "y", "escape"):
        stack.handle(Key(0, key))
    assert answers == [False]


def test_a_long_purpose_must_be_read_to_its_end():
    stack, answers = ask("\n".join(["A reason."] * 15))
    stack.press("Agree")
    assert answers == []
    stack.press("Read on")
    stack.press("Agree")
    assert answers == [True]


@pytest.mark.parametrize(("stores", "publishes"), [(True, False), (False, True), (True, True)])
def test_with_no_tracker_nothing_is_said_of_gaze(drawn_words, stores, publishes):
    ask(stores=stores, publishes=publishes, gaze=False)[0].draw()
    assert "Agree" in drawn_words
    assert not re.search(r"\b(gaze|eyes|look)\b", " ".join(drawn_words))


@pytest.mark.parametrize("gaze", [True, False])
def test_every_word_can_be_translated(drawn_words, gaze):
    ask("ж\n" * 15, publishes=True, gaze=gaze, words=TRANSLATED)[0].draw()
    assert TRANSLATED.read_on in drawn_words
    assert english_among(drawn_words) == []
