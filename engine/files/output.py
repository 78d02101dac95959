"""Writing a file so that nothing of value is replaced, and a failure leaves the old one whole."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError
from .kinds import (
    DOCUMENT,
    JOURNAL,
    RECORDING,
    TABLE,
    FileKind,
    kind_by_content,
    kind_by_name,
    read_head,
)

_NEVER_REPLACED = (DOCUMENT, RECORDING, JOURNAL)
_PARTIAL_NAME = re.compile(r"\..*\.(?P<process>\d{1,9})\.partial(?P<suffix>\.[^.]*?)?(-journal)?")


def check_output(
    path: Path,
    inputs: Iterable[Path | bytes | None] = (),
    *,
    kind: FileKind | None = None,
    columns: Sequence[str] = (),
) -> None:
    """Raises `InputError` unless `path` is a safe place for an output. Call it before the work.

    An output replaces only an empty file or one of its own kind, and never a document, a
    recording, study data or one of `inputs`, given as paths or as what the files hold.
    `kind` is needed only where the name's ending does not give it. A table is of the same kind as
    another only if both start with `columns`.
    """
    named = kind_by_name(path)
    kind = kind or named
    if named and named != kind and named in _NEVER_REPLACED:
        raise InputError(f"a name that ends in {path.suffix} is kept for {named.name}", path)
    target = _target(path)
    if any(each.exists() and not each.is_file() for each in (path, target)):
        raise InputError(f"this is {'a folder' if path.is_dir() else 'not a file'}", path)
    if target.exists():
        if any(source and _is_same(target, source) for source in inputs):
            raise InputError("this is one of the inputs; choose another name", path)
        found = TABLE if columns and _is_table_of(target, columns) else kind_by_content(target)
        if target.stat().st_size and (found is None or found != kind or found in _NEVER_REPLACED):
            what = found.name if found else "a file of another kind"
            raise InputError(f"this would replace {what}; choose another name", path)
        if not os.access(target, os.W_OK):
            raise InputError("the file is read-only", path)
    folder = next(parent for parent in target.parents if parent.exists())
    if not folder.is_dir():
        raise InputError(f"{folder.name} is not a folder", path)
    if not os.access(folder, os.W_OK):
        raise InputError("its folder is read-only", path)


def _is_same(path: Path, source: Path | bytes) -> bool:
    if isinstance(source, bytes):
        return path.stat().st_size == len(source) and path.read_bytes() == source
    return source.exists() and source.samefile(path)


def _is_table_of(path: Path, columns: Sequence[str]) -> bool:
    headings = read_head(path).partition(b"\n")[0].rstrip().split(b",")
    return headings[: len(columns)] == [column.encode() for column in columns]


@contextmanager
def replacing(path: Path, mode: int | None = None, *, wait: bool = True) -> Iterator[Path]:
    """Yields a temporary path, which atomically replaces `path` if no error is raised.

    A link is written through. The file keeps its permissions, less any that `mode` lacks.
    Without `wait` it returns sooner, but a power cut may then cost the file.
    """
    target = _target(path)
    partial = target.with_name(f".{target.stem[:40]}.{os.getpid()}.partial{path.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)  # A killed process may have had the same number.
        _remove_abandoned(target.parent, path.suffix)
        old = target.stat() if target.exists() else None
        if old:
            partial.touch(0o600)
        elif mode is not None:
            partial.touch(mode)
        yield partial
        if wait:
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
        if old:
            _take_over(partial, old, 0o777 if mode is None else mode)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        if partial.exists():
            partial.unlink()


def write_whole(path: Path, parts: Sequence[bytes | memoryview]) -> None:
    """Replaces `path` as `replacing` does, with a file that holds these parts.

    On Linux the file has no name until it is whole, so a killed process leaves nothing behind.
    """
    if sys.platform == "linux":
        with suppress(OSError):  # Some file systems have no such files. Other errors recur below.
            target = _target(path)
            mode = 0o600 if target.exists() else 0o666
            with os.fdopen(os.open(target.parent, os.O_TMPFILE | os.O_WRONLY, mode), "wb") as file:
                file.writelines(parts)
                file.flush()
                os.fsync(number := file.fileno())
                with replacing(path, wait=False) as partial:
                    partial.unlink(missing_ok=True)
                    # Python follows the link in /proc only if it is given a `src_dir_fd`.
                    os.link(f"/proc/self/fd/{number}", partial, src_dir_fd=number)
            return
    with replacing(path) as partial, partial.open("wb") as file:
        file.writelines(parts)


def _remove_abandoned(folder: Path, suffix: str) -> None:
    """Removes the partial files that killed gazepen processes have left in a folder."""
    with suppress(OSError):
        for found in filter(None, map(_PARTIAL_NAME.fullmatch, os.listdir(folder))):  # noqa: PTH208
            import psutil  # There is hardly ever such a file.

            ending = found["suffix"] or ""
            ours = ending == suffix or kind_by_name(Path(f"name{ending}"))
            if ours and not psutil.pid_exists(int(found["process"])):
                (folder / found[0]).unlink()


def _take_over(partial: Path, old: os.stat_result, mode: int) -> None:
    """Gives the new file the old one's owner and permissions, where the file system has any."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(partial, old.st_uid, old.st_gid)
    with suppress(OSError):
        partial.chmod(stat.S_IMODE(old.st_mode) & mode)


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))
