"""A document as one SQLite file. A save is atomic, and costs what changed.

The file stays whole between saves: there is no write-ahead log to lose when it is copied. New kinds
of object, fields of ink and singletons (any other type in `Entity`) need no change here.
"""

import hashlib
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, get_args

import msgspec
from msgspec import structs

from ..files.output import replacing
from ..numeric.geometry import Frame
from . import store_v1
from .catalog_path import absolute_path, shareable_path
from .catalog_state import CatalogFile
from .database import (
    APPLICATION_ID,
    FORMAT_VERSION,
    REPLACED,
    SaveError,
    journal_of,
    reading,
    version_of,
    writing,
)
from .document import Change, Document, Entity, View
from .ink import Ink
from .objects import AnyObject
from .objects.base import CanvasObject

SUFFIX = ".gazepen"
REVISIONS_KEPT = 1000

_SINGLETONS = {kind.__name__: kind for kind in get_args(Entity)}
# `auto_vacuum` has an effect only before the first write, and outside a transaction.
_SCHEMA = f"""
    PRAGMA auto_vacuum = FULL;
    BEGIN;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE state (revision TEXT NOT NULL, view TEXT NOT NULL, rescues BLOB NOT NULL);
    CREATE TABLE revisions (number INTEGER PRIMARY KEY, revision TEXT NOT NULL);
    CREATE TABLE singletons (kind TEXT PRIMARY KEY, fields TEXT NOT NULL, folder BLOB);
    CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE objects (id TEXT PRIMARY KEY, fields TEXT NOT NULL, digest TEXT);
    CREATE TABLE ink (id INTEGER PRIMARY KEY, fields BLOB NOT NULL);
"""


class Saved(NamedTuple):
    """A document as it was read from its file."""

    document: Document
    view: Frame
    revision: str
    """A token that changes with each save, so that a window can detect another's writes."""


def read_document(path: Path) -> Saved:
    with reading(path) as database:
        revision, view = database.execute("SELECT revision, view FROM state").fetchone()
        entities = _entities_of(database, path)
        decode_ink = msgspec.msgpack.Decoder(Ink).decode
        entities += [decode_ink(fields) for (fields,) in database.execute("SELECT fields FROM ink")]
        return Saved(Document(entities), Frame(*msgspec.json.decode(view, type=View)), revision)


def read_without_ink(path: Path) -> Document:
    with reading(path) as database:
        return Document(_entities_of(database, path))


def objects_holding(path: Path, digest: str) -> list[CanvasObject]:
    """A document's objects whose file has this SHA-256, without reading that file or the ink."""
    with reading(path) as database:
        if version_of(database) == 1:
            return []
        rows = database.execute("SELECT fields FROM objects WHERE digest = ?", (digest,))
        return [msgspec.json.decode(fields, type=AnyObject) for (fields,) in rows]


def write_document(path: Path, document: Document, view: Frame, mode: int | None = None) -> str:
    """Writes a document as a whole new file, and returns its revision."""
    return write_contents(path, document.contents(), view, mode)


def write_contents(
    path: Path,
    contents: Iterable[Entity],
    view: Frame,
    mode: int | None = None,
    rescues: Path | None = None,
) -> str:
    """Makes a whole new file with no more permissions than `mode`, and returns its revision.

    A draft that stands in for a file that cannot be written names that file in `rescues`.
    """
    with replacing(path, mode) as partial:
        partial.touch()
        with writing(partial) as database:
            database.executescript(_SCHEMA)
            database.execute("INSERT INTO state VALUES ('', '', ?)", (os.fsencode(rescues or ""),))
            revision = _write(database, path, (Change(None, each) for each in contents), view)
        # The old file's unfinished save must not be rolled back into the new one.
        journal_of(path).unlink(missing_ok=True)
    return revision


def write_changes(path: Path, changes: Iterable[Change], view: Frame, revision: str) -> str | None:
    """Brings the file from `revision` to a new one, which it returns.

    It returns None for a file in an older format, which has to be written whole.
    """
    with writing(path) as database:
        database.execute("BEGIN IMMEDIATE")
        if not _is_at(database, revision):
            raise SaveError(REPLACED, path)
        if version_of(database) < FORMAT_VERSION:
            return None
        return _write(database, path, changes, view)


def write_view(path: Path, view: Frame) -> None:
    """Saves the view alone, which leaves the revision as it is."""
    with writing(path) as database:
        database.execute("UPDATE state SET view = ?", (_json(view),))


def check_holds(path: Path, revision: str) -> None:
    """Raises `SaveError` unless the file is at `revision`, or has been edited on from there."""
    with writing(path) as database:
        passed = "SELECT 1 FROM revisions WHERE revision = ?"
        if not (_is_at(database, revision) or database.execute(passed, (revision,)).fetchone()):
            raise SaveError(REPLACED, path)


def is_outdated(path: Path) -> bool:
    """Whether the file is in an older format."""
    with writing(path) as database:
        return version_of(database) < FORMAT_VERSION


def may_rescue(draft: Path, path: Path) -> bool:
    """Whether a draft may stand in for `path`. A draft of version 1 may for any path."""
    with reading(draft) as database:
        query = "SELECT 1 FROM state WHERE rescues = ?"
        return version_of(database) == 1 or any(database.execute(query, (os.fsencode(path),)))


def discard(path: Path, revision: str) -> None:
    """Removes the file, unless it holds something that has been written since `revision`."""
    with writing(path) as database:
        unchanged = _is_at(database, revision)
    if unchanged:
        path.unlink()


def _is_at(database: sqlite3.Connection, revision: str) -> bool:
    return bool(database.execute("SELECT revision FROM state").fetchone() == (revision,))


def _entities_of(database: sqlite3.Connection, path: Path) -> list[Entity]:
    """Reads every entity except the ink."""
    old = version_of(database) == 1
    return [*(store_v1.read_entities(database) if old else _read_entities(database, path))]


def _read_entities(database: sqlite3.Connection, path: Path) -> Iterator[Entity]:
    for kind, fields, folder in database.execute("SELECT kind, fields, folder FROM singletons"):
        entity = msgspec.json.decode(fields, type=_SINGLETONS[kind])
        if isinstance(entity, CatalogFile) and entity.path:
            found = absolute_path(entity.path, path, folder and os.fsdecode(folder))
            entity = structs.replace(entity, path=found)
        yield entity
    files = dict(database.execute("SELECT digest, data FROM files"))
    decode = msgspec.json.Decoder(AnyObject).decode
    for fields, digest in database.execute("SELECT fields, digest FROM objects"):
        item = decode(fields)
        yield _holding(item, files[digest]) if digest else item


def _write(database: sqlite3.Connection, path: Path, changes: Iterable[Change], view: Frame) -> str:
    objects_changed = False
    for before, after in changes:
        match after or before:
            case Ink(id) if after is None:
                database.execute("DELETE FROM ink WHERE id = ?", (id,))
            case Ink(id):
                fields = msgspec.msgpack.encode(after, enc_hook=float)
                database.execute("REPLACE INTO ink VALUES (?, ?)", (id, fields))
            case CanvasObject(id) if after is None:
                objects_changed = True
                database.execute("DELETE FROM objects WHERE id = ?", (id,))
            case CanvasObject() as item:
                objects_changed = True
                _write_object(database, item, before)
            case singleton:
                if isinstance(singleton, CatalogFile) and singleton.path:
                    singleton = structs.replace(
                        singleton, path=shareable_path(singleton.path, path)
                    )
                row = type(singleton).__name__, _json(singleton)
                database.execute("REPLACE INTO singletons VALUES (?, ?, NULL)", row)
    if objects_changed:
        used = "SELECT digest FROM objects WHERE digest NOT NULL"
        database.execute(f"DELETE FROM files WHERE digest NOT IN ({used})")
    revision = secrets.token_hex(8)
    database.execute("UPDATE state SET revision = ?, view = ?", (revision, _json(view)))
    number = database.execute("INSERT INTO revisions VALUES (NULL, ?)", (revision,)).lastrowid
    database.execute("DELETE FROM revisions WHERE number <= ? - ?", (number, REVISIONS_KEPT))
    return revision


def _write_object(database: sqlite3.Connection, item: CanvasObject, before: Entity | None) -> None:
    """Writes an object. Its file is stored apart, once, so that a move does not rewrite it."""
    fields = _json(_holding(item, None) if item.content else item)
    if isinstance(before, CanvasObject) and before.content == item.content:
        database.execute("UPDATE objects SET fields = ? WHERE id = ?", (fields, item.id))
        return
    digest = hashlib.sha256(item.content).hexdigest() if item.content else None
    if digest:
        database.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", (digest, item.content))
    database.execute("REPLACE INTO objects VALUES (?, ?, ?)", (item.id, fields, digest))


def _holding(item: CanvasObject, content: bytes | None) -> CanvasObject:
    return structs.replace(item, **{str(item.content_field): content})


def _json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=float).decode()
