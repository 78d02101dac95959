"""A user's own PDF file, opened so that its pages are those that the window shows."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pikepdf
from pikepdf import Dictionary, Matrix, Name

from ....engine.errors import InputError
from ....engine.files.importers import pdf as pdf_files
from ....engine.numeric.geometry import Rect

# pikepdf warns of harmless flaws in a file, which the user can do nothing about.
warnings.filterwarnings("ignore", "This document has .* widget|Unexpected end of stream")

SPOILT = (pikepdf.PdfError, TypeError, ValueError, LookupError, AttributeError, ZeroDivisionError)
"""The exceptions that a malformed value in a PDF can raise wherever it is used."""

_LETTER = Rect(0, 0, 612, 792)
"""The size that readers give a page whose own size makes no sense."""
_HARMLESS_ACTIONS = (Name.GoTo, Name.URI, Name.Named)
"""Actions that only follow a link when the reader clicks it."""
_UNIT_SQUARE_TO_PAGE = {
    0: Matrix(1, 0, 0, -1, 0, 1),
    90: Matrix(0, 1, 1, 0, 0, 0),
    180: Matrix(-1, 0, 0, 1, 1, 0),
    270: Matrix(0, -1, -1, 0, 1, 1),
}
"""For each page rotation, the matrix from the displayed page (y down) to the stored one (y up)."""


def opened(data: bytes) -> pikepdf.Pdf:
    """Opens a PDF, and rebuilds it from its readable pages if its page tree is damaged."""
    count = len(pdf_files.page_sizes(data))
    with suppress(*SPOILT):
        pdf = pikepdf.open(io.BytesIO(data))
        if len(pdf.pages) == count:
            return pdf
    return _rebuilt(data)


def _rebuilt(data: bytes) -> pikepdf.Pdf:
    from pypdfium2 import PdfDocument, PdfiumError

    with pdf_files.opened(data) as file:
        copy = PdfDocument.new()
        try:
            copy.import_pages(file.document)
            copy.save(saved := io.BytesIO())
        except PdfiumError as error:
            raise InputError(pdf_files.DAMAGED) from error
        finally:
            copy.close()
    with reporting_damage():
        return pikepdf.open(saved)


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except SPOILT as error:
        raise InputError(pdf_files.DAMAGED) from error


def disarm(pdf: pikepdf.Pdf) -> Iterator[None]:
    """Removes scripts and automatic actions from a PDF."""
    drop(pdf.Root, "/OpenAction")
    for count, item in enumerate(pdf.objects):
        _disarm(item)
        if count % 10 == 0:
            yield


def _disarm(item: object) -> None:
    """Removes scripts and unsafe actions from one object and its direct children."""
    if isinstance(item, Dictionary):
        drop(item, "/AA", "/JavaScript", "/JS", "/XFA")
        action = item.get("/A")
        if isinstance(action, Dictionary) and "/S" in action:
            drop(action, "/Next")
            if action.S not in _HARMLESS_ACTIONS:
                drop(item, "/A")
        children = [child for _, child in item.items()]
    else:
        children = list(iter(item)) if isinstance(item, pikepdf.Array) else []
    for child in children:
        if isinstance(child, pikepdf.Object) and not child.is_indirect:
            _disarm(child)


def drop(dictionary: pikepdf.Object, *keys: str) -> None:
    """Deletes those of `keys` that a PDF dictionary has."""
    for key in keys:
        if key in dictionary:
            del dictionary[key]


def dictionaries_in(value: object) -> list[pikepdf.Object]:
    """The dictionaries of an array, or a dictionary by itself. Anything else holds none."""
    members = list(iter(value)) if isinstance(value, pikepdf.Array) else [value]
    return [member for member in members if isinstance(member, Dictionary)]


def rect_of(box: object) -> Rect:
    """A PDF rectangle as a `Rect`, which is empty if the value is missing or malformed."""
    with suppress(*SPOILT):
        if isinstance(box, pikepdf.Array):
            left, bottom, right, top = map(float, iter(box))
            return Rect.spanning((left, bottom), (right, top))
    return Rect(0, 0, 0, 0)


def box_of(rect: Rect) -> list[float]:
    """A `Rect` as a PDF rectangle: its least x and y, and then its greatest."""
    return [round(side, 3) for side in (rect.x, rect.y, rect.right, rect.bottom)]


def shown_box(page: pikepdf.Page) -> Rect:
    """What a reader shows of a page, in the page's own coordinates."""
    media, crop = (rect_of(page.obj.get(key)) for key in ("/MediaBox", "/CropBox"))
    media = media if min(media[2:]) > 0 else _LETTER
    return crop.clipped(media) if min(crop[2:]) > 0 and crop.overlaps(media) else media


def rotation_of(page: pikepdf.Page) -> int:
    with suppress(*SPOILT):
        return int(int(page.obj.get("/Rotate", 0)) / 90) % 4 * 90
    return 0


def onto_page(rect: Rect, page: pikepdf.Page) -> Matrix:
    """The matrix that maps `rect`, with y downwards, onto the page as it is displayed."""
    box = shown_box(page)
    to_unit_square = inverse(Matrix(rect.width, 0, 0, rect.height, rect.x, rect.y))
    to_box = Matrix(box.width, 0, 0, box.height, box.x, box.y)
    return to_unit_square @ _UNIT_SQUARE_TO_PAGE[rotation_of(page)] @ to_box


def moved(rect: Rect, matrix: Matrix) -> Rect:
    """A rectangle transformed by a matrix that rotates only by multiples of 90 degrees."""
    return Rect.spanning(matrix.transform(rect.corners[0]), matrix.transform(rect.corners[2]))


def inverse(matrix: Matrix) -> Matrix:
    """The inverse matrix. pikepdf's own gets the translation wrong, in version 10.12 at least."""
    a, b, c, d, e, f = matrix.shorthand
    return Matrix(
        *(term / (a * d - b * c) for term in (d, -b, -c, a, c * f - d * e, b * e - a * f))
    )
