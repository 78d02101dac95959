"""Differences between two protocols. A change of wording alone is an amendment."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import msgspec

from ..files.validation import Keys
from .journal import Sitting
from .protocol import Protocol

LEAST_LIKENESS = 0.85
"""The least similarity of a reworded question to its original, for it to be the same one."""

_ORDERED_TABLES = ("conditions", "factors", "levels", "paths_mm", "objects")


class Amendment(NamedTuple):
    """A change of wording in the course of a study."""

    setting: str
    before: str
    after: str
    people: tuple[str, ...] = ()
    """The IDs of the participants who saw the new wording."""


class _Change(NamedTuple):
    keys: Keys
    before: Any
    after: Any

    @property
    def setting(self) -> str:
        return ".".join(str(key + 1) if isinstance(key, int) else key for key in self.keys)

    @property
    def is_wording(self) -> bool:
        match self.keys:
            case ("purpose" | "messages" | "words", *_) | ("questionnaires", _, "title" | "label"):
                return True
            case ("conditions" | "trials" | "blocks", _, "instruction", *_):
                return True
            case ("factors", _, "levels", _, "instruction", *_):
                return True
            case ("questionnaires", _, "questions", _, "text" | "low" | "high"):
                likeness = SequenceMatcher(None, self.before or "", self.after or "", False).ratio()
                return likeness >= LEAST_LIKENESS
        return False


def difference(one: Protocol, other: Protocol) -> str | None:
    """The name of the first setting in which two protocols differ, wording apart."""
    return next((each.setting for each in _changes(one, other) if not each.is_wording), None)


def rewordings(before: Protocol, after: Protocol) -> list[Amendment]:
    """The changes of wording from one protocol to another."""
    return [
        Amendment(each.setting, _text(each.before), _text(each.after))
        for each in _changes(before, after)
        if each.is_wording
    ]


def amendments_of(sittings: Iterable[tuple[str, Sitting]]) -> list[Amendment]:
    """The changes of wording since the earliest sitting, given (participant ID, sitting) pairs."""
    in_turn = sorted(sittings, key=lambda each: each[1].consented_at or "")
    met: dict[Amendment, dict[str, None]] = {}
    for person, sitting in in_turn:
        for amendment in rewordings(in_turn[0][1].protocol, sitting.protocol):
            met.setdefault(amendment, {})[person] = None
    return [amendment._replace(people=tuple(people)) for amendment, people in met.items()]


def _changes(before: Protocol, after: Protocol) -> Iterator[_Change]:
    def settings(protocol: Protocol) -> dict[str, Any]:
        alike = {"worst_validation_deg": protocol.validation_limit_deg, "version": None}
        return {"name": protocol.name} | msgspec.to_builtins(protocol) | alike

    return _changes_under((), settings(before), settings(after))


def _changes_under(keys: Keys, before: Any, after: Any) -> Iterator[_Change]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _changes_under((*keys, key), before.get(key), after.get(key))
        if keys and keys[-1] in _ORDERED_TABLES and list(before) != list(after):
            yield _Change(keys, list(before), list(after))
    elif keys[-1] in ("blocks", "questions", "goals") and len(before or ()) == len(after or ()):
        for place, pair in enumerate(zip(before or (), after or (), strict=True)):
            yield from _changes_under((*keys, place), *pair)
    elif before != after:
        yield _Change(keys, before, after)


def _text(wording: Any) -> str:
    return msgspec.json.encode(wording).decode() if isinstance(wording, dict) else wording or ""
