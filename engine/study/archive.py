"""The ZIP archives that go to a participant and come back. Names in them are never trusted."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ..errors import InputError
from ..files.output import replacing

MAX_MEMBERS = 200_000

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,
    msgspec.DecodeError,
)


def write_archive(path: Path, members: Mapping[str, bytes | Path]) -> None:
    """Writes an archive atomically, from each member's name and its bytes or source file."""
    with (
        replacing(path) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else content.read_bytes())


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Reads a member, unpacking no more than its declared size."""
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size)


@contextmanager
def reading_archive(path: Path, what: str, most_bytes: int) -> Iterator[zipfile.ZipFile]:
    """Opens an archive, and turns any damage that is found in it into an `InputError`.

    `what` names the kind of file in the error's message.
    """
    too_large = InputError(f"{what} may hold at most {most_bytes >> 20:,} MB", path)
    if path.stat().st_size > most_bytes:
        raise too_large
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS or sum(each.file_size for each in members) > most_bytes:
                raise too_large
            methods = {each.compress_type for each in members}
            unusual = methods - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
            if unusual or any(each.header_offset < 0 for each in members):
                raise zipfile.BadZipFile
            yield archive
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"this is not {what}, or is damaged; ask for a new copy", path) from error
