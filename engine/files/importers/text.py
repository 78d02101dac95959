"""Opens a table's file as text, whether it is plain, packed with gzip or a workbook."""

import codecs
import csv
import gzip
import inspect
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO

from ...errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

EXAMINED_BYTES = 32 * 2**20
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MAX_TEXT_BYTES = 2**34
"""The most that a gzip file may unpack to."""
MAX_UNPACKED_BYTES = 2**30
"""The most that a workbook may unpack to."""
MAX_SHEET_CELLS = 50_000_000

_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"')


def texts_in(
    path: Path, encoding: str | None = None, max_bytes: int = MAX_TEXT_BYTES
) -> Iterator[TextIO]:
    """The file itself, or each visible sheet of a workbook as CSV. The caller closes them."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        yield from _sheets(path)
    else:
        yield open_text(path, encoding, max_bytes)


def open_text(path: Path, encoding: str | None = None, max_bytes: int = MAX_TEXT_BYTES) -> TextIO:
    """Opens a file of text in this encoding, or else in the one that chardet finds likeliest."""
    name = checked_encoding(encoding, path) if encoding else _detected_encoding(path)
    name = "utf-8-sig" if name == "utf-8" else name  # This reads text with or without a BOM.
    return io.TextIOWrapper(_open_bytes(path, max_bytes), name, errors="replace")


def checked_encoding(name: str, path: Path | None = None) -> str:
    """Python's own name for a text encoding that the user named."""
    try:
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        cause = f"{name!r} is not an encoding; examples are utf-8, cp1252 and cp1250"
        raise InputError(cause, path) from None
    return codecs.lookup(name).name


def _detected_encoding(path: Path) -> str:
    import chardet  # It takes 0.1 s to load, which a file of known encoding is spared.

    with _open_bytes(path, MAX_TEXT_BYTES) as file:
        found = chardet.detect(
            file.read(EXAMINED_BYTES),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=EXAMINED_BYTES,
        )["encoding"]
    return "utf-8" if found in (None, "ascii") else codecs.lookup(str(found)).name


def _open_bytes(path: Path, max_bytes: int) -> BinaryIO:
    file = path.open("rb")
    if file.peek(2).startswith(b"\x1f\x8b"):
        return io.BufferedReader(_Unpacker(file, path, max_bytes))
    return file


class _Unpacker(io.RawIOBase):
    """The content of a gzip file, up to a limit. Damage is an `InputError`."""

    def __init__(self, file: BinaryIO, path: Path, max_bytes: int) -> None:
        self._file, self._path, self._max_bytes = file, path, max_bytes
        self._content = gzip.GzipFile(fileobj=file)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._content.tell() > self._max_bytes:
            raise InputError(f"it unpacks to over {self._max_bytes >> 20:,} MB", self._path)
        try:
            return self._content.readinto(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise InputError("this gzip file is damaged or cut short", self._path) from None

    def close(self) -> None:
        self._file.close()
        super().close()


def _sheets(path: Path) -> Iterator[TextIO]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with path.open("rb") as file:
            if zipfile.is_zipfile(file):
                _check_size(zipfile.ZipFile(file), path)
            file.seek(0)
            workbook = CalamineWorkbook.from_filelike(file)
        # The releases for Python 3.10 load merged cells unasked, and lack the option.
        parameters = inspect.signature(workbook.get_sheet_by_name).parameters
        options: dict[str, Any] = dict.fromkeys(parameters.keys() & {"load_merged_cells"}, True)
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = _rows(workbook.get_sheet_by_name(sheet.name, **options))
                text = io.StringIO(newline=None)
                csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_shown, row) for row in rows)
                text.seek(0)
                yield text
    except (CalamineError, zipfile.BadZipFile):
        cause = "this workbook is damaged, has a password or is no workbook; save it again"
        raise InputError(cause, path) from None


def _rows(sheet: "CalamineSheet") -> list[list[Any]]:
    """A sheet's rows, with a cell that is merged down over several rows repeated in each."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _check_size(archive: zipfile.ZipFile, path: Path) -> None:
    """Refuses a workbook that is too large. Empty cells within a sheet take memory too."""
    cells = [0]
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            with archive.open(name) as sheet:
                if last := _LAST_CELL.search(sheet.read(4096)):
                    letters = enumerate(reversed(last[1]))
                    cells.append(sum((code - 64) * 26**at for at, code in letters) * int(last[2]))
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES or max(cells) > MAX_SHEET_CELLS:
        cause = f"a sheet may span {MAX_SHEET_CELLS:,} cells and 1 GB; save the table as CSV"
        raise InputError(cause, path)


def _shown(value: object) -> str:
    """A cell on one line, so that messages can name its row."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return " ".join(str(value).splitlines())
