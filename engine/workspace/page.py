"""What the pen needs of a page, so that it works alike on the canvas and the catalog."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from ..document.document import Change
from ..document.ink import Owner
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.samples import Samples
from ..numeric.transform import Transform
from ..pen.commands.base import Effect
from ..pen.strokes.target import Target


class InkSurface(NamedTuple):
    """Something on a page that holds ink."""

    owner: Owner
    frame: Frame
    """The frame from the owner's units to the window, before any turn."""
    degrees: float = 0.0
    centre: Point = (0, 0)
    """The point of the window about which the surface is turned by `degrees`."""

    @property
    def from_window(self) -> Transform:
        turn = Transform.about(self.centre, degrees=self.degrees)
        return Transform.of(self.frame).then(turn).inverse


class Page(ABC):
    """The canvas or the catalog. Points are in window pixels."""

    view = Frame()
    """The frame from the page to the window, apart from any scroll that the document holds."""
    watches = False
    """Whether the page needs gaze, the hovering pen and the passing of time."""

    @abstractmethod
    def target(self, point: Point) -> Target:
        """What a stroke that starts here could act on."""

    @abstractmethod
    def surface_for(self, pen: Samples) -> InkSurface:
        """The surface that a stroke's ink should stay with."""

    @abstractmethod
    def surfaces_at(self, point: Point, around: Rect) -> Iterator[InkSurface]:
        """The surfaces whose ink could be showing at this point, within an area `around` it."""

    @abstractmethod
    def changes(self, target: Target, effect: Effect, end: Point) -> list[Change]:
        """What a command changes in the document, if its stroke ends at `end`."""

    @abstractmethod
    def pick(self, name: str | None) -> None:
        """Selects the named object or opens the named card. None deselects, or closes it."""

    @abstractmethod
    def bookmark(self) -> Callable[[], None]:
        """Gives a function that brings back what is now in view, and what is now picked."""

    def look(self, t: float, point: Point | None) -> None:  # noqa: B027
        """Takes a gaze sample, on a page that `watches`."""

    def hover(self, t: float, point: Point) -> None:  # noqa: B027
        """Takes a sample of the hovering pen, on a page that `watches`."""

    def has_handle_at(self, point: Point) -> bool:
        """Whether a handle that is no part of any target lies here."""
        return False

    def buttons(self) -> list[Rect]:
        """The areas that hold the page's own buttons and handles, which chips keep clear of."""
        return []

    def has_pages_at(self, point: Point) -> bool:
        """Whether a PDF's pages lie here, which a finger pans and never drags."""
        return False

    def select_for(self, target: Target, effect: Effect) -> None:  # noqa: B027
        """Selects what a command acts on, on a page that has a selection."""

    def wrote(self) -> None:  # noqa: B027
        """Called when a stroke has become ink."""

    @abstractmethod
    def pan(self, dx: float, dy: float) -> None: ...

    @abstractmethod
    def wheel(self, at: Point, dx: float, dy: float, gesture: Hashable = None) -> None:
        """Scrolls what is there, or else pans. Scrolls of one `gesture` are undone together."""

    def zoom(self, factor: float, at: Point) -> None:  # noqa: B027
        """Zooms about a point, on a page that can be zoomed."""
