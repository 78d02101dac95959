"""A document as one SQLite file. A save is atomic, and costs what changed.

The file stays whole between saves: there is no write-ahead log to lose when it is copied.
"""

import hashlib
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import structs

from ..errors import InputError
from ..files.output import replacing
from ..numeric.geometry import Frame
from .catalog_state import Shortlist
from .document import Change, Document, Entity, View
from .ink import Ink
from .objects import AnyObject
from .objects.base import CanvasObject

SUFFIX = ".gazepen"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"GzPn", "big")
MAX_DOCUMENT_BYTES = 4 * 2**30

_SQLITE = b"SQLite format 3\0"
_HEADER_BYTES = 100
_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE state (revision TEXT NOT NULL, view TEXT NOT NULL, shortlist TEXT NOT NULL);
    CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE objects (id TEXT PRIMARY KEY, fields TEXT NOT NULL, picture TEXT);
    CREATE TABLE ink (id INTEGER PRIMARY KEY, fields BLOB NOT NULL);
    INSERT INTO state VALUES ('', '[1, 0, 0]', '{{}}');
"""


class Saved(NamedTuple):
    document: Document
    view: Frame
    revision: str
    """Changes with each save, so that one window can tell that another has written."""


class SaveError(OSError):
    """The file is as it was before the attempt."""


def read_document(path: Path) -> Saved:
    check_header(path)
    try:
        with closing(_connect(path)) as database:
            database.execute("BEGIN")
            return _read(database)
    except sqlite3.OperationalError as error:
        raise InputError(f"the document cannot be read: {error}", path) from error
    except (sqlite3.Error, msgspec.MsgspecError, LookupError, TypeError, ValueError) as error:
        raise InputError("the document is cut short or damaged", path) from error


def check_header(path: Path) -> None:
    """Looks before SQLite does, which would take an empty or foreign file for its own."""
    size = path.stat().st_size
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    page_bytes, pages, version, application = (
        int.from_bytes(header[start:end], "big")
        for start, end in ((16, 18), (28, 32), (60, 64), (68, 72))
    )
    interrupted = Path(f"{path}-journal").exists()
    if not header:
        raise InputError("the file is empty", path)
    whole_header = len(header) == _HEADER_BYTES
    if not _SQLITE.startswith(header[:16]) or (whole_header and application != APPLICATION_ID):
        raise InputError("this is not a gazepen document", path)
    if version > FORMAT_VERSION:
        raise InputError("the document comes from a newer gazepen; upgrade to open it", path)
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(f"a document may be at most {MAX_DOCUMENT_BYTES >> 30} GB", path)
    if not whole_header or (size < page_bytes * pages and not interrupted):
        raise InputError("the document is cut short: its end is missing", path)


def write_document(path: Path, document: Document, view: Frame) -> str:
    return write_contents(path, document.contents(), view)


def write_contents(path: Path, contents: Iterable[Entity], view: Frame) -> str:
    """Makes a whole new file, and returns its revision."""
    with _saving(path), replacing(path) as partial, closing(sqlite3.connect(partial)) as database:
        database.executescript(f"BEGIN; {_SCHEMA}")
        revision = _write(database, (Change(None, entity) for entity in contents), view)
        database.commit()
        # The old file's unfinished save must not be rolled back into the new one.
        Path(f"{path}-journal").unlink(missing_ok=True)
    return revision


def write_changes(path: Path, changes: Iterable[Change], view: Frame, revision: str) -> str:
    """Brings the file from `revision` to a new one, which it returns."""
    with _saving(path), closing(_connect(path)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        if not _is_at(database, revision):
            raise SaveError(None, "another window or program has changed it", str(path))
        return _write(database, changes, view)


def write_view(path: Path, view: Frame) -> None:
    """Looking around is no change, so the revision stays."""
    with _saving(path), closing(_connect(path)) as database, database:
        database.execute("UPDATE state SET view = ?", (_json(view),))


def discard(path: Path, revision: str) -> None:
    """Removes the file, unless it holds something that has been written since `revision`."""
    with _saving(path), closing(_connect(path)) as database:
        unchanged = _is_at(database, revision)
    if unchanged:
        path.unlink()


def _is_at(database: sqlite3.Connection, revision: str) -> bool:
    return bool(database.execute("SELECT revision FROM state").fetchone() == (revision,))


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        causes = {
            "full": "the disk is full",
            "readonly": "the file or its folder is read-only",
            "unable to open": "its folder is read-only, or the file is gone",
            "locked": "another program is using it",
        }
        cause = next((said for word, said in causes.items() if word in str(error)), str(error))
        raise SaveError(None, cause, str(path)) from error


def _connect(path: Path) -> sqlite3.Connection:
    """Never creates the file. One that is read-only opens for reading."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=2)


def _read(database: sqlite3.Connection) -> Saved:
    revision, view, shortlist = database.execute("SELECT * FROM state").fetchone()
    pictures = {None: None, **dict(database.execute("SELECT digest, data FROM pictures"))}
    decode_ink = msgspec.msgpack.Decoder(Ink).decode
    contents: list[Entity] = [msgspec.json.decode(shortlist, type=Shortlist)]
    for fields, digest in database.execute("SELECT fields, picture FROM objects"):
        item = msgspec.json.decode(fields, type=AnyObject)
        contents.append(structs.replace(item, picture=pictures[digest]))
    contents += [decode_ink(fields) for (fields,) in database.execute("SELECT fields FROM ink")]
    return Saved(Document(contents), Frame(*msgspec.json.decode(view, type=View)), revision)


def _write(database: sqlite3.Connection, changes: Iterable[Change], view: Frame) -> str:
    objects_changed = False
    for before, after in changes:
        match after or before:
            case Ink(id) if after is None:
                database.execute("DELETE FROM ink WHERE id = ?", (id,))
            case Ink(id):
                fields = msgspec.msgpack.encode(after, enc_hook=float)
                database.execute("REPLACE INTO ink VALUES (?, ?)", (id, fields))
            case CanvasObject() as item:
                objects_changed = True
                _write_item(database, item, before, after)
            case Shortlist():
                database.execute("UPDATE state SET shortlist = ?", (_json(after),))
    if objects_changed:
        used = "SELECT picture FROM objects WHERE picture NOT NULL"
        database.execute(f"DELETE FROM pictures WHERE digest NOT IN ({used})")
    revision = uuid.uuid4().hex
    database.execute("UPDATE state SET revision = ?, view = ?", (revision, _json(view)))
    return revision


def _write_item(
    database: sqlite3.Connection, item: CanvasObject, before: Entity | None, after: Entity | None
) -> None:
    """Pictures are stored apart and once each, so moving one does not write it again."""
    fields = _json(structs.replace(item, picture=None))
    if after is None:
        database.execute("DELETE FROM objects WHERE id = ?", (item.id,))
    elif before is not None:
        database.execute("UPDATE objects SET fields = ? WHERE id = ?", (fields, item.id))
    else:
        digest = item.picture and hashlib.sha256(item.picture).hexdigest()
        if digest:
            database.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (digest, item.picture))
        database.execute("INSERT INTO objects VALUES (?, ?, ?)", (item.id, fields, digest or None))


def _json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=float).decode()
