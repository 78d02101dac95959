"""The catalog page. Ink, ghosts and chips are drawn over it by other views."""

from functools import partial

from ...engine.catalog.card import Card, split_left
from ...engine.events.actions import MAX_COORDINATE_PX, Pan
from ...engine.events.catalog_actions import ProductAction
from ...engine.numeric.geometry import Point, Rect, clamp
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.workspace import Workspace
from ..ui.controls import Control
from ..ui.theme import HEADING, SMALL, STRONG, translucent
from ..ui.widgets import BUTTON_PT, Ui
from .catalog_adaptations import mark_unseen_cards
from .catalog_card import Cards, Send, category_colour, draw_details
from .catalog_panel import SidePanel

ROOMY_HEADING_PT = 180
SCROLLBAR_PT = 16
SHORTEST_THUMB_PT = 48
VEIL_OPACITY = 0.86


class CatalogView:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._cards = Cards()
        self._panel = SidePanel(send)

    def draw(self, ui: Ui, workspace: Workspace, deadline: float) -> None:
        """`deadline`, by `time.perf_counter`, is when to stop drawing cards that are new."""
        page = workspace.catalog
        ui.box(ui.bounds, ui.theme.paper)
        with ui.clipped(page.layout.viewport):
            _draw_headings(ui, page)
            cards = page.layout.visible_cards(page.scroll)
            self._cards.draw(ui, page.catalog, cards, deadline)
            _mark_shortlisted(ui, cards, set(page.document.shortlist.names))
            mark_unseen_cards(ui, page)
            if page.opened:
                _draw_opened(ui, page, page.layout.opened_card(page.opened), self._send)
            elif page.layout.max_scroll:
                _draw_scrollbar(ui, page, self._send)
        if page.state.panel:
            self._panel.draw(ui, workspace)


def _draw_headings(ui: Ui, page: CatalogPage) -> None:
    catalog, pt = page.catalog, ui.pt
    for category, rect in page.layout.visible_headings(page.scroll):
        swatch, rest = split_left(rect, 20 * pt)
        style = HEADING if rect.width >= ROOMY_HEADING_PT * pt else STRONG
        name, rest = split_left(rest, min(ui.width_of(category, style), rest.width))
        colour = category_colour(ui, catalog, category)
        ui.box(Rect.around(swatch.centre, 5 * pt, 18 * pt), colour, 2 * pt)
        ui.label(category, name, style)
        count = f"{len(catalog.categories[category]):,}"
        if ui.width_of(count, SMALL) + 8 * pt <= rest.width:
            ui.label(count, rest.moved(8 * pt, pt), SMALL, ui.theme.muted)


def _mark_shortlisted(ui: Ui, cards: list[Card], shortlisted: set[str]) -> None:
    pt = ui.pt
    for card in cards:
        if card.product.name in shortlisted:
            picture = card.parts["image"]
            corner = picture.right - 21 * pt, picture.y + 21 * pt
            ui.circle(corner, 11 * pt, ui.theme.accent)
            ui.icon("star", corner, 14 * pt, ui.theme.on_accent)


def _draw_opened(ui: Ui, page: CatalogPage, card: Card, send: Send) -> None:
    name, side = card.product.name, BUTTON_PT * ui.pt
    ui.box(page.layout.viewport, translucent(ui.theme.paper, VEIL_OPACITY))
    draw_details(ui, page.catalog, card)

    # Buttons keep clear of the corners, from which the pen minimizes the card.
    inside = card.rect.grown(-20 * ui.pt)
    close = Rect(inside.right - side, inside.y, side, side)
    ui.icon_button(close, "Close", partial(send, ProductAction("close")), "close")
    if not page.state.panel:
        return
    width, gap = ui.button_width("Shortlisted", "check"), 8 * ui.pt
    top = card.rect.bottom + 1.5 * gap
    left = Rect(card.rect.centre[0] - width - gap / 2, top, width, side)
    if name in page.document.shortlist.names:
        ui.button(left, "Shortlisted", partial(send, ProductAction("unlist", name)), "check")
    else:
        keep = partial(send, ProductAction("shortlist", name))
        ui.button(left, "Shortlist", keep, "star", "primary")
    place = partial(send, ProductAction("place", name))
    ui.button(left.moved(width + gap, 0), "To canvas", place, "canvas")


def _draw_scrollbar(ui: Ui, page: CatalogPage, send: Send) -> None:
    layout, viewport, pt = page.layout, page.layout.viewport, ui.pt
    width = SCROLLBAR_PT * pt
    x = viewport.x if page.state.left_handed else viewport.right - width
    track = Rect(x, viewport.y + width, width, viewport.height - 2 * width)
    length = max(track.height * viewport.height / layout.height, SHORTEST_THUMB_PT * pt)
    travel = max(track.height - length, 1)
    middle_y = track.y + length / 2 + travel * page.scroll / layout.max_scroll
    grip_px: float | None = None

    def drag(point: Point) -> None:
        """The thumb stays where it was taken hold of, and a press beside it brings it there."""
        nonlocal grip_px
        if grip_px is None:
            grip_px = point[1] - middle_y if abs(point[1] - middle_y) <= length / 2 else 0
        share = clamp((point[1] - grip_px - track.y - length / 2) / travel, 0, 1)
        dy = page.scroll - share * page.layout.max_scroll
        # The longest pages outrun what one action may carry. The pen's next event makes it up.
        send(Pan(0, clamp(dy, -MAX_COORDINATE_PX, MAX_COORDINATE_PX)))

    hovered = ui.control(Control(track, "Scroll bar", on_drag=drag))
    thumb = Rect.around((track.centre[0], middle_y), (8 if hovered else 5) * pt, length)
    ui.box(thumb, translucent(ui.theme.muted, 0.7 if hovered else 0.4), thumb.width / 2)
