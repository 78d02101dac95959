"""The pages of a user's own PDF file, as they go into an export."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import pikepdf
from pikepdf import Dictionary, Matrix, Name

from ...engine.errors import InputError
from ...engine.files.importers import pdf as pdf_files
from ...engine.numeric.geometry import Rect

_HARMLESS_ACTIONS = (Name.GoTo, Name.URI, Name.Named)
"""They follow a link when the reader clicks it."""
_UNIT_SQUARE_TO_PAGE = {
    0: Matrix(1, 0, 0, -1, 0, 1),
    90: Matrix(0, 1, 1, 0, 0, 0),
    180: Matrix(-1, 0, 0, 1, 1, 0),
    270: Matrix(0, -1, -1, 0, 1, 1),
}
"""By how far a page is turned: from y downwards as it is shown, to y upwards as it is stored."""


@contextmanager
def reporting_damage() -> Iterator[None]:
    """A spoilt value in a file comes to light as an error in whatever uses it."""
    try:
        yield
    except (pikepdf.PdfError, TypeError, IndexError, ZeroDivisionError) as error:
        raise InputError(pdf_files.DAMAGED) from error


def opened(data: bytes) -> pikepdf.Pdf:
    count = len(pdf_files.page_sizes(data))
    with reporting_damage():
        pdf = pikepdf.open(io.BytesIO(data))
    if len(pdf.pages) != count:
        raise InputError(pdf_files.DAMAGED)
    return pdf


def disarm(pdf: pikepdf.Pdf) -> Iterator[None]:
    """Takes out scripts, and all that a reader would do unasked."""
    _drop(pdf.Root, "/OpenAction")
    for count, item in enumerate(pdf.objects):
        _disarm(item)
        if count % 100 == 0:
            yield


def _disarm(item: object) -> None:
    """Objects that are referred to are passed over, since each has its own turn."""
    if isinstance(item, Dictionary):
        _drop(item, "/AA", "/JavaScript", "/JS", "/XFA")
        action = item.get("/A")
        if isinstance(action, Dictionary) and "/S" in action:
            _drop(action, "/Next")
            if action.S not in _HARMLESS_ACTIONS:
                _drop(item, "/A")
        children = [child for _, child in item.items()]
    else:
        children = list(iter(item)) if isinstance(item, pikepdf.Array) else []
    for child in children:
        if isinstance(child, pikepdf.Object) and not child.is_indirect:
            _disarm(child)


def _drop(dictionary: pikepdf.Object, *keys: str) -> None:
    for key in keys:
        if key in dictionary:
            del dictionary[key]


def shown_box(page: pikepdf.Page) -> Rect:
    """What a reader shows of a page, in the page's own coordinates."""
    media, crop = (
        Rect.spanning((float(box[0]), float(box[1])), (float(box[2]), float(box[3])))
        for box in (page.mediabox, page.cropbox)
    )
    return crop.clipped(media) if crop.overlaps(media) else media


@reporting_damage()
def onto_page(rect: Rect, page: pikepdf.Page) -> Matrix:
    """Takes `rect`, with y downwards, to the page as it is shown."""
    box, degrees = shown_box(page), int(page.obj.get("/Rotate", 0)) // 90 % 4 * 90
    to_unit_square = inverse(Matrix(rect.width, 0, 0, rect.height, rect.x, rect.y))
    to_box = Matrix(box.width, 0, 0, box.height, box.x, box.y)
    return to_unit_square @ _UNIT_SQUARE_TO_PAGE[degrees] @ to_box


def inverse(matrix: Matrix) -> Matrix:
    """pikepdf's own gets the translation wrong, up to version 10.12 at least."""
    a, b, c, d, e, f = matrix.shorthand
    return Matrix(
        *(term / (a * d - b * c) for term in (d, -b, -c, a, c * f - d * e, b * e - a * f))
    )


def as_form(page: pikepdf.Page) -> pikepdf.Object:
    """The page as something that another page can draw, in the page's own coordinates."""
    form, box = page.as_form_xobject(handle_transformations=False), shown_box(page)
    form.BBox = [box.x, box.y, box.right, box.bottom]
    return form
