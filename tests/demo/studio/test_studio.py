"""The live window's own logic, on SDL's dummy display."""

import pygame
import pytest

from gazepen.demo import warmup
from gazepen.demo.boards import welcome_board
from gazepen.demo.storage.drafts import drafts_folder
from gazepen.demo.storage.settings import Settings
from gazepen.demo.studio.studio import Studio
from gazepen.demo.ui.theme import DARK
from gazepen.demo.window.window import Window
from gazepen.engine.document.document import Document
from gazepen.engine.document.store import read_document
from gazepen.engine.events import Key
from support.canvas import png


@pytest.fixture
def studio(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pygame.display.init()
    window = Window(Settings(), None, fullscreen=False)
    studio = Studio(window, {})
    studio.create(Document())
    window.stack.open(studio)
    yield studio
    window.close()


def post(studio, kind, **fields):
    pygame.event.post(pygame.Event(kind, **fields))
    studio.window.turn()


def press(studio, *names):
    for name in names:
        studio.window.stack.press(name)


def draw(studio, **fields):
    post(studio, pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 300), **fields)
    post(studio, pygame.MOUSEMOTION, buttons=(1, 0, 0), pos=(450, 340), **fields)
    post(studio, pygame.MOUSEBUTTONUP, button=1, pos=(450, 340), **fields)
    studio.session.autosave.settle()


def test_a_pen_that_comes_as_finger_and_mouse_writes_once(studio):
    post(studio, pygame.FINGERDOWN, x=0.4, y=0.4)
    draw(studio, touch=True)
    post(studio, pygame.FINGERUP, x=0.5, y=0.5)
    assert studio.workspace.document.ink_count == 1


def test_losing_focus_keeps_the_ink_so_far(studio):
    post(studio, pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 300))
    post(studio, pygame.WINDOWFOCUSLOST)
    assert (studio.workspace.gesture, studio.workspace.document.ink_count) == (None, 1)


def test_a_draft_is_saved_remembered_and_gone_once_it_has_a_name(studio, tmp_path):
    draw(studio)
    studio.window.turn()
    (draft,) = drafts_folder().iterdir()
    assert Settings.load().last_document == str(draft)
    press(studio, "Menu", "Save as…")
    post(studio, pygame.TEXTINPUT, text="sketch")
    press(studio, "Save")
    draw(studio)
    assert read_document(tmp_path / "sketch.gazepen").document.ink_count == 2
    assert not draft.exists()


def test_replacing_a_file_takes_a_second_tap(studio, tmp_path):
    (tmp_path / "Draft.svg").write_text("precious")
    press(studio, "Menu", "Export…", "SVG", "Save")
    assert (tmp_path / "Draft.svg").read_text() == "precious"
    press(studio, "Replace")
    assert "<svg" in (tmp_path / "Draft.svg").read_text()


def test_pictures_come_by_dialog_or_by_dropping(studio, tmp_path):
    (tmp_path / "red.png").write_bytes(png())
    press(studio, "Add", "Add a picture", "red.png")
    post(studio, pygame.DROPFILE, file=str(tmp_path / "red.png"))
    assert [item.picture for item in studio.workspace.document.stacked] == [png(), png()]


@pytest.mark.parametrize("name", ["bad.png", "bad.gazepen"])
def test_a_bad_file_gets_a_message_and_the_work_stays(studio, tmp_path, name):
    draw(studio)
    (tmp_path / name).write_text("nonsense")
    post(studio, pygame.DROPFILE, file=str(tmp_path / name))
    press(studio, "Close")
    assert (studio.workspace.document.ink_count, studio.workspace.document.objects) == (1, {})


def test_a_list_is_typed_and_edited(studio):
    press(studio, "Add", "Add a list")
    post(studio, pygame.TEXTINPUT, text="Fruit")
    press(studio, "Done", "Edit text")
    studio.window.stack.handle(Key(0, "return"))
    post(studio, pygame.TEXTINPUT, text="Pear")
    press(studio, "Done")
    assert studio.workspace.document.stacked[0].text == "Fruit\nPear"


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
    "entry", ["Take the lesson", "Watch the tour", "Measure the screen", "Open…"]
)
def test_each_sheet_of_the_menu_opens_and_escape_returns_to_the_work(studio, entry):
    stack = studio.window.stack
    press(studio, "Menu", entry)
    warmup.wait(warmup.gaze, warmup.browsing)
    studio.window.turn()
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
    assert studio.window.stack.draw().get_at((30, 10))[:3] == DARK.paper
    undo = next(each for each in studio.window.stack.controls.shown if each.name == "Undo")
    assert undo.rect.x > studio.window.stack.screen.width_px - 80
    studio.window.stack.close()
    assert (Settings.load().theme, Settings.load().left_handed) == ("dark", True)


def test_work_that_is_in_no_file_holds_the_window_open_for_save_as(studio, tmp_path):
    drafts_folder().rmdir()
    drafts_folder().write_text("a file where the folder should be")
    draw(studio)
    post(studio, pygame.QUIT)
    press(studio, "Save as…", "Save")
    assert read_document(tmp_path / "Draft.gazepen").document.ink_count == 1
    post(studio, pygame.QUIT)
    assert studio.window.stack.panes == []


def test_the_welcome_board_opens_wholly_in_view(studio):
    press(studio, "Menu", "Welcome board")
    canvas = studio.workspace.canvas
    shown = canvas.view.rect(welcome_board().extent())
    assert shown.clipped(canvas.screen.rect.grown(-72)) == pytest.approx(shown)
