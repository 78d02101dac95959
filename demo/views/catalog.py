"""The catalog page. Ink, ghosts and chips are drawn over it by other views."""

from collections.abc import Callable, Mapping
from functools import partial

from ...engine.catalog.card import Card, split_left
from ...engine.catalog.layout import Heading
from ...engine.catalog.words import ENGLISH, CatalogWords
from ...engine.numeric.geometry import Rect
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.events.catalog_actions import Annotate, ProductAction
from ...engine.workspace.workspace import Workspace
from ..ui.controls import Control
from ..ui.theme import HEADING, SMALL, STRONG, translucent
from ..ui.widgets import BUTTON_PT, Look, Ui
from . import catalog_shopping as shopping
from .button_rows import Press
from .catalog_adaptations import mark_unseen_cards
from .catalog_card import CardFaces, category_colour, draw_details
from .catalog_options import CatalogOptions, Send
from .catalog_panel import SidePanel
from .scroll_bar import draw_scroll_bar

ROOMY_HEADING_PT = 180
VEIL_OPACITY = 0.86

CardButton = tuple[str, Press, str, Look]
"""A button under an opened card: its label, callback, icon and look."""


class CatalogView:
    """Draws the catalog page and its side panel. `CatalogOptions` describes the arguments."""

    def __init__(
        self,
        send: Send,
        words: CatalogWords = ENGLISH,
        *,
        switch: bool = True,
        on_choose: Callable[[str], object] | None = None,
        dialogs: Mapping[str, Press] | None = None,
    ) -> None:
        opened_by_name = {} if dialogs is None else dialogs
        self._options = CatalogOptions(send, words, switch, on_choose, opened_by_name)
        self._faces = CardFaces()
        self._panel = SidePanel(self._options)

    def draw(self, ui: Ui, workspace: Workspace, deadline: float) -> None:
        """Draws the page. New cards wait for a later frame after `deadline` (`perf_counter`)."""
        page, options = workspace.catalog, self._options
        ui.box(ui.bounds, ui.theme.paper)
        with ui.clipped(page.layout.viewport):
            self._draw_cards(ui, page, deadline)
            if page.opened:
                _draw_opened(ui, page, page.layout.opened_card(page.opened), options)
            elif page.layout.max_scroll:
                viewport, most_px = page.layout.viewport, page.layout.max_scroll
                left = page.state.left_handed
                draw_scroll_bar(
                    ui, viewport, lambda: page.scroll, most_px, options.send, on_left=left
                )
        if page.state.panel:
            self._panel.draw(ui, workspace)

    def _draw_cards(self, ui: Ui, page: CatalogPage, deadline: float) -> None:
        layout, options = page.layout, self._options
        if not len(layout.shown):
            if not page.opened:
                ui.control(Control(layout.viewport))  # Ink needs a card, so block the pen.
                shopping.draw_why_empty(ui, page, options)
            return
        for heading in layout.visible_headings(page.scroll):
            if not layout.side_by_side:
                _draw_heading(ui, page, heading)
            elif not page.opened:
                shopping.draw_side_by_side_heading(ui, heading.rect, heading.size, options)
        cards = layout.visible_cards(page.scroll)
        self._faces.draw(ui, page.catalog, cards, deadline)
        if layout.side_by_side:
            shopping.draw_table(ui, page, layout.side_by_side, cards)
        _draw_badges(ui, page, cards)
        mark_unseen_cards(ui, page, cards)


def _draw_heading(ui: Ui, page: CatalogPage, heading: Heading) -> None:
    (category, size, rest), catalog, pt = heading, page.catalog, ui.pt
    style = HEADING if rest.width >= ROOMY_HEADING_PT * pt else STRONG
    title, total = shopping.order_name(page.query), len(catalog.products)
    if category is not None and page.query.order == "catalog":
        title, total = category, len(catalog.categories[category])
        swatch, rest = split_left(rest, 20 * pt)
        colour = category_colour(ui, catalog, category)
        ui.box(Rect.around(swatch.centre, 5 * pt, 18 * pt), colour, 2 * pt)
    name, rest = split_left(rest, min(ui.width_of(title, style), rest.width))
    ui.label(title, name, style)
    count = f"{size:,}" if size == total else f"{size:,} of {total:,}"
    if ui.width_of(count, SMALL) + 8 * pt <= rest.width:
        ui.label(count, rest.moved(8 * pt, pt), SMALL, ui.theme.muted)


def _draw_badges(ui: Ui, page: CatalogPage, cards: list[Card]) -> None:
    shortlist, pt = page.document.shortlist, ui.pt
    marked = {"star": set(shortlist.names), "note": {name for name, _ in shortlist.notes}}
    for card in cards:
        icons = (icon for icon, names in marked.items() if card.product.name in names)
        for place, icon in enumerate(icons):
            picture = card.parts["image"]
            corner = picture.right - 21 * pt, picture.y + (21 + 26 * place) * pt
            ui.circle(corner, 11 * pt, ui.theme.accent)
            ui.icon(icon, corner, 14 * pt, ui.theme.on_accent)


def _draw_opened(ui: Ui, page: CatalogPage, card: Card, options: CatalogOptions) -> None:
    name, side, gap = card.product.name, BUTTON_PT * ui.pt, 8 * ui.pt
    ui.box(page.layout.viewport, translucent(ui.theme.paper, VEIL_OPACITY))
    draw_details(ui, page.catalog, card, options.words)

    # Buttons keep clear of the corners, from which the pen minimizes the card.
    inside = card.rect.grown(-20 * ui.pt)
    close = Rect(inside.right - side, inside.y, side, side)
    ui.icon_button(
        close, options.words.close, partial(options.send, ProductAction("close")), "close"
    )
    if note := dict(page.document.shortlist.notes).get(name):
        strip = Rect(inside.x + gap, card.rect.y - side - 1.5 * gap, inside.width - 2 * gap, side)
        _draw_note(ui, strip, note, partial(options.send, Annotate(name)))
    _draw_buttons(ui, card, page.layout.viewport.width, _buttons_for(name, page, options))


def _draw_buttons(ui: Ui, card: Card, room_px: float, buttons: list[CardButton]) -> None:
    """Draws a card's buttons in a row beneath it, without icons or stacked if room is short."""
    gap = 8 * ui.pt
    wanted = max((ui.button_width(label, icon) for label, _, icon, _ in buttons), default=0)
    width = min(wanted, (room_px - gap) / max(len(buttons), 1) - gap)
    if any(ui.button_width(label) - 3 * gap > width for label, *_ in buttons):
        first = Rect(card.rect.x, card.rect.bottom + 1.5 * gap, card.rect.width, BUTTON_PT * ui.pt)
        for place, (label, on_press, icon, look) in enumerate(buttons):
            ui.button(first.moved(0, place * (first.height + gap)), label, on_press, icon, look)
        return
    left = card.rect.centre[0] - (len(buttons) * (width + gap) - gap) / 2
    first = Rect(left, card.rect.bottom + 1.5 * gap, width, BUTTON_PT * ui.pt)
    for place, (label, on_press, icon, look) in enumerate(buttons):
        rect = first.moved(place * (width + gap), 0)
        ui.button(rect, label, on_press, icon if width >= wanted - 2 * gap else None, look)


def _buttons_for(name: str, page: CatalogPage, options: CatalogOptions) -> list[CardButton]:
    words, send, choose = options.words, options.send, options.on_choose
    buttons: list[CardButton] = []
    if page.state.panel and name in page.document.shortlist.names:
        unlist = partial(send, ProductAction("unlist", name))
        buttons.append((words.shortlisted, unlist, "check", "plain"))
    elif page.state.panel:
        keep = partial(send, ProductAction("shortlist", name))
        buttons.append((words.shortlist, keep, "star", "plain" if choose else "primary"))
    if choose:
        buttons.append((words.choose, partial(choose, name), "check", "primary"))
    elif page.state.panel and page.has_canvas:
        place = partial(send, ProductAction("place", name))
        buttons.append((words.to_canvas, place, "canvas", "plain"))
    if options.shopping and page.state.panel:
        buttons.append(("Type a note", options.dialogs["product_note"], "note", "plain"))
    return buttons


def _draw_note(ui: Ui, strip: Rect, note: str, remove: Press) -> None:
    ui.box(strip, ui.theme.note, 10 * ui.pt, ui.theme.line)
    words, button = split_left(split_left(strip, 14 * ui.pt)[1], strip.width - 54 * ui.pt)
    ui.label(" ".join(note.split()), words)
    ui.icon_button(button, "Remove the note", remove, "delete")
