import pygame
import pytest

from gazepen.demo.dialogs.text import TextDialog

Z = {"key": pygame.K_z, "scancode": pygame.KSCAN_Z, "mod": pygame.KMOD_LCTRL}


def after(app, seconds):
    app.window.epoch -= seconds
    return [key.key for key in app.heard()]


def test_a_tap_counts_once_however_long_the_window_stalls(app):
    app.post(pygame.KEYDOWN, **Z)
    assert after(app, 1) == ["ctrl+z"]
    app.post(pygame.KEYUP, **Z)
    assert after(app, 1) == []


def test_a_held_key_repeats_without_catching_up_until_its_modifier_is_released(app):
    app.post(pygame.KEYDOWN, **Z)
    assert [after(app, seconds) for seconds in (0, 5, 5)] == [["ctrl+z"]] * 3
    app.post(pygame.KEYUP, key=pygame.K_LCTRL, scancode=pygame.KSCAN_LCTRL, mod=0)
    assert after(app, 5) == []


def test_a_modifier_never_repeats(app):
    app.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, scancode=pygame.KSCAN_LSHIFT, mod=0)
    assert after(app, 0) + after(app, 5) == ["left shift"]


@pytest.mark.parametrize("letter", "яζז")
def test_a_letter_of_another_script_is_named_by_its_place(app, letter):
    app.post(pygame.KEYDOWN, **Z | {"key": ord(letter)})
    assert after(app, 0) == ["ctrl+z"]


def test_a_composition_shows_at_the_caret_and_is_no_text_until_it_is_typed(app, monkeypatch):
    places, notes, stack = [], [], app.window.stack
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    stack.open(TextDialog("Note", "", "a", notes.append, notes.clear))
    after(app, 1)
    app.post(pygame.TEXTEDITING, text="nihon", start=0, length=5)
    app.post(pygame.TEXTEDITING, text="go", start=5, length=2)
    app.post(pygame.KEYDOWN, key=pygame.K_BACKSPACE, scancode=pygame.KSCAN_BACKSPACE, mod=0)
    after(app, 1)
    assert stack.controls.composition == "nihongo"
    assert places[1].x > places[0].x + 40
    assert stack.controls.at(places[1].center).on_drag
    app.post(pygame.TEXTINPUT, text="日本語")
    app.post(pygame.TEXTEDITING, text="de", start=2, length=0)
    after(app, 1)
    stack.press("Done")
    assert (notes[-1], stack.controls.composition) == ("a日本語", "")
