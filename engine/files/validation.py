"""Checks what a user wrote against a type, and puts msgspec's complaints in plain words."""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

Keys = tuple[str | int, ...]
"""The path to a value: the names of fields, and indices in lists."""

_MOST_LISTED = 12
_PLACE = re.compile(r"\.([\w-]+)|\[(\d+)\]|\[\.\.\.\]")
_TYPE_NAMES = {
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}


class Terms(NamedTuple):
    """The terms by which error messages name the parts of one file format."""

    field: str
    mapping: str
    quote: str
    """The mark around each choice in a list of them."""


JSON_TERMS = Terms("field", "an object", '"')
TOML_TERMS = Terms("setting", "a table", "")


class FieldError(ValueError):
    """A value cannot be used. `keys` lead to it from the top of its file or line."""

    def __init__(self, cause: str, *keys: str | int) -> None:
        super().__init__(cause, *keys)
        self.cause = cause
        self.keys: Keys = keys


def validated(fields: Mapping[str, Any], kind: Any, terms: Terms, *, strict: bool = True) -> Any:
    """Converts plain values to a type, or raises `FieldError`. `strict` is as in msgspec."""
    try:
        return msgspec.convert(fields, kind, strict=strict)
    except msgspec.ValidationError as error:
        message = str(error)

    def fails_alike() -> bool:
        try:
            msgspec.convert(fields, kind, strict=strict)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    cause = message.partition(" - at ")[0]
    keys, expected = _place_of(message, fields, kind, fails_alike)
    if unknown := re.search(r"unknown field `(.*)`", cause):
        hint = suggestion(unknown[1], fields_of(expected))
        raise FieldError(f"there is no such {terms.field}{hint}", *keys, unknown[1])
    if missing := re.search(r"missing required field `(.*)`", cause):
        raise FieldError(f"the {terms.field} {missing[1]!r} is missing", *keys)
    if value := re.fullmatch(r"Invalid (?:enum )?value (.*)", cause):
        choices = ", ".join(f"{terms.quote}{each}{terms.quote}" for each in choices_of(expected))
        raise FieldError(f"{value[1]} is not {f'one of {choices}' if choices else 'known'}", *keys)
    cause = re.sub(r"`([^`]*)`", partial(_type_in_words, terms), cause)
    raise FieldError(cause[0].lower() + cause[1:], *keys)


def suggestion(name: str, known: Collection[str]) -> str:
    """A hint to append to a message about an unknown name: a close match, or the choices."""
    by_spelling = {each.lower(): each for each in known}
    if close := get_close_matches(name.lower(), by_spelling, 1):
        return f"; did you mean {by_spelling[close[0]]!r}?"
    return f"; there are: {', '.join(known)}" if 0 < len(known) <= _MOST_LISTED else ""


def fields_of(expected: inspect.Type) -> list[str]:
    """The names of a struct's fields, or none for another type."""
    return [each.encode_name for each in getattr(expected, "fields", ())]


def _type_in_words(terms: Terms, quoted: re.Match[str]) -> str:
    names = [name for name in quoted[1].split(" | ") if name != "null"] or ["null"]
    return " or ".join((_TYPE_NAMES | {"object": terms.mapping}).get(name, name) for name in names)


def _place_of(
    message: str, value: Any, kind: Any, fails_alike: Callable[[], bool]
) -> tuple[Keys, inspect.Type]:
    """The keys that msgspec's message points at, and the type that belongs there."""
    keys: list[str | int] = []
    expected = narrowed(inspect.type_info(kind), value)
    for name, index in _PLACE.findall(message.rpartition(" - at ")[2].partition("$")[2]):
        keys.append(int(index) if index else name or _refused_key(value, fails_alike))
        value = value[keys[-1]]
        expected = narrowed(member_of(expected, keys[-1]), value)
    return tuple(keys), expected


def _refused_key(table: dict[str, Any], fails_alike: Callable[[], bool]) -> str:
    """The key at fault in a mapping of any names. msgspec does not say, so each is tried alone."""
    entries = dict(table)
    try:
        for key, value in entries.items():
            table.clear()
            table[key] = value
            if fails_alike():
                break
    finally:
        table.clear()
        table.update(entries)
    return key


def member_of(outer: inspect.Type, key: str | int) -> inspect.Type:
    """The type of one field or item. A tagged struct, or a union of them, stands for its tag."""
    match outer:
        case inspect.StructType(fields=fields):
            return next((each.type for each in fields if each.encode_name == key), outer)
        case inspect.DictType(value_type=inner) | inspect.CollectionType(item_type=inner):
            return inner
    return outer


def narrowed(expected: inspect.Type, value: Any) -> inspect.Type:
    """The member of a union that this value was meant for."""
    if not isinstance(expected, inspect.UnionType):
        return expected
    members = [each for each in expected.types if not isinstance(each, inspect.NoneType)]
    for each in members if isinstance(value, dict) else ():
        if isinstance(each, inspect.StructType):
            tags = (str(tag).lower() for key, tag in value.items() if key.lower() == each.tag_field)
            if next(tags, None) == each.tag:
                return each
    return members[0] if len(members) == 1 else expected


def choices_of(expected: inspect.Type) -> list[str]:
    """The words that a type accepts, if it accepts only a few."""
    match expected:
        case inspect.LiteralType(values=values):
            return [str(value) for value in values]
        case inspect.BoolType():
            return ["true", "false"]
        case inspect.EnumType(cls=cls):
            return [member.value for member in cls]
        case inspect.StructType(tag=tag):
            return [str(tag)]
        case inspect.UnionType(types=members):
            return [choice for member in members for choice in choices_of(member)]
    return []
