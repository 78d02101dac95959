"""Everything that can happen to a workspace. Times are seconds, positions window pixels."""

from typing import Literal

from msgspec import Struct

from .actions import Action
from .geometry import Point
from .intent.stroke import Intent

Phase = Literal["down", "move", "up", "hover", "cancel"]
Force = Literal["command", "ink"]


class Pen(Struct, frozen=True):
    t: float
    phase: Phase
    x: float
    y: float
    force: Force | None = None
    """The barrel button forces a command, and a modifier key forces ink."""


class Gaze(Struct, frozen=True):
    t: float
    point: Point | None
    """None when the eyes were lost."""


class Key(Struct, frozen=True):
    t: float
    key: str
    """In lower case with its modifiers first, as in `ctrl+shift+z`."""


class Choose(Struct, frozen=True):
    """A tap on that chip of the latest stroke."""

    t: float
    intent: Intent


class Do(Struct, frozen=True):
    """What a button, dialog or device asked for."""

    t: float
    action: Action


class Tick(Struct, frozen=True):
    """Time passed."""

    t: float


Event = Pen | Gaze | Key | Choose | Do | Tick
