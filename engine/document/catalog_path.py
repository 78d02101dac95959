"""How a document's file names its catalog, without naming the user or the machine's folders."""

import os
from contextlib import suppress
from pathlib import Path, PurePath, PureWindowsPath


def shareable_path(catalog: str, document: Path) -> str:
    """The way from the document's folder to the catalog, or else only the catalog's name.

    The way is left out if it passes through the root or a folder with the user's name, since it
    would then tell as much as the absolute path.
    """
    target, folder = Path(catalog), document.resolve().parent
    if (name := PureWindowsPath(catalog).name) != target.name:  # A Windows path on another system.
        return name
    with suppress(ValueError, RuntimeError):  # They are on two drives, or the user has no home.
        target = target.parent.resolve() / target.name
        way = PurePath(os.path.relpath(target, folder))
        at_root = len(Path(os.path.commonpath([target, folder])).parts) == 1
        user = Path.home().name.casefold()
        if not (at_root and ".." in way.parts) and user not in map(str.casefold, way.parts):
            return way.as_posix()
    return name


def absolute_path(stored: str, document: Path, old_folder: str | None) -> str:
    """Where a stored path leads from the document's present place.

    Format version 2 stored an absolute path, and the document's folder at the time as `old_folder`.
    """
    if old_folder is not None:
        if os.path.exists(stored):  # noqa: PTH110
            return stored
        with suppress(ValueError):
            stored = os.path.relpath(stored, old_folder)
    return os.path.normpath(document.resolve().parent / stored)
