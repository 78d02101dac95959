"""Reading a protocol from TOML, with the line of whatever is wrong in it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

import msgspec

from ..catalog.products import Catalog
from ..errors import InputError
from ..importers.catalog import read_catalog
from ..intent.stroke import Intent
from .protocol import CatalogTasks, Compare, Condition, Kind, Protocol

MAX_PROTOCOL_BYTES = 2**20
PATH_MM = (10, 2000)

Keys = list[str]

_CHOICES = {"kind": get_args(Kind), "tasks": list(Intent), "conditions": get_args(Condition)}
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,19}")
_KEY = r"""[\w."' -]+"""
_TABLE = re.compile(rf"\s*\[(\[?)({_KEY})\]")
_SETTING = re.compile(rf"({_KEY})=")


class ProtocolFile:
    """A protocol that is known to be sound, with the files that it names."""

    def __init__(self, path: Path, shipped_catalog: Catalog) -> None:
        self.path = path
        self._text = _read_text(path)
        self.protocol = self._parse()
        self._check_names()
        self.sounds = self._find_sounds()
        self.catalog = self._choose_products(shipped_catalog)

    def _parse(self) -> Protocol:
        try:
            protocol: Protocol = msgspec.toml.decode(self._text, type=Protocol)
        except msgspec.ValidationError as error:
            raise self._fault(*_explain(error)) from error
        except msgspec.DecodeError as error:
            cause, _, place = str(error).partition(" (at ")
            line = re.match(r"line (\d+)", place)
            number = int(line[1]) if line else len(self._text.splitlines())
            raise InputError(f"not valid TOML: {cause}", self.path, number) from error
        except RecursionError as error:
            raise InputError("its brackets are nested too deeply", self.path) from error
        return protocol

    def _check_names(self) -> None:
        protocol = self.protocol
        if isinstance(protocol, CatalogTasks):
            self._check_distinct("products", protocol.products)
            return
        self._check_distinct("tasks", [task.value for task in protocol.tasks])
        if isinstance(protocol, Compare):
            self._check_distinct("conditions", protocol.conditions)
        for scale, length_mm in protocol.paths_mm.items():
            self._check_path(scale, length_mm)
        for scale in protocol.practice:
            if scale not in protocol.paths_mm:
                raise self._fault(["practice"], f"paths_mm has no path called {scale!r}")

    def _check_path(self, scale: str, length_mm: float) -> None:
        keys, (shortest, longest) = ["paths_mm", scale], PATH_MM
        if not _NAME.fullmatch(scale):
            raise self._fault(keys, "a name is up to 20 letters and digits, a letter first")
        if not shortest <= length_mm <= longest:
            raise self._fault(keys, f"a path is {shortest} to {longest} mm long")

    def _check_distinct(self, key: str, names: Sequence[str]) -> None:
        for place, name in enumerate(names):
            if name in names[:place]:
                raise self._fault([key], f"{name!r} is listed twice")

    def _find_sounds(self) -> dict[str, Path]:
        sounds = {}
        for name, message in msgspec.to_builtins(self.protocol.messages).items():
            if audio := message["audio"]:
                sounds[audio] = self._find(["messages", name, "audio"], audio)
        return sounds

    def _choose_products(self, shipped: Catalog) -> Catalog:
        if not isinstance(self.protocol, CatalogTasks):
            return Catalog([])
        named = self.protocol.catalog
        products = (read_catalog(self._find(["catalog"], named)) if named else shipped).products
        for name in self.protocol.products:
            if name not in products:
                raise self._fault(["products"], f"the catalog has no product called {name!r}")
        # A fixed layout would defeat the counterbalancing.
        chosen = (products[name] for name in self.protocol.products)
        return Catalog(msgspec.structs.replace(product, rect=None) for product in chosen)

    def _find(self, keys: Keys, name: str) -> Path:
        path = self.path.parent / name
        if not path.is_file():
            raise self._fault(keys, f"there is no file {path}")
        return path

    def _fault(self, keys: Keys, cause: str) -> InputError:
        """Points at the first line that sets the most of these keys."""
        line, deepest = None, 0
        for number, found in _keys_by_line(self._text):
            while deepest < len(keys) and found[: deepest + 1] == keys[: deepest + 1]:
                line, deepest = number, deepest + 1
        setting = ".".join(key for key in keys if not key.isdigit())
        return InputError(f"{setting}: {cause}" if setting else cause, self.path, line)


def _read_text(path: Path) -> str:
    if path.stat().st_size > MAX_PROTOCOL_BYTES:
        raise InputError(f"a protocol may be at most {MAX_PROTOCOL_BYTES >> 20} MB", path)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; save it as UTF-8", path) from None


def _explain(error: msgspec.ValidationError) -> tuple[Keys, str]:
    """The keys of the setting that msgspec refused, and why, in a protocol author's words."""
    cause, _, place = str(error).partition(" - at ")
    keys = re.findall(r"[\w-]+", place.partition("$")[2])
    if unknown := re.search(r"unknown field `(.*)`", cause):
        return [*keys, unknown[1]], "there is no such setting"
    if missing := re.search(r"missing required field `(.*)`", cause):
        return keys, f"the setting {missing[1]!r} is missing"
    if keys == ["version"] and cause.startswith("Invalid"):
        return keys, "this gazepen reads only version 1"
    if value := re.fullmatch(r"Invalid (?:enum )?value (.*)", cause):
        return keys, f"{value[1]} is not one of {', '.join(_CHOICES[keys[0]])}"
    return keys, cause[0].lower() + cause[1:].replace("`", "")


def _keys_by_line(text: str) -> Iterator[tuple[int, Keys]]:
    """The full keys of each table and setting. Tables in an array are counted from 0."""
    table: list[str] = []
    seen: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if heading := _TABLE.match(line):
            in_array, name = heading.groups()
            table = re.findall(r"[\w-]+", name) + ([str(seen.count(name))] if in_array else [])
            seen.append(name)
            yield number, table
        elif setting := _SETTING.match(line):
            yield number, table + re.findall(r"[\w-]+", setting[1])
