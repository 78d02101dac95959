"""The first line of a script: all that a workspace starts from."""

from collections import Counter
from typing import Any

from msgspec import Struct, structs

from ...catalog.columns import AUTOMATIC, ImportOptions
from ...catalog.products import Product
from ...document.background import Background
from ...document.catalog_state import CatalogFile, Shortlist
from ...document.document import Document, View
from ...document.ink import Ink, Nib
from ...document.objects import AnyObject
from ...numeric.geometry import Frame
from ...pen.prediction.decision import DEFAULT_EAGERNESS
from ...pen.prediction.profile import Profile
from ...screen import Screen
from ..events.actions import (
    Density,
    Distance,
    Eagerness,
    Finger,
    Mode,
    Overlay,
    PageName,
    Pixels,
    PredictorName,
)
from ..state import Features

FORMAT_VERSION = 3


class Header(Struct, frozen=True, omit_defaults=True):
    """The initial state and settings of a workspace. Only the format's version is required."""

    gazepen: int
    window: tuple[Pixels, Pixels] = (Screen.width_px, Screen.height_px)
    px_per_mm: Density = Screen.px_per_mm
    distance_mm: Distance = Screen.distance_mm
    page: PageName = "canvas"
    objects: tuple[AnyObject, ...] = ()
    """The objects on the canvas. Later ones lie on top, unless they have a `z`."""
    ink: tuple[Ink, ...] = ()
    shortlist: tuple[str, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    """Names of products, each with what was typed about it."""
    background: Background = Background()
    view: View = Frame()
    catalog: tuple[Product, ...] | None = None
    """The products to show in place of the catalog that ships."""
    catalog_file: str | None = None
    """The file that `catalog` was read from."""
    catalog_options: ImportOptions = AUTOMATIC
    mode: Mode = "predict"
    overlay: Overlay = True
    """Whether doubt is shown during a stroke, as ghosts, or only ever as their outlines."""
    chips: bool = True
    holds: bool = True
    """Whether keeping the pen still picks an object up, or tidies a shape."""
    ink_commands: bool | None = None
    """Whether ink can be picked up, erased and ringed. By default it can, except in a study."""
    finger: Finger = "auto"
    pens: tuple[Nib, ...] = ()
    """The last few pens that were used, the latest first."""
    adapt: bool = True
    panel: bool = True
    """Whether the catalog has its side panel."""
    left_handed: bool = False
    eagerness: Eagerness = DEFAULT_EAGERNESS
    predictor: PredictorName = "default"
    model: bytes | None = None
    """A model file, whose parts take the place of those that ship."""
    profile: Profile = Profile()
    learn: bool = False
    recorded: bool = False
    """Whether the script was recorded live, so that its last line may have been cut short."""
    afresh: bool = False
    """Whether today's models read the recording, in place of what was decided at the time."""
    simulated: bool = False
    study: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        for name, things in (("object", self.objects), ("stroke", self.ink)):
            for id, count in Counter(thing.id for thing in things).items():
                if count > 1:
                    raise ValueError(f"more than one {name} has the id {id!r}")

    @property
    def screen(self) -> Screen:
        return Screen(*self.window, self.px_per_mm, self.distance_mm)

    @property
    def features(self) -> Features:
        """The features of the workspace, which depend on where the script came from."""
        tools = self.study is None
        current = tools and not self._legacy
        return Features(
            chips=self.chips,
            holds=self.holds,
            ink_commands=current if self.ink_commands is None else self.ink_commands,
            tools=tools,
            free_scrolling=current,
            adapts_itself=self.afresh or not (self.recorded and self.gazepen > 1),
        )

    @property
    def _legacy(self) -> bool:
        """Whether a release before 0.3 recorded the script."""
        return self.recorded and self.gazepen < 3

    def document(self) -> Document:
        """The document that the header describes."""
        items = [item.with_default_content().scrolled(0) for item in self.objects]
        if not any(item.z for item in items):
            items = [structs.replace(item, z=z) for z, item in enumerate(items)]
        file = CatalogFile(self.catalog_file, self.catalog_options)
        catalog = Shortlist(self.shortlist, self.notes), file
        return Document([*items, *self.ink, self.background, *catalog], legacy=self._legacy)

    def cleaned(self) -> "Header":
        """The header with the metadata removed from its pictures."""
        return structs.replace(self, objects=tuple(item.cleaned() for item in self.objects))

    def holding(self, document: Document) -> "Header":
        """The header with a document's contents in place of its own."""
        return structs.replace(
            self,
            objects=tuple(document.stacked),
            ink=tuple(document.ink()),
            shortlist=document.shortlist.names,
            notes=document.shortlist.notes,
            catalog_file=document.catalog_file.path,
            catalog_options=document.catalog_file.options,
            background=document.background,
        )


def header_for(screen: Screen, **fields: Any) -> Header:
    """A header of the current version for a screen, with any other `fields`."""
    size = screen.width_px, screen.height_px
    return Header(FORMAT_VERSION, size, screen.px_per_mm, screen.distance_mm, **fields)
