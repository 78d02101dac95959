"""Reading scripts, and writing them as their events arrive."""

import codecs
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import TracebackType
from typing import NamedTuple

from msgspec import structs

from ..errors import InputError
from ..events import Event
from .header import FORMAT_VERSION, Header
from .lines import convert, decode_event, encode_event, encode_line, parse

MAX_SCRIPT_BYTES = 2 * 2**30


class Script(NamedTuple):
    header: Header
    events: Iterable[Event]
    """From a file they are read, and checked, one at a time, and can be gone through once."""


def read_script(path: Path) -> Script:
    if path.stat().st_size > MAX_SCRIPT_BYTES:
        raise InputError(f"a script may be at most {MAX_SCRIPT_BYTES >> 30} GB", path)
    lines = _lines(path)
    number, first = next(lines, (1, b""))
    try:
        header = _header(first)
    except ValueError as error:
        raise InputError(str(error), path, number) from error
    return Script(header, _events(lines, path, header.recorded))


def write_script(path: Path, header: Header, events: Iterable[Event]) -> None:
    path.write_bytes(b"".join([encode_line(header), *map(encode_event, events)]))


class Recorder:
    """Appends events to a new file. It never replaces one."""

    def __init__(self, path: Path, header: Header) -> None:
        self.path = path
        self._file = path.open("xb")
        self._file.write(encode_line(structs.replace(header, recorded=True)))

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self.close()

    def write(self, event: Event) -> None:
        self._file.write(encode_event(event))

    def flush(self) -> None:
        self._file.flush()

    def close(self) -> None:
        self._file.close()


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.isspace():
                yield number, line.removeprefix(codecs.BOM_UTF8)


def _header(line: bytes) -> Header:
    if not line:
        raise ValueError("the file is empty")
    fields = parse(line)
    version = fields.get("gazepen")
    if type(version) is not int or version < 1:
        raise ValueError(f'a script starts with a header, such as {{"gazepen": {FORMAT_VERSION}}}')
    if version > FORMAT_VERSION:
        raise ValueError(f"format version {version} is newer than this gazepen; upgrade to read it")
    return convert(fields, Header)


def _events(lines: Iterator[tuple[int, bytes]], path: Path, recorded: bool) -> Iterator[Event]:
    for number, line in lines:
        try:
            yield decode_event(line)
        except ValueError as error:
            if not recorded or line.endswith(b"\n"):
                raise InputError(str(error), path, number) from error
