"""Reading scripts, and writing them as their events arrive."""

import codecs
import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from ...document.objects import KINDS
from ...errors import InputError
from ...files.output import replacing
from ..events import Event
from .attachments import Attachments
from .fields import convert, parse, quoted, unknown_fields
from .header import FORMAT_VERSION, Header
from .lines import decode_event, encode_event, encode_line
from .portable import portable_event, portable_header, script_event, without_paths

MAX_SCRIPT_BYTES = 2 * 2**30

log = logging.getLogger(__name__)


class Script(NamedTuple):
    """A header and its events."""

    header: Header
    events: Iterable[Event]
    """The events. Those from a file are read and checked lazily, and can be iterated only once."""


def read_script(path: Path, attachments: Attachments | None = None) -> Script:
    """Reads a script's header, or raises `InputError`. Its events are read lazily."""
    attachments = attachments or Attachments(path.parent)
    if path.stat().st_size > MAX_SCRIPT_BYTES:
        raise InputError(f"a script may be at most {MAX_SCRIPT_BYTES >> 30} GB", path)
    lines = _lines(path)
    number, first = next(lines, (1, b""))
    try:
        fields = _header_fields(first)
        header: Header = convert(attachments.in_header(fields), Header)
    except ValueError as error:
        raise InputError(str(error), path, number) from error
    if unknown := unknown_header_fields(fields):
        log.warning("%s", InputError(f"ignoring {quoted(unknown)}", path, number))
    return Script(header, _events(lines, path, header.recorded, attachments))


def unknown_header_fields(fields: Mapping[str, Any]) -> list[str]:
    """The unknown fields of a header and of its objects, which may be typing errors."""
    unknown, objects = unknown_fields(fields, Header), fields.get("objects")
    for item in objects if isinstance(objects, list | tuple) else ():
        if isinstance(item, dict) and (kind := KINDS.get(str(item.get("kind")))):
            unknown += (name for name in unknown_fields(item, kind) if name not in ("kind", "file"))
    return list(dict.fromkeys(unknown))


def write_script(path: Path, header: Header, events: Iterable[Event]) -> None:
    """Writes a script that holds no absolute path, so that it can be shared."""
    lines = [encode_event(script_event(event, path)) for event in events]
    with replacing(path) as written:
        written.write_bytes(b"".join([encode_line(without_paths(header)), *lines]))


class Recorder:
    """Appends events to a new file. It never replaces one."""

    def __init__(self, path: Path, header: Header, mode: int = 0o666) -> None:
        """`mode` limits the file's permissions."""
        self.path = path
        self._file = open(path, "xb", opener=partial(os.open, mode=mode))  # noqa: SIM115
        try:
            self._file.write(encode_line(structs.replace(portable_header(header), recorded=True)))
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from error

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def write(self, event: Event) -> None:
        self._file.write(encode_event(portable_event(event)))

    def flush(self) -> None:
        self._file.flush()

    def close(self) -> None:
        self._file.close()


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.isspace():
                yield number, line.removeprefix(codecs.BOM_UTF8)


def _header_fields(line: bytes) -> dict[str, Any]:
    if not line:
        raise ValueError("the file is empty")
    fields = parse(line)
    version = fields.get("gazepen")
    if type(version) is not int or version < 1:
        raise ValueError(f'a script starts with a header, such as {{"gazepen": {FORMAT_VERSION}}}')
    if version > FORMAT_VERSION:
        raise ValueError(f"format version {version} is newer than this gazepen; upgrade to read it")
    return fields


def _events(
    lines: Iterator[tuple[int, bytes]], path: Path, recorded: bool, attachments: Attachments
) -> Iterator[Event]:
    @cache
    def warn_once(cause: str) -> None:
        log.warning("%s", InputError(cause, path, number))

    for number, line in lines:
        try:
            yield decode_event(line, warn_once, attachments)
        except ValueError as error:
            if not recorded or line.endswith(b"\n"):
                raise InputError(str(error), path, number) from error
