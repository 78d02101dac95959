"""Everything that can happen to a workspace. Times are seconds, positions window pixels."""

from typing import Literal

from msgspec import Struct

from ...eyes.browsing.adaptation import Adaptation
from ...eyes.browsing.states import StateChange
from ...numeric.geometry import Point
from ...pen.commands import Intent
from ...pen.prediction.stroke import Device
from ...pen.strokes.judgement import Judgement
from ...pen.strokes.target import Force
from .actions import Action

Phase = Literal["down", "move", "up", "hover", "cancel"]
TouchPhase = Literal["down", "move", "up", "cancel"]


class Pen(Struct, frozen=True):
    """One sample of the pen, or of a mouse that stands in for it."""

    t: float
    phase: Phase
    x: float
    y: float
    force: Force | None = None
    """`command` while the barrel button is held, or `ink` while Shift is."""
    pressure: float | None = None
    """The pressure from 0 to 1, if the device reports it."""
    device: Device | None = None
    """What made the sample, if the system says."""
    eraser: bool = False
    """Whether the pen's eraser end is the one in use."""


class Touch(Struct, frozen=True):
    """One sample of a finger or palm on the screen. `id` tells simultaneous contacts apart."""

    t: float
    phase: TouchPhase
    id: int
    x: float
    y: float
    palm: bool = False
    """Whether the system, or the contact's size, says that it is no fingertip."""


class Eye(Struct, frozen=True, array_like=True):
    """What a tracker reports of one eye."""

    point: Point | None
    """Where the eye is looking, or None if the tracker marks it as invalid."""
    pupil_mm: float | None = None


class Gaze(Struct, frozen=True):
    """One sample of where the eyes are."""

    t: float
    point: Point | None
    """Where the eyes are looking, or None if they were lost."""
    eyes: tuple[Eye, Eye] | None = None
    """The left eye and the right, if the tracker tells them apart."""


class Key(Struct, frozen=True):
    """One press of a key."""

    t: float
    key: str
    """The key in lower case, with its modifiers first, as in `ctrl+shift+z`."""


class Choose(Struct, frozen=True):
    """A tap on the latest chip that offers this reading."""

    t: float
    intent: Intent


class Do(Struct, frozen=True):
    """What a button, dialog or device asked for."""

    t: float
    action: Action


class Tick(Struct, frozen=True):
    """An event that only lets time pass."""

    t: float


class Decided(Struct, frozen=True):
    """A recorded judgement of the stroke that the next event ends."""

    t: float
    judgement: Judgement


class Adapted(Struct, frozen=True):
    """A recorded change in the browsing state, or in what the catalog offered."""

    t: float
    change: StateChange | Adaptation


Event = Pen | Touch | Gaze | Key | Choose | Do | Tick | Decided | Adapted
