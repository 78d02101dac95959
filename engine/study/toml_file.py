"""A TOML file that is read into typed settings, and names the line of whatever is wrong in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from ..errors import InputError
from ..files.validation import (
    TOML_TERMS,
    FieldError,
    Keys,
    choices_of,
    fields_of,
    member_of,
    narrowed,
    validated,
)
from .schema import SettingError

MAX_BYTES = 2**20

_KEY = r"""(?:[\w. \t-]|"[^"]*"|'[^']*')+"""
_TABLE = re.compile(rf"\s*\[(\[?)({_KEY})\]\]?\s*(#.*)?$")
_SETTING = re.compile(rf"({_KEY})=")
_TYPOGRAPHY = re.compile("[\u00a0\u2000-\u200b\u2013\u2018\u2019\u201c\u201d\u202f\u2212]")
_WINDOWS_PATH = re.compile(r'"[^"]*\\[^"]*\.\w+"')


class TomlFile:
    """The settings in a file, as plain tables."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"a protocol may be at most {MAX_BYTES >> 20} MB", path)
        try:
            self._text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
            self.settings: dict[str, Any] = msgspec.toml.decode(self._text)
        except UnicodeDecodeError:
            raise InputError("this is not UTF-8 text; save it as UTF-8", path) from None
        except msgspec.DecodeError as error:
            cause, _, place = str(error).partition(" (at ")
            line, lines = re.match(r"line (\d+)", place), self._text.split("\n")
            number = int(line[1]) if line else len(self._text.rstrip().split("\n"))
            raise InputError(
                f"not valid TOML: {cause}{_oddity(lines[number - 1])}", path, number
            ) from error
        except RecursionError as error:
            raise InputError("its brackets are nested too deeply", path) from error

    def located(self, error: SettingError) -> InputError:
        """Converts an error to an `InputError` at the first line that best matches its keys."""
        keys, line, deepest = error.keys, None, 0
        for number, found in _keys_by_line(self._text):
            while deepest < len(keys) and _folded(found[: deepest + 1]) == _folded(
                keys[: deepest + 1]
            ):
                line, deepest = number, deepest + 1
        setting = ".".join(key for key in keys if isinstance(key, str))
        return InputError(f"{setting}: {error.cause}" if setting else error.cause, self.path, line)


def converted(settings: dict[str, Any], kind: Any) -> Any:
    """Checks settings against a type. A `SettingError` says which is wrong, in plain words."""
    settings = _in_known_case(settings, inspect.type_info(kind))
    try:
        return validated(settings, kind, TOML_TERMS, strict=False)
    except FieldError as error:
        raise SettingError(error.cause, *error.keys) from None


def _oddity(line: str) -> str:
    """A hint to add to an error's message, if the line holds a mistake that is hard to see."""
    if line.startswith("```"):
        return "; delete this Markdown fence"
    if _WINDOWS_PATH.search(line):
        return "; write / in place of \\ in a path"
    found = _TYPOGRAPHY.search(line)
    return f"; it has a {unicodedata.name(found[0]).lower()}" if found else ""


def _in_known_case(value: Any, expected: inspect.Type) -> Any:
    """A copy in which the names of settings, and fixed choices, are in lower case."""
    expected = narrowed(expected, value)
    if isinstance(value, str):
        return value.lower() if value.lower() in choices_of(expected) else value
    if isinstance(value, list) and isinstance(expected, inspect.VarTupleType):
        return [_in_known_case(each, expected.item_type) for each in value]
    if isinstance(value, dict) and isinstance(expected, inspect.DictType | inspect.StructType):
        known = {*fields_of(expected), getattr(expected, "tag_field", None)} - value.keys()
        names = (key.lower() if key.lower() in known else key for key in value)
        pairs = zip(names, value.values(), strict=True)
        return {key: _in_known_case(each, member_of(expected, key)) for key, each in pairs}
    return value


def _keys_by_line(text: str) -> Iterator[tuple[int, Keys]]:
    """The full keys of each table, each setting, and each table that starts a line in a list."""
    table: Keys = ()
    setting: Keys = ()
    counts: Counter[Keys] = Counter()
    for number, line in enumerate(text.splitlines(), 1):
        if heading := _TABLE.match(line):
            table = _split(heading[2])
            if heading[1]:
                counts[table] += 1
                table = (*table, counts[table] - 1)
            yield number, table
        elif assignment := _SETTING.match(line):
            setting = table + _split(assignment[1])
            yield number, setting
        elif line.lstrip().startswith("{"):
            counts[setting] += 1
            yield number, (*setting, counts[setting] - 1)


def _folded(keys: Keys) -> list[str]:
    return [str(key).lower() for key in keys]


def _split(dotted: str) -> Keys:
    return tuple(part.strip(" \t\"'") for part in dotted.split("."))
