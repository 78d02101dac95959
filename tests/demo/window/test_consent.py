import pytest

from gazepen.demo.window.consent import ConsentSheet
from gazepen.demo.window.shell import Shell
from gazepen.engine.events import Key
from gazepen.engine.screen import Screen


def ask(purpose="To compare two ways of drawing."):
    answers, shell = [], Shell(Screen(1280, 720))
    shell.open(ConsentSheet(purpose, answers.append))
    return shell, answers


@pytest.mark.parametrize(("button", "answer"), [("Agree", True), ("Decline", False)])
def test_a_tap_answers_and_closes(button, answer):
    shell, answers = ask()
    shell.press(button)
    assert (answers, shell.sheets) == ([answer], [])


def test_no_key_agrees():
    shell, answers = ask()
    for key in ("return", "space", "y", "escape"):
        shell.handle(Key(0, key))
    assert answers == [False]


def test_a_long_purpose_must_be_read_to_its_end():
    shell, answers = ask("\n".join(["A reason."] * 15))
    shell.press("Agree")
    assert answers == []
    shell.press("Read on")
    shell.press("Agree")
    assert answers == [True]
