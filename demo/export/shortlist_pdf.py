"""The shortlist on pages: each product's card with the ink on it, and its details beside it."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from ...engine.catalog.card import CARD_UNITS, Card
from ...engine.catalog.layout import DETAILS_PT
from ...engine.catalog.placement import CARD_PROPORTION
from ...engine.catalog.products import Product
from ...engine.document.document import Document
from ...engine.document.ink import CardOwner
from ...engine.document.pages import PAGE_SIZES_PT
from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.transform import IDENTITY
from ..background import thread_pool
from ..ui import text
from ..ui.painter import Work
from ..ui.theme import LIGHT, Colour
from ..views import painting
from .display_list import DisplayList
from .hiding import visible_parts
from .pdf.writer import PdfWriter
from .steps import FileWork, with_progress

MARGIN_PT = 42
GAP_PT = 16
CARD_WIDTH_PT = 230
TALLEST_FIGURE_PT = 420
NARROWEST_TEXT_PT = 180

_CARDS = {
    False: (Rect(0, 0, 340, 340 * CARD_PROPORTION), 1.0),
    True: (Rect(0, 0, *DETAILS_PT), 1.6),
}
"""The shapes of a closed and an opened card, each with its width in `CARD_WIDTH_PT`."""


class Passage(NamedTuple):
    """A piece of text with its size, weight and colour."""

    words: str
    size_pt: float = 10
    bold: bool = False
    colour: Colour = LIGHT.text


def shortlist_pdf(document: Document, products: Sequence[Product]) -> Generator[float, None, bytes]:
    """Makes the shortlist's PDF, yielding the fraction done, and returns its bytes."""
    pages = _ShortlistPages(document)
    yield from (0.0 for _ in pages.write([Passage("Shortlist", 20, bold=True)]))
    for done, product in enumerate(products):
        yield from (done / (len(products) + 1) for _ in pages.add(product))
    return (yield from with_progress(pages.file(), repeat(0.99)))


class _ShortlistPages:
    """Puts products on pages from the top down, starting new ones as they are needed."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._pages: list[DisplayList] = []
        self._notes = dict(document.shortlist.notes)
        self._size = PAGE_SIZES_PT[document.background.pages or "a4"]
        self._room = Rect(0, 0, *self._size).grown(-MARGIN_PT)
        self._y = self._room.bottom
        self._figure_bottom = 0.0

    @property
    def _paint(self) -> DisplayList:
        return self._pages[-1]

    def file(self) -> FileWork:
        with thread_pool() as pool:
            writer = PdfWriter(pool)
            for page in self._pages:
                elements = yield from visible_parts(page.elements)
                yield from writer.add_page(self._size, elements, IDENTITY)
            return (yield from writer.file())

    def add(self, product: Product) -> Work:
        self._y += GAP_PT
        figure = yield from self._figure(product, opened=False)
        if self._room.right - figure.right >= NARROWEST_TEXT_PT + GAP_PT:
            self._y = figure.y
            yield from self.write(self._passages(product), figure.width + GAP_PT)
        else:
            yield from self.write(self._passages(product))
        self._y = max(self._y, self._figure_bottom)
        if self._document.layers.get(CardOwner(product.name, opened=True)):
            self._y += GAP_PT / 2
            yield from self._figure(product, opened=True)

    def write(self, passages: Iterable[Passage], indent_pt: float = 0) -> Work:
        for words, size, bold, colour in passages:
            for line in text.wrapped(words, self._room.width - indent_pt, size, bold):
                at = self._room.x + indent_pt, self._take(size * text.LINE_HEIGHT)
                self._paint.text(line.rstrip(), at, size, colour, bold)
                yield

    def _passages(self, product: Product) -> Iterator[Passage]:
        yield Passage(product.name, 13, bold=True)
        yield Passage(" · ".join(filter(None, (product.price, product.category))), 11)
        if product.caption:
            yield Passage(product.caption, colour=LIGHT.muted)
        yield from (Passage(f"{name}: {value}") for name, value in product.attributes)
        if note := self._notes.get(product.name):
            yield Passage(f"Note: {note}", bold=True, colour=LIGHT.accent)

    def _take(self, height_pt: float) -> float:
        """Reserves a height on the page, or on a new one if it is full, and returns its top."""
        if self._y + height_pt > self._room.bottom:
            self._pages.append(DisplayList(Rect(0, 0, *self._size)))
            self._y, self._figure_bottom = self._room.y, 0
        self._y += height_pt
        return self._y - height_pt

    def _figure(self, product: Product, opened: bool) -> Generator[None, None, Rect]:
        """Paints a card with its ink, shrunk if need be to fit, and returns the area used."""
        (shape, share), owner = _CARDS[opened], CardOwner(product.name, opened)
        extent = card = shape.scaled(CARD_UNITS / shape.width)
        if layer := self._document.layers.get(owner):
            extent = card.union(layer.bounds)
        usual = share * CARD_WIDTH_PT / CARD_UNITS
        scale = min(usual, self._room.width / extent.width, TALLEST_FIGURE_PT / extent.height)
        top = self._take(extent.height * scale)
        self._figure_bottom = self._y
        frame = Frame(scale, self._room.x - extent.x * scale, top - extent.y * scale)
        placed = frame.rect(card)
        self._paint_card(Card(product, placed, placed.width / shape.width, opened))
        yield from painting.paint_ink(self._paint, self._document, owner, frame, LIGHT)
        return frame.rect(extent)

    def _paint_card(self, card: Card) -> None:
        paint, product, parts, pt = self._paint, card.product, card.parts, card.px_per_pt
        paint.box(card.rect, LIGHT.surface, 12 * pt, LIGHT.line)
        paint.box(parts["image"].grown(-6 * pt), LIGHT.paper, 8 * pt)
        if source := product.source:
            paint.picture(source, parts["image"].grown(-12 * pt))
        size = (24 if card.opened else 17) * pt
        for words, rect in (product.name, parts["caption"]), (product.price, parts.get("price")):
            if rect:
                line = text.shortened(words, rect.width - 18 * pt, size, True)
                paint.text(line, (rect.x + 6 * pt, rect.y + 12 * pt), size, LIGHT.text, True)
