"""The one file that goes to a participant: a protocol, all that it names, and their order.

It holds only data. Its members are unpacked under names that gazepen makes, never under their own.
"""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..catalog.importer import read_catalog
from ..catalog.products import Catalog, Product
from ..errors import NEWER_FORMAT, InputError
from ..files.kinds import PARTICIPANT_FILE
from ..screen import Screen
from ..workspace.script.header import header_for
from ..workspace.script.portable import portable_header
from .archive import read_member, reading_archive, write_archive
from .assets import SHIPPED_CATALOG, Assets
from .membership import check_id
from .protocol import FORMAT_VERSION, Protocol
from .protocol_file import ProtocolFile, read_model
from .scenes.catalog import CatalogScene
from .schema import SettingError

(SUFFIX,) = PARTICIPANT_FILE.suffixes
MAX_BYTES = 512 * 2**20

_WHAT = PARTICIPANT_FILE.name
_ASSIGNMENT, _CONTENTS, _MODEL = "assignment.json", "contents.json", "model.npz"
_PLAIN_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,8}")

_Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Assignment(Struct, frozen=True):
    """The participant whom a file is for, with the seed and order that decide their plan."""

    participant: str
    seed: Annotated[int, Meta(ge=0)]
    order: Annotated[int, Meta(ge=0)]
    version: int = FORMAT_VERSION


class ParticipantFile(NamedTuple):
    """The contents of a participant's file: the assignment, the protocol and any model."""

    assignment: Assignment
    file: ProtocolFile
    model: bytes | None


class _Contents(Struct, frozen=True):
    protocol: Protocol
    files: dict[str, _Digest]
    catalogs: dict[str, tuple[Product, ...]]
    """The products of each catalog file, which carry their pictures."""


def packed(file: ProtocolFile, model: bytes | None) -> dict[str, bytes]:
    """The archive members that are the same in every participant's file."""
    catalogs = {}
    for name in _own_catalogs(file.protocol):
        products = tuple(file.assets.read(name, read_catalog).products.values())
        catalogs[name] = portable_header(header_for(Screen(), catalog=products)).catalog or ()
    members = {_CONTENTS: msgspec.json.encode(_Contents(file.protocol, file.digests, catalogs))}
    members |= {digest: file.assets.own[name].read_bytes() for name, digest in file.digests.items()}
    if model:
        members[_MODEL] = model
    if sum(map(len, members.values())) > MAX_BYTES - 2**20:
        raise InputError(f"{_WHAT} may hold at most {MAX_BYTES >> 20} MB", file.path)
    return members


def write_participant_file(path: Path, assignment: Assignment, shared: Mapping[str, bytes]) -> None:
    """Writes one participant's file, from their assignment and the members from `packed`."""
    write_archive(path, {_ASSIGNMENT: msgspec.json.encode(assignment), **shared})


def read_assignment(path: Path) -> Assignment:
    with reading_archive(path, _WHAT, MAX_BYTES) as archive:
        assignment = msgspec.json.decode(read_member(archive, _ASSIGNMENT), type=Assignment)
    if assignment.version > FORMAT_VERSION:
        raise InputError(NEWER_FORMAT, path)
    try:
        check_id(assignment.participant)
    except InputError as error:
        raise InputError(error.cause, path) from error
    return assignment


def read_participant_file(path: Path, into: Path, assets: Assets) -> ParticipantFile:
    """Unpacks the protocol's files into an empty folder, and adds them to `assets`."""
    assignment = read_assignment(path)
    with reading_archive(path, _WHAT, MAX_BYTES) as archive:
        contents = msgspec.json.decode(read_member(archive, _CONTENTS), type=_Contents)
        unpacked: dict[str, Path] = {}
        for name, digest in contents.files.items():
            if digest not in unpacked:
                data, suffix = read_member(archive, digest), PurePosixPath(name).suffix
                if hashlib.sha256(data).hexdigest() != digest:
                    raise ValueError(f"{name} is not as it was packed")
                plain_suffix = suffix if _PLAIN_SUFFIX.fullmatch(suffix) else ""
                unpacked[digest] = into / f"{len(unpacked)}{plain_suffix}"
                unpacked[digest].write_bytes(data)
            assets.own[name] = unpacked[digest]
        for name in _own_catalogs(contents.protocol):
            products = (replace(product, image=None) for product in contents.catalogs[name])
            assets.add_catalog(name, Catalog(products))
        model = None
        if _MODEL in archive.namelist():
            (into / _MODEL).write_bytes(read_member(archive, _MODEL))
            model = read_model(into / _MODEL)
    try:
        return ParticipantFile(assignment, ProtocolFile(path, contents.protocol, assets), model)
    except SettingError as error:
        raise InputError(f"the protocol in this cannot be run: {error.cause}", path) from error


def _own_catalogs(protocol: Protocol) -> list[str]:
    names = {scene.file for scene in protocol.scenes.values() if isinstance(scene, CatalogScene)}
    return sorted(names - {SHIPPED_CATALOG})
