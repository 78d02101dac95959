"""The interface of commands: what they are told about a stroke, and what they return."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ...numeric.geometry import Point, Rect
from ...numeric.paths import Points
from ...numeric.samples import NO_SAMPLES, Floats, Samples
from ...numeric.transform import IDENTITY, Transform

GRAB_ZONE_MM = 5.0
"""How near to a corner a resize may start."""
MAX_APTNESS = 40.0
"""The most times likelier than a drag that another command can be."""


class Things(NamedTuple):
    """Some of a page's objects, by name, and some of its strokes, by id."""

    objects: tuple[str, ...] = ()
    ink: tuple[int, ...] = ()
    box: Rect | None = None
    """The box around the objects and ink, in window pixels."""
    loop: Samples | None = None
    """A path in window pixels. Whatever a lasso along it would take is included too."""


@dataclass(frozen=True)
class Hit:
    """What lay under the pen when it came down, in window pixels."""

    target: Rect | None = None
    """The object that a command would move or resize."""
    anchor: Point | None = None
    """The corner that a resize would keep fixed, if the pen took the opposite one."""
    scroll_room_px: tuple[float, float] = (0.0, 0.0)
    """How far the content can follow the pen upwards, and downwards."""
    selected: bool = False
    """Whether the target is selected, which makes a command likelier."""
    subject: Things | None = None
    """The ink that `target` surrounds, if the pen has taken ink and not an object."""
    headroom_px: float | None = None
    """How far up the subject can move, if it can only move vertically."""


class Strokes(Protocol):
    """Some of a page's strokes, in window pixels. A place is an index into `ids` and `boxes`."""

    ids: NDArray[np.int64]
    boxes: Floats
    """Each stroke's box, as a row of its left, top, right and bottom edges."""

    def nearest(self, point: complex, most: int) -> NDArray[np.intp]:
        """The places of up to `most` strokes, nearest to `point` first."""

    def paths(self, places: NDArray[np.intp], count: int = ...) -> Points:
        """For each of these strokes, a row of points at even steps along it."""


class Contents(Protocol):
    """The ink and objects that a page shows. Areas are in window pixels."""

    def ink_in(self, area: Rect) -> Strokes:
        """The strokes whose boxes meet the area."""

    def objects_in(self, area: Rect) -> dict[str, Rect]:
        """The boxes of the movable objects that meet the area, by name, topmost first."""

    def tapped_at(self, point: Point, *, line_mm: float | None = None) -> Hit | None:
        """The tidied shape at a point, with what is written in it.

        With `line_mm`, the point must be within that distance of the shape's line.
        """

    def held_at(self, point: Point, *, figures: bool = True) -> Hit | None:
        """The word, tidied shape or freehand figure that a hold at `point` would pick up."""

    def room_at(self, point: Point) -> Hit | None:
        """All that lies below this point, if it is between two lines of writing."""


class Pull(NamedTuple):
    """A stroke as a command sees it: where it began, where it has gone, and what lies there."""

    hit: Hit
    shift: Point
    """The vector from the pen's first sample to its last."""
    px_per_mm: float
    neighbours: tuple[Rect, ...] = ()
    """Other objects, to whose edges a drag may snap."""
    pen: Samples = NO_SAMPLES
    contents: Contents | None = None
    """The page's ink and objects, or None if only the paper's five tasks are on offer."""


class Effect(NamedTuple):
    """What a command does, in window pixels. The ghost and the document both follow it."""

    transform: Transform = IDENTITY
    scroll_px: float = 0.0
    """How far the target's content moves down."""
    subject: Things | None = None
    """What the command acts on, if that is not the stroke's target."""
    removes: bool = False
    selects: bool = False


class Command(ABC):
    """One thing, other than ink, that a stroke can mean."""

    label: str
    """The text on the command's chip and ghost."""
    icon: str
    """The name of a picture in `content/icons`."""
    colour: str
    """The name of the ink colour that stands for the command in charts."""

    @abstractmethod
    def effect(self, pull: Pull) -> Effect:
        """The effect of the whole stroke. It keeps no state, so a stroke can be read again."""


class Manipulation(Command):
    """A command that moves, resizes or scrolls its target. A predictor tells it from ink."""

    @abstractmethod
    def possible(self, pull: Pull) -> bool:
        """Whether the page allows the command, given the way that the pen has gone."""

    @abstractmethod
    def aptness(self, pull: Pull) -> float:
        """How well the command suits the pen's path, from 0 to `MAX_APTNESS`. A drag has 1."""

    def implied(self, pull: Pull) -> bool:
        """Whether the stroke would mean this command if ink were ruled out."""
        return self.possible(pull)


class PathCommand(Command):
    """A command that is recognised from the pen's path and what lies under it."""

    @abstractmethod
    def probability(self, pull: Pull, contents: Contents) -> float:
        """The probability that the stroke so far means this command.

        It is asked in every frame of every stroke, so it should rule itself out quickly.
        """
