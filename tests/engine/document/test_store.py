import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from gazepen.demo import Driver
from gazepen.engine.document import database, store
from gazepen.engine.document.document import Change
from gazepen.engine.document.ink import CardOwner
from gazepen.engine.errors import InputError
from gazepen.engine.numeric.geometry import Frame
from support.canvas import loops, png, with_object

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def path(tmp_path):
    with_object().stroke(*loops()).save(tmp_path / "a.gazepen")
    return tmp_path / "a.gazepen"


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("version", range(1, database.FORMAT_VERSION + 1))
def test_the_sample_of_each_format_version_opens_whole(tmp_path, version):
    copy = shutil.copy(SAMPLES / f"document-{version}.gazepen", tmp_path)
    document, view, _ = store.read_document(Path(copy))
    assert [item.kind for item in document.stacked] == ["list", "picture", "note", "sketch"]
    rows, picture, note, _ = document.stacked
    assert (rows.scroll, note.text, picture.picture[:4]) == (60, "Café\n日本語", b"\x89PNG")
    assert {ink.owner for ink in document.ink()} == {"", "a", CardOwner("Radio"), "sketch-4"}
    assert document.ink_of("")[0].nib.highlighter
    assert document.ink_of("a")[0].points[-1] == pytest.approx(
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
    monkeypatch.setattr(database, "MAX_DOCUMENT_BYTES", 1000)
    with pytest.raises(InputError, match="at most"):
        store.read_document(path)


def test_a_picture_is_stored_once_and_leaves_with_its_last_use(tmp_path):
    path, driver = (
        tmp_path / "it's #1 %20.gazepen",
        Driver().do("add", kind="picture", picture=png()),
    )
    revision = store.write_document(path, driver.key("ctrl+d").workspace.document, Frame())
    assert run_sql(path, "SELECT count(*) FROM files") == [(1,)]
    changes = []
    driver.workspace.document.listeners.append(changes.extend)
    driver.undo().undo()
    store.write_changes(path, changes, Frame(), revision)
    assert run_sql(path, "SELECT count(*) FROM files") == [(0,)]


def test_a_document_holds_no_trace_of_gaze(tmp_path):
    watched = with_object().look((500, 500)).stroke(*loops()).save(tmp_path / "watched.gazepen")
    assert store.read_document(tmp_path / "watched.gazepen").document == (
        with_object().stroke(*loops()).workspace.document
    )
    assert len(watched.workspace.gaze)


def test_what_is_deleted_leaves_no_trace_and_gives_its_room_back(tmp_path):
    path, driver = tmp_path / "a.gazepen", Driver().do("add", kind="note", text="secret " * 9000)
    revision = store.write_document(path, driver.workspace.document, Frame())
    size, (note,) = path.stat().st_size, driver.workspace.document.stacked
    store.write_changes(path, [Change(note, None)], Frame(), revision)
    assert b"secret" not in path.read_bytes()
    assert path.stat().st_size < size - 50_000


def test_the_paper_is_saved(tmp_path):
    Driver().do("paper", pattern="dotted", pages="a4").save(tmp_path / "a.gazepen")
    background = store.read_document(tmp_path / "a.gazepen").document.background
    assert (background.pattern, background.pages) == ("dotted", "a4")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b"), "file:////server/share/a%20b"),
        (PureWindowsPath(r"C:\100%\#1"), "file:///C:/100%25/%231"),
        (PurePosixPath("/é?"), "file:///%C3%A9%3F"),
    ],
)
def test_a_uri_names_no_host(path, uri):
    assert database.uri_of(path) == uri
