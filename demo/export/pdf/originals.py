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

# pikepdf warns of flaws in the user's file, which are not theirs to mend and stop nothing.
warnings.filterwarnings("ignore", "This document has .* widget|Unexpected end of stream")

SPOILT = (pikepdf.PdfError, TypeError, ValueError, LookupError, AttributeError, ZeroDivisionError)
"""A spoilt value in a file comes to light as one of these, in whatever uses it."""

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
"""By how far a page is turned: from y downwards as it is shown, to y upwards as it is stored."""


def opened(data: bytes) -> pikepdf.Pdf:
    """The file as it is or, if its tree of pages is damaged, a new one of the pages that show."""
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
    """Takes out scripts, and all that a reader would do unasked."""
    drop(pdf.Root, "/OpenAction")
    for count, item in enumerate(pdf.objects):
        _disarm(item)
        if count % 10 == 0:
            yield


def _disarm(item: object) -> None:
    """Disarms one object and what it holds directly. Objects that it refers to have their turn."""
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
    for key in keys:
        if key in dictionary:
            del dictionary[key]


def dictionaries_in(value: object) -> list[pikepdf.Object]:
    """The dictionaries of an array, or a dictionary by itself. Anything else holds none."""
    members = list(iter(value)) if isinstance(value, pikepdf.Array) else [value]
    return [member for member in members if isinstance(member, Dictionary)]


def rect_of(box: object) -> Rect:
    """One of a file's rectangles, which has no area if it is missing or spoilt."""
    with suppress(*SPOILT):
        if isinstance(box, pikepdf.Array):
            left, bottom, right, top = map(float, iter(box))
            return Rect.spanning((left, bottom), (right, top))
    return Rect(0, 0, 0, 0)


def box_of(rect: Rect) -> list[float]:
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
    """Takes `rect`, with y downwards, to the page as it is shown."""
    box = shown_box(page)
    to_unit_square = inverse(Matrix(rect.width, 0, 0, rect.height, rect.x, rect.y))
    to_box = Matrix(box.width, 0, 0, box.height, box.x, box.y)
    return to_unit_square @ _UNIT_SQUARE_TO_PAGE[rotation_of(page)] @ to_box


def moved(rect: Rect, matrix: Matrix) -> Rect:
    """A rectangle after a matrix that turns by whole quarters, if at all."""
    return Rect.spanning(matrix.transform(rect.corners[0]), matrix.transform(rect.corners[2]))


def inverse(matrix: Matrix) -> Matrix:
    """The inverse matrix. pikepdf's own gets the translation wrong, in version 10.12 at least."""
    a, b, c, d, e, f = matrix.shorthand
    return Matrix(
        *(term / (a * d - b * c) for term in (d, -b, -c, a, c * f - d * e, b * e - a * f))
    )
