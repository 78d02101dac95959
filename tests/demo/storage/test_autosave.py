import os
import sqlite3
import subprocess
import sys

import pytest

from gazepen.demo import Driver
from gazepen.demo.storage.autosave import Autosave, drafts
from gazepen.engine.document import store
from gazepen.engine.document.store import read_document
from gazepen.engine.numeric.geometry import Frame
from support import killing
from support.canvas import loops


@pytest.fixture
def path(tmp_path):
    Driver().save(tmp_path / "a.gazepen")
    return tmp_path / "a.gazepen"


@pytest.fixture
def window_on():
    """Gives a driver whose document is being saved, and what saves it."""
    savers = []

    def open_one(path):
        driver = Driver()
        savers.append(
            Autosave(path, read_document(path).revision, driver.workspace.document, Frame)
        )
        return driver, savers[-1]

    yield open_one
    for saver in savers:
        saver.close()


def draw(driver, saver, count=1):
    for _ in range(count):
        driver.stroke(*loops())
    saver.settle()


def ink_in(path):
    return read_document(path).document.ink_count


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_two_hundred_kills_lose_nothing_older_than_a_second(tmp_path):
    lanes = [
        subprocess.Popen(
            [sys.executable, killing.__file__, tmp_path / f"{seed}.gazepen", str(seed), "40"],
            stdout=subprocess.PIPE,
        )
        for seed in range(5)
    ]
    for lane, (kept, _) in [(lane, lane.communicate()) for lane in lanes]:
        assert lane.returncode == 0
        assert int(kept) > 0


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
    def hampered(path):
        database = sqlite3.connect(path)
        database.execute(f"PRAGMA {pragma}")
        return database

    driver, saver = window_on(path)
    draw(driver, saver)
    with monkeypatch.context() as patch:
        patch.setattr(store, "_connect", hampered)
        draw(driver, saver, count=8)
        assert cause in saver.problem
    assert ink_in(path) < ink_in(saver.kept_in) == 9
    draw(driver, saver)
    assert (saver.problem, ink_in(path), list(drafts().iterdir())) == (None, 10, [])


def test_a_file_that_was_removed_is_not_mistaken_for_saved(path, window_on):
    driver, saver = window_on(path)
    path.unlink()
    draw(driver, saver)
    assert (saver.kept_in.parent, ink_in(saver.kept_in)) == (drafts(), 1)


def test_saving_under_a_name_never_discards_what_another_window_drew(window_on):
    drafts().mkdir()
    Driver().save(draft := drafts() / "shared.gazepen")
    idle = Autosave(draft, read_document(draft).revision, Driver().workspace.document, Frame)
    draw(*window_on(draft))
    idle.close(discard_drafts=True)
    assert ink_in(draft) == 1
