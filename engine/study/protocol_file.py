"""Reading a protocol and all that it names, so that every mistake shows before a sitting."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import field
from msgspec.structs import replace

from ..errors import NEWER_FORMAT, InputError
from ..files.models import decode_parts, encode_parts
from ..files.validation import suggestion
from ..pen.strokes.reader import StrokeReader
from . import version1
from .assets import Assets
from .protocol import FORMAT_VERSION, Messages, Protocol
from .questionnaires import Questionnaire
from .schema import Section, SettingError, at
from .toml_file import TomlFile, converted
from .words import StudyWords, check_placeholders

log = logging.getLogger(__name__)


class Included(Section, frozen=True, kw_only=True):
    """What a file that a protocol includes may hold."""

    messages: Messages = Messages()
    questionnaires: dict[str, Questionnaire] = field(default_factory=dict)
    words: dict[str, Any] = field(default_factory=dict)


class _Includes(Section, frozen=True):
    include: tuple[str, ...] = ()


class ProtocolFile:
    """A validated protocol, with the files that it names."""

    def __init__(self, path: Path, protocol: Protocol, assets: Assets) -> None:
        """Raises a `SettingError` for the first mistake."""
        self.path = path
        self.protocol = protocol
        self.assets = assets
        self.words = _words_of(protocol.words)
        protocol.check()
        protocol.check_scenes(assets)
        self._read_models()
        self.sounds = self._find_sounds()
        self.digests = assets.digests()

    def _read_models(self) -> None:
        for keys, settings in self.protocol.all_settings():
            if settings.model:
                with at(*keys, "model"):
                    self.assets.read(settings.model, read_model)

    def _find_sounds(self) -> dict[str, Path]:
        sounds = {}
        for keys, name in self.protocol.sounds():
            with at(*keys):
                sounds[name] = self.assets.find(name)
        return sounds


def read_protocol(path: Path, assets: Assets, includable: Mapping[str, Path]) -> ProtocolFile:
    """Reads a TOML file. `includable` holds the files that ship for it to include, by name."""
    toml = TomlFile(path)
    stated = {key.lower(): value for key, value in toml.settings.items()}
    version = str(stated.get("version", 1 if "kind" in stated else FORMAT_VERSION))
    if version.isdecimal() and float(version) > FORMAT_VERSION:
        raise toml.located(SettingError(NEWER_FORMAT, "version"))
    try:
        if version == "1":
            protocol = converted(toml.settings, version1.FormerProtocol).upgraded()
        else:
            protocol = _with_includes(toml.settings, path.parent, includable)
        file = ProtocolFile(path, protocol, assets)
    except SettingError as error:
        error.keys = version1.former_keys(error.keys) if version == "1" else error.keys
        raise toml.located(error) from error
    unused = (SettingError("no block has this", *keys) for keys in protocol.unused())
    for doubt in (*unused, *protocol.cancellations()):
        log.warning("%s", toml.located(doubt))
    return file


def read_model(path: Path) -> bytes:
    """Checks that a model file loads, and returns its bytes as a recording stores them."""
    try:
        StrokeReader(model=path)
    except InputError as error:
        raise InputError(error.cause, path) from error
    return encode_parts(decode_parts(path))


@lru_cache(maxsize=8)
def fitted_to_simulated(model: bytes) -> bool:
    """Whether `train` fitted this model file to any simulated people."""
    return any(arrays.get("simulated", False) for arrays in decode_parts(model).values())


def _with_includes(
    settings: dict[str, Any], folder: Path, includable: Mapping[str, Path]
) -> Protocol:
    """The protocol merged with the files that it includes. Its own entries take precedence."""
    own = {key: value for key, value in settings.items() if key.lower() != "include"}
    protocol: Protocol = converted(own, Protocol)
    names = converted({key: settings[key] for key in settings.keys() - own}, _Includes).include
    for name in reversed(names):
        path = includable.get(name, folder / name)
        if not path.is_file():
            raise SettingError(f"there is no file {path}{suggestion(name, includable)}", "include")
        with _reading(path) as file:
            included: Included = converted(file.settings, Included)
            _words_of(included.words)
            for title, questionnaire in included.questionnaires.items():
                with at("questionnaires", title):
                    questionnaire.check()
        protocol = replace(
            protocol,
            messages=protocol.messages.filled_from(included.messages),
            questionnaires=included.questionnaires | protocol.questionnaires,
            words=_merged(included.words, protocol.words),
        )
    return protocol


@contextmanager
def _reading(path: Path) -> Iterator[TomlFile]:
    file = TomlFile(path)
    try:
        yield file
    except SettingError as error:
        raise file.located(error) from error


def _words_of(table: dict[str, Any]) -> StudyWords:
    with at("words"):
        words: StudyWords = converted(table, StudyWords)
        check_placeholders(words, StudyWords())
    return words


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = (
        name for name in base if isinstance(base[name], dict) and isinstance(over.get(name), dict)
    )
    return base | over | {name: base[name] | over[name] for name in both}
