"""Reading a protocol and all that it names, so that every mistake shows before a sitting."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import field
from msgspec.structs import replace

from ..errors import InputError
from ..files.models import decode_parts, encode_parts
from ..pen.strokes.reader import StrokeReader
from . import version1
from .assets import Assets
from .protocol import FORMAT_VERSION, Messages, Protocol
from .questionnaires import Questionnaire
from .schema import Section, SettingError, at, suggestion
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
    """A protocol that is known to be sound, with the files that it names."""

    def __init__(self, path: Path, assets: Assets, includable: Mapping[str, Path]) -> None:
        """`includable` holds the files that ship for protocols to include, by name."""
        self.path = path
        self.assets = assets
        file = TomlFile(path)
        stated = {key.lower(): value for key, value in file.settings.items()}
        version = str(stated.get("version", 1 if "kind" in stated else FORMAT_VERSION))
        if version.isdecimal() and float(version) > FORMAT_VERSION:
            cause = "this comes from a newer gazepen; upgrade to use it"
            raise file.located(SettingError(cause, "version"))
        try:
            if version == "1":
                former = converted(file.settings, version1.FormerProtocol)
                self.protocol: Protocol = former.upgraded()
            else:
                self.protocol = self._with_includes(file.settings, includable)
            self.words = _words_of(self.protocol.words)
            self.protocol.check()
            self.protocol.check_scenes(assets)
            self._read_models()
            self.sounds = self._find_sounds()
        except SettingError as error:
            error.keys = version1.former_keys(error.keys) if version == "1" else error.keys
            raise file.located(error) from error
        self.digests = assets.digests()
        for table, name in self.protocol.unused():
            log.warning("%s", file.located(SettingError("no block has this", table, name)))
        for cancellation in self.protocol.cancellations():
            log.warning("%s", file.located(cancellation))

    def _with_includes(self, settings: dict[str, Any], includable: Mapping[str, Path]) -> Protocol:
        """The protocol's own words and questionnaires come before those that it includes."""
        own = {key: value for key, value in settings.items() if key.lower() != "include"}
        protocol: Protocol = converted(own, Protocol)
        names = converted({key: settings[key] for key in settings.keys() - own}, _Includes).include
        for name in reversed(names):
            path = includable.get(name, self.path.parent / name)
            if not path.is_file():
                raise SettingError(
                    f"there is no file {path}{suggestion(name, includable)}", "include"
                )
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


def read_model(path: Path) -> bytes:
    """A model file as it goes into a recording, once it is known to predict."""
    try:
        StrokeReader(model=path)
    except InputError as error:
        raise InputError(error.cause, path) from error
    return encode_parts(decode_parts(path))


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
