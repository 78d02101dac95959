"""Copying to and pasting from the system's clipboard.

The clipboard holds one format at a time, so a copy puts a picture there. The ink and objects
themselves go into a private file, which any gazepen window finds by that picture's digest. Work
that was cut and not yet pasted is in no document, so its file outlasts the window.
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
from ...engine.document.document import Document
from ...engine.document.objects import KIND_OF_SUFFIX, Picture
from ...engine.document.objects.base import MAX_TEXT_CHARACTERS
from ...engine.errors import InputError
from ...engine.files.importers.pictures import MAX_PICTURE_BYTES
from ...engine.files.output import replacing
from ...engine.workspace.events.actions import Add, Paste, Show
from ..background import Jobs, awaited, on_thread, reporting, thread_pool
from ..devices import x11_clipboard
from ..storage.home import home
from ..ui.theme import LIGHT
from .adding import Adding, FileContent
from .editor import Editor

LARGEST_PICTURE_PX = (2400, 2400)

_COPY, _CUT = "clipboard", "cut"
"""The files of the latest copy, and of a cut whose window has closed. Each starts with a digest."""
_NO_DIGEST = bytes(hashlib.sha256().digest_size)
_TEXT_FORMATS = ("UTF8_STRING", "STRING", "TEXT", "text/plain")
_PICTURE_FORMATS = tuple(
    f"image/{name}" for name in ("png", "jpeg", "webp", "avif", "tiff", "gif", "bmp", "svg+xml")
)


class _Pixels(NamedTuple):
    """A picture in the form that the system's clipboard takes and gives."""

    rgba: bytes
    width: int
    height: int


class Clipboard:
    """Copies the selection or text, and pastes copied work, pictures, files and text."""

    def __init__(self, editor: Editor, adding: Adding) -> None:
        self.jobs = Jobs("Copying")
        self._editor = editor
        self._adding = adding
        self._copied: Clip | None = None
        self._shared = False
        """Whether the system's clipboard has had the copy. Until then it is pasted directly."""
        self._digest = b""
        """The digest of the last picture that this window put there."""
        self._source: Document | None = None
        """The document that the copy came from, until it has been pasted."""
        self._cut = False
        self._pasted_cut = b""
        """The digest of a closed window's cut, once it has been pasted here."""

    def copy(self, clip: Clip) -> None:
        self._copied, self._shared = clip, False
        self._source, self._cut = self._editor.workspace.document, False
        self.jobs.clear()
        self.jobs.add(self._share(clip))

    def copy_text(self, text: str) -> None:
        if not text:
            self._editor.notify("There is no text here to copy")
            return
        self.jobs.clear()
        with reporting("Copying"):
            pygame.scrap.put_text(text)
            self._editor.notify("Text copied")

    def paste(self) -> None:
        with self._editor.reporting("Nothing was pasted"):
            on_x11 = not self.jobs and pygame.display.get_driver() == "x11"
            formats = x11_clipboard.formats() if on_x11 else None
            if not self.jobs and self._paste_from_system(formats):
                return
            if self._copied and not self._shared:
                self._paste_clip(self._copied)
            # X11 empties the clipboard when the program that filled it ends, or is killed.
            elif kept := _read_clip(_CUT) or (formats == [] and _read_clip(_COPY)):
                self._paste_kept(*kept)
            else:
                self._editor.notify("There is nothing to paste")

    def close(self) -> None:
        """Removes this window's copy of the user's work, unless no document holds that work."""
        self.jobs.clear()
        _remove_clip(_CUT, self._pasted_cut)
        with reporting("Keeping what was cut"):
            if self._copied and self._is_cut():
                self._keep_cut(self._copied)
            _remove_clip(_COPY, self._digest)

    def _is_cut(self) -> bool:
        """Whether the copy has left its document, and has not been pasted since."""
        if self._source is None or self._copied is None:
            return False
        objects, ink = self._source.objects, self._copied.ink
        return (
            self._cut
            or any(item.id not in objects for item in self._copied.objects)
            or not {each.id for each in ink} <= {each.id for each in self._source.ink()}
        )

    def _keep_cut(self, clip: Clip) -> None:
        import copykitten

        _write_clip(_CUT, clip, self._digest if self._shared else _NO_DIGEST)
        if not self._shared:  # The clipboard's content is older than the cut.
            with suppress(copykitten.CopykittenError):
                copykitten.clear()

    def _paste_from_system(self, formats: list[str] | None) -> bool:
        """Pastes files, text or a picture, if there are any. Only X11 lists its `formats`."""

        def may_have(*names: str) -> bool:
            return formats is None or any(each.startswith(names) for each in formats)

        text = _text() if may_have(*_TEXT_FORMATS) else ""
        encoded = [each for each in _PICTURE_FORMATS if each in (formats or ())]
        if (text or may_have("text/uri-list")) and (paths := _paths(text)):
            self._adding.add_files(paths)
        elif text:
            self._paste_text(text)
        elif encoded and encoded[0] != "image/png":
            self._adding.add([partial(_as_picture, x11_clipboard.read(encoded[0]))])
        elif may_have("image/png") and (picture := _picture()):
            self._adding.jobs.add(self._paste_picture(picture))
        else:
            return False
        return True

    def _paste_picture(self, picture: _Pixels) -> Iterator[None]:
        with thread_pool() as pool:
            digest = yield from awaited(pool.submit(_digest_of, picture))
            own = self._copied if self._shared and digest == self._digest else None
            clip = own or (yield from awaited(pool.submit(_clip_behind, digest)))
        if clip:
            with self._editor.reporting("Nothing was pasted"):
                self._paste_kept(digest, clip)
        else:
            self._adding.add([partial(_as_png, picture)])

    def _paste_kept(self, digest: bytes, clip: Clip) -> None:
        self._paste_clip(clip)
        self._pasted_cut = digest

    def _paste_clip(self, clip: Clip) -> None:
        self._editor.do(Show("canvas"))
        self._editor.do(Paste(clip))
        if clip is self._copied:
            self._source = None

    def _paste_text(self, text: str) -> None:
        words = "\n".join(text.splitlines()).strip()
        if not 0 < len(words) <= MAX_TEXT_CHARACTERS:
            raise InputError(f"a note holds from 1 to {MAX_TEXT_CHARACTERS:,} characters")
        self._editor.do(Show("canvas"))
        self._editor.do(Add("note", words))

    def _share(self, clip: Clip) -> Iterator[None]:
        import copykitten

        from ..export.png import rendering

        self._cut = self._is_cut()  # Later objects may take the ids of those that were cut.
        with suppress(copykitten.CopykittenError), thread_pool() as pool:
            document = yield from on_thread(pool, clip.document)
            image = yield from rendering(document, LARGEST_PICTURE_PX, LIGHT)
            picture = yield from on_thread(pool, partial(_pixels_of, image))
            self._digest = yield from on_thread(pool, partial(_keep_copy, clip, picture))
            copykitten.copy_image(*picture)  # It holds the GIL, so a thread would not help.
            self._shared = True


def _text() -> str:
    """The clipboard's text. On X11, copykitten would wait in vain for text that SDL holds."""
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
    return _as_picture(encoded.getvalue())


def _as_picture(data: bytes) -> FileContent:
    if len(data) > MAX_PICTURE_BYTES:
        raise InputError(f"a picture may be at most {MAX_PICTURE_BYTES >> 20} MB")
    return FileContent("picture", Picture.checked(data))


def _keep_copy(clip: Clip, picture: _Pixels) -> bytes:
    """Stores a copy for other windows if possible, and returns its picture's digest."""
    digest = _digest_of(picture)
    with suppress(OSError):
        _write_clip(_COPY, clip.trimmed(), digest)
        (home() / _CUT).unlink(missing_ok=True)
    return digest


def _write_clip(name: str, clip: Clip, digest: bytes) -> None:
    with replacing(home() / name, 0o600, wait=name == _CUT) as file:
        file.write_bytes(digest + msgspec.msgpack.encode(clip, enc_hook=float))


def _read_clip(name: str, wanted: bytes | None = None) -> tuple[bytes, Clip] | None:
    """A file's digest and clip. With `wanted`, only if the digest is that one."""
    with suppress(OSError, msgspec.MsgspecError), (home() / name).open("rb") as file:
        digest = file.read(len(_NO_DIGEST))
        if wanted in (None, digest):
            return digest, msgspec.msgpack.decode(file.read(), type=Clip)
    return None


def _clip_behind(digest: bytes) -> Clip | None:
    kept = _read_clip(_COPY, digest) or _read_clip(_CUT, digest)
    return kept[1] if kept else None


def _remove_clip(name: str, digest: bytes) -> None:
    """Removes a file, unless another window has written it since."""
    with suppress(OSError):
        with (home() / name).open("rb") as file:
            ours = file.read(len(_NO_DIGEST)) == digest
        if ours:
            (home() / name).unlink()


def _digest_of(picture: _Pixels) -> bytes:
    return hashlib.sha256(picture.rgba).digest()
