"""The documents that the user has worked on: listing, renaming and removing them."""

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

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
"""What some system refuses in a file's name."""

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
    found = (RecentDocument(modified_s(path), path) for path in {*all_drafts(), *_remembered()})
    return sorted((each for each in found if each.modified_s), reverse=True)


def remember(path: Path) -> None:
    """The list is read afresh each time, since other windows add to it too."""
    paths = list(dict.fromkeys([path.resolve(), *_remembered()]))[:MOST_REMEMBERED]
    try:
        with replacing(_list_file(), 0o600, wait=False) as partial:
            partial.write_bytes(b"\0".join(map(os.fsencode, paths)))
    except OSError as error:
        log.warning("%s; recent documents were not saved", explained(error))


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


def _remembered() -> list[Path]:
    with suppress(OSError, ValueError):
        return [Path(os.fsdecode(name)) for name in _list_file().read_bytes().split(b"\0") if name]
    return []


def _list_file() -> Path:
    return home() / "recent-documents"
