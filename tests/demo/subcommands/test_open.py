"""Starting the window, with a scripted visit in place of its loop."""

import pygame
import pytest
from PIL import Image

from gazepen.demo import Driver, warmup
from gazepen.demo.dialogs.message import MessageDialog
from gazepen.demo.storage.drafts import all_drafts, name_of
from gazepen.demo.storage.settings import Settings
from gazepen.demo.window import window as window_module
from gazepen.engine.document.store import read_document
from gazepen.engine.workspace.events import Gaze
from gazepen.engine.workspace.script.files import read_script
from support.studio import draw, settle
from support.tobii import HEAD
from support.tracking import wait_until


@pytest.fixture
def visit(gazepen, monkeypatch):
    def run(doing, *words):
        monkeypatch.setattr(window_module, "require_display", pygame.display.init)
        monkeypatch.setattr(window_module.Window, "run", doing)
        return gazepen(*words)

    return run


def test_a_new_name_makes_an_empty_document_that_opens_next_time(visit, tmp_path):
    path, seen = tmp_path / "new.gazepen", []
    assert visit(lambda window: window.turn(), path)[0] == 0
    assert read_document(path).document.extent() is None
    visit(
        lambda window: seen.append(window.stack.panes[0].editor.name),
        "--record",
        tmp_path / "a.jsonl",
    )
    assert seen == ["new"]


def test_a_pdf_that_is_only_read_does_not_load_the_compiler(visit, tmp_path, monkeypatch):
    jobs = []
    monkeypatch.setattr(warmup, "ready", jobs.append)
    Image.new("RGB", (600, 800), "white").save(tmp_path / "a.pdf")

    def read_then_write(window):
        window.stack.draw()
        assert jobs == []
        draw(window.stack.panes[0])
        window.stack.draw()

    assert visit(read_then_write, tmp_path / "a.pdf")[0] == 0
    assert warmup.ink in jobs


def test_a_damaged_last_document_is_reported_in_the_window(visit, tmp_path):
    (tmp_path / "last.gazepen").write_text("nonsense")
    Settings(last_document=str(tmp_path / "last.gazepen")).save()
    seen = []
    visit(lambda window: seen.extend(window.stack.panes), "--record", tmp_path / "a.jsonl")
    assert isinstance(seen[-1], MessageDialog)
    assert (tmp_path / "last.gazepen").read_text() == "nonsense"


def test_a_document_needs_a_display_and_a_recording_a_new_name(gazepen, tmp_path):
    assert "no display" in gazepen(tmp_path / "a.gazepen")[2]
    (tmp_path / "a.jsonl").write_text("earlier")
    assert "never replaces" in gazepen("--record", tmp_path / "a.jsonl")[2]


@pytest.mark.parametrize("answer", ["Agree", "Decline"])
def test_gaze_is_recorded_only_from_consent_on(visit, tobii, monitors, tmp_path, answer):
    recording = tmp_path / "a.jsonl"

    def look(window, at):
        def arrived():
            tobii.look(at, at)
            with window.tracking.collecting() as polled:
                window.turn()
            return len(polled) > 1

        wait_until(arrived)

    def sit(window):
        wait_until(lambda: HEAD in tobii.subscribers)
        look(window, (0.1, 0.5))
        assert not recording.exists()
        window.turn()
        window.stack.press(answer)
        look(window, (0.9, 0.5))

    assert visit(sit, tmp_path / "a.gazepen", "--gaze", "tobii", "--record", recording)[0] == 0
    assert recording.exists() == (answer == "Agree")
    if answer == "Agree":
        xs = [each.point[0] for each in read_script(recording).events if type(each) is Gaze]
        assert min(xs) > 960


@pytest.mark.parametrize(("name", "kind"), [("Lecture.pdf", "pdf"), ("Photo.JPG", "picture")])
def test_a_pdf_or_picture_opens_on_a_new_canvas_and_is_left_alone(visit, tmp_path, name, kind):
    path = tmp_path / name
    Image.new("RGB", (200, 300)).save(path)
    before = path.read_bytes()
    assert visit(lambda window: settle(window.stack.panes[0]), path)[0] == 0
    assert not all_drafts()
    recording = tmp_path / "a.jsonl"
    assert visit(lambda window: draw(window.stack.panes[0]), path, "--record", recording)[0] == 0
    (draft,) = all_drafts()
    document = read_document(draft).document
    assert (name_of(draft), [item.kind for item in document.stacked]) == (path.stem, [kind])
    assert Driver.replaying(recording).workspace.document == document
    assert path.read_bytes() == before


def test_a_document_remembers_the_catalog_that_it_was_opened_with(visit, tmp_path):
    def look(window):
        seen.append(list(window.stack.panes[0].editor.workspace.catalog.catalog.products))

    seen, path = [], tmp_path / "a.gazepen"
    (tmp_path / "shop.csv").write_text("name,category\nAnvil,Tools\n")
    visit(look, path, "--catalog", tmp_path / "shop.csv")
    visit(look, path)
    assert seen == [["Anvil"], ["Anvil"]]
