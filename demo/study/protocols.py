"""Finds a protocol by name or path, and copies one for editing."""

import json
from importlib.metadata import version
from pathlib import Path

import msgspec

from ... import content
from ...engine.catalog.products import Catalog
from ...engine.errors import InputError
from ...engine.study.assets import Assets
from ...engine.study.protocol import Messages
from ...engine.study.protocol_file import ProtocolFile, read_protocol
from ...engine.study.words import StudyWords
from ..models import portable, shipped_catalog

WORDS = "words"
"""The name under which all of a study's interface text can be saved for translation."""


def _by_name(*folders: Path, pattern: str) -> dict[str, Path]:
    return {path.stem: path for folder in folders for path in sorted(folder.glob(pattern))}


SHIPPED = _by_name(content.PROTOCOLS, pattern="*.toml")
INCLUDABLE = _by_name(content.PROTOCOLS / "include", pattern="*.toml")


def open_protocol(name: str) -> ProtocolFile:
    path = SHIPPED.get(name, Path(name))
    if not path.is_file():
        raise InputError(f"not a protocol file, nor one of {', '.join(SHIPPED)}", path)
    return read_protocol(path, assets_in(path.parent), INCLUDABLE)


def assets_in(folder: Path | None) -> Assets:
    """The assets that a protocol can use: the shipped ones, and the files in `folder`."""
    pictures = _by_name(content.PICTURES, content.CATALOG.parent, pattern="*.svg")
    return Assets(folder, pictures, Catalog(portable(shipped_catalog())))


def copy_for_editing(name: str) -> bytes:
    """The text of a protocol, of a shipped questionnaire, or of a study's interface words."""
    if name == WORDS:
        heading = "# Every word on a study's screens. Translate these, and include this file.\n"
        return (heading + _toml("messages", Messages()) + _toml(WORDS, StudyWords())).encode()
    return (INCLUDABLE.get(name) or open_protocol(name).path).read_bytes()


def software() -> str:
    """The installed version of gazepen."""
    return version("gazepen")


def _toml(title: str, words: msgspec.Struct) -> str:
    table = msgspec.structs.asdict(words)
    texts = {key: value for key, value in table.items() if isinstance(value, str)}
    lines = (f"{key} = {json.dumps(text, ensure_ascii=False)}\n" for key, text in texts.items())
    inner = (key for key in table if key not in texts)
    tables = (_toml(f"{title}.{key}", table[key]) for key in inner)
    return "".join([f"\n[{title}]\n", *lines, *tables])
