"""What buttons, dialogs and devices can ask of a workspace. In a script, `do` names the action."""

from typing import Annotated, Literal

from msgspec import Meta, structs

from ...document.background import PageSize, Pattern
from ...document.clip import Clip
from ...document.ink import Colour
from ...document.objects import KINDS
from ...document.objects.base import Text
from ...document.text.phrases import MAX_PHRASE_CHARACTERS
from ...numeric.geometry import MAX_COORDINATE_PX
from ...pen.prediction.profile import Profile
from ...screen import Screen
from .base import BaseAction
from .catalog_actions import CatalogAction

MAX_WINDOW_PX = 16_384

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE_PX, le=MAX_COORDINATE_PX)]
Pixels = Annotated[int, Meta(ge=16, le=MAX_WINDOW_PX)]
Density = Annotated[float, Meta(ge=0.1, le=100)]
Distance = Annotated[float, Meta(ge=10, le=100_000)]
Side = Annotated[float, Meta(ge=1, le=1e7)]
Width = Annotated[float, Meta(ge=0.05, le=20)]
Share = Annotated[float, Meta(ge=0, le=1)]
Eagerness = Annotated[float, Meta(ge=0, le=1)]

PageName = Literal["canvas", "catalog"]
Tool = Literal["pen", "highlighter", "eraser", "lasso", "hand"]
FitTo = Literal["all", "width", "page"]
Erase = Literal["stroke", "part"]
Finger = Literal["auto", "draw", "move"]
Overlay = bool | Literal["outline"]
Mode = Literal["predict", "ink", "command"]
PredictorName = Literal["default", "paper"]


class Show(BaseAction, frozen=True):
    """Turns to the canvas or the catalog."""

    page: PageName


class Use(BaseAction, frozen=True):
    """Changes the settings that are given and keeps the rest. Selected ink takes them too."""

    tool: Tool | None = None
    colour: Colour | None = None
    width_mm: Width | None = None
    mode: Mode | None = None
    eagerness: Eagerness | None = None
    adapt: bool | None = None
    left_handed: bool | None = None
    erase: Erase | None = None
    finger: Finger | None = None


class Resize(BaseAction, frozen=True):
    """Reports a new size of the window, density of the display or distance from the eyes."""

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
    """Zooms the canvas about a point, or else about the window's centre."""

    factor: Annotated[float, Meta(ge=0.001, le=1000)]
    at: tuple[Coordinate, Coordinate] | None = None


class Fit(BaseAction, frozen=True):
    """Fits all that is on the canvas to the window, or a page's width, or a whole page."""

    to: FitTo = "all"


class Go(BaseAction, frozen=True):
    """Goes to a page, counted from 1, of a PDF or of the paper."""

    page: Annotated[int, Meta(ge=1, le=1_000_000)]
    down: Share = 0
    """How far down that page, as a share of its height."""
    object: str | None = None
    """The PDF's id. Without it, the PDF that is open, selected or most in view."""


class Back(BaseAction, frozen=True):
    """Returns to the place that the last jump, link or search left."""


class Find(BaseAction, frozen=True):
    """Marks these words wherever they stand, and shows a match. Empty text ends the search."""

    text: Annotated[str, Meta(max_length=MAX_PHRASE_CHARACTERS)]
    match: Annotated[int, Meta(ge=0, le=10**9)] = 1
    """The number of the match to show, from 1. With 0 the view stays as it is."""


class Turn(BaseAction, frozen=True):
    """Goes on by this many pages, or by windowfuls where a page is taller than the window."""

    by: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 1


class Read(BaseAction, frozen=True):
    """Opens a PDF to fill the window. With no object, it goes back to the board."""

    object: str | None = None


class AddPage(BaseAction, frozen=True, tag="add-page"):
    """Puts a blank page in after this one, or else after the page that is being read."""

    after: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None


class Add(BaseAction, frozen=True):
    """Puts an object on the canvas. A list's text is its title, then one row a line."""

    kind: str
    text: Text = ""
    picture: bytes | None = None
    at: tuple[Coordinate, Coordinate] | None = None
    content: bytes | None = None
    """The bytes of a file that is no picture."""
    within: tuple[Coordinate, Coordinate, Pixels, Pixels] | None = None
    """The part of the window that a picture is fitted to, in place of `at`."""
    size: tuple[Side, Side] | None = None
    """The object's width and height in points, in place of its natural size."""

    def __post_init__(self) -> None:
        if self.kind not in KINDS or not KINDS[self.kind].solid:
            raise ValueError(f"{self.kind!r} is no kind of object that can be added")
        for name in ("picture", "content"):
            if (given := getattr(self, name)) is not None:
                structs.force_setattr(self, name, KINDS[self.kind].checked(given))


class Write(BaseAction, frozen=True):
    """Replaces the text of an object. A text box that is left empty is deleted."""

    text: Text
    continues: bool = False
    """Whether this continues the last typing, so that one undo takes both back."""
    object: str | None = None
    """The object's id. Without it, the selected object."""
    size: tuple[Side, Side] | None = None
    """The measured size of a text box, in its own units. Without it, the size is estimated."""


class Edit(BaseAction, frozen=True):
    """Undoes or redoes, or acts on the selection."""

    verb: Literal[
        "undo",
        "redo",
        "duplicate",
        "delete",
        "front",
        "back",
        "deselect",
        "select-all",
        "copy",
        "copy-text",
        "cut",
        "pin",
        "unpin",
        "crop",
    ]


class Select(BaseAction, frozen=True):
    """Selects these objects, by their ids."""

    objects: tuple[str, ...]


class Arrange(BaseAction, frozen=True):
    """Scales and turns the selection about its centre, and moves it by this many pixels."""

    dx: Coordinate = 0
    dy: Coordinate = 0
    scale: Annotated[float, Meta(ge=0.001, le=1000)] = 1
    degrees: Annotated[float, Meta(ge=-360, le=360)] = 0


class Crop(BaseAction, frozen=True):
    """Shows only this part of the selected picture. The edges are shares of the whole of it."""

    left: Share = 0
    top: Share = 0
    right: Share = 1
    bottom: Share = 1

    def __post_init__(self) -> None:
        if min(self.right - self.left, self.bottom - self.top) < 0.001:
            raise ValueError("a crop must keep something of the picture")


class Paste(BaseAction, frozen=True):
    """Pastes a clip from elsewhere, or else what was last copied in this workspace."""

    clip: Clip | None = None
    at: tuple[Coordinate, Coordinate] | None = None


class SetBackground(BaseAction, frozen=True, tag="paper"):
    """Changes the canvas's pattern, or its pages, whichever is given."""

    pattern: Pattern | None = None
    pages: PageSize | Literal["none"] | None = None


class Drift(BaseAction, frozen=True):
    """Sets the offset that is added to all later gaze, so that recordings keep it raw."""

    offset: tuple[Coordinate, Coordinate]


class Say(BaseAction, frozen=True):
    """Shows a caption until the next one. Empty text takes it away."""

    text: Annotated[str, Meta(max_length=500)]


class Adopt(BaseAction, frozen=True):
    """Sets the user's profile, as after a calibration or a reset."""

    profile: Profile


Action = (
    Show
    | Use
    | Resize
    | Pan
    | Wheel
    | Zoom
    | Fit
    | Go
    | Back
    | Find
    | Turn
    | Read
    | AddPage
    | Add
    | Write
    | Edit
    | Select
    | Arrange
    | Crop
    | Paste
    | SetBackground
    | CatalogAction
    | Drift
    | Say
    | Adopt
)
