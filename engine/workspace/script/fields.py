"""Checking the fields of a line of JSON, in words that say what to mend."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from ...files.validation import JSON_TERMS, FieldError, validated


def parse(text: bytes) -> dict[str, Any]:
    """Parses a line as a JSON object, with Python's reader, which accepts NaN for lost gaze."""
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
        return validated(fields, kind, JSON_TERMS)
    except FieldError as error:
        place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in error.keys)
        raise ValueError(f'"{place[1:]}": {error.cause}' if place else error.cause) from None


def unknown_fields(fields: Mapping[str, Any], kind: type[msgspec.Struct]) -> list[str]:
    return [name for name in fields if name not in kind.__struct_fields__]


def quoted(names: Iterable[str]) -> str:
    return ", ".join(map(json.dumps, names))


def _number(text: str) -> float:
    """A JSON number, as an int if it is whole, since many writers spell 1920 as 1920.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
