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
    """The PDF or picture that an object moves with, and where it lay when that was placed."""

    id: str
    scale: Scale
    degrees: Degrees
    origin: Point

    @classmethod
    def on(cls, item: CanvasObject) -> Host:
        """The record of an object as a host, where it lies now."""
        return cls(item.id, item.scale, item.degrees, item.placement.point((0, 0)))

    def move_to(self, later: Host) -> Transform:
        """The transform by which the host has moved on the canvas, from here to `later`."""
        factor = Transform.about((0, 0), later.scale / self.scale, later.degrees - self.degrees)[0]
        return Transform(factor, complex(*later.origin) - factor * complex(*self.origin))


class CanvasObject(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    """An object on the canvas. Its content and ink are in its own units, and scale with it."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    rect: Rect
    """The object's rectangle on the canvas, before it is turned."""
    text: Text = ""
    scale: Scale = 1.0
    """The number of canvas units in one of the object's own units."""
    scroll: Annotated[float, Meta(ge=0, le=MAX_EXTENT)] = 0.0
    """How far the content is scrolled, in the object's own units."""
    z: Annotated[int, Meta(ge=-(2**53), le=2**53)] = 0
    """The object's place in the stacking order, in which higher lies on top."""
    locked: bool = False
    """Whether the object is background, on which the pen writes as on empty canvas."""
    pinned: bool = False
    """Whether every stroke on the object is ink. A tap still selects it."""
    degrees: Degrees = 0.0
    """The object's rotation, clockwise about its centre."""
    host: Host | None = None
    """The PDF or picture that the object moves with, as its guest."""

    content_field: ClassVar[str | None] = None
    """The name of the field that holds a file's bytes, in a kind that has one."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The suffixes of the files that this kind of object can hold."""
    icon: ClassVar[str | None] = None
    """The name of a picture in `content/icons`. A kind that has one is in the Add menu."""
    text_hint: ClassVar[str] = ""
    """A hint for the user about what the object's text is for."""
    solid: ClassVar[bool] = True
    """Whether the object hides what is beneath it, and takes the ink that is written on it."""
    scrolls: ClassVar[bool] = False
    """Whether the object scrolls taller content, so that its ink is cut off above and below."""
    keeps_ink_colour: ClassVar[bool] = False
    """Whether the object looks the same in every theme, so that the ink on it must too."""

    def __post_init__(self) -> None:
        if not all(abs(value) <= MAX_EXTENT for value in self.rect):
            raise ValueError(f"an object must lie within {MAX_EXTENT:.0e} px of the origin")
        if min(self.rect.width, self.rect.height) < SCALES[0]:
            raise ValueError("an object's width and height must be above zero")

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        """The size of a new object, in its own units. It should not be larger than `room`."""
        return room

    @staticmethod
    def read_file(path: Path) -> bytes:
        """Reads a file's bytes for the `content_field`, or raises `InputError`."""
        raise InputError("an object of this kind holds no file", path)

    @staticmethod
    def checked(content: bytes) -> bytes:
        """Validates and cleans content that came in a script, or raises `InputError`."""
        return content

    def draw(self, drawing: Drawing) -> Iterator[None]:
        """Draws the object without its ink, yielding between pieces of work."""
        yield

    def text_lines(self, area: Rect, wait: bool = True) -> Floats:
        """The lines of scrolling text round an area, as rows of left, top, width and height.

        All are in its own units. Without `wait`, text that is still being read is left out.
        """
        return np.empty((0, 4))

    def opaque_area(self) -> Rect | None:
        """The part of the object that hides what is beneath it, in its own units."""
        return Rect(0, self.scroll, *self.size) if self.scrolls else None

    def text_area(self) -> Rect:
        """Roughly where the object shows its `text`, in its own units."""
        return Rect(0, self.scroll, *self.size)

    def with_default_content(self) -> CanvasObject:
        """The object with placeholder content, if it was given none."""
        return self

    def rewritten(self, text: str, inked_to: float = 0) -> CanvasObject:
        """The object with new text. `inked_to` is how far down its ink goes, in its own units."""
        return structs.replace(self, text=text)

    def cleaned(self) -> CanvasObject:
        """The object with its content cleaned by `checked`. Unreadable content is left alone."""
        if self.content_field and self.content:
            with suppress(InputError):
                return structs.replace(self, **{self.content_field: self.checked(self.content)})
        return self

    @property
    def content_height(self) -> float:
        """The height of the content that can be scrolled through, in the object's own units."""
        return 0.0

    @property
    def kind(self) -> str:
        """The name of the object's type in scripts and documents."""
        return str(self.__struct_config__.tag)

    @property
    def content(self) -> bytes | None:
        return getattr(self, self.content_field) if self.content_field else None

    @property
    def size(self) -> Size:
        """The width and height, in the object's own units."""
        return self.rect.width / self.scale, self.rect.height / self.scale

    @property
    def frame(self) -> Frame:
        """The frame from the object's own units to the canvas, before any turn."""
        return Frame(self.scale, self.rect.x, self.rect.y - self.scroll * self.scale)

    @property
    def turn(self) -> Transform:
        return Transform.about(self.rect.centre, 1, self.degrees) if self.degrees else IDENTITY

    @property
    def placement(self) -> Transform:
        """The transform from the object's own units to the canvas."""
        return Transform.of(self.frame).then(self.turn)

    @property
    def bounds(self) -> Rect:
        """The upright box around the object on the canvas."""
        return self.turn.bounds(self.rect) if self.degrees else self.rect

    @property
    def max_scroll(self) -> float:
        return max(self.content_height - self.size[1], 0.0)

    @property
    def band(self) -> Rect | None:
        """The strip of the canvas, before any turn, outside which scrolled content is cut off."""
        rect = self.rect
        return Rect(-_FAR, rect.y, 2 * _FAR, rect.height) if self.scrolls else None

    def has_in_band(self, point: Point) -> bool:
        """Whether the object's own ink would show at this point of the canvas."""
        return self.band is None or self.band.contains(self.turn.inverse.point(point))

    def viewed_as(self, other: CanvasObject) -> CanvasObject:
        """The same object, scrolled as another version of it is."""
        return structs.replace(self, scroll=other.scroll).scrolled(0)

    def following(self, host: Host) -> CanvasObject:
        """The guest as it lies once its host has moved or scrolled to `host`."""
        if self.host is None or self.host == host:
            return self
        return structs.replace(self.transformed(self.host.move_to(host)), host=host)

    def contains(self, point: Point) -> bool:
        return self.rect.contains(self.turn.inverse.point(point) if self.degrees else point)

    def scrolled(self, by: float) -> CanvasObject:
        """The object with its content scrolled up `by` canvas units, as far as it goes."""
        scroll = clamp(self.scroll + by / self.scale, 0.0, self.max_scroll)
        return structs.replace(self, scroll=scroll)

    def transformed(self, transform: Transform) -> CanvasObject:
        """The object moved, scaled and turned, or unchanged if that would exceed the limits."""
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
        """The scroll bar's thumb, in the object's own units. There must be something to scroll."""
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
