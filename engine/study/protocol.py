"""What a protocol file may say. The files in content/protocols explain each setting."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..intent.stroke import Intent

MAX_REPEATS = 100

Kind = Literal["pen-tasks", "catalog", "compare"]
Condition = Literal["button", "prediction", "overlay"]

Line = Annotated[str, Meta(min_length=1, max_length=160)]
Paragraph = Annotated[str, Meta(min_length=1, max_length=600)]
Seconds = Annotated[float, Meta(ge=1, le=3600)]


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Message(_Table, frozen=True):
    text: Paragraph
    audio: str | None = None
    """A sound file, relative to the protocol's folder."""


class Messages(_Table, frozen=True):
    welcome: Message
    goodbye: Message

    def named(self, name: str) -> Message:
        message: Message = getattr(self, name.replace("-", "_"))
        return message


class TaskMessages(Messages, frozen=True):
    draw: Message
    drag: Message
    maximize: Message
    minimize: Message
    scroll: Message
    start: Message


class PenMessages(TaskMessages, frozen=True):
    posture: Message
    missed: Message


class CompareMessages(TaskMessages, frozen=True):
    button: Message
    prediction: Message
    overlay: Message
    questions: Message


class CatalogMessages(Messages, frozen=True, rename="kebab"):
    input: Message
    decision: Message
    free_viewing: Message


class Item(_Table, frozen=True):
    """A question, and the words at the two ends of its scale."""

    text: Line
    low: Line
    high: Line


class _Protocol(_Table, frozen=True, kw_only=True, tag_field="kind"):
    purpose: Annotated[str, Meta(min_length=1, max_length=20_000)]
    repeats: Annotated[int, Meta(ge=1, le=MAX_REPEATS)]
    version: Literal[1] = 1

    @property
    def kind(self) -> Kind:
        return self.__struct_config__.tag  # type: ignore[return-value]


class _TaskProtocol(_Protocol, frozen=True, kw_only=True):
    tasks: Annotated[tuple[Intent, ...], Meta(min_length=1)]
    paths_mm: Annotated[dict[str, float], Meta(min_length=1, max_length=10)]
    practice: tuple[str, ...]
    tolerance_mm: Annotated[float, Meta(ge=1, le=100)]
    pen_cursor: bool


class PenTasks(_TaskProtocol, frozen=True, kw_only=True, tag="pen-tasks"):
    least_valid_gaze: Annotated[float, Meta(ge=0, le=1)]
    attempts: Annotated[int, Meta(ge=1, le=10)]
    messages: PenMessages


class Compare(_TaskProtocol, frozen=True, kw_only=True, tag="compare"):
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=2)]
    time_limit_s: Seconds
    messages: CompareMessages
    sus: Annotated[tuple[Item, ...], Meta(min_length=10, max_length=10)]
    tlx: Annotated[tuple[Item, ...], Meta(min_length=6, max_length=6)]

    def questionnaire(self, name: str) -> tuple[Item, ...]:
        return {"sus": self.sus, "tlx": self.tlx}[name]


class CatalogTasks(_Protocol, frozen=True, kw_only=True, tag="catalog"):
    products: Annotated[tuple[Line, ...], Meta(min_length=2, max_length=100)]
    input_s: Seconds
    free_viewing_s: Seconds
    messages: CatalogMessages
    catalog: str | None = None
    """A catalog file, relative to the protocol's folder, in place of the shipped one."""


Protocol = PenTasks | CatalogTasks | Compare
