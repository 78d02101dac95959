"""Searching across documents in the Open dialog, and copying text to other programs."""

import pygame

from gazepen.demo import Driver
from gazepen.demo.storage.home import home
from gazepen.demo.storage.recent import remember
from gazepen.engine.workspace.events import Tick
from gazepen.engine.workspace.events.actions import Add
from support.pages import reading
from support.prose import LINES, printed
from support.studio import controls, press
from support.tracking import wait_until


def test_open_finds_words_in_other_documents_and_keeps_no_copy(studio, tmp_path):
    reading(data=printed(["Title"], LINES)).save(tmp_path / "paper.gazepen")
    Driver().do("add", kind="note", text="To MÜNCHEN by train").save(tmp_path / "trip.gazepen")
    Driver().do("add", kind="note", text="Elsewhere").save(tmp_path / "other.gazepen")
    Driver().save(tmp_path / "München.gazepen")
    (tmp_path / "broken.gazepen").write_bytes(b"munchen")
    for name in ("paper", "trip", "other", "München", "broken"):
        remember(tmp_path / f"{name}.gazepen")
    stack = studio.editor.stack
    press(studio, "Menu", "Open…", "Search", *"munchen", "Enter")
    wait_until(lambda: {"paper", "trip"} <= set(controls(studio)))
    assert {"paper", "trip", "München", "other", "broken"} & set(controls(studio)) == {
        "paper",
        "trip",
        "München",
    }
    kept = b"".join(path.read_bytes() for path in home().rglob("*") if path.is_file())
    assert b"by train" not in kept
    assert b"corner" not in kept
    press(studio, "paper")
    wait_until(lambda: stack.handle(Tick(stack.now)) or studio.editor.workspace.finding.number)
    assert studio.editor.workspace.paging.number == 2


def test_copied_text_goes_to_the_systems_clipboard(studio, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    studio.editor.do(Add("note", "Crème brûlée"))
    press(studio, "Copy text")
    assert copied == ["Crème brûlée"]
