"""Fitted models on disk: named parts, each a set of plain arrays. Nothing is ever unpickled."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import NEWER_FORMAT, InputError

FORMAT_VERSION = 2
MAX_MODEL_BYTES = 256 * 2**20

_NEVER_TRAINED_IN_VERSION_1 = ("intent/pen.", "intent/live_pen.")
"""Keys to ignore in version 1, which held only copies of the networks that it shipped."""

Arrays = dict[str, NDArray[Any]]
Parts = Mapping[str, Arrays]


def encode_parts(parts: Parts) -> bytes:
    """The bytes of a model file that holds these parts."""
    flat: dict[str, Any] = {
        f"{part}/{name}": array for part, arrays in parts.items() for name, array in arrays.items()
    }
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, gazepen=FORMAT_VERSION, **flat)
    return buffer.getvalue()


def decode_parts(source: Path | bytes) -> Parts:
    """Reads the parts of a model from a file or its bytes, or raises `InputError`."""
    path = source if isinstance(source, Path) else None
    parts: dict[str, Arrays] = {}
    try:
        with (
            source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file,
            np.lib.npyio.NpzFile(file, allow_pickle=False) as archive,
        ):
            assert archive.zip is not None
            if sum(entry.file_size for entry in archive.zip.infolist()) > MAX_MODEL_BYTES:
                raise InputError(f"a model may hold at most {MAX_MODEL_BYTES >> 20} MB", path)
            version = int(archive["gazepen"])
            if version > FORMAT_VERSION:
                raise InputError(NEWER_FORMAT, path)
            for key in archive.files:
                part, _, name = key.partition("/")
                if name and not (version == 1 and key.startswith(_NEVER_TRAINED_IN_VERSION_1)):
                    parts.setdefault(part, {})[name] = archive[key]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError("not a gazepen model, or a damaged one", path) from error
    if not parts:
        raise InputError("this model file holds no model", path)
    return parts
