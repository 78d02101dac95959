"""Tells what kind of file something is, by its name and by its content."""

import re
import zipfile
from pathlib import Path
from typing import NamedTuple

HEAD_BYTES = 64 * 1024


class FileKind(NamedTuple):
    """A kind of file that gazepen writes."""

    name: str
    """The kind's name in messages, with its article."""
    suffixes: tuple[str, ...]
    signature: bytes | None = None
    """A regular expression that the start of such a file matches."""


_PROLOGUE = rb"(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*-->|<!doctype[^>]*>)*"

DOCUMENT = FileKind("a gazepen document", (".gazepen",), rb"SQLite format 3\x00.{52}GzPn")
RECORDING = FileKind("a recording or script", (".jsonl",), rb'\s*\{[^\n]*"gazepen"\s*:')
JOURNAL = FileKind("study data", (".ndjson",), rb'\s*\{[^\n]*"entry"\s*:')
PARTICIPANT_FILE = FileKind("a participant's file", (".gazepen-study",))
RESULTS_FILE = FileKind("a participant's results", (".gazepen-results",))
MODEL = FileKind("a model", (".npz",))
TABLE = FileKind("a table", (".csv",))
PDF = FileKind("a PDF", (".pdf",), rb"%PDF-")
PNG = FileKind("a PNG picture", (".png",), rb"\x89PNG\r\n")
JPEG = FileKind("a JPEG picture", (".jpg", ".jpeg"), rb"\xff\xd8\xff")
GIF = FileKind("a GIF", (".gif",), rb"GIF8[79]a")
SVG = FileKind("an SVG picture", (".svg",), _PROLOGUE + rb"<svg\b")
HTML = FileKind("an HTML page", (".html", ".htm"), _PROLOGUE + rb"<html\b")
KINDS = (
    DOCUMENT,
    RECORDING,
    JOURNAL,
    PARTICIPANT_FILE,
    RESULTS_FILE,
    MODEL,
    TABLE,
    PDF,
    PNG,
    JPEG,
    GIF,
    SVG,
    HTML,
)


def kind_by_name(path: Path) -> FileKind | None:
    return next((kind for kind in KINDS if path.suffix.lower() in kind.suffixes), None)


def kind_by_content(path: Path) -> FileKind | None:
    """The kind of a file by its content, or None if it is unknown or a table of text."""
    head = read_head(path)
    for kind in KINDS:
        if kind.signature and re.match(kind.signature, head, re.DOTALL | re.IGNORECASE):
            return kind
    try:
        with zipfile.ZipFile(path) as archive:
            return MODEL if "gazepen.npy" in archive.namelist() else None
    except zipfile.BadZipFile:
        return None


def read_head(path: Path) -> bytes:
    """The start of a file, without a UTF-8 byte order mark."""
    with path.open("rb") as file:
        return file.read(HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
