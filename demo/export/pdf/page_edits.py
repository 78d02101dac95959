"""Changes to the pages of a user's PDF: putting one in, resizing one, and redacting."""

from collections.abc import Container
from contextlib import suppress

import pikepdf
from pikepdf import Dictionary, Name

from ....engine.numeric.geometry import Rect
from . import annotations
from .originals import SPOILT, box_of, dictionaries_in, drop, rect_of, shown_box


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


def resize(page: pikepdf.Page, box: Rect) -> None:
    """Makes this box the page that shows. Annotations that lay off the page stay unseen."""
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
