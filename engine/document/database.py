"""The SQLite file under a document: recognising it, connecting to it, and naming its failures."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec

from ..errors import NEWER_FORMAT, InputError

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"GzPn", "big")
MAX_DOCUMENT_BYTES = 4 * 2**30

REPLACED = "another window or program has changed it"
GONE = "the file was deleted or moved"

_SQLITE = b"SQLite format 3\0"
_HEADER_BYTES = 100
_CAUSES = {
    "full": "the disk is full",
    "readonly": "the file or its folder is read-only",
    "unable to open": "its folder is read-only",
    "locked": "another program is using it",
    "no such": REPLACED,
    "not a database": REPLACED,
    "malformed": REPLACED,
}


class SaveError(OSError):
    """A save failed, and the file is as it was before the attempt."""

    def __init__(self, cause: str, path: Path) -> None:
        super().__init__(None, cause, str(path))


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens a document for one consistent read. Any failure is an `InputError`."""
    _check_header(path)
    try:
        with closing(connect(path)) as database:
            database.execute("BEGIN")
            yield database
    except sqlite3.OperationalError as error:
        raise InputError(f"the document cannot be read: {error}", path) from error
    except (sqlite3.Error, msgspec.MsgspecError, LookupError, TypeError, ValueError) as error:
        raise InputError("the document is cut short or damaged", path) from error


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction on an existing file. A failure is a `SaveError`."""
    if not path.exists():
        raise SaveError(GONE, path)
    try:
        with closing(connect(path)) as database, database:
            # What the user deletes must not linger in the file's unused space.
            database.execute("PRAGMA secure_delete = ON")
            yield database
    except sqlite3.Error as error:
        cause = next((said for word, said in _CAUSES.items() if word in str(error)), str(error))
        raise SaveError(cause, path) from error


def recover(path: Path) -> None:
    """Rolls back a save that a crash cut short, so that the file is whole without its journal.

    If the file is gone its journal goes too, or it would spoil the next file of that name.
    """
    if not path.exists():
        journal_of(path).unlink(missing_ok=True)
        return
    with suppress(InputError), reading(path) as database:
        version_of(database)


def journal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def connect(path: Path) -> sqlite3.Connection:
    """Connects to an existing file, for reading only if the file is read-only."""
    return sqlite3.connect(f"{uri_of(path.absolute())}?mode=rw", uri=True, timeout=2)


def uri_of(path: PurePath) -> str:
    """A path as an SQLite URI. A Windows share's server goes in the path, not the host."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _check_header(path: Path) -> None:
    """Checks a file's header, since SQLite would accept an empty or a foreign database."""
    size = path.stat().st_size
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    page_bytes, pages, version, application = (
        int.from_bytes(header[start:end], "big")
        for start, end in ((16, 18), (28, 32), (60, 64), (68, 72))
    )
    interrupted = journal_of(path).exists()
    if not header:
        raise InputError("the file is empty", path)
    whole_header = len(header) == _HEADER_BYTES
    if not _SQLITE.startswith(header[:16]) or (whole_header and application != APPLICATION_ID):
        raise InputError("this is not a gazepen document", path)
    if version > FORMAT_VERSION:
        raise InputError(NEWER_FORMAT, path)
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(f"a document may be at most {MAX_DOCUMENT_BYTES >> 30} GB", path)
    if not whole_header or (size < page_bytes * pages and not interrupted):
        raise InputError("the document is cut short: its end is missing", path)
