"""The small panels that the toolbar's buttons open."""

import colorsys
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, get_args

import pygame

from ...engine.document.background import Pattern
from ...engine.document.ink import ColourName, Nib
from ...engine.document.objects import KINDS
from ...engine.numeric.geometry import Point, Rect, clamp, ramp
from ...engine.workspace.events.actions import (
    Action,
    Fit,
    PageName,
    Paste,
    SetBackground,
    Show,
    Use,
)
from ...engine.workspace.workspace import Workspace
from ..ui.controls import Control
from ..ui.theme import BODY, SMALL
from ..ui.widgets import Ui
from .button_rows import PADDING_PT, Button, Press, draw_buttons, slot_px
from .painting import colour_of

WIDTHS_MM = {"Fine": 0.4, "Medium": 0.7, "Bold": 1.4}
WIDTH_RANGE_MM = (0.1, 10.0)

_ADDABLE = [(name, kind.icon) for name, kind in KINDS.items() if kind.icon]
_ADD_NAMES = {"text": "Add text"}
_GREY_SHARE = 0.1
"""The share of the colour field's width, on its left, that runs from white to black."""


class Host(NamedTuple):
    """The workspace and callbacks that a flyout gets from its toolbar."""

    workspace: Workspace
    send: Callable[[Action], object]
    sending: Callable[[Action], Press]
    """Makes a button's callback, which closes the flyout and sends an action."""
    opening: Callable[[str], Press | None]
    """Makes a button's callback, which closes the flyout and opens a named dialog."""


class Flyout(ABC):
    """A panel that opens from the toolbar. `slots` is its width and height in button slots."""

    slots: tuple[float, float]

    def __init__(self, host: Host) -> None:
        self.host = host

    def size(self, ui: Ui) -> tuple[float, float]:
        width, height = (count * self.slot(ui) + 2 * PADDING_PT * ui.pt for count in self.slots)
        return width, height

    def slot(self, ui: Ui) -> float:
        return slot_px(ui, self.host.workspace.state.screen)

    @abstractmethod
    def draw(self, ui: Ui, rect: Rect) -> None: ...

    def choices(
        self,
        ui: Ui,
        row: Rect,
        actions: dict[str, tuple[Action, bool]],
        sending: Callable[[Action], Press] | None = None,
    ) -> None:
        """Draws a row of choices. `actions` gives each label's action and whether it is active."""
        width = row.width / len(actions)
        for place, (label, (action, active)) in enumerate(actions.items()):
            rect = Rect(row.x + place * width, row.y, width, row.height).grown(-ui.pt)
            ui.button(
                rect,
                label,
                (sending or self.host.sending)(action),
                look="primary" if active else "quiet",
            )


class EraserFlyout(Flyout):
    """The choice between erasing whole strokes and parts of them."""

    slots = 6, 1

    def draw(self, ui: Ui, rect: Rect) -> None:
        whole = self.host.workspace.state.erase == "stroke"
        kinds: dict[str, tuple[Action, bool]] = {
            "Whole strokes": (Use(erase="stroke"), whole),
            "Parts": (Use(erase="part"), not whole),
        }
        self.choices(ui, rect, kinds)


class MoreFlyout(Flyout):
    """The lasso, the pan tool, the ink lock, and the switch between canvas and catalog."""

    slots = 4, 5

    def buttons(self) -> list[Button]:
        state, sending = self.host.workspace.state, self.host.sending
        locked = state.mode == "ink"
        lock = sending(Use(mode="predict" if locked else "ink"))
        return [
            Button("Lasso", "lasso", sending(Use(tool="lasso")), state.tool == "lasso"),
            Button("Pan", "hand", sending(Use(tool="hand")), state.tool == "hand"),
            Button("Ink only", "lock" if locked else "unlock", lock, locked),
            *(
                Button(page.title(), page, sending(Show(page)), state.page == page)
                for page in get_args(PageName)
            ),
        ]

    def draw(self, ui: Ui, rect: Rect) -> None:
        theme, pt, row = ui.theme, ui.pt, rect._replace(height=self.slot(ui))
        for name, icon, on_press, active in self.buttons():
            if name == "Canvas":
                ui.box(Rect(row.x + 8 * pt, row.y, row.width - 16 * pt, 1), theme.line)
            if ui.control(Control(row.grown(-pt), name, on_press)):
                ui.box(row.grown(-2 * pt), theme.sunken, 10 * pt)
            colour = theme.accent if active else theme.text
            ui.icon(icon or "", (row.x + 22 * pt, row.centre[1]), 20 * pt, colour)
            ui.label(name, row.moved(44 * pt, 0), BODY, colour)
            if active:
                ui.icon("check", (row.right - 20 * pt, row.centre[1]), 18 * pt, colour)
            row = row.moved(0, row.height)


class AddFlyout(Flyout):
    """The objects that can be added to the canvas, and the choice of paper."""

    slots = max(len(_ADDABLE) + 1, 4), 3.6

    def size(self, ui: Ui) -> tuple[float, float]:
        """The flyout's size. It has one row while a PDF is open, with no choice of paper."""
        width, height = super().size(ui)
        unused = self.slots[1] - 1 if self.host.workspace.document.open_pdf else 0
        return width, height - unused * self.slot(ui)

    def draw(self, ui: Ui, rect: Rect) -> None:
        host, side = self.host, self.slot(ui)
        slot, background = Rect(rect.x, rect.y, side, side), host.workspace.document.background
        paste = host.opening("paste") or (host.workspace.clipboard and host.sending(Paste()))
        adding = [
            Button(_ADD_NAMES.get(name, f"Add a {name}"), icon, host.opening(name))
            for name, icon in _ADDABLE
        ]
        draw_buttons(ui, slot, [*adding, Button("Paste", "paste", paste or None)])
        if host.workspace.document.open_pdf:
            return
        ui.box(
            Rect(rect.x + 8 * ui.pt, slot.bottom + 3 * ui.pt, rect.width - 16 * ui.pt, 1),
            ui.theme.line,
        )
        heading = Rect(rect.x + 10 * ui.pt, slot.bottom + 0.1 * side, rect.width, 0.5 * side)
        ui.label("Paper and pages", heading, SMALL, ui.theme.muted)
        patterns = [
            Button(
                each.title(), each, host.sending(SetBackground(each)), each == background.pattern
            )
            for each in get_args(Pattern)
        ]
        draw_buttons(ui, slot.moved(0, 1.6 * side), patterns)
        pages: dict[str, tuple[Action, bool]] = {
            "None": (SetBackground(pages="none"), background.pages is None),
            "A4": (SetBackground(pages="a4"), background.pages == "a4"),
            "Letter": (SetBackground(pages="letter"), background.pages == "letter"),
        }
        row = Rect(rect.x, rect.bottom - side, rect.width, side)
        self.choices(ui, row, pages, self._choosing_pages)

    def _choosing_pages(self, action: Action) -> Press:
        def choose() -> None:
            self.host.sending(action)()
            if self.host.workspace.document.background.pages:
                self.host.send(Fit("width"))

        return choose


class InkFlyout(Flyout):
    """Preset ink colours and widths, with a colour field and a slider for any others."""

    slots = len(get_args(ColourName)), 4

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._sliding: Use | None = None
        """The colour or width being dragged to, which is sent when the pen lifts."""

    def draw(self, ui: Ui, rect: Rect) -> None:
        if not ui.controls.held:
            self._let_go()
        state, side, sliding = self.host.workspace.state, self.slot(ui), self._sliding or Use()
        nib = Nib(sliding.colour or state.colour, highlighter=state.tool == "highlighter")
        self._draw_names(ui, Rect(rect.x, rect.y, side, side), nib)
        self._draw_field(
            ui, Rect(rect.x, rect.y + side, rect.width, 2 * side).grown(-6 * ui.pt), nib
        )
        row = Rect(rect.x, rect.bottom - side, rect.width, side)
        self._draw_widths(ui, row, sliding.width_mm or state.width_mm)

    def _draw_names(self, ui: Ui, first: Rect, nib: Nib) -> None:
        # Dark ink is no highlight, so the highlighter has yellow in its place.
        labels = {"black": "Yellow" if nib.highlighter else "Plain"}
        names = get_args(ColourName)
        buttons = [
            Button(
                labels.get(c, c.title()), None, self.host.sending(Use(colour=c)), c == nib.colour
            )
            for c in names
        ]
        for slot, name in zip(draw_buttons(ui, first, buttons), names, strict=True):
            ui.circle(slot.centre, 12 * ui.pt, ui.theme.line)
            colour = colour_of(Nib(name, highlighter=nib.highlighter), ui.theme)
            ui.circle(slot.centre, 11 * ui.pt, colour[:3])

    def _draw_field(self, ui: Ui, field: Rect, nib: Nib) -> None:
        ui.stretch(_colour_field(), field)
        ui.control(Control(field, "Any colour", self._let_go, partial(self._slide_colour, field)))
        if nib.colour.startswith("#"):
            colour = colour_of(nib, ui.theme)[:3]
            hue, lightness, saturation = colorsys.rgb_to_hls(*(level / 255 for level in colour))
            across = _GREY_SHARE + hue * (1 - _GREY_SHARE) if saturation else _GREY_SHARE / 2
            at = field.x + across * field.width, field.bottom - lightness * field.height
            ui.circle(at, 11 * ui.pt, ui.theme.muted)
            ui.circle(at, 10 * ui.pt, ui.theme.surface)
            ui.circle(at, 8 * ui.pt, colour)

    def _draw_widths(self, ui: Ui, row: Rect, width_mm: float) -> None:
        buttons = [
            Button(name, None, self.host.sending(Use(width_mm=mm)), mm == width_mm)
            for name, mm in WIDTHS_MM.items()
        ]
        slots = draw_buttons(ui, row._replace(width=row.height), buttons)
        for slot, mm in zip(slots, WIDTHS_MM.values(), strict=True):
            sample = Rect.around(slot.centre, 24 * ui.pt, 5 * mm * ui.pt)
            ui.box(sample, ui.theme.text, sample.height / 2)
        least, most = WIDTH_RANGE_MM
        track = Rect.spanning((slots[-1].right, row.y), (row.right - 54 * ui.pt, row.bottom))
        share = clamp(math.log(width_mm / least, most / least), 0, 1)
        ui.slider(track, "Any width", share, self._slide_width)
        ui.label(f"{width_mm:g} mm", row.grown(-6 * ui.pt), SMALL, ui.theme.muted, "right")

    def _slide_colour(self, field: Rect, point: Point) -> None:
        across, down = (point[0] - field.x) / field.width, (point[1] - field.y) / field.height
        self._sliding = Use(colour="#" + bytes(_colour_at(across, down)).hex())

    def _slide_width(self, share: float) -> None:
        least, most = WIDTH_RANGE_MM
        self._sliding = Use(width_mm=float(f"{least * (most / least) ** share:.2g}"))

    def _let_go(self) -> None:
        if self._sliding:
            self.host.send(self._sliding)
            self._sliding = None


def _colour_at(across: float, down: float) -> list[int]:
    """The colour at a point of the field, in fractions: hue goes across and darkness down."""
    hue = ramp(across, _GREY_SHARE, 1)
    levels = colorsys.hls_to_rgb(hue, 1 - clamp(down, 0, 1), 0 if across < _GREY_SHARE else 0.85)
    return [round(255 * level) for level in levels]


@lru_cache(maxsize=1)
def _colour_field(width: int = 120, height: int = 24) -> pygame.Surface:
    field = pygame.Surface((width, height), depth=32)
    for x in range(width):
        for y in range(height):
            field.set_at((x, y), _colour_at(x / (width - 1), y / (height - 1)))
    return field
