import os
import shutil
import sys
from contextlib import suppress

import pygame
import pytest
from PIL import Image

from gazepen.demo import Driver
from gazepen.demo.storage.drafts import all_drafts, name_of
from gazepen.demo.storage.recent import recent_documents
from gazepen.demo.studio import documents
from gazepen.engine.document.store import read_document
from gazepen.engine.errors import InputError
from gazepen.engine.workspace.events import Pen, Tick, Touch
from gazepen.engine.workspace.events.actions import Add, Wheel
from support.canvas import ink_in, png
from support.studio import controls, draw, drop, hit, post, press, save_as, settle
from support.tracking import wait_until


def rename(studio, name, new_name):
    press(studio, f"Rename {name}")
    post(studio, pygame.TEXTINPUT, text=new_name)
    press(studio, "Rename")


def test_a_large_document_opens_between_frames_and_loses_nothing(studio, tmp_path, monkeypatch):
    draw(studio)
    save_as(studio, "large")
    hit(studio, "ctrl+n")
    monkeypatch.setattr(documents, "OPENED_AT_ONCE_BYTES", 0)
    studio.documents.open(tmp_path / "large.gazepen")
    studio.editor.do(Add("note", "Written meanwhile"))
    settle(studio)
    assert (studio.editor.name, studio.editor.workspace.document.ink_count) == ("large", 1)
    (draft,) = all_drafts()
    assert [item.text for item in read_document(draft).document.stacked] == ["Written meanwhile"]


def test_a_picture_dropped_with_a_large_document_is_added_to_it(studio, tmp_path, monkeypatch):
    draw(studio)
    save_as(studio, "large")
    hit(studio, "ctrl+n")
    monkeypatch.setattr(documents, "OPENED_AT_ONCE_BYTES", 0)
    (tmp_path / "a.png").write_bytes(png())
    drop(studio, tmp_path / "a.png", tmp_path / "large.gazepen")
    assert len(read_document(tmp_path / "large.gazepen").document.objects) == 1


def test_saving_a_deleted_file_says_that_it_is_gone_and_makes_it_again(studio, tmp_path):
    draw(studio)
    save_as(studio, "a")
    (tmp_path / "a.gazepen").unlink()
    hit(studio, "ctrl+s")
    assert "deleted" in studio.editor.autosave.problem
    press(studio, "Save")
    assert (ink_in(tmp_path / "a.gazepen"), all_drafts()) == (1, [])


@pytest.fixture
def overwritten(studio, tmp_path):
    """A file that an older copy replaced while it was open, and that has been opened again."""
    save_as(studio, "a")
    older = shutil.copy("a.gazepen", "older")
    draw(studio)
    shutil.move(older, "a.gazepen")
    hit(studio, "ctrl+n")
    drop(studio, tmp_path / "a.gazepen")
    return tmp_path / "a.gazepen"


def test_a_rescue_draft_is_offered_and_can_take_the_files_place(studio, overwritten, system_bin):
    press(studio, "Open the draft")
    hit(studio, "ctrl+s")
    press(studio, "Save", "Replace")
    assert (ink_in(overwritten), ink_in(system_bin / "a.gazepen"), all_drafts()) == (1, 0, [])


def test_a_rescue_draft_that_is_declined_is_kept_and_not_offered_again(studio, overwritten):
    press(studio, "Keep the file")
    hit(studio, "ctrl+n")
    drop(studio, overwritten)
    assert studio.editor.stack.panes == [studio]
    assert [(name_of(path), ink_in(path)) for path in all_drafts()] == [("a (rescued)", 1)]


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_a_copy_of_a_private_document_is_private(studio, tmp_path):
    save_as(studio, "a")
    (tmp_path / "a.gazepen").chmod(0o600)
    save_as(studio, "b")
    assert (tmp_path / "b.gazepen").stat().st_mode & 0o777 == 0o600


def test_no_dialog_replaces_a_file_of_another_kind_or_one_that_was_read(studio, tmp_path):
    files = {"a.gazepen": b"an essay", "Draft.svg": b"an essay", "Draft.png": png()}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    drop(studio, tmp_path / "Draft.png")
    save_as(studio, "a")
    for kind in ("svg", "png"):
        press(studio, "Save", "Cancel", "Menu", "Export…", kind.upper(), f"Draft.{kind}", "Save")
    assert "Replace" not in controls(studio)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_with_no_bin_a_document_is_neither_replaced_nor_removed(studio, tmp_path, system_bin):
    system_bin.rmdir()
    draw(studio)
    Driver().save(tmp_path / "a.gazepen")
    save_as(studio, "a")
    press(studio, "Replace", "Close", "Menu", "Open…", "Remove Draft", "Move to bin", "Close")
    assert [ink_in(path) for path in (tmp_path / "a.gazepen", *all_drafts())] == [0, 1]


def test_recent_work_is_listed_newest_first_with_thumbnails_and_opens(studio, tmp_path):
    for name, modified_s in (("middle", 2e8), ("oldest", 1e8)):
        save_as(studio, name)
        hit(studio, "ctrl+n")
        os.utime(tmp_path / f"{name}.gazepen", (modified_s, modified_s))
    (tmp_path / "red.png").write_bytes(png())
    drop(studio, tmp_path / "red.png")
    hit(studio, "ctrl+n", "ctrl+o")
    assert controls(studio)[4::3] == ["Draft", "middle", "oldest"]
    stack = studio.editor.stack
    card = next(each.rect for each in stack.controls.shown if each.name == "Draft")
    middle = int(card.centre[0]), int(card.y + card.height / 3)
    wait_until(lambda: stack.draw().get_at(middle)[:3] == (200, 30, 30))
    press(studio, "middle")
    assert studio.editor.name == "middle"


def test_documents_and_drafts_are_renamed_even_while_open_and_replace_nothing(studio, tmp_path):
    save_as(studio, "a")
    hit(studio, "ctrl+n")
    draw(studio)
    hit(studio, "ctrl+o")
    rename(studio, "Draft", "Mood board")
    (tmp_path / "taken.gazepen").write_text("taken")
    for refused in ("taken", "up/down", ".hidden", " "):
        rename(studio, "a", refused)
        press(studio, "Cancel")
    rename(studio, "a", "b")
    press(studio, "Cancel")
    draw(studio)
    listed = [(each.name, ink_in(each.path)) for each in recent_documents()]
    assert listed == [("Mood board", 2), ("b", 0)]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.gazepen", "taken.gazepen"]


def test_the_open_document_goes_to_the_bin_whole_and_is_not_rescued(studio, system_bin):
    save_as(studio, "a")
    draw(studio)
    press(studio, "Menu", "Open…", "Remove a", "Keep", "Remove a", "Move to bin", "Cancel")
    studio.editor.autosave.settle()
    assert (ink_in(system_bin / "a.gazepen"), recent_documents()) == (1, [])
    assert studio.editor.settings.last_document is None


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_names_that_are_not_unicode_are_shown_and_lose_nothing(studio, tmp_path):
    name = os.fsdecode(b"caf\xe9")
    Driver().save(f"{name}.gazepen")
    (tmp_path / f"{name}.csv").write_text("name,category\nAnvil,Tools\n")
    press(studio, "Menu", "Open…", "Browse…", f"{name}.gazepen")
    studio.dropped(tmp_path / f"{name}.png")
    settle(studio)
    press(studio, "Close", "Menu", "Open a catalog…", f"{name}.csv", "Close")
    draw(studio)
    press(studio, "Menu", "Open…", "caf?")
    assert ink_in(tmp_path / f"{name}.gazepen") == 1


@pytest.mark.parametrize(("kind", "export"), [("pdf", "a with notes.pdf"), ("png", "a 2.png")])
def test_an_export_never_suggests_the_name_of_the_original(studio, tmp_path, kind, export):
    Image.new("RGB", (200, 300)).save(original := tmp_path / f"a.{kind}")
    studio.documents.open(original)
    settle(studio)
    press(studio, "Menu", "Export…", kind.upper(), "Save")
    wait_until(lambda: studio.editor.stack.draw() and studio.editor.stack.panes == [studio])
    assert {path.name for path in tmp_path.iterdir()} == {original.name, export}


def test_an_export_replaces_the_users_own_file_only_when_they_agree(studio, tmp_path):
    (own := tmp_path / "thesis.pdf").write_bytes(b"%PDF-1.7 mine")
    press(studio, "Menu", "Export…", "PDF")
    chooser = studio.editor.stack.panes[-1]
    chooser._field.replace(str(own))
    press(studio, "Save")
    assert ("not made by gazepen" in chooser._complaint, own.stat().st_size) == (True, 13)
    press(studio, "Replace")
    wait_until(lambda: studio.editor.stack.draw() and own.stat().st_size > 13)


def test_a_document_that_was_only_viewed_is_copied_nowhere_when_its_file_goes(studio, tmp_path):
    rows = "\n".join(map(str, range(99)))
    Driver().do("add", kind="list", text=rows).save(tmp_path / "a.gazepen")
    studio.documents.open(tmp_path / "a.gazepen")
    editor = studio.editor
    (item,) = editor.workspace.document.stacked
    editor.do(Wheel(editor.workspace.canvas.view.rect(item.rect).centre, 0, -60))
    assert editor.workspace.document.stacked[0].scroll
    settle(studio)
    (tmp_path / "a.gazepen").unlink()
    settle(studio)
    assert editor.autosave.problem
    assert (all_drafts(), studio.may_quit(), editor.may_leave) == ([], True, True)
    editor.do(Add("note", "Now it is work"))
    settle(studio)
    assert len(read_document(*all_drafts()).document.stacked) == 2


@pytest.mark.parametrize("drive", ["has a bin", "has none", "has it switched off"])
def test_windows_never_deletes_for_good(studio, tmp_path, monkeypatch, drive):
    def no_bin(path):
        raise OSError

    monkeypatch.setattr("gazepen.demo.storage.system_bin.SILENTLY_DELETES", True)
    if drive != "has a bin":
        monkeypatch.setattr("send2trash.send2trash", lambda path: path.unlink())
    if drive == "has none":
        monkeypatch.setattr("gazepen.demo.storage.system_bin.windows_bin", no_bin)
    (folder := tmp_path / "drive").mkdir()
    Driver().do("add", kind="note", text="Precious").save(path := folder / "a.gazepen")
    with suppress(InputError):
        studio.editor.current.save_as(path)
    assert list(folder.iterdir()) == [path]
    assert len(read_document(path).document.stacked) == (drive != "has a bin")


@pytest.mark.parametrize("opener", ["Colour and width", "Add", "Menu"])
@pytest.mark.parametrize("finger", [False, True])
def test_a_stroke_begun_beside_an_open_palette_is_drawn_whole(studio, opener, finger):
    def touch(*xs):
        press_with_mouse(opener)
        for x, phase in zip(xs, ["down", *["move"] * (len(xs) - 2), "up"], strict=True):
            t = stack.now + 0.02
            stack.handle(Touch(t, phase, 1, x, 8) if finger else Pen(t, phase, x, 8, device="pen"))
            stack.draw()
        stack.handle(Tick(stack.now + 1))

    def press_with_mouse(name):
        stack.draw()
        at = next(each.rect.centre for each in stack.controls.shown if each.name == name)
        stack.handle(Pen(stack.now, "down", *at, device="mouse"))
        stack.handle(Pen(stack.now, "up", *at, device="mouse"))
        stack.draw()

    stack, workspace, closed = studio.editor.stack, studio.editor.workspace, controls(studio)
    touch(600, 601)
    assert (workspace.readings, controls(studio)) == ([], closed)
    touch(600, 602, 620, 640)
    assert workspace.readings[0].stroke.pen[[0, -1], 1].tolist() == [600, 640]
    assert (len(list(workspace.document.ink())), controls(studio)) == (1, closed)
