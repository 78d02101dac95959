"""Finding the protocol that a command names, and describing what runs it."""

import argparse
import hashlib
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from ... import content
from ...engine.catalog.products import Catalog
from ...engine.errors import InputError
from ...engine.files.models import Parts
from ...engine.study.protocol import Kind
from ...engine.study.protocol_file import ProtocolFile
from ..models import portable, shipped_catalog

SHIPPED = get_args(Kind)
MAX_SEED = 2**32 - 1


def add_protocol_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("protocol", metavar="PROTOCOL", help=f"{', '.join(SHIPPED)} or a file")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """A type for an option."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")
        return int(text)

    return parse


def open_protocol(name: str) -> ProtocolFile:
    path = content.PROTOCOLS / f"{name}.toml" if name in SHIPPED else Path(name)
    if not path.is_file():
        raise InputError(f"not a protocol file, nor one of {', '.join(SHIPPED)}", path)
    return ProtocolFile(path, Catalog(portable(shipped_catalog())))


def software() -> str:
    return version("gazepen")


def fingerprint(parts: Parts) -> str:
    """The SHA-256 of a model's numbers, whichever files they came from."""
    digest = hashlib.sha256()
    for part, arrays in sorted(parts.items()):
        for name in sorted(arrays):
            digest.update(f"{part}/{name}".encode() + arrays[name].tobytes())
    return digest.hexdigest()
