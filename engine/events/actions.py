"""What buttons, dialogs and devices can ask of a workspace. In a script, `do` names the action."""

from typing import Annotated, Literal

from msgspec import Meta

from ..importers import pictures
from ..intent.profile import Profile
from ..screen import Screen
from .base import BaseAction
from .catalog_actions import CatalogAction

MAX_COORDINATE_PX = 1e6
MAX_WINDOW_PX = 16_384
MAX_TEXT_CHARACTERS = 100_000

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE_PX, le=MAX_COORDINATE_PX)]
Pixels = Annotated[int, Meta(ge=16, le=MAX_WINDOW_PX)]
Density = Annotated[float, Meta(ge=0.1, le=100)]
Distance = Annotated[float, Meta(ge=10, le=100_000)]
Text = Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)]
Eagerness = Annotated[float, Meta(ge=0, le=1)]

PageName = Literal["canvas", "catalog"]
Tool = Literal["pen", "highlighter", "eraser", "lasso", "hand"]
Colour = Literal["black", "blue", "red", "green", "orange", "purple"]
Mode = Literal["predict", "ink", "command"]
PredictorName = Literal["default", "paper"]


class Show(BaseAction, frozen=True):
    page: PageName


class Use(BaseAction, frozen=True):
    """Changes the settings that are given and keeps the rest."""

    tool: Tool | None = None
    colour: Colour | None = None
    width_mm: Annotated[float, Meta(ge=0.05, le=20)] | None = None
    mode: Mode | None = None
    eagerness: Eagerness | None = None
    adapt: bool | None = None
    left_handed: bool | None = None


class Resize(BaseAction, frozen=True):
    """The window, or what is known of the display, changed."""

    window: tuple[Pixels, Pixels]
    px_per_mm: Density
    distance_mm: Distance

    @property
    def screen(self) -> Screen:
        return Screen(*self.window, self.px_per_mm, self.distance_mm)


class Pan(BaseAction, frozen=True):
    """Moves the page's content by this many pixels."""

    dx: Coordinate
    dy: Coordinate


class Wheel(BaseAction, frozen=True):
    """Scrolls the list under the pointer, or else pans."""

    at: tuple[Coordinate, Coordinate]
    dx: Coordinate
    dy: Coordinate


class Zoom(BaseAction, frozen=True):
    factor: Annotated[float, Meta(ge=0.001, le=1000)]
    at: tuple[Coordinate, Coordinate] | None = None


class Fit(BaseAction, frozen=True):
    """Brings all that is on the canvas into view."""


class Add(BaseAction, frozen=True):
    """Puts an object on the canvas. A list's text is its title, then one row a line."""

    kind: Literal["picture", "note", "list"]
    text: Text = ""
    picture: bytes | None = None
    at: tuple[Coordinate, Coordinate] | None = None

    def __post_init__(self) -> None:
        if self.picture is not None:
            pictures.size_of(self.picture)


class Write(BaseAction, frozen=True):
    """Replaces the text of the selected note or list."""

    text: Text


class Edit(BaseAction, frozen=True):
    """Undoes or redoes, or acts on the selected object."""

    verb: Literal["undo", "redo", "duplicate", "delete", "front", "back", "deselect"]


class Drift(BaseAction, frozen=True):
    """Sets the offset that is added to all later gaze, so that recordings keep it raw."""

    offset: tuple[Coordinate, Coordinate]


class Say(BaseAction, frozen=True):
    """Shows a caption until the next one. Empty text takes it away."""

    text: Annotated[str, Meta(max_length=500)]


class Adopt(BaseAction, frozen=True):
    """Takes up the profile that a lesson or a reset gave."""

    profile: Profile


Action = (
    Show
    | Use
    | Resize
    | Pan
    | Wheel
    | Zoom
    | Fit
    | Add
    | Write
    | Edit
    | CatalogAction
    | Drift
    | Say
    | Adopt
)
