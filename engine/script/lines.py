"""One event as one line of JSON, and back."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from ..events import (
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
from ..intent.stroke import Device, Intent
from ..strokes.verdict import Verdict
from .attachments import Attachments
from .fields import convert, parse, quoted, unknown_fields

MAX_TIME_S = 1e10

_KINDS = ("pen", "touch", "gaze", "key", "choose", "do", "read")


class _Line(Struct):
    t: Annotated[float, Meta(ge=-MAX_TIME_S, le=MAX_TIME_S)]
    pen: Phase | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    force: Force | None = None
    pressure: Annotated[float, Meta(ge=0, le=1)] | None = None
    device: Device | None = None
    eraser: bool = False
    touch: TouchPhase | None = None
    id: int = 0
    palm: bool = False
    eyes: tuple[Eye, Eye] | None = None
    gaze: tuple[float | None, float | None] | UnsetType | None = UNSET
    key: str | None = None
    choose: Intent | None = None
    do: str | None = None
    read: Verdict | None = None


class _UsualLine(_Line, forbid_unknown_fields=True):
    """Nearly every line is one, and is read many times faster for it."""


_decode: Callable[[bytes], _Line] = msgspec.json.Decoder(_UsualLine).decode


def decode_event(text: bytes, warn: Callable[[str], object], attachments: Attachments) -> Event:
    """Raises ValueError, with the cause, for a line that is not an event."""
    try:
        line = _decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        fields = parse(text)
        line = convert(fields, _Line)
        if line.do is None and (unknown := unknown_fields(fields, _Line)):
            warn(f"ignoring {quoted(unknown)}")
    if line.gaze is not UNSET and not (
        line.pen or line.touch or line.key or line.choose or line.do
    ):
        x, y = line.gaze or (None, None)
        return Gaze(line.t, None if x is None or y is None else (x, y), line.eyes)
    if line.pen and line.gaze is UNSET and not (line.touch or line.key or line.choose or line.do):
        if line.x is not None and line.y is not None:
            return Pen(
                line.t,
                line.pen,
                line.x,
                line.y,
                line.force,
                line.pressure,
                line.device,
                line.eraser,
            )
        if line.pen == "cancel":
            return Pen(line.t, line.pen, 0, 0)
        raise ValueError(f'a pen {line.pen} needs "x" and "y"')
    return _rare_event(line, parse(text), warn, attachments)


def _rare_event(
    line: _Line, fields: dict[str, Any], warn: Callable[[str], object], attachments: Attachments
) -> Event:
    del fields["t"]
    if not fields:
        return Tick(line.t)
    if sum(kind in fields for kind in _KINDS) == 1:
        if line.touch:
            if line.x is None or line.y is None:
                raise ValueError('a touch needs "x" and "y"')
            return Touch(line.t, line.touch, line.id, line.x, line.y, line.palm)
        if line.key:
            if (key := normalised(line.key)) not in ACTIONS:
                warn(f'the key "{line.key}" does nothing')
            return Key(line.t, key)
        if line.choose:
            return Choose(line.t, line.choose)
        if line.read:
            return Decided(line.t, line.read)
        if line.do:
            return Do(line.t, convert(attachments.in_action(fields), Action))
    raise ValueError(f"an event needs exactly one of {quoted(_KINDS)}")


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
            fields["read"] = event.verdict
        case Do():
            fields.update(msgspec.to_builtins(event.action, enc_hook=float))
    return encode_line(fields)


def _given(event: Event, *names: str) -> dict[str, Any]:
    values = ((name, getattr(event, name)) for name in names)
    return {name: value for name, value in values if value is not None and value is not False}


def encode_line(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=float) + b"\n"
