"""Reading version 1 of the document format, in which pictures kept their metadata."""

import sqlite3
from collections.abc import Iterator

import msgspec
from msgspec import structs

from ..errors import InputError
from ..files.importers.pictures import without_metadata
from .catalog_state import Shortlist
from .document import Entity
from .objects import AnyObject
from .objects.picture import Picture


def read_entities(database: sqlite3.Connection) -> Iterator[Entity]:
    """Reads the shortlist and the objects. Ink is stored as it is in version 2."""
    (shortlist,) = database.execute("SELECT shortlist FROM state").fetchone()
    yield msgspec.json.decode(shortlist, type=Shortlist)
    stored = database.execute("SELECT digest, data FROM pictures")
    pictures = {digest: _cleaned(data) for digest, data in stored}
    for fields, digest in database.execute("SELECT fields, picture FROM objects"):
        item = msgspec.json.decode(fields, type=AnyObject)
        has_picture = digest and isinstance(item, Picture)
        yield structs.replace(item, picture=pictures[digest]) if has_picture else item


def _cleaned(picture: bytes) -> bytes:
    """The picture without its metadata, or unchanged if it cannot be read."""
    try:
        return without_metadata(picture)
    except InputError:
        return picture
