"""One event as one line of JSON, and back."""

import json
import math
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from ..actions import Action, Coordinate
from ..events import Choose, Do, Event, Force, Gaze, Key, Pen, Phase, Tick
from ..intent.stroke import Intent

MAX_TIME_S = 1e10

_KINDS = ("pen", "gaze", "key", "choose", "do")


class _Line(Struct, omit_defaults=True):
    t: Annotated[float, Meta(ge=-MAX_TIME_S, le=MAX_TIME_S)]
    pen: Phase | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    force: Force | None = None
    gaze: tuple[float | None, float | None] | UnsetType | None = UNSET
    key: str | None = None
    choose: Intent | None = None
    do: str | None = None


_decode = msgspec.json.Decoder(_Line).decode


def decode_event(text: bytes) -> Event:
    """Raises ValueError, with the cause, for a line that is not an event."""
    try:
        line = _decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        # Python's own writer spells lost gaze as NaN, which only its own reader accepts.
        line = convert(parse(text), _Line)
    if line.gaze is not UNSET and not (line.pen or line.key or line.choose or line.do):
        x, y = line.gaze or (None, None)
        lost = x is None or y is None or not math.isfinite(x + y)
        return Gaze(line.t, None if lost else line.gaze)  # type: ignore[arg-type]
    if line.pen and line.gaze is UNSET and not (line.key or line.choose or line.do):
        if line.x is not None and line.y is not None:
            return Pen(line.t, line.pen, line.x, line.y, line.force)
        if line.pen == "cancel":
            return Pen(line.t, line.pen, 0, 0)
        raise ValueError(f'a pen {line.pen} needs "x" and "y"')
    return _rare_event(line, parse(text))


def _rare_event(line: _Line, fields: dict[str, Any]) -> Event:
    del fields["t"]
    if not fields:
        return Tick(line.t)
    if sum(kind in fields for kind in _KINDS) == 1:
        if line.key:
            return Key(line.t, line.key.lower())
        if line.choose:
            return Choose(line.t, line.choose)
        if line.do:
            return Do(line.t, convert(fields, Action))
    raise ValueError(f"an event needs exactly one of {', '.join(map(json.dumps, _KINDS))}")


def encode_event(event: Event) -> bytes:
    fields: dict[str, Any] = {"t": event.t}
    match event:
        case Gaze():
            fields["gaze"] = event.point
        case Pen():
            fields.update(pen=event.phase, x=event.x, y=event.y)
            if event.force:
                fields["force"] = event.force
        case Key():
            fields["key"] = event.key
        case Choose():
            fields["choose"] = event.intent
        case Do():
            fields.update(msgspec.to_builtins(event.action))
    return encode_line(fields)


def encode_line(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=float) + b"\n"


def parse(text: bytes) -> dict[str, Any]:
    try:
        value = json.loads(text.decode())
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON: {error.msg.lower()} at column {error.colno}") from error
    except UnicodeDecodeError as error:
        raise ValueError("not UTF-8 text") from error
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if not isinstance(value, dict):
        raise ValueError("each line must be a JSON object, in braces")
    return value


def convert(fields: dict[str, Any], kind: Any) -> Any:
    """Checks fields against a type, naming the one at fault."""
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        cause = cause.replace("Invalid enum value", "Unknown value")
        cause = cause[0].lower() + cause[1:]
        raise ValueError(f'"{place.rstrip("`")}": {cause}' if place else cause) from error
