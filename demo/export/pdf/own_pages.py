"""A PDF's own pages, with all that the user put on and beside them."""

from collections.abc import Container, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pikepdf
from pikepdf import Dictionary, Matrix, Name

from ....engine.document.background import POINTS_PER_UNIT
from ....engine.document.document import Document
from ....engine.document.objects import CanvasObject, Pdf
from ....engine.document.sheets import Sheet, sheets_of
from ....engine.files.importers.pdf import page_sizes
from ....engine.numeric.geometry import Frame, Rect
from ....engine.numeric.transform import IDENTITY, Transform
from ...background import awaited
from ...ui.theme import LIGHT
from ...views import painting
from .. import layout
from ..display_list import DisplayList, Element, PdfPage, Strokes
from ..hiding import visible_parts
from ..steps import FileWork, SignatureError
from . import annotations, contents, originals, signatures
from .highlights import add_highlights
from .layers import HiddenLayers
from .originals import SPOILT, box_of, dictionaries_in, drop, rect_of, shown_box
from .writer import PdfWriter

_MOST_COVERED = 0.01
"""An annotation is taken out if more than this share of it is covered."""


def own_pages_file(
    document: Document, item: Pdf, pool: ThreadPoolExecutor, *, drop_signature: bool
) -> FileWork:
    """The steps that write a PDF with the user's work on top, keeping its outline and forms."""
    data = item.pdf or b""
    pdf = yield from awaited(pool.submit(originals.opened, data))
    with originals.reporting_damage():
        signed = bool(signatures.signed_fields(pdf))
        if signed and drop_signature:
            signatures.unsign(pdf)
            signed = False
        if signed and not signatures.can_update(data, len(pdf.pages)):
            raise SignatureError("it is encrypted or damaged")
        annotator = _Annotator(document, item, PdfWriter(pool, pdf))
        yield from annotator.annotate()
        if not signed:
            return (yield from annotator.writer.file())
        if annotator.redacted:
            raise SignatureError("its signed version would still hold what you have covered")
        yield from annotator.writer.finish()
        return (yield from awaited(pool.submit(signatures.updated, data, pdf)))


class _Annotator:
    """Puts the user's work into the file that a PDF object holds."""

    def __init__(self, document: Document, item: Pdf, writer: PdfWriter) -> None:
        self._document, self._item, self.writer, self._pdf = document, item, writer, writer.pdf
        self.redacted: set[tuple[int, int]] = set()
        """The pages from which something that the user covered has been taken out."""

    def annotate(self) -> Iterator[None]:
        pdf, layers = self._pdf, HiddenLayers(self._pdf)
        yield from originals.disarm(pdf)
        annotations.draw_fields(pdf)
        sheets = sheets_of(self._document, self._item)
        self._insert_blanks(sheets)
        overlying = layout.objects_over(self._document, sheets)
        for sheet, items, page in zip(sheets, overlying, pdf.pages, strict=True):
            with suppress(*originals.SPOILT):  # A malformed page keeps its hidden layers.
                layers.remove_from(page)
            if sheet.ink or items:
                yield from self._annotate_page(page, sheet, items)
            yield
        for page in pdf.pages if layers or self.redacted else ():
            with suppress(*originals.SPOILT):
                contents.keep_used_resources(page.obj, contents.content_of(page))
            yield
        if self.redacted:
            drop_likenesses(pdf, self.redacted)

    def _insert_blanks(self, sheets: list[Sheet]) -> None:
        """Puts in the blank pages, each as wide as the page before it."""
        sizes = page_sizes(self._item.pdf or b"")
        width_pt = sizes[0][0]
        for sheet in sheets:
            if sheet.source is not None:
                width_pt = sizes[sheet.source][0]
            else:
                box = Rect(0, 0, *sheet.rect[2:]).scaled(width_pt / sheet.rect.width)
                insert_blank(self._pdf, sheet.number - 1, box)

    def _annotate_page(
        self, page: pikepdf.Page, sheet: Sheet, items: list[CanvasObject]
    ) -> Iterator[None]:
        area = layout.with_margins(sheet)
        elements = yield from self._elements(sheet, items, area)
        body = elements.pop(0) if elements and isinstance(elements[0], PdfPage) else None
        assert body is None or isinstance(body, PdfPage)
        view = Transform.of(layout.view_of(sheet.rect, POINTS_PER_UNIT))
        matrix = originals.onto_page(view.bounds(sheet.rect), page)
        from_sheet = Matrix(view.scale, 0, 0, view.scale, view.shift.real, view.shift.imag) @ matrix
        to_sheet = originals.inverse(from_sheet)

        content, uncrops = None, area != sheet.rect and is_cropped(page)
        if sheet.source is not None and (
            body is None or (yield from self._conceals(body, uncrops))
        ):
            self._redact(page, body, to_sheet)
        else:
            with suppress(*originals.SPOILT):
                content = contents.enclosed(page)
        highlights = [each for each in elements if self._is_highlight(each)]
        ours = [each for each in elements if not self._is_highlight(each)]
        beneath = self._annotations_beneath(page, elements, to_sheet)
        if content is None:  # The page is redrawn from its visible pixels, annotations included.
            ours[:0], beneath = [body] if body else [], b""
        page.obj.Contents = self._pdf.make_stream((content or b"") + beneath)
        resize(page, originals.moved(area, from_sheet))
        yield from self.writer.draw(page, matrix, ours, view)
        yield from add_highlights(self.writer, page, highlights, matrix, view)

    def _elements(
        self, sheet: Sheet, items: list[CanvasObject], area: Rect
    ) -> Generator[None, None, list[Element]]:
        """The visible elements of a sheet: the PDF's page first, and then the user's work."""
        paint, view = DisplayList(area), Frame()
        if sheet.source is not None:
            paint.pdf_page(self._item.pdf or b"", sheet.source, sheet.rect)
        with paint.clipped(area):
            for item in items:
                yield from painting.paint_item(paint, self._document, item, view, LIGHT)
        for ink in sorted(sheet.ink, key=lambda ink: not ink.nib.highlighter):
            paint.ink(ink, view, painting.colour_of(ink.nib, LIGHT))
        return (yield from visible_parts(paint.elements))

    def _conceals(self, body: PdfPage, uncrops: bool) -> Generator[None, None, bool]:
        """Whether a page would hold something covered, or grow over text that is cropped off."""
        if body.shown is None and not uncrops:
            return False
        return (yield from self.writer.media.examine(body))[1]

    def _redact(self, page: pikepdf.Page, body: PdfPage | None, to_sheet: Matrix) -> None:
        """Readies a page to go out as pixels, and empties its annotations that are covered."""
        import shapely

        self.redacted.add(page.obj.objgen)
        for annotation in annotations.showing(page):
            box = shapely.box(*originals.box_of(annotations.place_of(annotation, to_sheet)))
            whole = shapely.box(*originals.box_of(body.rect)) if body else box
            hidden = whole - (body.shown or whole) if body else box
            if (box & hidden).area > _MOST_COVERED * box.area:
                annotations.erase(annotation)
            elif annotation.get("/Subtype") not in (Name.Link, Name.Widget):
                annotations.stop_drawing(self._pdf, annotation)  # The pixels show it.

    def _annotations_beneath(
        self, page: pikepdf.Page, ours: list[Element], to_sheet: Matrix
    ) -> bytes:
        """Turns into content the annotations that readers would draw over the user's work."""
        content = b""
        for annotation in annotations.showing(page):
            rect = annotations.place_of(annotation, to_sheet)
            if annotations.is_see_through(annotation) or not any(each.meets(rect) for each in ours):
                continue
            if (operators := annotations.as_content(self._pdf, page, annotation)) is not None:
                content += operators
                annotations.stop_drawing(self._pdf, annotation)
        return content

    def _is_highlight(self, element: Element) -> bool:
        """Whether an element is highlighter ink on the PDF's page itself."""
        if not (isinstance(element, Strokes) and element.turn == IDENTITY):
            return False
        return element.multiplies and element.strokes[0][0].owner == self._item.id


def insert_blank(pdf: pikepdf.Pdf, index: int, box: Rect) -> None:
    """Puts in a blank page. It gets no printed number, so that the rest keep theirs."""
    blank = Dictionary(Type=Name.Page, MediaBox=box_of(box), Resources={})
    pdf.pages.insert(index, pikepdf.Page(pdf.make_indirect(blank)))
    with suppress(*SPOILT):  # Most files have no labels.
        ranges = dict(pikepdf.NumberTree(pdf.Root.PageLabels).items())
        start = max(each for each in ranges if each <= index)
        rest = Dictionary(dict(ranges[start].items()))
        rest.St = int(rest.get("/St", 1)) + index - start
        shifted = {each + (each >= index): label for each, label in ranges.items()}
        shifted |= {index: Dictionary(P="blank"), index + 1: rest}
        pdf.Root.PageLabels = {"/Nums": [each for pair in sorted(shifted.items()) for each in pair]}


def is_cropped(page: pikepdf.Page) -> bool:
    media = rect_of(page.obj.get("/MediaBox"))
    return media.clipped(shown_box(page).grown(1)) != media


def resize(page: pikepdf.Page, box: Rect) -> None:
    """Sets a page's visible area to `box`. Annotations that lay off the page stay hidden."""
    before, media = shown_box(page), rect_of(page.obj.get("/MediaBox"))
    if box_of(box) == box_of(before) and min(media[2:]) > 0:
        return
    for annotation in annotations.showing(page):
        rect = rect_of(annotation.get("/Rect"))
        if min(rect[2:]) > 0 and not rect.overlaps(before):
            annotations.hide(annotation)
    drop(page.obj, "/TrimBox", "/BleedBox", "/ArtBox")
    page.obj.MediaBox, page.obj.CropBox = box_of(box), box_of(box)


def drop_likenesses(pdf: pikepdf.Pdf, pages: Container[tuple[int, int]]) -> None:
    """Drops what repeats these pages' content: thumbnails, editors' data and tags' text."""
    for item in pdf.objects:
        for each in dictionaries_in(item):
            if each.objgen in pages:
                drop(each, "/Thumb", "/PieceInfo", "/Metadata")
            elif any(page.objgen in pages for page in dictionaries_in(each.get("/Pg"))):
                drop(each, "/ActualText", "/Alt", "/E", "/T")
