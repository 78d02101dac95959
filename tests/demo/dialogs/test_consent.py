import pytest

from gazepen.demo.dialogs.consent import ConsentDialog
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.events import Key
from gazepen.engine.screen import Screen


def ask(purpose="To compare two ways of drawing."):
    answers, stack = [], PaneStack(Screen(1280, 720))
    stack.open(ConsentDialog(purpose, answers.append))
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
