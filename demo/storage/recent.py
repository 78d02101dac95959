"""The documents and catalogs that the user has opened on this machine."""

import logging
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...engine.document.database import recover
from ...engine.document.store import SUFFIX
from ...engine.errors import InputError, explained
from ...engine.files.output import replacing
from .drafts import all_drafts, is_draft, modified_s, name_of, renamed_draft
from .home import home

MOST_REMEMBERED = 100

_DOCUMENTS, _CATALOGS = "recent-documents", "recent-catalogs"
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
"""The characters that Windows, macOS or Linux forbids in a file's name."""

log = logging.getLogger(__name__)


class RecentDocument(NamedTuple):
    """A document or draft, as the Open dialog lists it."""

    modified_s: float
    path: Path

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def place(self) -> str:
        return "Drafts" if is_draft(self.path) else self.path.parent.name


def recent_documents() -> list[RecentDocument]:
    """All drafts, and the remembered documents that are still there, newest first."""
    found = (
        RecentDocument(modified_s(path), path) for path in {*all_drafts(), *_remembered(_DOCUMENTS)}
    )
    return sorted((each for each in found if each.modified_s), reverse=True)


def remember(path: Path) -> None:
    _remember(_DOCUMENTS, path.resolve())


def remember_catalog(path: Path) -> None:
    _remember(_CATALOGS, path.absolute())


def find_catalog(path: Path) -> Path:
    """A document's catalog: `path` if it exists, or else the only recent catalog of that name.

    A document holds no absolute path, so this finds the catalog of one that was moved alone.
    """
    if os.path.exists(path):  # noqa: PTH110
        return path
    known = [each for each in _remembered(_CATALOGS) if each.name == path.name]
    present = list(filter(os.path.exists, known))
    return present[0] if len(present) == 1 else path


def rename(path: Path, name: str) -> Path:
    """Gives a document another name in the same folder. It never replaces a file."""
    name = name.removesuffix(SUFFIX)
    if forbidden := _FORBIDDEN.search(name):
        raise InputError(f"a name cannot hold {forbidden[0]!r}")
    if not name or name.startswith("."):
        raise InputError("a name cannot be empty, or start with a dot")
    new = renamed_draft(path, name) if is_draft(path) else path.with_name(name + SUFFIX)
    same_file = new.name.casefold() == path.name.casefold() and new.exists() and new.samefile(path)
    if os.path.lexists(new) and not same_file:
        raise InputError(f"there is already a {new.name}")
    recover(path)
    recover(new)
    path.rename(new)
    if not is_draft(new):
        remember(new)
    return new


def _remember(list_name: str, path: Path) -> None:
    """Puts a path first in a list, which is read afresh since other windows add to it too."""
    paths = list(dict.fromkeys([path, *_remembered(list_name)]))[:MOST_REMEMBERED]
    try:
        with replacing(home() / list_name, 0o600, wait=False) as partial:
            partial.write_bytes(b"\0".join(map(os.fsencode, paths)))
    except OSError as error:
        log.warning("%s; the list of recent files was not saved", explained(error))


def _remembered(list_name: str) -> list[Path]:
    with suppress(OSError, ValueError):
        names = (home() / list_name).read_bytes().split(b"\0")
        return [Path(os.fsdecode(name)) for name in names if name]
    return []
