"""Scenes that show a catalog: as the program does, or still, as in Ishikawa et al. (2012)."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ...catalog.importer import read_catalog
from ...catalog.layout import CatalogLayout
from ...catalog.products import Catalog
from ...eyes.browsing.states import State
from ...numeric.geometry import Point, Rect
from ...workspace.events import Do, Event, Key, Touch
from ...workspace.events.actions import Pan, Wheel
from ...workspace.events.catalog_actions import ProductAction, Respond
from ...workspace.viewing import named_rects
from ...workspace.workspace import Workspace
from ..actor import Actor
from ..assets import SHIPPED_CATALOG, Assets
from ..attempt import Attempt
from ..counterbalancing import balanced
from ..schema import Line, SettingError, at, check_distinct, check_known
from .base import SceneContext, TrialPage, TrialScene

PANEL = "(side panel)"
"""The side panel's name among the products in a layout."""


class CatalogScene(TrialScene, frozen=True, kw_only=True, tag="catalog"):
    """A page of products."""

    file: str = SHIPPED_CATALOG
    products: Annotated[tuple[Line, ...], Meta(min_length=2)] | None = None
    """The names of the products to show, if not all."""
    still: bool = False
    """Whether the page has no side panel, and neither scrolls, opens nor adapts."""
    arrangement: Literal["by-repeat", "by-trial", "as-listed"] = "by-repeat"
    """How often the products change places, following Latin squares."""

    @property
    def follows_gaze(self) -> bool:
        return not self.still

    def check(self, assets: Assets) -> None:
        with at("file"):
            names = assets.read(self.file, read_catalog).products
            if len(names) < 2:
                raise SettingError("a study needs at least two products")
        check_distinct(self.products or (), "products")
        for name in self.products or ():
            check_known(name, names, "product", "products")

    def options(self, assets: Assets) -> Collection[str]:
        return self.products or assets.read(self.file, read_catalog).products

    def page(self, context: SceneContext) -> TrialPage:
        return (StillCatalogPage if self.still else LiveCatalogPage)(self._catalog(context))

    def shown_scale(self, context: SceneContext) -> float:
        """The share of a still page's height that fits the screen. It is cut off, not shrunk."""
        if not self.still:
            return 1.0
        screen = context.screen
        hidden_px = CatalogLayout(self._catalog(context), screen, panel=False).max_scroll
        return screen.height_px / (screen.height_px + hidden_px)

    def shortfall(self, task: str, share: float) -> str:
        return "The screen is too small for all the products: the lowest will be cut off."

    def _catalog(self, context: SceneContext) -> Catalog:
        products = context.assets.read(self.file, read_catalog).products
        shown = [products[name] for name in self.options(context.assets)]
        if self.arrangement == "as-listed":
            return Catalog(shown)
        turn = context.step.number if self.arrangement == "by-trial" else context.step.repeat
        # A fixed layout would defeat the counterbalancing.
        loose = Catalog(replace(product, rect=None) for product in shown)
        return arranged(loose, context.row + turn - 1)


class StillCatalogPage(TrialPage):
    """A catalog that can only be looked at, and chosen from with a tap."""

    still = True

    def __init__(self, catalog: Catalog) -> None:
        products = tuple(catalog.products.values())
        self.header = {"page": "catalog", "catalog": products, "adapt": False, "panel": False}

    def layout(self, workspace: Workspace) -> dict[str, Rect]:
        return named_rects(workspace.catalog.regions())

    def option_at(self, point: Point, workspace: Workspace) -> str | None:
        card = workspace.catalog.layout.card_at(point, 0)
        return card.product.name if card else None

    def measured(self, attempt: Attempt, workspace: Workspace, state: State | None) -> Attempt:
        return replace(attempt, state=state, regions=tuple(workspace.catalog.regions()))

    def rehearse_work(
        self, actor: Actor, workspace: Workspace, state: State | None, seconds: float
    ) -> None:
        _browse(actor, workspace, state or "free-viewing", seconds)

    def rehearse_choice(self, actor: Actor, workspace: Workspace) -> None:
        if name := _browse(actor, workspace, "decision", None):
            actor.tap(_place_of(name, workspace))


class LiveCatalogPage(TrialPage):
    """The catalog as the program shows it, except that its suggestions cannot be switched."""

    opens = True
    takes_fingers = True

    def __init__(self, catalog: Catalog) -> None:
        self.header = {"page": "catalog", "catalog": tuple(catalog.products.values())}
        self._opened: set[str] = set()
        self._used: set[str] = set()

    def admits(self, event: Event, workspace: Workspace) -> bool:
        match event:
            case Do(action=ProductAction(verb=verb, product=name)):
                # A card on the page is opened by the pen, so these come from the side panel.
                from_panel = verb in ("open", "shortlist") and name != workspace.catalog.opened
                if from_panel and name in _suggested(workspace):
                    self._used.add(name)
                return verb != "place"
            case Do(action=Respond() | Pan() | Wheel()) | Touch() | Key(key="escape"):
                return True
        return False

    def layout(self, workspace: Workspace) -> dict[str, Rect]:
        page = workspace.catalog
        if page.opened:
            self._opened.add(page.opened)
        return named_rects(page.regions()) | {PANEL: page.layout.panel}

    def measured(self, attempt: Attempt, workspace: Workspace, state: State | None) -> Attempt:
        browsing = workspace.catalog.browsing
        measures = {
            "products_seen": len(self._opened.union(browsing.seen)),
            "suggestions_shown": sum(each.kind != "none" for each in browsing.adaptations),
            "suggestions_used": len(self._used),
        }
        return replace(attempt, measures=attempt.measures | measures)

    def rehearse_work(
        self, actor: Actor, workspace: Workspace, state: State | None, seconds: float
    ) -> None:
        _browse(actor, workspace, state or "free-viewing", seconds)

    def rehearse_choice(self, actor: Actor, workspace: Workspace) -> None:
        name = _browse(actor, workspace, "decision", None)
        if name in _suggested(workspace):
            actor.press(ProductAction("open", name))
        elif name:
            actor.tap(_place_of(name, workspace))
        actor.confirm()


def arranged(catalog: Catalog, row: int) -> Catalog:
    """The catalog in a row of Latin squares, over the categories and within each of them.

    With four categories of four, 16 rows on end put every product in every place once.
    """
    groups = balanced(list(catalog.categories.values()), row)
    within = row + row // len(groups)
    return Catalog(each for group in groups for each in balanced(group, within))


def _place_of(name: str, workspace: Workspace) -> Point:
    return next(each.rect.centre for each in workspace.catalog.regions() if each.item == name)


def _suggested(workspace: Workspace) -> tuple[str, ...]:
    adaptation = workspace.catalog.browsing.adaptation
    return adaptation.items if adaptation else ()


def _browse(actor: Actor, workspace: Workspace, state: State, seconds: float | None) -> str | None:
    return actor.browse(state, workspace.catalog.catalog, workspace.catalog.regions(), seconds)
