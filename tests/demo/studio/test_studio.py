"""The live window's own logic, on SDL's dummy display."""

from pathlib import Path

import pygame
import pytest

from gazepen.demo.boards import welcome_board
from gazepen.demo.storage.drafts import drafts_folder
from gazepen.demo.storage.settings import Settings
from gazepen.demo.ui.theme import DARK
from gazepen.engine.document.store import read_document
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Key, Tick
from gazepen.engine.workspace.events.actions import Use
from support.studio import controls, draw, drop, hit, open_studio, post, press
from support.tracking import wait_until


def test_a_pen_that_comes_as_finger_and_mouse_writes_once(studio):
    post(studio, pygame.FINGERDOWN, x=0.4, y=0.4)
    draw(studio, touch=True)
    post(studio, pygame.FINGERUP, x=0.5, y=0.5)
    assert studio.editor.workspace.document.ink_count == 1


def test_losing_focus_keeps_the_ink_so_far(studio):
    post(studio, pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 300))
    post(studio, pygame.WINDOWFOCUSLOST)
    assert (studio.editor.workspace.gesture, studio.editor.workspace.document.ink_count) == (
        None,
        1,
    )


def test_a_draft_is_saved_remembered_and_gone_once_it_has_a_name(studio, tmp_path):
    draw(studio)
    studio.editor.window.turn()
    (draft,) = drafts_folder().iterdir()
    assert Settings.load().last_document == str(draft)
    press(studio, "Menu", "Save as…")
    post(studio, pygame.TEXTINPUT, text="sketch")
    press(studio, "Save")
    draw(studio)
    assert read_document(tmp_path / "sketch.gazepen").document.ink_count == 2
    assert not draft.exists()


def test_replacing_a_file_takes_a_second_tap(studio, tmp_path):
    (tmp_path / "Draft.svg").write_text("<svg>earlier</svg>")
    press(studio, "Menu", "Export…", "SVG", "Draft.svg", "Save")
    assert (tmp_path / "Draft.svg").read_text() == "<svg>earlier</svg>"
    press(studio, "Replace")
    wait_until(lambda: studio.editor.stack.draw() and studio.editor.stack.panes == [studio])
    assert "earlier" not in (tmp_path / "Draft.svg").read_text()


def test_a_list_is_typed_and_edited(studio):
    press(studio, "Add", "Add a list")
    post(studio, pygame.TEXTINPUT, text="Fruit")
    press(studio, "Done", "Edit text")
    studio.editor.stack.handle(Key(0, "return"))
    post(studio, pygame.TEXTINPUT, text="Pear")
    press(studio, "Done")
    assert studio.editor.workspace.document.stacked[0].text == "Fruit\nPear"


def test_text_that_is_being_typed_outlasts_the_window_unless_cancelled(studio):
    for words in ("Cancelled", "Kept"):
        press(studio, "Add", "Add a note")
        post(studio, pygame.TEXTINPUT, text=words)
        if words == "Cancelled":
            press(studio, "Cancel")
    post(studio, pygame.QUIT)
    (draft,) = drafts_folder().iterdir()
    assert [item.text for item in read_document(draft).document.stacked] == ["Kept"]


@pytest.mark.parametrize(
    "entry", ["Calibrate the pen", "Watch the tour", "Check my pen", "Measure the screen", "Open…"]
)
def test_each_screen_of_the_menu_opens_and_escape_returns_to_the_work(studio, entry):
    stack = studio.editor.stack
    press(studio, "Menu", entry)
    studio.editor.window.turn()
    stack.draw()
    assert len(stack.panes) == 2
    stack.handle(Key(stack.now, "escape"))
    assert stack.panes == [studio]


def test_the_view_is_remembered(studio):
    draw(studio)
    press(studio, "Zoom in")
    post(studio, pygame.QUIT)
    assert read_document(next(drafts_folder().iterdir())).view.scale == 1.25


def test_settings_outlast_the_window(studio):
    press(studio, "Menu", "Dark theme", "Menu", "Left-handed", "Menu", "Shortcuts", "Close")
    assert studio.editor.stack.draw().get_at((30, 10))[:3] == DARK.paper
    undo = next(each for each in studio.editor.stack.controls.shown if each.name == "Undo")
    assert undo.rect.x > studio.editor.stack.screen.width_px - 80
    studio.editor.stack.close()
    assert (Settings.load().theme, Settings.load().left_handed) == ("dark", True)


def test_work_that_is_in_no_file_holds_the_window_open_for_save_as(studio, tmp_path):
    drafts_folder().rmdir()
    drafts_folder().write_text("a file where the folder should be")
    draw(studio)
    post(studio, pygame.QUIT)
    press(studio, "Save as…", "Save")
    assert read_document(tmp_path / "Draft.gazepen").document.ink_count == 1
    post(studio, pygame.QUIT)
    assert studio.editor.stack.panes == []


def test_the_welcome_board_opens_wholly_in_view(studio):
    press(studio, "Menu", "Welcome board")
    canvas = studio.editor.workspace.canvas
    shown = canvas.view.rect(welcome_board().extent())
    assert shown.clipped(canvas.screen.rect.grown(-72)) == pytest.approx(shown)


def test_text_is_on_disk_while_it_is_being_typed_and_is_one_step_to_undo(studio):
    editor = studio.editor
    press(studio, "Add", "Add a note")
    for second, words in enumerate(["Half a", " thought"], 100):
        post(studio, pygame.TEXTINPUT, text=words)
        editor.stack.handle(Tick(second))
    editor.autosave.settle()
    assert read_document(editor.autosave.path).document.stacked[0].text == "Half a thought"
    press(studio, "Done", "Edit text")
    post(studio, pygame.TEXTINPUT, text=" too many")
    editor.stack.handle(Tick(200))
    press(studio, "Cancel")
    assert editor.workspace.document.stacked[0].text == "Half a thought"
    press(studio, "Undo")
    assert not editor.workspace.document.objects


def test_a_note_is_typed_with_the_pen_alone(studio):
    press(studio, "Add", "Add a note", "Keyboard", "Shift", "T", "x", "Delete", "àéü", "é")
    press(studio, "Enter", "123", "4", "Space", "%", "Done")
    assert studio.editor.workspace.document.stacked[0].text == "Té\n4 %"


def test_the_pens_colour_and_width_and_the_fingers_job_are_remembered(studio):
    studio.editor.do(Use(colour="#123456", width_mm=2.5))
    press(studio, "Highlighter", "Colour and width", "Green", "Menu", "Moves", "Close")
    studio.editor.stack.close()
    with open_studio() as again:
        state = again.editor.workspace.state
        assert (state.colour, state.width_mm, state.finger) == ("#123456", 2.5, "move")


def test_a_signal_leaves_work_that_is_in_no_file_in_the_temporary_folder(
    studio, tmp_path, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    drafts_folder().rmdir()
    drafts_folder().write_text("a file where the folder should be")
    draw(studio)
    studio.editor.stack.close()
    kept = Path(Settings.load().last_document)
    assert (kept.parents[1], read_document(kept).document.ink_count) == (tmp_path, 1)


def test_a_blank_note_is_added_with_a_tap_and_stays_blank(studio):
    press(studio, "Add", "Add a note", "Blank note")
    path = studio.editor.autosave.path
    hit(studio, "ctrl+n")
    drop(studio, path)
    (note,) = studio.editor.workspace.document.stacked
    assert (note.kind, note.text.strip()) == ("note", "")


@pytest.mark.parametrize("entry", [(), ("Open…",), ("Save as…", "Keyboard")])
def test_a_dialogs_buttons_are_pen_sized_on_a_small_upright_tablet(studio, entry):
    stack = studio.editor.stack
    stack.screen = Screen(720, 1280, px_per_mm=7.3)
    press(studio, "Menu", *entry)
    stack.draw()
    assert min(each.rect.height for each in stack.controls.shown if each.on_press) >= 7.5 * 7.3


def test_the_ink_lock_and_the_last_pens_are_remembered(studio):
    press(studio, "Ink only", "Colour and width", "Red")
    studio.editor.stack.draw()
    draw(studio)
    press(studio, "Colour and width", "Blue", "Menu", "New")
    assert studio.editor.workspace.state.mode == "ink"
    assert "Red pen, 0.7 mm" in controls(studio)
    studio.editor.settings.save()
    assert (Settings.load().mode, len(Settings.load().pens)) == ("ink", 1)


def test_the_window_shows_a_composition_in_place_and_a_stroke_ends_the_typing(studio):
    document = studio.editor.workspace.document
    press(studio, "Add", "Add text")
    post(studio, pygame.TEXTINPUT, text="a")
    post(studio, pygame.TEXTEDITING, text="にほ", start=2, length=0)
    studio.editor.window.turn()
    assert [item.text for item in document.stacked] == ["aにほ"]
    post(studio, pygame.TEXTINPUT, text="日本")
    hit(studio, "left", "backspace")
    studio.editor.stack.draw()
    draw(studio)
    assert ([item.text for item in document.stacked], document.ink_count) == (["a本"], 1)
    assert studio.editor.stack.panes == [studio]
