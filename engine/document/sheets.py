"""Sheets: the pages of a PDF or of the paper, each with what the user has put on or beside it."""

import math
from collections import defaultdict
from functools import reduce
from typing import NamedTuple

from msgspec import structs

from ..numeric.geometry import Rect
from ..numeric.transform import Transform
from .background import Background
from .document import Change, Document
from .ink import CANVAS, Ink, transformed
from .objects import CanvasObject, Pdf
from .objects.pdf import GAP

MOST_EMPTY_SHEETS = 500
"""The most empty pages that are kept. If the paper would have more, all are left out."""


class Sheet(NamedTuple):
    """One page, in its PDF's own units or, for the paper, in the canvas's.

    A stroke or an object belongs whole to the page that is nearest to its middle.
    """

    number: int
    """The page's number, from 1."""
    source: int | None
    """The page's index in the PDF file, or None for a blank page."""
    rect: Rect
    ink: list[Ink]
    """The page's own strokes, lowest first. They lie above its objects."""
    objects: list[CanvasObject]
    """Notes and pictures, lowest first. Their ink is in the document, under their ids."""
    extent: Rect
    """The page together with all that reaches into its margins."""


def sheets_of(document: Document, pdf: Pdf | None) -> list[Sheet]:
    """Every page of this PDF. With None, the paper's pages as far as the last that is used."""
    pages: Pdf | Background = pdf or document.background
    ink: defaultdict[int, list[Ink]] = defaultdict(list)
    objects: defaultdict[int, list[CanvasObject]] = defaultdict(list)
    for stroke in sorted(document.ink_of(pdf.id if pdf else CANVAS), key=lambda each: each.depth):
        ink[pages.page_at(stroke.bounds.centre[1])].append(stroke)
    for item in document.guests_of(pdf.id) if pdf else document.shown:
        item = in_page_units(item, pdf)
        objects[pages.page_at((document.host_of(item) or item).rect.centre[1])].append(item)
    used = sorted({*ink, *objects})
    count = pdf.page_count if pdf else max(used, default=0) + 1

    def sheet(index: int) -> Sheet:
        rect, source = pages.page_rect(index), pdf.source_of(index) if pdf else None
        boxes = *(each.bounds for each in ink[index]), *map(document.extent_of, objects[index])
        beyond = (box for box in boxes if box.clipped(rect) != box)
        extent = reduce(Rect.union, beyond, rect)
        return Sheet(index + 1, source, rect, ink[index], objects[index], extent)

    return list(map(sheet, range(count) if pdf or count - len(used) <= MOST_EMPTY_SHEETS else used))


def in_page_units(item: CanvasObject, pdf: Pdf | None) -> CanvasObject:
    """A guest of this PDF in the PDF's own units, where no scrolling cuts it off."""
    return structs.replace(item.transformed(pdf.placement.inverse), host=None) if pdf else item


def insert_blank(document: Document, pdf: Pdf | None, index: int) -> list[Change]:
    """The changes that insert a blank page at `index`, and move later pages' contents down."""
    longer: Pdf | Background = pdf.with_blank(index) if pdf else document.background
    down = Transform(1, 1j * (longer.page_rect(index).height + GAP))
    top = longer.page_rect(index).y - GAP / 2 if index else -math.inf
    if pdf and index == pdf.page_count:
        top = math.inf
    owner = pdf.id if pdf else CANVAS
    later = [ink for ink in document.ink_of(owner) if ink.bounds.centre[1] >= top]
    changes = list(map(Change, later, transformed(later, down, owner)))
    into = pdf.placement.inverse if pdf else Transform()
    free = (item for item in document.stacked if item.host is None)
    changes += [
        Change(item, item.transformed(into.then(down).then(into.inverse)))
        for item in (document.guests_of(pdf.id) if pdf else free)
        if into.point(item.rect.centre)[1] >= top
    ]
    return [Change(pdf, longer), *changes] if pdf else changes
