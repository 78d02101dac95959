"""What a command is asked about a stroke, and what it answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from ...numeric.geometry import Point, Rect
from ...numeric.transform import IDENTITY, Transform

GRAB_ZONE_MM = 5.0
"""How near to a corner a resize may start."""
MAX_APTNESS = 40.0
"""How many times likelier than a drag another command can be."""


@dataclass(frozen=True)
class Scene:
    """What lay under the pen when it came down, in window pixels."""

    target: Rect | None = None
    """The object that a command would move or resize."""
    anchor: Point | None = None
    """The corner that a resize would keep fixed, if the pen took the opposite one."""
    scroll_room_px: tuple[float, float] = (0.0, 0.0)
    """How far the content can follow the pen upwards, and downwards."""
    selected: bool = False
    """The user has tapped the target, which says that they mean to handle it."""


class Pull(NamedTuple):
    """A stroke as a command sees it: where it began, and how far the pen has gone since."""

    scene: Scene
    shift: Point
    px_per_mm: float
    neighbours: tuple[Rect, ...] = ()
    """Other objects, to whose edges a drag may snap."""


class Effect(NamedTuple):
    """What a command does to its target, in window pixels. Its ghost shows exactly this."""

    transform: Transform = IDENTITY
    scroll_px: float = 0.0
    """How far the target's content moves down."""


class Command(ABC):
    """One thing, other than ink, that a stroke can mean."""

    @abstractmethod
    def possible(self, pull: Pull) -> bool:
        """Whether the scene allows it, given the way that the pen has gone."""

    @abstractmethod
    def aptness(self, pull: Pull) -> float:
        """How well it suits the way that the pen went, from 0 to `MAX_APTNESS`. A drag has 1."""

    @abstractmethod
    def effect(self, pull: Pull) -> Effect:
        """Worked out from the whole pull, so that a stroke can be read again another way."""

    def implied(self, pull: Pull) -> bool:
        """Whether the stroke would mean this if ink were ruled out."""
        return self.possible(pull)
