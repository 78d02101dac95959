"""Copying to and pasting from the system's clipboard.

That holds one format at a time, so it gets a picture. The ink and objects that the picture shows
wait in a private file, where any gazepen window that is handed those very pixels finds them.
"""

import hashlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import msgspec
import pygame
from PIL import Image

from ...engine.document.clip import Clip
from ...engine.document.objects import Picture
from ...engine.document.objects.base import MAX_TEXT_CHARACTERS
from ...engine.errors import InputError
from ...engine.files.importers.pictures import MAX_PICTURE_BYTES
from ...engine.files.output import replacing
from ...engine.workspace.events.actions import Add, Paste, Show
from ..background import Jobs, awaited, on_thread, thread_pool
from ..storage.home import home
from ..ui.theme import LIGHT
from .adding import KIND_OF_SUFFIX, Adding, FileContent
from .editor import Editor

LARGEST_PICTURE_PX = (2400, 2400)


class _Pixels(NamedTuple):
    """A picture in the form that the system's clipboard takes and gives."""

    rgba: bytes
    width: int
    height: int


class Clipboard:
    """Carries ink and objects out as a picture, and pictures, files and text in."""

    def __init__(self, editor: Editor, adding: Adding) -> None:
        self.jobs = Jobs("Copying")
        self._editor = editor
        self._adding = adding
        self._copied: Clip | None = None
        self._shared = False
        """Whether the system's clipboard has had the copy. Until then it is pasted directly."""
        self._digest = b""
        """That of the last picture that this window put there."""

    def copy(self, clip: Clip) -> None:
        self._copied, self._shared = clip, False
        self.jobs.clear()
        self.jobs.add(self._share(clip))

    def paste(self) -> None:
        with self._editor.reporting("Nothing was pasted"):
            if not self.jobs and self._paste_from_system():
                return
            if self._copied and not self._shared:
                self._paste_clip(self._copied)
            else:
                self._editor.notify("There is nothing to paste")

    def close(self) -> None:
        """No copy of the user's work outlasts the window."""
        self.jobs.clear()
        with suppress(OSError):
            with _clip_file().open("rb") as file:
                ours = self._digest and file.read(len(self._digest)) == self._digest
            if ours:
                _clip_file().unlink()

    def _paste_from_system(self) -> bool:
        text = _text()
        if paths := _paths(text):
            self._adding.add_files(paths)
        elif text:
            self._paste_text(text)
        elif picture := _picture():
            self._adding.jobs.add(self._paste_picture(picture))
        else:
            return False
        return True

    def _paste_picture(self, picture: _Pixels) -> Iterator[None]:
        own = self._copied if self._shared else None
        with thread_pool() as pool:
            digest = yield from awaited(pool.submit(_digest_of, picture))
            clip = own if digest == self._digest else None
            clip = clip or (yield from awaited(pool.submit(_clip_behind, digest)))
        if clip:
            with self._editor.reporting("Nothing was pasted"):
                self._paste_clip(clip)
        else:
            self._adding.add([partial(_as_png, picture)])

    def _paste_clip(self, clip: Clip) -> None:
        self._editor.do(Show("canvas"))
        self._editor.do(Paste(clip))

    def _paste_text(self, text: str) -> None:
        words = "\n".join(text.splitlines()).strip()
        if not 0 < len(words) <= MAX_TEXT_CHARACTERS:
            raise InputError(f"a note holds from 1 to {MAX_TEXT_CHARACTERS:,} characters")
        self._editor.do(Show("canvas"))
        self._editor.do(Add("note", words))

    def _share(self, clip: Clip) -> Iterator[None]:
        import copykitten

        from ..export.png import rendering

        with suppress(copykitten.CopykittenError), thread_pool() as pool:
            document = yield from on_thread(pool, clip.document)
            image = yield from rendering(document, LARGEST_PICTURE_PX, LIGHT)
            picture = yield from on_thread(pool, partial(_pixels_of, image))
            self._digest = yield from on_thread(pool, partial(_write_clip, clip, picture))
            copykitten.copy_image(*picture)  # It holds the interpreter, so a thread is no help.
            self._shared = True


def _text() -> str:
    """Ask before the rest: on X11 they would wait in vain for text that this window holds."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):
        return ""


def _paths(text: str) -> list[Path]:
    """Files that were copied in a file manager. On Linux those come as text too."""
    import copykitten

    paths = []
    if text and sys.platform == "linux":
        lines = text.strip().splitlines()
        names = [unquote(line[7:]) if line.startswith("file://") else line for line in lines]
        paths = [Path(name) for name in names]
        if not all(path.is_absolute() and os.path.isfile(path) for path in paths):  # noqa: PTH113
            return []
    else:
        with suppress(copykitten.CopykittenError):
            paths = copykitten.paste_paths()
    return [path for path in paths if path.suffix.lower() in KIND_OF_SUFFIX]


def _picture() -> _Pixels | None:
    import copykitten

    try:
        return _Pixels(*copykitten.paste_image())
    except copykitten.CopykittenError:
        return None


def _pixels_of(image: Image.Image) -> _Pixels:
    return _Pixels(image.convert("RGBA").tobytes(), *image.size)


def _as_png(picture: _Pixels) -> FileContent:
    image, encoded = Image.frombuffer("RGBA", picture[1:], picture.rgba), io.BytesIO()
    image.save(encoded, "PNG", compress_level=3)
    if encoded.tell() > MAX_PICTURE_BYTES:
        raise InputError(f"a picture may be at most {MAX_PICTURE_BYTES >> 20} MB")
    return FileContent("picture", Picture.checked(encoded.getvalue()))


def _write_clip(clip: Clip, picture: _Pixels) -> bytes:
    """Returns the digest that the file starts with. Without it, others get only the picture."""
    digest = _digest_of(picture)
    with suppress(OSError), replacing(_clip_file(), 0o600, wait=False) as file:
        file.write_bytes(digest + msgspec.msgpack.encode(clip, enc_hook=float))
    return digest


def _clip_behind(digest: bytes) -> Clip | None:
    with suppress(OSError, msgspec.MsgspecError), _clip_file().open("rb") as file:
        if file.read(len(digest)) == digest:
            return msgspec.msgpack.decode(file.read(), type=Clip)
    return None


def _digest_of(picture: _Pixels) -> bytes:
    return hashlib.sha256(picture.rgba).digest()


def _clip_file() -> Path:
    return home() / "clipboard"
