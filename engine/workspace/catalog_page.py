"""The catalog as a page for the pen, and as something that is being looked at."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..catalog.card import Card
from ..catalog.layout import CatalogLayout
from ..catalog.products import Catalog, Product, Region
from ..commands.base import Effect
from ..document.catalog_state import Place, Shortlist
from ..document.document import Change, Entity
from ..document.ink import CardOwner, Ink
from ..errors import InputError
from ..events.catalog_actions import CatalogAction, ProductAction, Respond
from ..files.models import Parts
from ..importers import pictures
from ..numeric.geometry import Frame, Point, Rect, clamp
from ..numeric.samples import Samples
from ..strokes.target import Target
from .page import InkSurface, Page
from .state import WorkspaceState

if TYPE_CHECKING:
    from ..browsing.live import Browsing

CARD_UNITS = 1000
"""Ink is kept in shares of its card's width, so it stays on its product in any layout."""


class CatalogPage(Page):
    def __init__(
        self,
        state: WorkspaceState,
        catalog: Catalog,
        parts: Parts,
        to_canvas: Callable[[str, bytes | None], list[Change]],
    ) -> None:
        self.state = state
        self.document = state.history.document
        self.catalog = catalog
        self.browsing: Browsing | None = None
        """None until the page has been looked at or hovered over."""
        self._parts = parts
        self._to_canvas = to_canvas
        self.document.listeners.append(self._document_changed)

    @cached_property
    def layout(self) -> CatalogLayout:
        state = self.state
        return CatalogLayout(self.catalog, state.screen, state.left_handed, state.panel)

    @property
    def scroll(self) -> float:
        return min(self.document.place.scroll_px, self.layout.max_scroll)

    @property
    def opened(self) -> str | None:
        return self.document.place.opened

    def pick(self, name: str | None) -> None:
        self.shop("open" if name else "close", name or "")

    def bookmark(self) -> Callable[[], None]:
        place = self.document.place
        return lambda: self.document.apply([Change(self.document.place, place)])

    @property
    def shortlist(self) -> list[Product]:
        """A document may also list products of other catalogs, which are kept but not shown."""
        products = self.catalog.products
        return [products[name] for name in self.document.shortlist.names if name in products]

    def regions(self) -> list[Region]:
        return self.layout.regions(self.scroll, self.opened) if self.state.page == "catalog" else []

    def card(self, name: str) -> Card:
        """In window pixels."""
        if name == self.opened:
            return self.layout.opened_card(name)
        viewport = self.layout.viewport
        return self.layout.cards[name].moved(viewport.x, viewport.y - self.scroll)

    def watched(self) -> Browsing:
        if self.browsing is None:
            # It brings numba and networkx, which a canvas without gaze never has to wait for.
            from ..browsing.live import Browsing

            self.browsing = Browsing(self.catalog, self._parts, self.state.screen)
            self.state_changed()
        return self.browsing

    def state_changed(self) -> None:
        self.__dict__.pop("layout", None)
        if self.browsing is not None:
            self.browsing.screen = self.state.screen
            self.browsing.enabled = self.state.adapt
            self.browsing.panel = self.layout.panel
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

    def drop_zone(self, point: Point) -> str | None:
        """What dropping a product here would do: `shortlist` or `place`."""
        if not self.layout.panel.contains(point):
            return None
        return "place" if self.layout.to_canvas.contains(point) else "shortlist"

    def surface_for(self, pen: Samples) -> InkSurface:
        if self.opened:
            return _surface(CardOwner(self.opened, opened=True), self.layout.details)
        start = pen[0, 1], pen[0, 2]
        cards = self.layout.visible_cards(self.scroll) or map(self.card, self.layout.cards)
        nearest = min(cards, key=lambda card: card.rect.distance_to(start), default=None)
        if nearest is None:
            return InkSurface(CardOwner(""), Frame())
        return _surface(CardOwner(nearest.product.name), nearest.rect)

    def surfaces(self) -> Iterator[InkSurface]:
        """Those that have ink and are not veiled by an opened card."""
        if self.opened:
            yield _surface(CardOwner(self.opened, opened=True), self.layout.details)
            return
        for owner in self.document.layers:
            if (
                isinstance(owner, CardOwner)
                and not owner.opened
                and owner.product in self.layout.cards
            ):
                yield _surface(owner, self.card(owner.product).rect)

    def shows(self, entity: Entity | None) -> bool:
        """Whether this is a part of the catalog, rather than of the canvas."""
        if isinstance(entity, Ink):
            return isinstance(entity.owner, CardOwner)
        return isinstance(entity, Shortlist | Place)

    def surfaces_at(self, point: Point) -> Iterator[InkSurface]:
        return self.surfaces()

    def changes(self, target: Target, effect: Effect, end: Point) -> list[Change]:
        if effect.scroll_px:
            return self._scrolled(effect.scroll_px)
        scale = effect.transform.scale
        verb = "open" if scale > 1 else "close" if scale < 1 else None
        if verb is None and effect.transform.shift:
            verb = self.drop_zone(end)
        return self._changes(verb, target.name or "") if verb else []

    def act(self, action: CatalogAction) -> None:
        match action:
            case ProductAction(verb, product):
                self.shop(verb, product)
            case Respond(verb):
                self.watched().respond(self.state.now, verb)

    def shop(self, verb: str, name: str) -> None:
        """Opening and closing a card by a sure way is navigation, which undo leaves alone."""
        if verb in ("open", "close"):
            self.document.apply(self._changes(verb, name))
        else:
            self.state.history.commit(self._changes(verb, name))

    def _changes(self, verb: str, name: str) -> list[Change]:
        place, shortlist = self.document.place, self.document.shortlist
        if verb == "close":
            return [Change(place, Place(place.scroll_px))]
        if name not in self.catalog.products:
            return []
        if verb == "open":
            return [Change(place, Place(place.scroll_px, name))]
        if verb == "place":
            return self._to_canvas(*_cutting(self.catalog.products[name]))
        if verb == "unlist":
            return [Change(shortlist, Shortlist(tuple(n for n in shortlist.names if n != name)))]
        return [Change(shortlist, Shortlist(tuple(dict.fromkeys((*shortlist.names, name)))))]

    def pan(self, dx: float, dy: float) -> None:
        if not self.opened:
            self.document.apply(self._scrolled(dy))

    def wheel(self, at: Point, dx: float, dy: float, gesture: Hashable = None) -> None:
        self.pan(dx, dy)

    def _scrolled(self, dy: float) -> list[Change]:
        scroll_px = clamp(round(self.scroll - dy), 0, self.layout.max_scroll)
        return [Change(self.document.place, Place(scroll_px))]

    def _document_changed(self, changes: Sequence[Change]) -> None:
        if self.browsing is not None and any(isinstance(after, Place) for _, after in changes):
            self.browsing.show(self.state.now, self.regions())


def _surface(owner: CardOwner, card: Rect) -> InkSurface:
    return InkSurface(owner, Frame(max(card.width, 1) / CARD_UNITS, card.x, card.y))


def _cutting(product: Product) -> tuple[str, bytes | None]:
    """The caption and picture that stand for a product on the canvas."""
    caption = " · ".join(filter(None, (product.name, product.price)))
    if product.image:
        with suppress(InputError, OSError):
            return caption, pictures.read_picture(Path(product.image))
    return caption, None
