"""The state that every part of a workspace shares."""

from dataclasses import dataclass

from ..document.history import History
from ..document.ink import Colour, Nib
from ..events.actions import Erase, Finger, Mode, Overlay, PageName, Tool
from ..screen import Screen

HIGHLIGHTER_WIDTHS = 7
"""A highlighter is this many times as wide as the pen."""


@dataclass
class WorkspaceState:
    """A workspace's settings, history and time, which change only in answer to an event."""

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
    colour: Colour = "black"
    width_mm: float = 0.7
    erase: Erase = "stroke"
    now: float = float("-inf")

    @property
    def nib(self) -> Nib:
        if self.tool == "highlighter":
            return Nib(self.colour, self.width_mm * HIGHLIGHTER_WIDTHS, highlighter=True)
        return Nib(self.colour, self.width_mm)
