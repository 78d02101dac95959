"""Finds the picture files that a catalog's rows name."""

import logging
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ..errors import InputError
from .shops import Records

MAX_PICTURE_WARNINGS = 10
_ADDRESS = re.compile(r"([a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)
_NEXT_ADDRESS = re.compile(r"[\s,;|]+(?=https?://)")

_log = logging.getLogger(__name__)


def find_images(records: Records, path: Path) -> dict[int, str]:
    """Each product's picture. A web address is not fetched, but a file of its name is used."""
    folder = path.parent.absolute()
    found, missing, addresses = {}, [], 0
    for line, record in records.items():
        if not (name := record.get("image", "").replace("\\", "/")):
            continue
        name = _NEXT_ADDRESS.split(name, 1)[0]
        is_address = _ADDRESS.match(name) and not Path(name).is_relative_to(folder)
        picture = folder / (Path(unquote(name.partition("?")[0])).name if is_address else name)
        with suppress(OSError, ValueError):  # No file can have such a name.
            if picture.is_file():
                found[line] = str(picture)
                continue
        if is_address:
            addresses += 1
        else:
            missing.append(InputError(f"the picture {record['image']!r} is missing", path, line))

    for fault in missing[:MAX_PICTURE_WARNINGS]:
        _log.warning("%s", fault)
    if unlisted := missing[MAX_PICTURE_WARNINGS:]:
        _log.warning("%s: %d more pictures are missing", path, len(unlisted))
    if addresses:
        advice = "gazepen fetches nothing, so save the pictures beside this file"
        _log.warning("%s: pictures given as addresses: %d; %s", path, addresses, advice)
    return found
