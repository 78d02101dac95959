"""The catalog's fixed side panel: the adaptation, its controls, and the drop zones."""

from functools import partial

from ...engine.catalog.card import split_left, split_top
from ...engine.events.actions import Use
from ...engine.events.catalog_actions import Respond
from ...engine.numeric.geometry import Rect, clamp
from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.gestures.stroke import StrokeGesture
from ...engine.workspace.workspace import Workspace
from ..ui.controls import Control
from ..ui.theme import BODY, HEADING, SMALL, STRONG
from ..ui.widgets import BUTTON_PT, ICON_PT, Ui
from .catalog_adaptations import ADAPTATIONS, opacity_of
from .catalog_card import RADIUS_PT, Send, draw_tile_button, rows_that_fit

TILE_PT = (36, 64)
"""The shortlist's tiles shrink from the second size to the first before they take turns."""

PEN_NOTE = "No eye tracker: the hovering pen stands in for your gaze."
INVITATION = (
    "Look around. An overview, a comparison or related products will appear here, "
    "and the page itself stays put."
)
SWITCHED_OFF = "Suggestions are off. Nothing appears here until you switch them on."
GESTURES = (
    ("scroll", "Scroll", "Stroke up or down the page"),
    ("maximize", "Open a product", "Tap it, or pull a corner outwards"),
    ("drag", "Keep it", "Drag it to the shortlist or canvas"),
    ("pen", "Make notes", "Write anywhere on the page"),
)


class SidePanel:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._first_tile = 0

    def draw(self, ui: Ui, workspace: Workspace) -> None:
        page, layout = workspace.catalog, workspace.catalog.layout
        ui.box(layout.panel, ui.theme.surface)
        edge = layout.panel.right - 1 if page.state.left_handed else layout.panel.x
        ui.box(layout.panel._replace(x=edge, width=1), ui.theme.line)

        switch, body = split_top(layout.adaptation, BUTTON_PT * ui.pt)
        self._draw_switch(ui, switch, page.state.adapt)
        body = split_top(body, 8 * ui.pt)[1]
        ui.box(body._replace(height=1), ui.theme.line)
        if page.state.adapt and (page.browsing is None or page.browsing.by_pen):
            body, note = split_top(body, body.height - BUTTON_PT * ui.pt)
            _draw_pen_note(ui, note)
        with ui.clipped(body):
            self._draw_adaptation(ui, split_top(body, 8 * ui.pt)[1], page)

        aimed_at = _zone_aimed_at(workspace)
        self._draw_shortlist(ui, _draw_zone(ui, layout.shortlist, aimed_at == "shortlist"), page)
        _draw_to_canvas(ui, _draw_zone(ui, layout.to_canvas, aimed_at == "place"))

    def _draw_switch(self, ui: Ui, row: Rect, on: bool) -> None:
        theme, pt = ui.theme, ui.pt
        title, switch = split_left(row, row.width - 76 * pt)
        ui.label("Suggestions", title, STRONG)
        ui.control(Control(switch, "Suggestions", partial(self._send, Use(adapt=not on))))
        ui.label("On" if on else "Off", switch, SMALL, theme.muted)
        track = Rect.around((row.right - 22 * pt, row.centre[1]), 44 * pt, 24 * pt)
        ui.box(track, theme.accent if on else theme.muted, track.height / 2)
        ui.circle(
            (track.centre[0] + (10 if on else -10) * pt, row.centre[1]), 9 * pt, theme.surface
        )

    def _draw_adaptation(self, ui: Ui, rect: Rect, page: CatalogPage) -> None:
        browsing = page.browsing
        if browsing is None or (adaptation := browsing.adaptation) is None:
            _draw_invitation(ui, rect, INVITATION if page.state.adapt else SWITCHED_OFF)
            return
        opacity = opacity_of(adaptation.t, page.state.now)
        if opacity < 1:
            ui.animate()
        title, draw_body = ADAPTATIONS[adaptation.kind]
        heading, rest = split_top(rect, BUTTON_PT * ui.pt)
        reason = rest._replace(height=52 * ui.pt)
        with ui.faded(rect, opacity):
            self._draw_heading(ui, heading, title, browsing.pinned)
            below = ui.paragraph(adaptation.reason, reason, SMALL, ui.theme.muted) + 10 * ui.pt
            body = split_top(rect, below - rect.y)[1]
            draw_body(ui, body, page, adaptation.items, self._send)

    def _draw_heading(self, ui: Ui, row: Rect, title: str, pinned: bool) -> None:
        name, buttons = split_left(row, row.width - 2 * row.height)
        pin, dismiss = split_left(buttons, row.height)
        ui.label(title, name, HEADING)
        toggle = partial(self._send, Respond("unpin" if pinned else "pin"))
        ui.icon_button(pin, "Unpin" if pinned else "Pin", toggle, "pin", active=pinned)
        ui.icon_button(dismiss, "Dismiss", partial(self._send, Respond("dismiss")), "close")

    def _draw_shortlist(self, ui: Ui, rect: Rect, page: CatalogPage) -> None:
        products, pt = page.shortlist, ui.pt
        title, body = split_top(rect, 24 * pt)
        icon, name = split_left(title, 22 * pt)
        ui.icon("star", icon.centre, 16 * pt, ui.theme.text)
        ui.label("Shortlist", name.moved(2 * pt, 0), STRONG)
        if not products:
            hint = "Drag products here."
            ui.paragraph(hint, body.grown(-3 * pt), SMALL, ui.theme.muted)
            return
        ui.label(f"{len(products):,}", name.grown(-3 * pt), SMALL, ui.theme.muted, "right")
        tiles = _tiles(body, len(products), pt)
        if len(tiles) < len(products):
            more = tiles.pop()
            first = self._first_tile if self._first_tile < len(products) else 0
            products = products[first:]
            turn = partial(setattr, self, "_first_tile", first + len(tiles))
            ui.icon_button(more, "More of the shortlist", turn, "arrow-right")
        for product, tile in zip(products, tiles, strict=False):
            draw_tile_button(ui, page.catalog, product, tile.grown(-2 * pt), self._send)


def _zone_aimed_at(workspace: Workspace) -> str | None:
    """Where the card that the pen is carrying would be dropped."""
    gesture = workspace.gesture
    if (
        isinstance(gesture, StrokeGesture)
        and gesture.live.scene.target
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


def _draw_to_canvas(ui: Ui, rect: Rect) -> None:
    icon, label = split_top(Rect.around(rect.centre, rect.width, 56 * ui.pt), 36 * ui.pt)
    ui.icon("canvas", icon.centre, 26 * ui.pt, ui.theme.muted)
    ui.label("To canvas", label, SMALL, ui.theme.muted, "centre")


def _draw_pen_note(ui: Ui, rect: Rect) -> None:
    icon, words = split_left(rect, 28 * ui.pt)
    ui.icon("eye-off", (icon.x + 10 * ui.pt, icon.centre[1]), 18 * ui.pt, ui.theme.muted)
    height = ui.height_of(PEN_NOTE, words.width, SMALL)
    ui.paragraph(PEN_NOTE, Rect.around(words.centre, words.width, height), SMALL, ui.theme.muted)


def _draw_invitation(ui: Ui, rect: Rect, message: str) -> None:
    theme, pt = ui.theme, ui.pt
    below = ui.paragraph(message, rect.moved(0, 8 * pt), BODY, theme.muted) + 16 * pt
    title, rest = split_top(split_top(rect, below - rect.y)[1], BUTTON_PT * pt)
    ui.label("With the pen", title, HEADING)
    rows = rows_that_fit(rest, clamp(rest.height // len(GESTURES), 48 * pt, 60 * pt), len(GESTURES))
    for (icon, name, how), row in zip(GESTURES, rows, strict=False):
        badge, words = split_left(Rect.around(row.centre, row.width, 40 * pt), 40 * pt)
        ui.box(badge, theme.accent_soft, RADIUS_PT * pt)
        ui.icon(icon, badge.centre, ICON_PT * pt, theme.accent)
        upper, lower = split_top(split_left(words, 12 * pt)[1], 21 * pt)
        ui.label(name, upper, STRONG)
        ui.label(how, lower, SMALL, theme.muted)
