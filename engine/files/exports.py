"""Writes pictures, PDFs and reports, replacing only gazepen's own exports unless forced.

An export is marked by a comment near its end, which holds a checksum of all before it. A file that
another program has changed since is the user's own work, and its mark no longer holds.
"""

import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from .importers.pictures import metadata, without_metadata
from .kinds import GIF, HTML, JPEG, PDF, PNG, SVG, FileKind, kind_by_name
from .output import check_output, write_whole

_MARK = b"Exported by gazepen, checksum %08x"


class ForeignFileError(InputError):
    """An export would replace a file that gazepen did not write."""


class _Comment(NamedTuple):
    """Where and how a comment is inserted in a file format, without any other change."""

    before: bytes
    """The comment is inserted before the last occurrence of these bytes."""
    holding: Callable[[bytes], bytes]


_COMMENTS: dict[FileKind | None, _Comment] = {
    PDF: _Comment(b"startxref", lambda words: b"%%%b\n" % words),
    SVG: _Comment(b"</svg>", lambda words: b"<!-- %b -->\n" % words),
    HTML: _Comment(b"</html>", lambda words: b"<!-- %b -->\n" % words),
    PNG: _Comment(b"\0\0\0\0IEND", lambda words: metadata.png_chunk(b"tEXt", b"Comment\0" + words)),
    GIF: _Comment(b";", lambda words: b"\x21\xfe%c%b\0" % (len(words), words)),
    JPEG: _Comment(b"\xff\xd9", lambda words: b"\xff\xfe\0%c%b" % (len(words) + 2, words)),
}


def check_export(
    path: Path,
    inputs: Iterable[Path | bytes | None] = (),
    *,
    kind: FileKind | None = None,
    columns: Sequence[str] = (),
    force: bool = False,
) -> None:
    """Raises `InputError` as `check_output` does, or if the file is not an unchanged export.

    `inputs` that are bytes are the files that a document holds. With `force`, those files and
    foreign ones may be replaced.
    """
    inputs = [each for each in inputs if not (force and isinstance(each, bytes))]
    check_output(path, inputs, kind=kind, columns=columns)
    comment = _COMMENTS.get(kind or kind_by_name(path))
    if force or comment is None or not path.exists() or not (data := path.read_bytes()):
        return
    if _is_picture_among(data, [each for each in inputs if isinstance(each, bytes)]):
        raise InputError("the document shows this picture; choose another name", path)
    start = data.rfind(comment.before) - len(comment.holding(_MARK % 0))
    if not data.startswith(comment.holding(_MARK % zlib.crc32(data[:start])), start):
        cause = "gazepen did not export this, or it was changed since"
        raise ForeignFileError(f"{cause}; choose another name, or use --force", path)


def write_export(path: Path, data: bytes, kind: FileKind | None = None) -> None:
    """Writes an export atomically, with gazepen's mark if its format has comments.

    The format is `kind`, or else the one that the file's name implies.
    """
    comment, view = _COMMENTS.get(kind or kind_by_name(path)), memoryview(data)
    end = data.rindex(comment.before) if comment else len(data)
    mark = comment.holding(_MARK % zlib.crc32(view[:end])) if comment else b""
    write_whole(path, [view[:end], mark, view[end:]])


def _is_picture_among(data: bytes, held: list[bytes]) -> bool:
    """Whether a file is one of the `held` pictures, which are stored without their metadata."""
    with suppress(InputError):
        return bool(held) and without_metadata(data) in held
    return False
