"""Flattens a PDF's pages into form XObjects that hold only what the window shows."""

import io
import sys
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pikepdf
from pikepdf import Dictionary, Matrix, Name

from ....engine.errors import InputError
from ....engine.files.importers import pdf as pdf_files
from ....engine.numeric.geometry import Rect
from .. import embedding
from ..display_list import PdfPage
from . import annotations, contents, originals
from .layers import HiddenLayers

_PROBE_PX = 1000
_FAINTEST_MARK = 12
"""Levels of a channel, of 255, within which an area counts as blank."""


class Letter(NamedTuple):
    """One character of a PDF's page, with its position."""

    character: str
    box: Rect
    """The letter's box in its line, in the page's own coordinates."""


class FlatPage(NamedTuple):
    """A page with its annotations and form fields drawn in, and without its hidden layers."""

    page: pikepdf.Page
    form: pikepdf.Object | None
    """The page as vectors, unless they would differ from what the window shows, or hold more."""
    letters: list[Letter]

    def onto(self, rect: Rect) -> Matrix:
        """The matrix from the page's own coordinates to `rect`."""
        return originals.inverse(originals.onto_page(rect, self.page))

    def shown_letters(self, element: PdfPage) -> list[Letter]:
        matrix = self.onto(element.rect)
        centres = [matrix.transform(letter.box.centre) for letter in self.letters]
        seen = [element.rect.contains(centre) for centre in centres]
        if element.shown is not None and centres:
            import shapely

            seen = shapely.contains_xy(element.shown, centres)
        letters = zip(self.letters, seen, strict=True)
        return [letter for letter, shows in letters if shows or letter.character == " "]

    def conceals(self, element: PdfPage) -> bool:
        """Whether there is any text or mark where the page is covered or cut off."""
        if _words(self.shown_letters(element)) != _words(self.letters):
            return True
        if element.shown is None:
            return False
        whole = embedding.page_part(PdfPage(element.turn, (), element.rect, b"", 0), _PROBE_PX)
        image = embedding.page_pixels(element, whole)
        seen = embedding.mask_of(element.shown, element.rect, image.size)
        hidden = np.asarray(image)[~np.asarray(seen)]
        return bool(hidden.size and np.ptp(hidden, axis=0).max() > _FAINTEST_MARK)


class FlatPages:
    """The pages of one file, each flattened when it is first asked for."""

    def __init__(self, data: bytes) -> None:
        self._pdf = originals.opened(data)
        self._drawn_by_readers = annotations.needs_appearances(self._pdf)
        if self._drawn_by_readers:  # qpdf draws fields only as it saves them.
            annotations.draw_fields(self._pdf)
            with originals.reporting_damage():
                self._pdf.save(saved := io.BytesIO())
                self._pdf = pikepdf.open(saved)
        self._layers = HiddenLayers(self._pdf)
        self._pages: dict[int, FlatPage] = {}

    def __getitem__(self, index: int) -> FlatPage:
        if index not in self._pages:
            page = self._pdf.pages[index]
            self._pages[index] = FlatPage(page, None, [])
            with suppress(InputError, *originals.SPOILT):  # A damaged page is exported as pixels.
                self._pages[index] = self._flattened(page)
        return self._pages[index]

    def _flattened(self, page: pikepdf.Page) -> FlatPage:
        self._layers.remove_from(page)
        content, media = contents.enclosed(page), originals.rect_of(page.obj.get("/MediaBox"))
        faithful = media.clipped(originals.shown_box(page).grown(1)) == media  # False if cropped.
        for annotation in annotations.showing(page):
            kind, operators = (
                annotation.get("/Subtype"),
                annotations.as_content(self._pdf, page, annotation),
            )
            content += operators or b""
            redrawn = kind == Name.Widget and self._drawn_by_readers
            faithful &= kind == Name.Link or (operators is not None and not redrawn)
        box = originals.box_of(originals.shown_box(page))
        form = self._pdf.make_stream(content, Type=Name.XObject, Subtype=Name.Form, BBox=box)
        for key in {"/Resources", "/Group"} & set(page.obj.keys()):
            form[key] = page.obj[key]
        contents.keep_used_resources(form, content)
        return FlatPage(page, form if faithful else None, _letters_in(form, box))


def _letters_in(form: pikepdf.Object, edges: list[float]) -> list[Letter]:
    """The characters that PDFium finds in a form, in reading order and with their spaces."""
    from pypdfium2 import raw

    with pikepdf.new() as single:
        page = single.add_blank_page()
        page.obj.MediaBox, page.obj.Contents = edges, single.make_stream(b"/Page Do")
        page.obj.Resources = Dictionary(XObject=Dictionary(Page=single.copy_foreign(form)))
        single.save(saved := io.BytesIO(), compress_streams=False)
    letters = []
    with pdf_files.opened(saved.getvalue()) as file:
        text = file.page(0).get_textpage()
        for index in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(text, index)
            left, bottom, right, top = text.get_charbox(index, loose=True)
            character = chr(code) if code <= sys.maxunicode else "\0"
            box = Rect.spanning((left, bottom), (right, top))
            if character.isspace():
                letters.append(Letter(" ", box))
            elif character.isprintable():
                letters.append(Letter(character, box))
        text.close()
    return letters


def _words(letters: list[Letter]) -> str:
    return "".join(letter.character for letter in letters).replace(" ", "")
