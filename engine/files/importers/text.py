"""Opens a table's file as text, whether it is text in some encoding or a workbook."""

import csv
import inspect
import io
import locale
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from ...errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16"),
    *("cp1252", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gb18030", "cp949", "cp950"),
)
"""Those that Excel saves in, but for the ones below."""
LOCAL_ENCODINGS = {"cp1250", "cp1257", "cp1258", "cp874"}
"""In a short file chardet mistakes £ and é for their letters, so each counts only where it is the
system's own. That is where Excel saves in it."""

EXAMINED_BYTES = 32 * 2**20
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MAX_UNPACKED_BYTES = 2**30
MAX_SHEET_CELLS = 50_000_000

_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"')


def texts_in(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """The file itself, or each visible sheet of a workbook as CSV. The caller closes them."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        yield from _sheets(path)
    else:
        yield path.open(encoding=encoding or _encoding_of(path), errors="replace")


def _encoding_of(path: Path) -> str:
    import chardet  # It takes 0.1 s to load, which a file of known encoding is spared.

    with path.open("rb") as file:
        head = file.read(EXAMINED_BYTES)
    encodings = [*ENCODINGS, *LOCAL_ENCODINGS & {locale.getpreferredencoding(False)}]
    found = chardet.detect(head, max_bytes=EXAMINED_BYTES, include_encodings=encodings)
    return found["encoding"] or "utf-8"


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
    """A cell that is merged down over several rows, as a category may be, counts for each."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _check_size(archive: zipfile.ZipFile, path: Path) -> None:
    """A sheet is held in memory from its first cell to its last, however few are filled."""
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
