"""Putting pictures and PDFs on the canvas."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...engine.document.objects import KIND_OF_SUFFIX, KINDS
from ...engine.errors import InputError, explained
from ...engine.numeric.geometry import Rect
from ...engine.workspace.events.actions import Add, Show
from ..background import Jobs, awaited, thread_pool
from ..dialogs.chooser import PictureChooser
from ..dialogs.message import MessageDialog
from .editor import Editor

MAX_FILES_BYTES = 2 * 2**30

_GRID_SHARE = 0.8
_GAP_SHARE = 0.03
_SMALLEST_CELL_PX = 16
_MOST_ERRORS_SHOWN = 4


class FileContent(NamedTuple):
    """A file's bytes, and the kind of object that they become."""

    kind: str
    data: bytes


def read_content(path: Path) -> FileContent:
    if (kind := KIND_OF_SUFFIX.get(path.suffix.lower())) is None:
        raise InputError("this is no picture, PDF, catalog or gazepen document", path)
    return FileContent(kind, KINDS[kind].read_file(path))


class Adding:
    """Reads pictures and PDFs in the background, and adds them to the open document."""

    def __init__(self, editor: Editor) -> None:
        self.jobs = Jobs("Adding to the canvas")
        self._editor = editor

    def choose(self) -> None:
        def chosen(paths: list[Path]) -> None:
            editor.chose("pictures", paths[-1])
            self.add_files(paths)

        editor = self._editor
        folder, suffixes = editor.folder_for("pictures"), list(KIND_OF_SUFFIX)
        editor.stack.open(PictureChooser("Add pictures or a PDF", folder, suffixes, chosen))

    def add_files(self, paths: Sequence[Path]) -> None:
        self._editor.inputs += paths
        self.add([partial(read_content, path) for path in paths])

    def add(self, readers: Sequence[Callable[[], FileContent]]) -> None:
        """Adds what each reader gives. One that fails is reported, and the rest are added."""
        self.jobs.add(self._read_and_place(readers))

    def _place(self, contents: Sequence[FileContent]) -> Iterator[None]:
        """Adds one file in the middle of the window, or several in a grid."""
        editor = self._editor
        held = {item.content for item in editor.workspace.document.stacked if item.content}
        if sum(map(len, held | {data for _, data in contents})) > MAX_FILES_BYTES:
            limit = f"{MAX_FILES_BYTES >> 30} GB"
            raise InputError(f"a document holds at most {limit} of pictures and PDFs")
        editor.do(Show("canvas"))
        cells = _cells(len(contents), editor.stack.screen.rect) if len(contents) > 1 else [None]
        for (kind, data), cell in zip(contents, cells, strict=True):
            editor.do(Add(kind, content=data, within=cell))
            yield

    def _read_and_place(self, readers: Sequence[Callable[[], FileContent]]) -> Iterator[None]:
        contents, errors = [], []
        with thread_pool() as pool:
            for future in [pool.submit(reader) for reader in readers]:
                try:
                    contents.append((yield from awaited(future)))
                except (InputError, OSError) as error:
                    errors.append(str(explained(error)))
        if contents:
            with self._editor.reporting("Nothing was added"):
                yield from self._place(contents)
        if errors:
            title = f"{len(errors)} files were" if len(errors) > 1 else "That file was"
            words = "\n".join(errors[:_MOST_ERRORS_SHOWN])
            self._editor.stack.open(MessageDialog(f"{title} not added", words))


def _cells(count: int, window: Rect) -> list[tuple[float, float, int, int]]:
    """Places for pictures, in rows across the middle of the window."""
    area = Rect.around(window.centre, _GRID_SHARE * window.width, _GRID_SHARE * window.height)
    columns = min(math.ceil(math.sqrt(count * area.width / area.height / 1.5)), count)
    width, height = area.width / columns, area.height / math.ceil(count / columns)
    first = Rect(area.x, area.y, width, height).grown(-_GAP_SHARE * min(width, height))
    size = max(int(first.width), _SMALLEST_CELL_PX), max(int(first.height), _SMALLEST_CELL_PX)
    return [
        (first.x + n % columns * width, first.y + n // columns * height, *size)
        for n in range(count)
    ]
