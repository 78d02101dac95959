"""What a stroke can mean. Each command knows when it is possible, and what it would do."""

from __future__ import annotations

from enum import Enum

from .base import Command, Pull
from .drag import Drag
from .resize import Resizing
from .scroll import Scroll


class Intent(str, Enum):
    """A meaning of a stroke. It equals its name in lower case, as in `Intent.DRAG == "drag"`."""

    DRAW = "draw"
    DRAG = "drag", Drag()
    MAXIMIZE = "maximize", Resizing(outwards=True)
    MINIMIZE = "minimize", Resizing(outwards=False)
    SCROLL = "scroll", Scroll()

    command: Command | None

    def __new__(cls, name: str, command: Command | None = None) -> Intent:
        intent = str.__new__(cls, name)
        intent._value_, intent.command = name, command
        return intent

    __str__ = str.__str__


COMMANDS: dict[Intent, Command] = {each: each.command for each in Intent if each.command}


def implied_command(pull: Pull) -> Intent:
    """What a stroke means when ink is ruled out. Later commands are the more particular."""
    return next(intent for intent in reversed(COMMANDS) if COMMANDS[intent].implied(pull))
