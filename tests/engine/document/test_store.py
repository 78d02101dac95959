import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gazepen.demo import Driver
from gazepen.engine.document import store
from gazepen.engine.errors import InputError
from gazepen.engine.numeric.geometry import Frame
from support.canvas import loops, png, with_object

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def path(tmp_path):
    with_object().stroke(*loops()).save(tmp_path / "a.gazepen")
    return tmp_path / "a.gazepen"


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize("version", range(1, store.FORMAT_VERSION + 1))
def test_the_sample_of_each_format_version_opens_whole(tmp_path, version):
    copy = shutil.copy(SAMPLES / f"document-{version}.gazepen", tmp_path)
    document, view, _ = store.read_document(Path(copy))
    assert [item.kind for item in document.stacked] == ["list", "picture", "note", "sketch"]
    rows, picture, note, _ = document.stacked
    assert (rows.scroll, note.text, picture.picture[:4]) == (60, "Café\n日本語", b"\x89PNG")
    assert [ink.owner for ink in document.ink()] == ["", "a", "card:Radio", "sketch-4"]
    assert document.ink()[0].nib.highlighter
    assert document.ink()[1].points[-1] == pytest.approx(
        (loops()[-1][0] - 760, loops()[-1][1] - 450)
    )
    assert (document.shortlist.names, view.scale) == (("Camera",), 0.5)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:50]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "cut short"),
        (lambda path: path.write_bytes(png()), "not a gazepen document"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a gazepen document"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer gazepen"),
        (lambda path: run_sql(path, "UPDATE ink SET fields = x'00'"), "damaged"),
    ],
)
def test_each_bad_file_has_its_own_message_and_is_left_alone(gazepen, path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    for command in ([path], ["export", path, path.with_suffix(".svg")]):
        code, _, errors = gazepen(*command)
        assert (code, path.read_bytes()) == (1, before)
        assert cause in errors
        assert path.name in errors


def test_a_file_past_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(store, "MAX_DOCUMENT_BYTES", 1000)
    with pytest.raises(InputError, match="at most"):
        store.read_document(path)


def test_a_picture_is_stored_once_and_leaves_with_its_last_use(tmp_path):
    path, driver = tmp_path / "it's #1?.gazepen", Driver().do("add", kind="picture", picture=png())
    revision = store.write_document(path, driver.key("ctrl+d").workspace.document, Frame())
    assert run_sql(path, "SELECT count(*) FROM pictures") == [(1,)]
    changes = []
    driver.workspace.document.listeners.append(changes.extend)
    driver.undo().undo()
    store.write_changes(path, changes, Frame(), revision)
    assert run_sql(path, "SELECT count(*) FROM pictures") == [(0,)]


def test_a_document_holds_no_trace_of_gaze(tmp_path):
    watched = with_object().look((500, 500)).stroke(*loops()).save(tmp_path / "watched.gazepen")
    assert store.read_document(tmp_path / "watched.gazepen").document == (
        with_object().stroke(*loops()).workspace.document
    )
    assert len(watched.workspace.gaze)
