"""What all objects on the canvas have in common."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, Struct, structs

from ...errors import InputError
from ...numeric.geometry import Frame, Point, Rect, clamp
from ...numeric.samples import Floats
from ...numeric.transform import IDENTITY, Transform
from .drawing import Drawing

MAX_EXTENT = 1e9
MAX_TEXT_CHARACTERS = 100_000
SCALES = (1e-6, 1e6)
PADDING = 18
CORNER = 12

_FAR = 1e12

Size = tuple[float, float]
Text = Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)]
Scale = Annotated[float, Meta(ge=SCALES[0], le=SCALES[1])]
Degrees = Annotated[float, Meta(ge=-360, le=360)]


class Host(Struct, frozen=True, array_like=True):
    """The PDF or picture that an object belongs to, and where that lay when it was placed."""

    id: str
    scale: Scale
    degrees: Degrees
    origin: Point

    @classmethod
    def on(cls, item: CanvasObject) -> Host:
        return cls(item.id, item.scale, item.degrees, item.placement.point((0, 0)))

    def move_to(self, later: Host) -> Transform:
        """How the host has moved on the canvas since."""
        factor = Transform.about((0, 0), later.scale / self.scale, later.degrees - self.degrees)[0]
        return Transform(factor, complex(*later.origin) - factor * complex(*self.origin))


class CanvasObject(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    """Something on the canvas. Its content and ink are in its own units, and scale with it."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    rect: Rect
    """On the canvas, before it is turned."""
    text: Text = ""
    scale: Scale = 1.0
    """Canvas units in one of its own."""
    scroll: Annotated[float, Meta(ge=0, le=MAX_EXTENT)] = 0.0
    """In its own units."""
    z: Annotated[int, Meta(ge=-(2**53), le=2**53)] = 0
    """Higher lies on top."""
    locked: bool = False
    """Scenery: the pen writes on it as on empty canvas."""
    pinned: bool = False
    """Every stroke on it is ink, though a tap still selects it."""
    degrees: Degrees = 0.0
    """How far it is turned, clockwise about its centre."""
    host: Host | None = None
    """What it moves with as a guest: the PDF whose page it is on, or the picture under text."""

    content_field: ClassVar[str | None] = None
    """The name of the field that holds a file's bytes, in a kind that has one."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The endings of the files that it can hold."""
    icon: ClassVar[str | None] = None
    """The name of a picture in `content/icons`. A kind that has one is in the Add menu."""
    text_hint: ClassVar[str] = ""
    """What its text is for, in words for the user."""
    solid: ClassVar[bool] = True
    """It has a body, which hides what is beneath it and takes the ink that is written on it."""
    scrolls: ClassVar[bool] = False
    """It is a window on taller content, so its ink is cut off at its top and bottom."""
    keeps_ink_colour: ClassVar[bool] = False
    """It looks the same in every theme, and so must the ink on it."""

    def __post_init__(self) -> None:
        if not all(abs(value) <= MAX_EXTENT for value in self.rect):
            raise ValueError(f"an object must lie within {MAX_EXTENT:.0e} px of the origin")
        if min(self.rect.width, self.rect.height) < SCALES[0]:
            raise ValueError("an object's width and height must be above zero")

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        """The size of a new one, in its own units. It should not be larger than `room`."""
        return room

    @staticmethod
    def read_file(path: Path) -> bytes:
        """The bytes for its `content_field`, or an `InputError` if the file will not do."""
        raise InputError("an object of this kind holds no file", path)

    @staticmethod
    def checked(content: bytes) -> bytes:
        """Content that came in a script, as it is to be kept. It raises `InputError` if bad."""
        return content

    def draw(self, drawing: Drawing) -> Iterator[None]:
        """Draws all but its ink, pausing between pieces of work."""
        yield

    def text_lines(self, area: Rect, wait: bool = True) -> Floats:
        """The lines of scrolling text round an area, as rows of left, top, width and height.

        All are in its own units. Without `wait`, text that is still being read is left out.
        """
        return np.empty((0, 4))

    def with_default_content(self) -> CanvasObject:
        """With something to show, if it was given nothing."""
        return self

    def rewritten(self, text: str, inked_to: float = 0) -> CanvasObject:
        """With other text. `inked_to` is how far down its ink reaches, in its own units."""
        return structs.replace(self, text=text)

    def cleaned(self) -> CanvasObject:
        """With its content as it is to be kept. What cannot be read is left as it is."""
        if self.content_field and self.content:
            with suppress(InputError):
                return structs.replace(self, **{self.content_field: self.checked(self.content)})
        return self

    @property
    def content_height(self) -> float:
        """In its own units. What is more than its height can be scrolled to."""
        return 0.0

    @property
    def kind(self) -> str:
        """The name of its type in scripts and documents."""
        return str(self.__struct_config__.tag)

    @property
    def content(self) -> bytes | None:
        return getattr(self, self.content_field) if self.content_field else None

    @property
    def size(self) -> Size:
        """In its own units."""
        return self.rect.width / self.scale, self.rect.height / self.scale

    @property
    def frame(self) -> Frame:
        """From its own units to the canvas, before it is turned."""
        return Frame(self.scale, self.rect.x, self.rect.y - self.scroll * self.scale)

    @property
    def turn(self) -> Transform:
        return Transform.about(self.rect.centre, 1, self.degrees) if self.degrees else IDENTITY

    @property
    def placement(self) -> Transform:
        """From its own units to the canvas."""
        return Transform.of(self.frame).then(self.turn)

    @property
    def bounds(self) -> Rect:
        """The upright box around it on the canvas."""
        return self.turn.bounds(self.rect) if self.degrees else self.rect

    @property
    def max_scroll(self) -> float:
        return max(self.content_height - self.size[1], 0.0)

    @property
    def band(self) -> Rect | None:
        """The strip of the canvas, before any turn, outside which its scrolled content is cut."""
        rect = self.rect
        return Rect(-_FAR, rect.y, 2 * _FAR, rect.height) if self.scrolls else None

    def has_in_band(self, point: Point) -> bool:
        """Whether ink of its own would show at this point of the canvas."""
        return self.band is None or self.band.contains(self.turn.inverse.point(point))

    def viewed_as(self, other: CanvasObject) -> CanvasObject:
        """The same object, scrolled as another version of it is."""
        return structs.replace(self, scroll=other.scroll).scrolled(0)

    def following(self, host: Host) -> CanvasObject:
        """Where a guest lies now that its host has moved or scrolled to `host`."""
        if self.host is None or self.host == host:
            return self
        return structs.replace(self.transformed(self.host.move_to(host)), host=host)

    def contains(self, point: Point) -> bool:
        return self.rect.contains(self.turn.inverse.point(point) if self.degrees else point)

    def scrolled(self, by: float) -> CanvasObject:
        """`by` is in canvas units, and positive moves the content up."""
        scroll = clamp(self.scroll + by / self.scale, 0.0, self.max_scroll)
        return structs.replace(self, scroll=scroll)

    def transformed(self, transform: Transform) -> CanvasObject:
        """Moved, scaled and turned, if the canvas can hold that."""
        factor, turning = transform.scale, transform.degrees
        if turning:
            centre = transform.point(self.rect.centre)
            rect = Rect.around(centre, self.rect.width * factor, self.rect.height * factor)
        else:
            rect = transform.bounds(self.rect)
        fits = max(map(abs, rect)) <= MAX_EXTENT and min(rect.width, rect.height) >= SCALES[0]
        if not (fits and SCALES[0] <= self.scale * factor <= SCALES[1]):
            return self
        degrees = round((self.degrees + turning + 180) % 360 - 180, 9)
        return structs.replace(self, rect=rect, scale=self.scale * factor, degrees=degrees)

    @property
    def thumb(self) -> Rect:
        """The mark on its scroll bar, in its own units, if it has anything to scroll."""
        width, height = self.size
        y = self.scroll + CORNER + self.thumb_travel * self.scroll / self.max_scroll
        return Rect(width - 10, y, 4, height - 2 * CORNER - self.thumb_travel)

    @property
    def thumb_travel(self) -> float:
        height = self.size[1]
        return max(height - 2 * CORNER, 1) * (1 - max(height / self.content_height, 0.1))

    def draw_scroll_bar(self, drawing: Drawing) -> None:
        if self.max_scroll and self.size[1] > 2 * CORNER:
            drawing.box(self.thumb, "muted", 2)
