"""Checking the fields of a line of JSON, in words that say what to mend."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, get_args

import msgspec

from ...document.objects import KINDS
from ...pen.commands import Intent
from ..events import Force, Phase
from ..events.actions import PageName

_CHOICES = {
    "pen": get_args(Phase),
    "force": get_args(Force),
    "choose": [intent.value for intent in Intent],
    "page": get_args(PageName),
    "kind": [name for name, kind in KINDS.items() if kind.solid],
}


def parse(text: bytes) -> dict[str, Any]:
    """Python's own reader, since only it accepts the NaN that Python writes for lost gaze."""
    try:
        value = json.loads(text.decode(), parse_float=_number)
        if rb"\ud" in text or rb"\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON: {error.msg.lower()} at column {error.colno}") from error
    except UnicodeError as error:
        raise ValueError("not UTF-8 text") from error
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if not isinstance(value, dict):
        raise ValueError("each line must be a JSON object, in braces")
    return value


def convert(fields: Mapping[str, Any], kind: Any) -> Any:
    """Checks fields against a type. A `ValueError` names the one at fault."""
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).rstrip("`").partition(" - at `$.")
        if not place:
            cause = str(error)
        cause = cause[0].lower() + cause[1:].replace("`float`", "a number")
        if unknown := re.fullmatch("invalid (?:enum )?value (.*)", cause):
            choices = _CHOICES.get(place.rpartition(".")[2])
            cause = f"{unknown[1]} is not " + (f"one of {quoted(choices)}" if choices else "known")
        raise ValueError(f'"{place}": {cause}' if place else cause) from error


def unknown_fields(fields: Mapping[str, Any], kind: type[msgspec.Struct]) -> list[str]:
    return [name for name in fields if name not in kind.__struct_fields__]


def quoted(names: Iterable[str]) -> str:
    return ", ".join(map(json.dumps, names))


def _number(text: str) -> float:
    """Many writers spell the whole number 1920 as 1920.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
