"""Reading and rendering PDF files with PDFium.

PDFium is built without a script engine and is given no way to fetch or open anything, so nothing in
a file is run. It is not thread-safe, so all use of it is under this module's lock.
"""

from __future__ import annotations

import atexit
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_float, c_int, c_uint
from pathlib import Path
from typing import Any

from cachetools import LRUCache, cached
from PIL import Image

from ...errors import InputError
from ...numeric.geometry import Point

SUFFIX = ".pdf"
MAX_PDF_BYTES = 256 * 2**20
MAX_PAGES = 10_000

LOCKED = "this PDF is locked with a password; save a copy without one"
DAMAGED = "this PDF is damaged or cut short"

_MOST_ELONGATED = 1000
_STEPS = 2**16
"""The page size for which PDFium is asked for positions, which it gives in whole pixels."""
_PAGES_KEPT = 4
_PAGES_BEFORE_REOPENING = 24
"""The pages to parse before reopening a file, since PDFium frees memory only on closing."""

_lock = threading.RLock()

# Silence pypdfium2's advice to use an XFA build: ordinary form fields show without one.
logging.getLogger("pypdfium2._helpers.document").setLevel(logging.ERROR)


def read_pdf(path: Path) -> bytes:
    """Reads a PDF's bytes, and raises `InputError` unless PDFium can open them."""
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
    """Each page's width and height in points, after its crop box and rotation."""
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
    """Renders a page at `size` pixels, or only a `part` of it: left, top, width and height."""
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
    """Opens a PDF under the module's lock. Keep no PDFium object after the block ends."""
    with _lock:
        _latest.hold(data)
        yield _latest


def shares(page: Any, point: Point) -> Point:
    """Converts a point from a page's own coordinates to shares of the page as it is shown."""
    from pypdfium2 import raw

    x, y = c_int(), c_int()
    raw.FPDF_PageToDevice(page, 0, 0, _STEPS, _STEPS, 0, *point, x, y)
    return x.value / _STEPS, y.value / _STEPS


def _open(data: bytes) -> Any:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    if b"%PDF-" not in data[:1029]:
        raise InputError("not a PDF")
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError(LOCKED if locked else DAMAGED) from error


def annotations_of(page: Any) -> Iterator[Any]:
    """A page's annotations. Each is valid until the next is asked for."""
    from pypdfium2 import raw

    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, index):
            try:
                yield annotation
            finally:
                raw.FPDFPage_CloseAnnot(annotation)


def _draw_bare_lines(page: Any) -> None:
    """Gives line and polygon annotations an appearance if they lack one, so that they show."""
    from pypdfium2 import raw

    kinds = raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_POLYLINE, raw.FPDF_ANNOT_POLYGON
    for each in annotations_of(page):
        kind = raw.FPDFAnnot_GetSubtype(each)
        if kind not in kinds or raw.FPDFAnnot_HasKey(each, b"AP"):
            continue
        points = (raw.FS_POINTF * max(raw.FPDFAnnot_GetVertices(each, None, 0), 2))()
        if kind == raw.FPDF_ANNOT_LINE:
            raw.FPDFAnnot_GetLine(each, points[0], points[1])
        else:
            raw.FPDFAnnot_GetVertices(each, points, len(points))
        colour, width = [c_uint() for _ in range(4)], c_float(1)
        raw.FPDFAnnot_GetColor(each, raw.FPDFANNOT_COLORTYPE_Color, *colour)
        raw.FPDFAnnot_GetBorder(each, c_float(), c_float(), width)
        rgb = " ".join(f"{level.value / 255:f}" for level in colour[:3])
        path = " ".join(f"{at.x:f} {at.y:f} {'l' if n else 'm'}" for n, at in enumerate(points))
        look = f"{rgb} RG {width.value:f} w {path} {'s' if kind == raw.FPDF_ANNOT_POLYGON else 'S'}"
        encoded = (raw.FPDF_WCHAR * (len(look) + 1))(*look.encode())
        raw.FPDFAnnot_SetAP(each, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, encoded)


class OpenFile:
    """A cache of the PDF that was used last, with its latest pages still parsed."""

    def __init__(self) -> None:
        self.document: Any = None
        self._data = b""
        self._pages: dict[int, Any] = {}
        self._parsed = 0

    def hold(self, data: bytes) -> None:
        """Makes this PDF the open one, reopening it if many pages have been parsed."""
        from pypdfium2 import raw

        if self.document is None or data != self._data or self._parsed > _PAGES_BEFORE_REOPENING:
            self.close()
            self.document, self._data = _open(data), data
            atexit.register(self.close)  # pypdfium2 warns of a document left open.
            if self.document.init_forms(raw.FPDF_FORMFILLINFO(version=2, xfa_disabled=True)):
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
            _draw_bare_lines(self._pages[index])
            self._parsed += 1
        return self._pages[index]

    def close(self) -> None:
        if self.document is not None:
            atexit.unregister(self.close)
            self.document.close()
        self._data, self.document, self._pages, self._parsed = b"", None, {}, 0


_latest = OpenFile()
