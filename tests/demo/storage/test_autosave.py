import io
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from gazepen.demo import Driver
from gazepen.demo.storage import autosave
from gazepen.demo.storage.autosave import Autosave
from gazepen.demo.storage.drafts import drafts_folder, rescue_of
from gazepen.engine.document import database
from gazepen.engine.document.store import read_document
from gazepen.engine.numeric.geometry import Frame
from support import killing
from support.canvas import ink_in, loops
from support.tracking import wait_until

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def path(tmp_path):
    Driver().save(tmp_path / "a.gazepen")
    return tmp_path / "a.gazepen"


@pytest.fixture
def window_on():
    """Gives a driver whose document is being saved, and what saves it."""
    savers = []

    def open_one(path):
        document, _, revision = read_document(path)
        driver = Driver(objects=document.stacked)
        savers.append(Autosave(path, revision, driver.workspace.document, Frame))
        return driver, savers[-1]

    yield open_one
    for saver in savers:
        saver.close()


def draw(driver, saver, count=1):
    for _ in range(count):
        driver.stroke(*loops())
    saver.settle()


def insist(action, *arguments):
    """Windows refuses to remove a file in the moment in which the saver looks into it."""

    def done():
        with suppress(OSError):
            action(*arguments)
            return True

    wait_until(done)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_two_hundred_kills_lose_nothing_older_than_a_second(tmp_path):
    subprocess.run([sys.executable, killing.__file__, tmp_path, "20", "10"], check=True)


def test_of_two_windows_on_one_file_the_later_keeps_its_work_in_a_draft(path, window_on):
    first, second = window_on(path), window_on(path)
    draw(*first)
    draw(*second, count=2)
    draw(*first, count=2)
    assert "another window" in second[1].problem
    assert (ink_in(path), ink_in(second[1].kept_in)) == (3, 2)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_file_that_cannot_be_written_is_unharmed_and_catches_up_later(
    path, window_on, monkeypatch, pragma, cause
):
    def hampered(opened):
        connection = sqlite3.connect(opened)
        if opened == path:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    driver, saver = window_on(path)
    draw(driver, saver)
    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", hampered)
        draw(driver, saver, count=8)
        assert cause in saver.problem
    assert ink_in(path) < ink_in(saver.kept_in) == 9
    draw(driver, saver)
    assert (saver.problem, ink_in(path), list(drafts_folder().iterdir())) == (None, 10, [])


@pytest.mark.parametrize(
    "mishap",
    [
        lambda path, older: path.unlink(),
        lambda path, older: shutil.rmtree(path.parent),
        lambda path, older: older.replace(path),
        lambda path, older: shutil.copyfile(older, path),
        lambda path, older: path.write_bytes(b""),
        lambda path, older: path.write_text("something else"),
    ],
)
def test_a_file_that_is_removed_or_replaced_is_noticed_and_rescued_unasked(
    path, window_on, monkeypatch, mishap
):
    monkeypatch.setattr(autosave, "CHECK_EVERY_S", 0.01)
    older = Path(shutil.copy(path, path.with_stem("older")))
    driver, saver = window_on(path)
    draw(driver, saver)
    insist(mishap, path, older)
    wait_until(lambda: saver.problem)
    assert (saver.kept_in.parent, ink_in(saver.kept_in)) == (drafts_folder(), 1)
    assert rescue_of(path, Driver().workspace.document) == saver.kept_in
    assert rescue_of(path, driver.workspace.document) is None
    assert rescue_of(path.parent / "other" / path.name, Driver().workspace.document) is None


def test_a_rescue_draft_that_is_lost_is_made_again(path, window_on):
    driver, saver = window_on(path)
    insist(path.unlink)
    draw(driver, saver)
    insist(shutil.rmtree, drafts_folder())
    saver.settle()
    assert ink_in(saver.kept_in) == 1


def test_a_window_that_only_looks_needs_no_rescue_when_another_writes(path, window_on):
    _, looking = window_on(path)
    draw(*window_on(path))
    looking.settle()
    assert (looking.problem, drafts_folder().exists()) == (None, False)


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_a_rescue_draft_is_as_private_as_its_file(path, window_on):
    path.chmod(0o600)
    driver, saver = window_on(path)
    draw(driver, saver)
    insist(path.unlink)
    saver.settle()
    modes = [each.stat().st_mode & 0o777 for each in (saver.kept_in, drafts_folder())]
    assert modes == [0o600, 0o700]


@pytest.mark.parametrize("save", [draw, lambda driver, saver: saver.flush()])
def test_a_version_1_document_loses_its_photos_metadata_when_next_saved(tmp_path, window_on, save):
    path = Path(shutil.copy(SAMPLES / "document-1-photo.gazepen", tmp_path))
    driver, saver = window_on(path)
    saver.settle()
    assert b"Where-it-was-taken" in path.read_bytes()
    save(driver, saver)
    draw(driver, saver)
    assert b"Where-it-was-taken" not in path.read_bytes()
    assert (saver.problem, read_document(path).document) == (None, driver.workspace.document)
    photo = Image.open(io.BytesIO(driver.workspace.document.stacked[0].picture))
    assert photo.getpixel((5, 5)) == pytest.approx((0, 128, 128), abs=5)


def test_saving_under_a_name_never_discards_what_another_window_drew(window_on):
    drafts_folder().mkdir()
    Driver().save(draft := drafts_folder() / "shared.gazepen")
    idle = Autosave(draft, read_document(draft).revision, Driver().workspace.document, Frame)
    draw(*window_on(draft))
    idle.close(discard_drafts=True)
    assert ink_in(draft) == 1
