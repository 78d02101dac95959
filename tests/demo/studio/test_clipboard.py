import io

import copykitten
import pytest
from PIL import Image

from gazepen.demo import Driver
from gazepen.demo.studio.editor import Opening
from gazepen.demo.studio.studio import Studio
from gazepen.engine.document.document import Document
from gazepen.engine.workspace.events.actions import Add, Edit
from support.canvas import png
from support.studio import draw, hit, open_studio, press, settle


def kinds_and_ink(studio):
    document = studio.editor.workspace.document
    return [item.kind for item in document.stacked], document.ink_count


def test_text_a_screenshot_and_files_are_pasted_and_a_recording_holds_them(
    studio, system_clipboard, tmp_path
):
    studio.editor.record(tmp_path / "a.jsonl")
    (file := tmp_path / "a picture.png").write_bytes(png())
    screenshot = Image.new("RGBA", (640, 360), "teal").tobytes(), 640, 360
    copies = {"text": "Über\r\nall\n"}, {"image": screenshot}, {"paths": [file], "text": f"{file}"}
    for copied in copies:
        system_clipboard.clear()
        system_clipboard.update(copied)
        press(studio, "Add", "Paste")
        settle(studio)
    note, shot, picture = (document := studio.editor.workspace.document).stacked
    assert (note.text, shot.rect.width, picture.picture) == ("Über\nall", 640, png())
    assert Image.open(io.BytesIO(shot.picture)).getpixel((0, 0))[:3] == (0, 128, 128)
    studio.editor.stack.close()
    system_clipboard.clear()
    file.unlink()
    assert Driver.replaying(tmp_path / "a.jsonl").workspace.document == document


def test_a_copy_is_a_picture_to_others_and_ink_and_objects_to_another_window(
    studio, system_clipboard, home
):
    draw(studio)
    studio.editor.do(Add("note", "Private"))
    hit(studio, "ctrl+a", "ctrl+c")
    pixels, width, height = system_clipboard["image"]
    assert Image.frombytes("RGBA", (width, height), pixels).convert("L").getextrema()[0] < 60
    other = Studio(studio.editor.window, Opening(Document()))
    other.clipboard.paste()
    while other.busy:
        other.adding.jobs.advance()
    assert (kinds_and_ink(studio), kinds_and_ink(other)) == ((["note"], 1), (["note"], 1))
    other.close()
    system_clipboard["image"] = bytes(len(pixels)), width, height
    hit(studio, "ctrl+v")
    assert kinds_and_ink(studio) == (["note", "picture"], 1)
    studio.editor.stack.close()
    assert not any(b"Private" in path.read_bytes() for path in home.iterdir() if path.is_file())


def test_a_copy_reaches_another_document_where_the_system_has_no_clipboard(studio, monkeypatch):
    monkeypatch.setattr(copykitten, "copy_image", lambda *_: copykitten.paste_image())
    draw(studio)
    hit(studio, "ctrl+v", "ctrl+a", "ctrl+c", "ctrl+n", "ctrl+v")
    assert kinds_and_ink(studio) == ([], 1)


@pytest.mark.parametrize("length", [0, 100_001])
def test_text_that_no_note_can_hold_gets_a_message(studio, system_clipboard, length):
    system_clipboard["text"] = " " + "x" * length
    hit(studio, "ctrl+v")
    press(studio, "Close")
    assert kinds_and_ink(studio) == ([], 0)


@pytest.mark.parametrize("system", ["keeps the picture", "is emptied", "never had it"])
def test_what_was_cut_outlasts_its_window_until_it_is_pasted(system_clipboard, home, system):
    system_clipboard["text"] = "Older"
    with open_studio() as first:
        draw(first)
        first.editor.do(Add("note", "Private"))
        hit(first, "ctrl+a")
        first.editor.do(Edit("cut"))
        if system != "never had it":
            settle(first)
    if system == "is emptied":
        system_clipboard.clear()
    with open_studio() as second:
        hit(second, "ctrl+v", "ctrl+v")
        assert kinds_and_ink(second) == (["note", "note"], 2)
    assert not any(b"Private" in path.read_bytes() for path in home.iterdir() if path.is_file())
