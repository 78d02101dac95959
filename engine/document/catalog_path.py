"""How a document's file names its catalog, without naming the user or the machine's folders."""

import os
from contextlib import suppress
from pathlib import Path, PurePath, PureWindowsPath


def shareable_path(catalog: str, document: Path) -> str:
    """The catalog's path relative to the document's folder, or else only its name.

    The name alone is given if the path passes through the root or a folder with the user's name,
    since it would then reveal as much as the absolute path.
    """
    target, folder = Path(catalog), document.resolve().parent
    if (name := PureWindowsPath(catalog).name) != target.name:  # A Windows path on another system.
        return name
    with suppress(ValueError, RuntimeError):  # The paths are on two drives, or there is no home.
        target = target.parent.resolve() / target.name
        way = PurePath(os.path.relpath(target, folder))
        at_root = len(Path(os.path.commonpath([target, folder])).parts) == 1
        user = Path.home().name.casefold()
        if not (at_root and ".." in way.parts) and user not in map(str.casefold, way.parts):
            return way.as_posix()
    return name


def absolute_path(stored: str, document: Path, old_folder: str | None) -> str:
    """Resolves a stored catalog path against the document's present folder.

    Format version 2 stored an absolute path, and the document's folder at the time as `old_folder`.
    """
    if old_folder is not None:
        if os.path.exists(stored):  # noqa: PTH110
            return stored
        with suppress(ValueError):
            stored = os.path.relpath(stored, old_folder)
    return os.path.normpath(document.resolve().parent / stored)
