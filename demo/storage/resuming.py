"""Finding the notes and the place that a PDF file had last time, by the file's content."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

from ...engine.document import store
from ...engine.document.document import View
from ...engine.document.objects import Pdf
from ...engine.document.objects.base import MAX_EXTENT
from ...engine.errors import InputError, explained
from ...engine.files.output import replacing
from ...engine.numeric.geometry import Frame
from .drafts import LONGEST_NAME, is_draft
from .home import home
from .recent import recent_documents

MOST_PLACES = 500

log = logging.getLogger(__name__)


class _Place(Struct, array_like=True):
    """The reading position of a PDF that was read without being written on."""

    scroll: Annotated[float, Meta(ge=0, le=MAX_EXTENT)]
    height: Annotated[float, Meta(ge=0.001, le=MAX_EXTENT)]
    view: View


def notes_on(data: bytes, name: str) -> Path | None:
    """The newest document that began as this PDF, opened by itself under this file name."""
    digest = _digest(data)
    for document in recent_documents():
        # Before version 3, only the draft's name tells that the PDF was opened by itself.
        named_after = is_draft(document.path) and document.name == name[:LONGEST_NAME]
        with suppress(InputError, OSError):
            holders = store.objects_holding(document.path, digest)
            if any(isinstance(item, Pdf) and (item.resumes or named_after) for item in holders):
                return document.path
    return None


def at_last_place(pdf: Pdf) -> tuple[Pdf, Frame]:
    """A newly opened PDF and the view, restored to the last reading position if there is one."""
    if (place := _places().get(_digest(pdf.pdf or b""))) is None:
        return pdf, Frame()
    rect = pdf.rect._replace(height=place.height)
    return structs.replace(pdf, scroll=place.scroll, rect=rect), Frame(*place.view)


def remember_place(pdf: Pdf, view: Frame) -> None:
    """Stores a PDF's reading position under its digest, without its name or content."""
    places, digest = _places(), _digest(pdf.pdf or b"")
    places.pop(digest, None)
    places[digest] = _Place(pdf.scroll, pdf.rect.height, view)
    try:
        home().mkdir(parents=True, exist_ok=True)
        with replacing(_places_file(), 0o600, wait=False) as partial:
            latest = dict(list(places.items())[-MOST_PLACES:])
            partial.write_bytes(msgspec.json.encode(latest, enc_hook=float))
    except OSError as error:
        log.warning("%s; your place in the PDF was not saved", explained(error))


def _places() -> dict[str, _Place]:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode(_places_file().read_bytes(), type=dict[str, _Place])
    return {}


def _places_file() -> Path:
    return home() / "pdf-places.json"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
