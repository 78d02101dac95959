"""Reading and rendering PDF files with PDFium.

PDFium is built without a script engine and is given no way to fetch or open anything, so nothing in
a file is run. It is not thread-safe, so all use of it is under this module's lock.
"""

from __future__ import annotations

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cachetools import LRUCache, cached
from PIL import Image

from ...errors import InputError

SUFFIX = ".pdf"
MAX_PDF_BYTES = 256 * 2**20
MAX_PAGES = 10_000

LOCKED = "this PDF is locked with a password; save a copy without one"
DAMAGED = "this PDF is damaged or cut short"

_MOST_ELONGATED = 1000
_PAGES_KEPT = 4
_PAGES_BEFORE_REOPENING = 24
"""PDFium keeps what it has parsed, scans included, until the file is closed."""

_lock = threading.RLock()


def read_pdf(path: Path) -> bytes:
    """The file's bytes, once they are known to open."""
    if path.stat().st_size > MAX_PDF_BYTES:
        raise InputError(f"a PDF may be at most {MAX_PDF_BYTES >> 20} MB", path)
    data = path.read_bytes()
    try:
        page_sizes(data)
    except InputError as error:
        raise InputError(error.cause, path) from error
    return data


def fingerprint(data: bytes) -> tuple[int, int]:
    """A key for caches that does not keep the file in memory."""
    return len(data), hash(data)


@cached(LRUCache(1024), fingerprint, threading.Lock())
def page_sizes(data: bytes) -> tuple[tuple[float, float], ...]:
    """Each page's width and height in points, as it is shown: cropped and turned."""
    from pypdfium2 import PdfiumError

    with _lock:
        document = _open(data)
        try:
            if len(document) > MAX_PAGES:
                raise InputError(f"a PDF may have at most {MAX_PAGES:,} pages")
            sizes = tuple(map(document.get_page_size, range(len(document))))
        except PdfiumError as error:
            raise InputError(DAMAGED) from error
        finally:
            document.close()
    if not all(0 < max(size) < _MOST_ELONGATED * min(size) for size in sizes):
        raise InputError(DAMAGED)
    return sizes


def render(
    data: bytes, index: int, size: tuple[int, int], part: tuple[int, int, int, int] | None = None
) -> Image.Image:
    """A page at this size in pixels, or the part of it with this left, top, width and height."""
    from pypdfium2 import PdfBitmap, raw

    left, top, width, height = part or (0, 0, *size)
    with opened(data) as file:
        page = file.page(index)
        bitmap = PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
        raw.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xFFFFFFFF)
        raw.FPDF_RenderPageBitmap(bitmap, page, -left, -top, *size, 0, raw.FPDF_ANNOT)
        if forms := file.document.formenv:
            raw.FPDF_FFLDraw(forms, bitmap, page, -left, -top, *size, 0, raw.FPDF_ANNOT)
        image = Image.frombytes("RGB", (width, height), bitmap.buffer, "raw", "BGRX")
        bitmap.close()
    return image


@contextmanager
def opened(data: bytes) -> Iterator[OpenFile]:
    """The file in PDFium, which no other thread uses meanwhile. Keep nothing of it afterwards."""
    with _lock:
        _latest.hold(data)
        yield _latest


def _open(data: bytes) -> Any:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    if b"%PDF-" not in data[:1029]:
        raise InputError("not a PDF")
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError(LOCKED if locked else DAMAGED) from error


class OpenFile:
    """The file that was used last, with its latest pages still parsed."""

    def __init__(self) -> None:
        self.document: Any = None
        self._data = b""
        self._pages: dict[int, Any] = {}
        self._parsed = 0

    def hold(self, data: bytes) -> None:
        from pypdfium2 import raw

        if self.document is None or data != self._data or self._parsed > _PAGES_BEFORE_REOPENING:
            self.close()
            self.document, self._data = _open(data), data
            atexit.register(self.close)  # Or the library complains of it.
            if self.document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
                self.document.init_forms()
                raw.FPDF_RemoveFormFieldHighlight(self.document.formenv)

    def page(self, index: int) -> Any:
        from pypdfium2 import PdfiumError

        if index not in self._pages:
            if len(self._pages) == _PAGES_KEPT:
                self._pages.pop(next(iter(self._pages))).close()
            try:
                self._pages[index] = self.document[index]
            except PdfiumError as error:
                raise InputError(f"page {index + 1} of this PDF is damaged") from error
            self._parsed += 1
        return self._pages[index]

    def close(self) -> None:
        if self.document is not None:
            atexit.unregister(self.close)
            self.document.close()
        self._data, self.document, self._pages, self._parsed = b"", None, {}, 0


_latest = OpenFile()
