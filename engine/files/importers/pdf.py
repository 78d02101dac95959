"""Reading and rendering PDF files with PDFium.

Its form and script engines are never started, so nothing in a file is run or fetched. It is not
thread-safe, so all use of it is in this module, under one lock.
"""

import atexit
import threading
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
    from pypdfium2 import PdfBitmap, PdfiumError, raw

    left, top, width, height = part or (0, 0, *size)
    with _lock:
        try:
            page = _reader.page(data, index)
        except PdfiumError as error:
            raise InputError(f"page {index + 1} of this PDF is damaged") from error
        bitmap = PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
        raw.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xFFFFFFFF)
        raw.FPDF_RenderPageBitmap(bitmap, page, -left, -top, *size, 0, raw.FPDF_ANNOT)
        image = Image.frombytes("RGB", (width, height), bitmap.buffer, "raw", "BGRX")
        bitmap.close()
    return image


def _open(data: bytes) -> Any:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    if b"%PDF-" not in data[:1029]:
        raise InputError("not a PDF")
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError(LOCKED if locked else DAMAGED) from error


class _OpenFile:
    """The file that was rendered last, with its latest pages still parsed."""

    def __init__(self) -> None:
        self._data = b""
        self._document: Any = None
        self._pages: dict[int, Any] = {}
        self._parsed = 0

    def page(self, data: bytes, index: int) -> Any:
        if data != self._data or self._parsed > _PAGES_BEFORE_REOPENING:
            self.close()
            self._document, self._data = _open(data), data
            atexit.register(self.close)  # Or the library complains of it.
        if index not in self._pages:
            if len(self._pages) == _PAGES_KEPT:
                self._pages.pop(next(iter(self._pages))).close()
            self._pages[index] = self._document[index]
            self._parsed += 1
        return self._pages[index]

    def close(self) -> None:
        if self._document is not None:
            atexit.unregister(self.close)
            self._document.close()
        self._data, self._document, self._pages, self._parsed = b"", None, {}, 0


_reader = _OpenFile()
