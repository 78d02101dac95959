"""What a stroke can mean: ink, or one of the commands, each of which has a module here."""

from __future__ import annotations

from enum import Enum

from .base import Command, Manipulation, PathCommand, Pull
from .drag import Drag
from .erase import Erase
from .resize import Resizing
from .scroll import Scroll
from .select import Select


class Intent(str, Enum):
    """The meaning of a stroke, which is ink (`DRAW`) or a command.

    Each member equals its name in lower case, as in `Intent.DRAG == "drag"`.
    """

    DRAW = "draw"
    DRAG = "drag", Drag()
    MAXIMIZE = "maximize", Resizing(outwards=True)
    MINIMIZE = "minimize", Resizing(outwards=False)
    SCROLL = "scroll", Scroll()
    ERASE = "erase", Erase()
    SELECT = "select", Select()

    command: Command | None

    def __new__(cls, name: str, command: Command | None = None) -> Intent:
        intent = str.__new__(cls, name)
        intent._value_, intent.command = name, command
        return intent

    __str__ = str.__str__

    @property
    def label(self) -> str:
        """The text on the intent's chip and ghost."""
        return self.command.label if self.command else "Ink"

    @property
    def icon(self) -> str:
        """The name of the intent's icon in `content/icons`."""
        return self.command.icon if self.command else "pen"

    @property
    def colour(self) -> str:
        """The name of the intent's colour in charts."""
        return self.command.colour if self.command else "green"


TASKS = (Intent.DRAW, Intent.DRAG, Intent.MAXIMIZE, Intent.MINIMIZE, Intent.SCROLL)
"""The five classes of Çığ and Sezgin (2015), in the order that models and studies store.

Predictors choose among these alone, whatever other commands there are.
"""

COMMANDS: dict[Intent, Command] = {each: each.command for each in Intent if each.command}
MANIPULATIONS: dict[Intent, Manipulation] = {
    each: each.command for each in TASKS if isinstance(each.command, Manipulation)
}
PATH_COMMANDS: dict[Intent, PathCommand] = {
    each: each.command for each in Intent if isinstance(each.command, PathCommand)
}


def implied_command(pull: Pull) -> Intent:
    """What a stroke means when a hold or the barrel button has ruled out ink."""
    particular = (Intent.SCROLL, Intent.MINIMIZE, Intent.MAXIMIZE)
    return next((each for each in particular if MANIPULATIONS[each].implied(pull)), Intent.DRAG)
