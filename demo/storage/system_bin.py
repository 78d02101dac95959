"""Moving a file to the system's bin, and never deleting it for good."""

import ctypes
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from ...engine.document.database import recover
from ...engine.errors import InputError

SILENTLY_DELETES = sys.platform == "win32"
"""Whether the system may delete a file outright and report success, as Windows does.

That happens if the Recycle Bin is missing, switched off or too small.
"""

_DRIVE_FIXED = 3


def move_to_bin(path: Path) -> None:
    """Moves a document to the bin. If it cannot be restored from there, it stays where it is."""
    from send2trash import send2trash

    recover(path)
    try:
        with _restoring_unless_binned(path) if SILENTLY_DELETES else nullcontext():
            send2trash(path)
    except OSError as error:
        raise InputError("it cannot be moved to the system's bin", path) from error


@contextmanager
def _restoring_unless_binned(path: Path) -> Iterator[None]:
    """Keeps the file under a second name until the bin is seen to have taken it."""
    before = windows_bin(path)
    spare = path.with_name(f"{path.stem} {secrets.token_hex(4)}{path.suffix}")
    try:
        try:
            os.link(path, spare)
        except OSError:  # FAT has no links.
            shutil.copy2(path, spare)
        yield
        if windows_bin(path) == before:
            raise OSError("the bin did not take it")
    except BaseException:
        if path.exists():
            spare.unlink(missing_ok=True)
        else:
            spare.rename(path)
        raise
    spare.unlink()


def windows_bin(path: Path) -> tuple[int, int]:
    """The bytes and items in the bin of this path's drive. Raises `OSError` if it has none."""
    drive = path.resolve().anchor
    info = (ctypes.c_int64 * 3)(24)  # SHQUERYRBINFO: its own size, the bytes and the items.
    fixed = ctypes.CDLL("kernel32.dll").GetDriveTypeW(drive) == _DRIVE_FIXED
    if not fixed or ctypes.CDLL("shell32.dll").SHQueryRecycleBinW(drive, info):
        raise OSError("this drive has no bin")
    return info[1], info[2]
