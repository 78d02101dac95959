"""Drafts: documents that the user has not named, and copies that rescue unsaved work."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from ...engine.document import store
from ...engine.document.document import Document
from ...engine.errors import InputError
from .home import home

UNNAMED = "Draft"
LONGEST_NAME = 40

_STAMP = re.compile(r" \d{4}-\d\d-\d\d \d\d\.\d\d [0-9a-f]{4}$")


def drafts_folder() -> Path:
    return home() / "drafts"


def is_draft(path: Path) -> bool:
    return path.parent == drafts_folder()


def new_draft(name: str = UNNAMED) -> Path:
    """An unused path for a draft, in a folder that only the user can read."""
    with suppress(OSError):  # A failure here is reported by the first save.
        drafts_folder().mkdir(parents=True, exist_ok=True)
        drafts_folder().chmod(0o700)
    stamp = f"{time.strftime('%Y-%m-%d %H.%M')} {secrets.token_hex(2)}"
    return drafts_folder() / f"{name[:LONGEST_NAME]} {stamp}{store.SUFFIX}"


def renamed_draft(path: Path, name: str) -> Path:
    """The path that a draft would have under another name."""
    stamp = path.stem[len(_STAMP.sub("", path.stem)) :]
    return path.with_name(f"{name}{stamp}{store.SUFFIX}")


def name_of(path: Path) -> str:
    """The name shown for a document: its file's stem, without a draft's timestamp."""
    stem = _STAMP.sub("", path.stem) if is_draft(path) else path.stem
    return stem.encode(errors="replace").decode()


def all_drafts() -> list[Path]:
    return [path for path in drafts_folder().glob(f"*{store.SUFFIX}") if path.name[0] != "."]


def rescue_of(path: Path, document: Document) -> Path | None:
    """The latest draft that stood in for this file, if it differs from what the file holds."""
    name = path.stem[:LONGEST_NAME]
    named_alike = [each for each in all_drafts() if _STAMP.sub("", each.stem) == name]
    for draft in sorted(named_alike, key=modified_s, reverse=True):
        with suppress(InputError, OSError):
            if (
                store.may_rescue(draft, path.resolve())
                and store.read_document(draft).document != document
            ):
                return draft
    return None


def modified_s(path: Path) -> float:
    """When a file was last written, or 0 if it is gone."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
