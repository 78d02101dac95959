"""The value types that all parts of a protocol share, and the error for a bad setting."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct

from ..errors import InputError
from ..files.validation import FieldError, suggestion

Line = Annotated[str, Meta(min_length=1, max_length=160)]
Paragraph = Annotated[str, Meta(min_length=1, max_length=600)]
Seconds = Annotated[float, Meta(ge=1, le=3600)]
Share = Annotated[float, Meta(ge=0, le=1)]
Length = Annotated[float, Meta(ge=1, le=2000)]
Offset = Annotated[float, Meta(ge=-2000, le=2000)]
Position = tuple[Offset, Offset]
"""Millimetres to the right of the window's centre, and below it."""


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table in a protocol file."""


class Instruction(Section, frozen=True):
    """Words for the participant, which may also be spoken."""

    text: Paragraph
    audio: str | None = None
    """A sound file, relative to the protocol's folder."""


Wording = Paragraph | Instruction


def instruction_of(wording: Wording) -> Instruction:
    return Instruction(wording) if isinstance(wording, str) else wording


class SettingError(FieldError):
    """A setting in a protocol cannot be used."""


@contextmanager
def at(*keys: str | int) -> Iterator[None]:
    """Prefixes `keys` to any `SettingError` in the block, and makes an `InputError` into one."""
    try:
        yield
    except SettingError as error:
        raise SettingError(error.cause, *keys, *error.keys) from error
    except InputError as error:
        raise SettingError(str(error), *keys) from error


def check_known(name: str, known: Collection[str], what: str, *keys: str | int) -> None:
    """Raises `SettingError`, suggesting a close match, unless `name` is among `known`."""
    if name not in known:
        raise SettingError(f"there is no {what} called {name!r}{suggestion(name, known)}", *keys)


def check_distinct(names: Iterable[str], *keys: str | int) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise SettingError(f"{name!r} is listed twice", *keys)
        seen.add(name)
