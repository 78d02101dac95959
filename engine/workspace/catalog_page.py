"""The catalog page: it takes the pen's commands, and tells the browsing reader what is shown."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..catalog.card import CARD_UNITS, Card
from ..catalog.importer import read_catalog
from ..catalog.index import index_of
from ..catalog.layout import CatalogLayout, SideBySide
from ..catalog.products import Catalog, Product, Region
from ..catalog.query import Query
from ..catalog.summaries import Trait, comparison
from ..document.catalog_state import CatalogFile, Place, Shortlist
from ..document.document import Change, Entity
from ..document.ink import CardOwner, Ink
from ..errors import InputError
from ..eyes.browsing.handling import Handling
from ..eyes.browsing.reader import BrowsingReader
from ..files.importers import pictures
from ..files.models import Parts
from ..numeric.geometry import Frame, Point, Rect, clamp
from ..numeric.samples import Samples
from ..pen.commands.base import Effect
from ..pen.strokes.target import Target
from .events import catalog_actions as actions
from .page import InkSurface, Page
from .state import WorkspaceState

BUTTON_STRIP_PT = 68
"""Depth of the strips around an opened card in which its buttons lie."""


class CatalogPage(Page):
    """The page of products: what it shows, what the pen does to it, and its browsing reader."""

    watches = True

    def __init__(
        self,
        state: WorkspaceState,
        catalog: Catalog,
        parts: Parts,
        to_canvas: Callable[[str, bytes | None], list[Change]] | None,
        shipped: Catalog | None,
    ) -> None:
        self.state = state
        self.document = state.history.document
        self.catalog = catalog
        self.browsing = BrowsingReader(model=parts, catalog=catalog)
        self._to_canvas = to_canvas
        self._shipped = shipped or catalog
        self.document.listeners.append(self._document_changed)
        self.state_changed()

    @cached_property
    def layout(self) -> CatalogLayout:
        state, showing = self.state, self._showing()
        return CatalogLayout(self.catalog, state.screen, state.left_handed, state.panel, showing)

    @property
    def scroll(self) -> float:
        return min(self.document.place.scroll_px, self.layout.max_scroll)

    @property
    def opened(self) -> str | None:
        name = self.document.place.opened
        return name if name in self.catalog.products else None

    @property
    def has_canvas(self) -> bool:
        """Whether there is a canvas to put products on. In a study there is none."""
        return self._to_canvas is not None

    @property
    def query(self) -> Query:
        return self.document.place.query

    @property
    def comparing(self) -> bool:
        """Whether the page shows the shortlist side by side, in place of the catalog."""
        return self.document.place.left_at_px is not None

    def look(self, t: float, point: Point | None) -> None:
        self.browsing.look(t, point)

    def hover(self, t: float, point: Point) -> None:
        self.browsing.hover(t, point)

    def pick(self, name: str | None) -> None:
        self._shop("open" if name else "close", name or "")

    def bookmark(self) -> Callable[[], None]:
        place = self.document.place
        return lambda: self.document.apply([Change(self.document.place, place)])

    @property
    def shortlist(self) -> list[Product]:
        """The shortlisted products. Those of other catalogs are kept, but not shown."""
        return self.catalog.among(self.document.shortlist.names)

    def regions(self) -> list[Region]:
        return self.layout.regions(self.scroll, self.opened) if self.state.page == "catalog" else []

    def card(self, name: str) -> Card:
        """A product's card, in window pixels."""
        layout = self.layout
        card = layout.opened_card(name) if name == self.opened else layout.card(name, self.scroll)
        if card is None:
            raise InputError(f"{name!r} is not among the products that the page now shows")
        return card

    def state_changed(self) -> None:
        self.__dict__.pop("layout", None)
        self.browsing.screen, self.browsing.panel = self.state.screen, self.layout.panel
        self.browsing.adapt(self.state.now, self.state.adapt)
        self.browsing.show(self.state.now, self.regions())

    def target(self, point: Point) -> Target:
        layout, px_per_mm = self.layout, self.state.screen.px_per_mm
        zones = (layout.panel,) if self.state.panel else ()
        if self.opened:
            opened = Target(layout.details, self.opened, drop_zones=zones)
            on_card = opened.contains(point) or opened.anchor(point, px_per_mm)
            return opened if on_card else Target(selected=True)
        if not layout.viewport.contains(point):
            return Target()
        room = layout.max_scroll - self.scroll, self.scroll
        # Beside a card, a corner's grab zone reaches into the gap.
        under = layout.card_at(point, self.scroll)
        for card in [under] if under else layout.visible_cards(self.scroll):
            target = Target(card.rect, card.product.name, room, on_page=True, drop_zones=zones)
            if target.contains(point) or target.anchor(point, px_per_mm):
                return target
        return Target(scroll_room_px=room, on_page=True)

    def buttons(self) -> list[Rect]:
        layout, side = self.layout, BUTTON_STRIP_PT * self.layout.px_per_pt
        viewport, details = layout.viewport, layout.details
        bar_x = viewport.x if self.state.left_handed else viewport.right - side / 2
        areas = [layout.panel, viewport._replace(x=bar_x, width=side / 2)]
        if self.opened:
            areas.append(viewport._replace(y=details.bottom, height=side))
            areas.append(details._replace(y=details.y - side, height=2 * side))
        elif layout.side_by_side:
            areas += (heading.rect for heading in layout.visible_headings(self.scroll))
        return areas

    def drop_zone(self, point: Point) -> str | None:
        """What dropping a product here would do: `shortlist` or `place`."""
        if not self.layout.panel.contains(point):
            return None
        return "place" if self.has_canvas and self.layout.to_canvas.contains(point) else "shortlist"

    def surface_for(self, pen: Samples) -> InkSurface:
        if self.opened:
            return _surface(CardOwner(self.opened, opened=True), self.layout.details)
        start, layout = (pen[0, 1], pen[0, 2]), self.layout
        nearest = min(
            layout.visible_cards(self.scroll) or self._first_card(),
            key=lambda card: card.rect.union(layout.table_under(card)).distance_to(start),
            default=None,
        )
        if nearest is None:
            return InkSurface(CardOwner(""), Frame())
        return _surface(CardOwner(nearest.product.name), nearest.rect)

    def surfaces(self) -> Iterator[InkSurface]:
        """The surfaces of the cards that have ink, or only that of the opened card."""
        if self.opened:
            yield _surface(CardOwner(self.opened, opened=True), self.layout.details)
            return
        for owner in self.document.layers:
            if not isinstance(owner, CardOwner) or owner.opened:
                continue
            if card := self.layout.card(owner.product, self.scroll):
                yield _surface(owner, card.rect)

    def shows(self, entity: Entity | None) -> bool:
        """Whether this is a part of the catalog, rather than of the canvas."""
        if isinstance(entity, Ink):
            return isinstance(entity.owner, CardOwner)
        return isinstance(entity, Shortlist | Place)

    def surfaces_at(self, point: Point, around: Rect) -> Iterator[InkSurface]:
        return self.surfaces()

    def changes(self, target: Target, effect: Effect, end: Point) -> list[Change]:
        if effect.scroll_px:
            return self._scrolled(effect.scroll_px)
        scale = effect.transform.scale
        verb = "open" if scale > 1 else "close" if scale < 1 else None
        if verb is None and effect.transform.shift:
            verb = self.drop_zone(end)
        return self._changes(verb, target.name or "") if verb else []

    def act(self, action: actions.CatalogAction) -> None:
        match action:
            case actions.ProductAction(verb, product):
                self._shop(verb, product)
            case actions.Annotate(product, text) if product in self.catalog.products:
                shortlist = self.document.shortlist
                noted = Change(shortlist, shortlist.noted(product, text))
                self.state.history.commit([noted], gesture=("note", product))
            case actions.Search(text):
                self._ask(text=text)
            case actions.Filter(lowest, highest):
                self._ask(min_price=lowest, max_price=highest, attributes=action.pairs)
            case actions.Sort(by, descending):
                self._ask(order=by, descending=descending)
            case actions.Jump(category) if category in self.catalog.categories:
                self._jump(category)
            case actions.OpenCatalog():
                self._open(action)
            case actions.Respond(verb):
                self.browsing.respond(self.state.now, verb)

    def pan(self, dx: float, dy: float) -> None:
        if not self.opened:
            self.document.apply(self._scrolled(dy))

    def wheel(self, at: Point, dx: float, dy: float, gesture: Hashable = None) -> None:
        self.pan(dx, dy)

    def _shop(self, verb: str, name: str) -> None:
        """Carries out a verb. Opening, closing and comparing are left out of the undo history."""
        if verb in ("shortlist", "unlist", "place"):
            self.state.history.commit(self._changes(verb, name))
        else:
            self.document.apply(self._changes(verb, name))

    def _changes(self, verb: str, name: str) -> list[Change]:
        shortlist, left_at_px = self.document.shortlist, self.document.place.left_at_px
        match verb:
            case "close":
                return self._moved(opened=None)
            case "compare" if left_at_px is None:
                return self._moved(opened=None, scroll_px=0, left_at_px=self.scroll)
            case "browse" if left_at_px is not None:
                return self._moved(opened=None, scroll_px=left_at_px, left_at_px=None)
            case _ if name not in self.catalog.products:
                return []
            case "open":
                return self._moved(opened=name)
            case "place" if self._to_canvas:
                return self._to_canvas(*_for_canvas(self.catalog.products[name]))
            case "shortlist" | "unlist":
                return [Change(shortlist, shortlist.holding(name, verb == "shortlist"))]
        return []

    def _ask(self, **fields: Any) -> None:
        """Changes part of the query, and shows what it finds from the top."""
        place = Place(query=replace(self.query, **fields))
        self.document.apply([Change(self.document.place, place)])

    def _jump(self, category: str) -> None:
        self._ask(order="catalog", descending=False)
        if self.layout.scroll_to(category) is None:  # The search or a filter had hidden all of it.
            self.document.apply([Change(self.document.place, Place())])
        self.document.apply(self._moved(scroll_px=self.layout.scroll_to(category)))

    def _open(self, action: actions.OpenCatalog) -> None:
        path = Path(action.file).absolute() if action.file else None
        if action.products is not None:
            self.catalog = Catalog(action.products)
        else:
            self.catalog = read_catalog(path, action.options) if path else self._shipped
        self.browsing.change_catalog(self.state.now, self.catalog)
        file = CatalogFile(str(path), action.options) if path else CatalogFile()
        remembered = Change(self.document.catalog_file, file)
        self.document.apply([remembered, Change(self.document.place, Place())])

    def _first_card(self) -> list[Card]:
        """The page's first card, if any, which takes ink where no card is in view."""
        products = index_of(self.catalog).products
        return [self.card(products[place].name) for place in self.layout.shown[:1]]

    def _showing(self) -> Query | SideBySide:
        if not self.comparing:
            return self.query
        products, notes = self.shortlist, dict(self.document.shortlist.notes)
        noted = Trait(
            "Note", tuple(notes.get(product.name, "") for product in products), compared=False
        )
        return SideBySide(products, [noted] * any(noted.values) + comparison(products))

    def _scrolled(self, dy: float) -> list[Change]:
        return self._moved(scroll_px=clamp(round(self.scroll - dy), 0, self.layout.max_scroll))

    def _moved(self, **fields: Any) -> list[Change]:
        return [Change(self.document.place, replace(self.document.place, **fields))]

    def _document_changed(self, changes: Sequence[Change]) -> None:
        kinds = {type(after) for _, after in changes}
        if kinds & {Place, Shortlist, CatalogFile}:
            if (self.layout.catalog, self.layout.showing) != (self.catalog, self._showing()):
                del self.layout
            self.browsing.show(self.state.now, self.regions())
        if self.state.page == "catalog":
            for name, act, undone in self._handlings(changes):
                if name in self.catalog.products:
                    self.browsing.handle(self.state.now, name, act, undone)

    def _handlings(self, changes: Sequence[Change]) -> Iterator[tuple[str, Handling, bool]]:
        """What these changes did to products, and whether each such act was taken back."""
        for change in changes:
            match change:
                case Place(opened=before), Place(opened=str(name)) if name != before:
                    yield name, "opened", False
                case None, Ink(owner=CardOwner(name)):
                    yield name, "annotated", False
                case Ink(owner=CardOwner(name) as owner), None if not self.document.ink_of(owner):
                    yield name, "annotated", True
                case Shortlist() as old, Shortlist() as new:
                    for name in sorted({*old.names} ^ {*new.names}):
                        yield name, "shortlisted", name in old.names
                    for name, _ in sorted({*old.notes} ^ {*new.notes}):
                        yield name, "annotated", name not in dict(new.notes)


def _surface(owner: CardOwner, card: Rect) -> InkSurface:
    return InkSurface(owner, Frame(max(card.width, 1) / CARD_UNITS, card.x, card.y))


def _for_canvas(product: Product) -> tuple[str, bytes | None]:
    """The caption and picture that stand for a product on the canvas."""
    caption = " · ".join(filter(None, (product.name, product.price)))
    if isinstance(product.source, str):
        with suppress(InputError, OSError):
            return caption, pictures.read_picture(Path(product.source))
    return caption, product.picture
