"""The catalog's fixed side panel: the adaptation, its controls, and the drop zones."""

from functools import partial
from typing import Literal

from ...engine.catalog.card import split_left, split_top
from ...engine.catalog.words import CatalogWords
from ...engine.numeric.geometry import Rect, clamp
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.events.actions import Use
from ...engine.workspace.events.catalog_actions import ProductAction, Respond
from ...engine.workspace.gestures.stroke import StrokeGesture
from ...engine.workspace.workspace import Workspace
from ..ui.controls import Control
from ..ui.theme import BODY, HEADING, SMALL, STRONG
from ..ui.widgets import BUTTON_PT, ICON_PT, Ui
from .catalog_adaptations import ADAPTATIONS, opacity_of
from .catalog_card import RADIUS_PT, draw_tile_button, rows_that_fit
from .catalog_options import CatalogOptions
from .catalog_shopping import draw_shop_bar

TILE_PT = (36, 64)
"""The least and greatest side of the shortlist's tiles. Tiles that still do not fit are paged."""


class SidePanel:
    """Draws the panel beside the catalog."""

    def __init__(self, options: CatalogOptions) -> None:
        self._options, self._send, self._words = options, options.send, options.words
        self._first_tile = 0

    def draw(self, ui: Ui, workspace: Workspace) -> None:
        page, layout, pt = workspace.catalog, workspace.catalog.layout, ui.pt
        ui.box(layout.panel, ui.theme.surface)
        edge = layout.panel.right - 1 if page.state.left_handed else layout.panel.x
        ui.box(layout.panel._replace(x=edge, width=1), ui.theme.line)

        body = layout.adaptation
        if self._options.shopping:
            bar, body = split_top(body, (BUTTON_PT + 4) * pt)
            draw_shop_bar(ui, bar._replace(height=BUTTON_PT * pt), page, self._options)
        if self._options.switch:
            switch, body = split_top(body, BUTTON_PT * pt)
            self._draw_switch(ui, switch, page.state.adapt)
            ui.box(body._replace(height=1), ui.theme.line)
        # In a study, this note would tell the participant what is being varied.
        if page.state.adapt and page.browsing.by_pen and page.state.features.tools:
            body = _draw_pen_note(ui, body, self._words.pen_stands_in)
        with ui.clipped(body):
            self._draw_adaptation(ui, split_top(body, 4 * pt)[1], page)
        self._draw_zones(ui, page, _zone_aimed_at(workspace))

    def _draw_zones(self, ui: Ui, page: CatalogPage, aimed_at: str | None) -> None:
        shortlist, to_canvas = page.layout.shortlist, page.layout.to_canvas
        self._draw_shortlist(ui, _draw_zone(ui, shortlist, aimed_at == "shortlist"), page)
        if page.has_canvas:
            inside = _draw_zone(ui, to_canvas, aimed_at == "place")
            _draw_to_canvas(ui, inside, self._words.to_canvas)

    def _draw_switch(self, ui: Ui, row: Rect, on: bool) -> None:
        theme, pt = ui.theme, ui.pt
        title, switch = split_left(row, row.width - 76 * pt)
        ui.label(self._words.suggestions, title, STRONG)
        ui.control(Control(switch, self._words.suggestions, partial(self._send, Use(adapt=not on))))
        ui.label(self._words.on if on else self._words.off, switch, SMALL, theme.muted)
        track = Rect.around((row.right - 22 * pt, row.centre[1]), 44 * pt, 24 * pt)
        ui.box(track, theme.accent if on else theme.muted, track.height / 2)
        ui.circle(
            (track.centre[0] + (10 if on else -10) * pt, row.centre[1]), 9 * pt, theme.surface
        )

    def _draw_adaptation(self, ui: Ui, rect: Rect, page: CatalogPage) -> None:
        browsing, words = page.browsing, self._words
        if (adaptation := browsing.adaptation) is None:
            off = words.switched_off if self._options.switch else ""
            _draw_invitation(ui, rect, words.invitation if page.state.adapt else off, words)
            return
        opacity = opacity_of(adaptation.t, page.state.now)
        if opacity < 1:
            ui.animate()
        why = words.reason(adaptation.kind, adaptation.about)
        heading, rest = split_top(rect, BUTTON_PT * ui.pt)
        reason = rest._replace(height=52 * ui.pt)
        with ui.faded(rect, opacity):
            self._draw_heading(ui, heading, getattr(words, adaptation.kind), browsing.pinned)
            below = ui.paragraph(why, reason, SMALL, ui.theme.muted) + 10 * ui.pt
            body = split_top(rect, below - rect.y)[1]
            ADAPTATIONS[adaptation.kind](ui, body, page, adaptation.items, self._options)

    def _draw_heading(self, ui: Ui, row: Rect, title: str, pinned: bool) -> None:
        name, buttons = split_left(row, row.width - 2 * row.height)
        pin, dismiss = split_left(buttons, row.height)
        ui.label(title, name, HEADING)
        toggle = partial(self._send, Respond("unpin" if pinned else "pin"))
        words = self._words
        ui.icon_button(pin, words.unpin if pinned else words.pin, toggle, "pin", active=pinned)
        ui.icon_button(dismiss, words.dismiss, partial(self._send, Respond("dismiss")), "close")

    def _draw_shortlist(self, ui: Ui, rect: Rect, page: CatalogPage) -> None:
        products, pt = page.shortlist, ui.pt
        # The content extends into the padding, to fit a button above two rows of tiles.
        title, body = split_top(
            Rect.around(rect.centre, rect.width, rect.height + 10 * pt), 33 * pt
        )
        icon, name = split_left(title, 22 * pt)
        ui.icon("star", icon.centre, 16 * pt, ui.theme.text)
        ui.label(self._words.shortlist, name.moved(2 * pt, 0), STRONG)
        if not products:
            ui.paragraph(self._words.shortlist_empty, body.grown(-3 * pt), SMALL, ui.theme.muted)
            return
        if self._options.shopping:
            name, button = split_left(name, name.width - 35 * pt)
            verb: Literal["browse", "compare"] = "browse" if page.comparing else "compare"
            toggle = partial(self._send, ProductAction(verb))
            button = button._replace(width=BUTTON_PT * pt)
            ui.icon_button(
                button, "Compare the shortlist", toggle, "compare", active=page.comparing
            )
        ui.label(f"{len(products):,}", name.grown(-6 * pt), SMALL, ui.theme.muted, "right")
        tiles = _tiles(body, len(products), pt)
        if len(tiles) < len(products):
            more = tiles.pop()
            first = self._first_tile if self._first_tile < len(products) else 0
            products = products[first:]
            turn = partial(setattr, self, "_first_tile", first + len(tiles))
            ui.icon_button(more, self._words.shortlist_more, turn, "arrow-right")
        for product, tile in zip(products, tiles, strict=False):
            draw_tile_button(ui, page.catalog, product, tile.grown(-2 * pt), self._send)


def _zone_aimed_at(workspace: Workspace) -> str | None:
    """The drop zone that the pen is dragging a card over, if any."""
    gesture = workspace.gesture
    if (
        isinstance(gesture, StrokeGesture)
        and gesture.live.hit.target
        and gesture.live.force != "ink"
    ):
        return workspace.catalog.drop_zone(gesture.contact.end)
    return None


def _tiles(rect: Rect, count: int, pt: float) -> list[Rect]:
    """The largest squares of which `count` fit, or else as many as fit of the smallest."""
    smallest, largest = TILE_PT
    for side in (points * pt for points in range(largest, smallest - 1, -2)):
        columns, rows = int(max(rect.width // side, 1)), int(max(rect.height // side, 1))
        if columns * rows >= count:
            break
    return [
        Rect(rect.x + column * side, rect.y + row * side, side, side)
        for row in range(rows)
        for column in range(columns)
    ]


def _draw_zone(ui: Ui, rect: Rect, aimed_at: bool) -> Rect:
    """Draws a drop zone's well, and returns the room inside it."""
    theme, radius = ui.theme, RADIUS_PT * ui.pt
    ui.box(rect, theme.accent_soft if aimed_at else theme.paper, radius, theme.line)
    if aimed_at:
        ui.frame(rect, theme.accent, radius, 3 * ui.pt)
    return rect.grown(-8 * ui.pt)


def _draw_to_canvas(ui: Ui, rect: Rect, title: str) -> None:
    icon, label = split_top(Rect.around(rect.centre, rect.width, 56 * ui.pt), 36 * ui.pt)
    ui.icon("canvas", icon.centre, 26 * ui.pt, ui.theme.muted)
    ui.label(title, label, SMALL, ui.theme.muted, "centre")


def _draw_pen_note(ui: Ui, rect: Rect, note: str) -> Rect:
    """Draws the note at the foot of `rect`, and returns the room above it."""
    height = ui.height_of(note, rect.width - 28 * ui.pt, SMALL)
    above, foot = split_top(rect, rect.height - height)
    icon, words = split_left(foot, 28 * ui.pt)
    ui.icon("eye-off", (icon.x + 10 * ui.pt, icon.centre[1]), 18 * ui.pt, ui.theme.muted)
    ui.paragraph(note, words, SMALL, ui.theme.muted)
    return above._replace(height=above.height - 6 * ui.pt)


def _draw_invitation(ui: Ui, rect: Rect, message: str, said: CatalogWords) -> None:
    theme, pt = ui.theme, ui.pt
    gestures = (
        ("scroll", said.scroll, said.scroll_how),
        ("maximize", said.open, said.open_how),
        ("drag", said.keep, said.keep_how),
        ("pen", said.write, said.write_how),
    )
    below = ui.paragraph(message, rect.moved(0, 8 * pt), BODY, theme.muted) + 16 * pt
    title, rest = split_top(split_top(rect, below - rect.y)[1], BUTTON_PT * pt)
    ui.label(said.with_the_pen, title, HEADING)
    rows = rows_that_fit(rest, clamp(rest.height // len(gestures), 48 * pt, 60 * pt), len(gestures))
    for (icon, name, how), row in zip(gestures, rows, strict=False):
        badge, words = split_left(Rect.around(row.centre, row.width, 40 * pt), 40 * pt)
        ui.box(badge, theme.accent_soft, RADIUS_PT * pt)
        ui.icon(icon, badge.centre, ICON_PT * pt, theme.accent)
        upper, lower = split_top(split_left(words, 12 * pt)[1], 21 * pt)
        ui.label(name, upper, STRONG)
        ui.label(how, lower, SMALL, theme.muted)
