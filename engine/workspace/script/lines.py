"""One event as one line of JSON, and back."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from ...eyes.browsing.adaptation import Adaptation
from ...eyes.browsing.states import StateChange
from ...numeric.geometry import Point
from ...pen.commands import Intent
from ...pen.prediction.stroke import Device
from ...pen.strokes.judgement import Judgement
from ..events import (
    Adapted,
    Choose,
    Decided,
    Do,
    Event,
    Eye,
    Force,
    Gaze,
    Key,
    Pen,
    Phase,
    Tick,
    Touch,
    TouchPhase,
)
from ..events.actions import Action, Coordinate
from ..events.shortcuts import ACTIONS, normalised
from .attachments import Attachments
from .fields import convert, parse, quoted, unknown_fields

MAX_TIME_S = 1e10

_KINDS = ("pen", "touch", "gaze", "key", "choose", "do", "read", "state", "adaptation")


class _UsualLine(Struct, forbid_unknown_fields=True):
    """A line with a pen or gaze sample. Nearly every line is one, so it has a fast decoder."""

    t: Annotated[float, Meta(ge=-MAX_TIME_S, le=MAX_TIME_S)]
    pen: Phase | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    force: Force | None = None
    pressure: Annotated[float, Meta(ge=0, le=1)] | None = None
    device: Device | None = None
    eraser: bool = False
    gaze: tuple[float | None, float | None] | UnsetType | None = UNSET
    eyes: tuple[Eye, Eye] | None = None


class _Line(_UsualLine, forbid_unknown_fields=False):
    """A line of any kind. An action's fields are checked separately."""

    touch: TouchPhase | None = None
    id: int = 0
    palm: bool = False
    key: str | None = None
    choose: Intent | None = None
    do: str | None = None
    read: Judgement | None = None
    state: StateChange | None = None
    adaptation: Adaptation | None = None


_decode: Callable[[bytes], _UsualLine] = msgspec.json.Decoder(_UsualLine).decode


def decode_event(text: bytes, warn: Callable[[str], object], attachments: Attachments) -> Event:
    """Decodes one line as an event, or raises `ValueError` with the cause."""
    try:
        usual = _decode(text)
        if (usual.pen is None) is not (usual.gaze is UNSET):
            return _sample(usual)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        pass
    fields = parse(text)
    line: _Line = convert(fields, _Line)
    if line.do is None and (unknown := unknown_fields(fields, _Line)):
        warn(f"ignoring {quoted(unknown)}")
    del fields["t"]
    if not fields:
        return Tick(line.t)
    if sum(kind == "gaze" or fields[kind] is not None for kind in _KINDS if kind in fields) != 1:
        raise ValueError(f"an event needs exactly one of {quoted(_KINDS)}")
    if line.do is not None:
        return Do(line.t, convert(attachments.in_action(fields), Action))
    return _rare_event(line, warn) or _sample(line)


def _sample(line: _UsualLine) -> Pen | Gaze:
    if line.pen is None:
        x, y = line.gaze or (None, None)
        return Gaze(line.t, None if x is None or y is None else (x, y), line.eyes)
    x, y = (0, 0) if line.pen == "cancel" and line.x is None else _place(line, f"pen {line.pen}")
    return Pen(line.t, line.pen, x, y, line.force, line.pressure, line.device, line.eraser)


def _rare_event(line: _Line, warn: Callable[[str], object]) -> Event | None:
    if line.touch:
        return Touch(line.t, line.touch, line.id, *_place(line, "touch"), line.palm)
    if line.key is not None:
        if (key := normalised(line.key)) not in ACTIONS:
            warn(f'the key "{line.key}" does nothing')
        return Key(line.t, key)
    if line.choose:
        return Choose(line.t, line.choose)
    if line.read:
        return Decided(line.t, line.read)
    change = line.state or line.adaptation
    return Adapted(line.t, change) if change else None


def _place(line: _UsualLine, what: str) -> Point:
    if line.x is None or line.y is None:
        raise ValueError(f'a {what} needs "x" and "y"')
    return line.x, line.y


def encode_event(event: Event) -> bytes:
    fields: dict[str, Any] = {"t": event.t}
    match event:
        case Gaze():
            fields.update(gaze=event.point, **_given(event, "eyes"))
        case Pen():
            fields.update(pen=event.phase, x=event.x, y=event.y)
            fields.update(_given(event, "force", "pressure", "device", "eraser"))
        case Touch():
            fields.update(touch=event.phase, **_given(event, "id", "x", "y", "palm"))
        case Key():
            fields["key"] = event.key
        case Choose():
            fields["choose"] = event.intent
        case Decided():
            fields["read"] = event.judgement
        case Adapted(change=change):
            fields["state" if isinstance(change, StateChange) else "adaptation"] = change
        case Do():
            fields.update(msgspec.to_builtins(event.action, enc_hook=float))
    return encode_line(fields)


def _given(event: Event, *names: str) -> dict[str, Any]:
    values = ((name, getattr(event, name)) for name in names)
    return {name: value for name, value in values if value is not None and value is not False}


def encode_line(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=float) + b"\n"
