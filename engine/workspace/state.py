"""The state that every part of a workspace shares."""

from dataclasses import dataclass
from typing import NamedTuple

from ..document.history import History
from ..document.ink import Colour, Nib
from ..screen import Screen
from .events.actions import Erase, Finger, Mode, Overlay, PageName, Tool

HIGHLIGHTER_WIDTHS = 7
"""A highlighter's width, as a multiple of the pen's."""
PENS_KEPT = 4


class Features(NamedTuple):
    """What a workspace offers. It is settled at the start, and no event changes it."""

    chips: bool
    holds: bool
    ink_commands: bool
    tools: bool
    """Whether there are toolbars, dialogs and a canvas behind the catalog. A trial has none."""
    free_scrolling: bool
    """Whether scrolls glide and Undo passes over them. In a trial, a scroll is an edit."""
    adapts_itself: bool
    """Whether the catalog decides when to adapt, rather than following a recording."""


@dataclass
class WorkspaceState:
    """A workspace's settings, history and time, which change only in answer to an event."""

    features: Features
    history: History
    screen: Screen
    page: PageName
    mode: Mode
    eagerness: float
    adapt: bool
    left_handed: bool
    panel: bool
    overlay: Overlay
    finger: Finger
    tool: Tool = "pen"
    pen_colour: Colour = Nib().colour
    highlighter_colour: Colour | None = None
    """The highlighter's colour, or None while it uses the pen's."""
    width_mm: float = Nib().width_mm
    erase: Erase = "stroke"
    pens: tuple[Nib, ...] = ()
    """The last few pens that were used, the latest first."""
    now: float = float("-inf")

    def used(self, nib: Nib) -> None:
        """Puts a nib first among the recent pens, unless it is a highlighter."""
        if not nib.highlighter:
            self.pens = (nib, *(pen for pen in self.pens if pen != nib))[:PENS_KEPT]

    @property
    def other_pens(self) -> list[Nib]:
        """The pens that were last used, without the one that is set."""
        current = Nib(self.pen_colour, self.width_mm)
        return [pen for pen in self.pens if pen != current][: PENS_KEPT - 1]

    @property
    def colour(self) -> Colour:
        """The colour of the tool in use."""
        own = self.highlighter_colour if self.tool == "highlighter" else None
        return own or self.pen_colour

    @colour.setter
    def colour(self, colour: Colour) -> None:
        if self.tool == "highlighter":
            self.highlighter_colour = colour
        else:
            self.pen_colour = colour

    @property
    def nib(self) -> Nib:
        if self.tool == "highlighter":
            return Nib(self.colour, self.width_mm * HIGHLIGHTER_WIDTHS, highlighter=True)
        return Nib(self.colour, self.width_mm)
