"""An immediate-mode interface: each frame draws its widgets afresh and says what they do."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import pygame

from ...engine.numeric.geometry import Rect, clamp
from . import text
from .controls import Control, Controls
from .painter import Painter
from .pictures import Pictures
from .theme import BODY, SMALL, STRONG, Colour, Style, Theme

Align = Literal["left", "centre", "right"]
Look = Literal["primary", "plain", "quiet"]

BUTTON_PT = 40
ICON_PT = 20

_TALLEST_BUTTON_PT = 60
_SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}


class Ui(Painter):
    """One frame. Positions are pixels, and `pt` is the size of one point of the interface."""

    def __init__(
        self,
        surface: pygame.Surface,
        pictures: Pictures,
        theme: Theme,
        pt: float,
        controls: Controls | None = None,
        target_px: float = 0,
    ) -> None:
        """Starts a frame. `target_px` is the least size of a button that a pen hits reliably."""
        super().__init__(surface, pictures)
        self.theme = theme
        self.pt = pt
        self.button_pt = min(max(BUTTON_PT, target_px / pt), _TALLEST_BUTTON_PT)
        """The height of a dialog's buttons. It grows in a window too small for true size."""
        self.bounds = Rect(0, 0, *surface.size)
        self.controls = controls or Controls()
        self.next_frame_s = math.inf
        self.cursor = pygame.SYSTEM_CURSOR_ARROW
        """The pointer's shape, where it is not over a control."""
        self._hint: tuple[str, Rect] | None = None
        pointer = self.controls.pointer
        hovered = self.controls.at(pointer) if pointer else None
        self._hovered = hovered.rect if hovered else None
        self.controls.shown = []

    def animate(self, within_s: float = 0) -> None:
        """Asks for another frame. Otherwise one is drawn only after an event."""
        self.next_frame_s = min(self.next_frame_s, within_s)

    def size_of(self, style: Style) -> int:
        return round(style.size_pt * self.pt)

    def width_of(self, line: str, style: Style = BODY) -> float:
        return text.width_of(line, self.size_of(style), style.bold)

    def height_of(self, words: str, width: float, style: Style = BODY) -> float:
        """The height that `paragraph` needs."""
        size = self.size_of(style)
        return len(text.wrapped(words, width, size, style.bold)) * size * text.LINE_HEIGHT

    def label(
        self,
        line: str,
        rect: Rect,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> None:
        """Draws one line, centred vertically and shortened to fit."""
        size = self.size_of(style)
        line = text.shortened(line, rect.width, size, style.bold)
        x = rect.x + (rect.width - self.width_of(line, style)) * _SHARE_BEFORE[align]
        y = rect.centre[1] - size * text.LINE_HEIGHT / 2
        self.text(line, (x, y), size, colour or self.theme.text, style.bold)

    def paragraph(
        self,
        words: str,
        rect: Rect,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> float:
        """Wraps as many lines as fit from the top of `rect`, and returns where they end."""
        size = self.size_of(style)
        step = size * text.LINE_HEIGHT
        lines = list(text.wrapped(words, rect.width, size, style.bold))
        room = max(int(min((rect.height + 1) / step, len(lines))), 1)
        lines[room - 1 :] = ["".join(lines[room - 1 : room + 1])]
        for row, line in enumerate(lines):
            place = Rect(rect.x, rect.y + row * step, rect.width, step)
            self.label(line.rstrip(), place, style, colour, align)
        return rect.y + room * step

    def panel(self, rect: Rect, radius_pt: float = 14) -> None:
        """Draws a raised card that the pen cannot write through."""
        self.shadow(rect, 10 * self.pt)
        self.box(rect, self.theme.surface, radius_pt * self.pt, self.theme.line)
        self.control(Control(rect))

    def control(self, control: Control) -> bool:
        """Registers a control for this frame, and returns whether the pen is over it."""
        rect = control.rect.clipped(self.visible)
        if rect.width and rect.height:
            self.controls.shown.append(replace(control, rect=rect))
        return rect == self._hovered

    def button_width(self, label: str, icon: str | None = None) -> float:
        return self.width_of(label, STRONG) + (32 + (ICON_PT + 8 if icon else 0)) * self.pt

    def button(
        self,
        rect: Rect,
        label: str,
        on_press: Callable[[], object] | None,
        icon: str | None = None,
        look: Look = "plain",
    ) -> None:
        """Draws a button, which is disabled if `on_press` is None."""
        theme, radius = self.theme, 10 * self.pt
        hovered = self.control(Control(rect, label, on_press)) and on_press is not None
        colour = theme.text if on_press else theme.muted
        if look == "primary" and on_press:
            colour = theme.on_accent
            self.box(rect, theme.accent, radius, theme.text if hovered else None)
        elif hovered or look != "quiet":
            fill = theme.sunken if hovered or not on_press else theme.surface
            self.box(rect, fill, radius, None if look == "quiet" else theme.line)
        lead = (ICON_PT + 8) * self.pt if icon else 0
        width = min(self.width_of(label, STRONG), rect.width - lead - 8 * self.pt)
        x = rect.centre[0] - (lead + width) / 2
        if icon:
            self.icon(icon, (x + ICON_PT * self.pt / 2, rect.centre[1]), ICON_PT * self.pt, colour)
        self.label(label, Rect(x + lead, rect.y, width, rect.height), STRONG, colour)

    def icon_button(
        self,
        rect: Rect,
        name: str,
        on_press: Callable[[], object] | None,
        icon: str | None,
        *,
        active: bool = False,
    ) -> None:
        """Draws an icon button with `name` as its tooltip. With no icon, the caller draws it."""
        theme, radius = self.theme, 10 * self.pt
        hovered = self.control(Control(rect, name, on_press))
        if active:
            self.box(rect, theme.accent_soft, radius, theme.accent)
        elif hovered and on_press:
            self.box(rect, theme.sunken, radius)
        if hovered and not active:
            self._hint = name, rect
        if icon:
            colour = theme.accent if active else theme.text if on_press else (*theme.muted, 110)
            self.icon(icon, rect.centre, max(ICON_PT * self.pt, min(rect[2:]) / 2.1), colour)

    def bar(self, rect: Rect, share: float, colour: Colour | None = None) -> None:
        """Draws a progress bar or meter."""
        self.box(rect, self.theme.sunken, rect.height / 2)
        filled = rect._replace(width=rect.width * clamp(share, 0, 1))
        self.box(filled, colour or self.theme.accent, rect.height / 2)

    def slider(
        self, rect: Rect, name: str, share: float | None, on_change: Callable[[float], object]
    ) -> None:
        """Draws a slider from 0 to 1, with no knob if `share` is None."""
        knob = 10 * self.pt
        track = Rect.around(rect.centre, rect.width - 2 * knob, 6 * self.pt)
        self.bar(track, share or 0)
        if share is not None:
            centre = track.x + share * track.width, track.centre[1]
            self.circle(centre, knob, self.theme.accent)
            self.circle(centre, knob - 3 * self.pt, self.theme.surface)
        self.control(
            Control(
                rect,
                name,
                on_drag=lambda point: on_change(clamp((point[0] - track.x) / track.width, 0, 1)),
            )
        )

    def hint(self) -> None:
        """Draws the tooltip of the icon under the pen. Call it last, so that it lies on top."""
        if self._hint is None or self.controls.held:
            return
        name, near = self._hint
        pt = self.pt
        rect = Rect.around(near.centre, self.width_of(name, SMALL) + 20 * pt, 26 * pt)
        aside = (near.width + rect.width) / 2 + 12 * pt
        if near.x < 20 * pt or near.right > self.bounds.right - 20 * pt:
            rect = rect.moved(aside if near.x < 20 * pt else -aside, 0)
        else:
            rect = rect.moved(0, (42 if near.y < 60 * pt else -42) * pt)
        rect = rect.kept_inside(self.bounds)
        self.box(rect, self.theme.text, 7 * pt)
        self.label(name, rect, SMALL, self.theme.paper, "centre")
