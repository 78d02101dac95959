"""A workspace without a window: events go in, and results, pictures and files come out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import msgspec

from ...engine.document.document import Document
from ...engine.document.objects import KIND_OF_SUFFIX, Pdf
from ...engine.document.store import Saved, read_document, write_document
from ...engine.errors import InputError
from ...engine.files.exports import check_export, write_export
from ...engine.files.kinds import DOCUMENT, RECORDING, FileKind, kind_by_content
from ...engine.files.models import decode_parts, encode_parts
from ...engine.files.output import check_output
from ...engine.numeric.geometry import Frame, Rect
from ...engine.workspace.events import Decided, Do, Event, Pen
from ...engine.workspace.events.actions import Action
from ...engine.workspace.script.attachments import Attachments
from ...engine.workspace.script.fields import convert, quoted
from ...engine.workspace.script.files import read_script, unknown_header_fields, write_script
from ...engine.workspace.script.header import FORMAT_VERSION, Header
from ...engine.workspace.summary import SELECTION, summarise
from ...engine.workspace.transcript import Transcript
from ..models import new_workspace
from ..recordings import open_script
from .mistakes import check_action

if TYPE_CHECKING:
    import pygame
    from typing_extensions import Self

    from ..panes.workspace import WorkspacePane
    from ..window.stack import PaneStack

FilePath = str | PathLike[str]


class Session:
    """The part of `Driver` that holds the workspace, sends it events and reads the results."""

    def __init__(self, **header: Any) -> None:
        if unknown := unknown_header_fields(header):
            raise InputError(f"a header has no field {quoted(unknown)}")
        own = header.pop("predictor") if hasattr(header.get("predictor"), "predict") else None
        if isinstance(model := header.get("model"), str | PathLike):
            header["model"] = encode_parts(decode_parts(Path(model)))
        catalog = header.get("catalog")
        catalog_path = header.pop("catalog") if isinstance(catalog, str | PathLike) else None
        self._attachments = Attachments(Path())
        with _as_input_error():
            fields = self._attachments.in_header({"gazepen": FORMAT_VERSION, **header})
            plain = msgspec.to_builtins(fields, builtin_types=[bytes], enc_hook=float)
            self.header: Header = convert(plain, Header).cleaned()
        self.workspace = new_workspace(self.header, own)
        """The workspace that the events go to."""
        self.events: list[Event] = []
        """Every event that has been sent."""
        self.now = 0.0
        """The time, in seconds."""
        self._transcript = Transcript(self.workspace) if own else None
        self._pen = Pen(0, "hover", 0, 0)
        if catalog_path is not None:
            self.do("catalog", file=Path(catalog_path))

    @classmethod
    def opening(cls, path: FilePath, **options: Any) -> Self:
        """Opens the document, PDF or picture at `path` as `gazepen FILE` does the first time.

        The file is never changed. `options` are the constructor's keywords, such as `seed`.
        """
        path = Path(path)
        if (kind := KIND_OF_SUFFIX.get(path.suffix.lower())) == "pdf":
            saved = Saved(Document([Pdf.by_itself(Pdf.read_file(path))]), Frame(), "")
        elif kind:
            return cls(**options).do("add", kind=kind, file=path)
        else:
            saved = read_document(path)
        held = Header(FORMAT_VERSION, view=saved.view).holding(saved.document)
        driver = cls(**msgspec.structs.asdict(held) | options)
        driver._attachments.paths.append(path.absolute())
        if (remembered := saved.document.catalog_file).path and "catalog" not in options:
            driver.do("catalog", file=remembered.path, **msgspec.to_builtins(remembered.options))
        return driver

    @classmethod
    def replaying(cls, path: FilePath, *, afresh: bool = False) -> Self:
        """Plays the script at `path` as `replay` does, and can go on from its end.

        With `afresh`, today's models read a recording's strokes, whatever was decided at the time.
        """
        header, events = open_script(Path(path), afresh=afresh)
        driver = cls(**msgspec.structs.asdict(header)).send(*events)
        if gesture := driver.workspace.gesture:
            driver.send(Pen(driver.now, "cancel", *gesture.contact.end))
        driver.workspace.finish()
        return driver

    def send(self, *events: Event) -> Self:
        """Sends raw `events`, unchecked. The clock moves on to the latest of their times."""
        for event in events:
            self.now = max(self.now, event.t)
            if type(event) is Pen:
                self._pen = event
            if self._transcript is None:
                self.workspace.handle(event)
            else:
                # A script cannot store the caller's predictor, so its decisions are recorded.
                lines = self._transcript.handle(event)
                self.events += (line for line in lines if type(line) is Decided)
            self.events.append(event)
        return self

    def do(self, action: str, **fields: Any) -> Self:
        """Does a script's `action` with these `fields`, as in `do("zoom", factor=2)`."""
        with _as_input_error():
            asked = convert(self._attachments.in_action({"do": action, **fields}), Action)
        check_action(self.workspace, asked)
        return self.send(Do(self.now, asked))

    @property
    def result(self) -> dict[str, Any]:
        """What `replay --json` would print."""
        return summarise(self.workspace)

    @property
    def outcomes(self) -> list[str]:
        """The outcome of each stroke so far, such as "draw", "drag" or "tap"."""
        return msgspec.to_builtins([reading.outcome for reading in self.workspace.readings])

    @property
    def chips(self) -> list[str]:
        """The readings that are on offer, the latest stroke's first."""
        rows = self.workspace.outcomes.chips
        return list(dict.fromkeys(intent.value for row in rows for intent in row.intents))

    @property
    def ink(self) -> int:
        """The number of strokes of ink in the document."""
        return self.workspace.document.ink_count

    def rect(self, name: str) -> Rect:
        """Where the object or product of this `name`, or "selection", is in the window."""
        workspace = self.workspace
        if workspace.page is workspace.canvas and name in workspace.document.objects:
            return workspace.canvas.view.rect(workspace.document.objects[name].rect)
        if workspace.page is workspace.canvas and name == SELECTION and workspace.canvas.selection:
            return workspace.canvas.view.rect(workspace.canvas.selection.bounds)
        if workspace.page is workspace.catalog and name in workspace.catalog.catalog.products:
            return workspace.catalog.card(name).rect
        raise InputError(f"nothing on this page is named {name!r}")

    def screenshot(self, path: FilePath | None = None, *, force: bool = False) -> pygame.Surface:
        """The window as it would look now. It is also saved, if a `path` is given.

        With `force` it may replace a picture that gazepen did not write.
        """
        import pygame

        frame = self._synchronised_stack().draw()
        if path is not None:
            if Path(path).suffix.lower() not in (".png", ".jpg", ".jpeg", ".bmp", ".tga"):
                raise InputError("a screenshot's name must end in .png or .jpg", path)
            check_export(Path(path), self._attachments.paths, force=force)
            pygame.image.save(frame, file := BytesIO(), Path(path).suffix.lower())
            write_export(Path(path), file.getvalue())
        return frame

    def theme(self, name: str) -> Self:
        """Draws screenshots in the theme of this `name`: "light" or "dark"."""
        from ..ui.theme import THEMES

        if name not in THEMES:
            raise InputError(f"a theme is one of {quoted(THEMES)}")
        self._stack.theme = THEMES[name]
        return self

    def save(self, path: FilePath) -> Self:
        """Writes the document to `path`, as a file that the window opens."""
        _check_saving(Path(path), DOCUMENT)
        write_document(Path(path), self.workspace.document, self.workspace.canvas.view)
        return self

    def export(
        self,
        path: FilePath,
        *,
        selection: bool = False,
        object_id: str | None = None,
        force: bool = False,
        drop_signature: bool = False,
    ) -> Self:
        """Exports the canvas to `path`, as `gazepen export` does.

        With `selection` it exports only what is selected, and with `object_id` a PDF's own pages.
        `force` and `drop_signature` are as that subcommand's `--force` and `--drop-signature`.
        """
        from ..export import export

        canvas = self.workspace.canvas
        if selection and not canvas.selection:
            raise InputError("nothing is selected")
        document = canvas.selection.clip().document() if selection else canvas.document
        export(
            document,
            Path(path),
            self._stack.theme,
            object_id=object_id,
            inputs=self._attachments.paths,
            force=force,
            drop_signature=drop_signature,
        )
        return self

    def export_shortlist(self, path: FilePath, *, force: bool = False) -> Self:
        """Writes the shortlist and its notes to `path`, as CSV or PDF by the name's ending.

        With `force` it may replace a PDF that gazepen did not write.
        """
        from ..export.shortlist import export_shortlist

        page = self.workspace.catalog
        export_shortlist(
            page.document, page.catalog, Path(path), self._attachments.paths, force=force
        )
        return self

    def save_script(self, path: FilePath) -> Self:
        """Writes all that was sent to `path`, as a script for `replay`."""
        _check_saving(Path(path), RECORDING)
        write_script(Path(path), self.header, self.events)
        return self

    @cached_property
    def _stack(self) -> PaneStack:
        # pygame is imported only by tests that take screenshots or use the interface.
        from ..panes.workspace import WorkspacePane
        from ..window.stack import PaneStack

        stack = PaneStack(self.workspace.state.screen)
        stack.open(WorkspacePane(stack, self.workspace, self.send))
        return stack

    @property
    def _pane(self) -> WorkspacePane:
        return cast("WorkspacePane", self._synchronised_stack().panes[0])

    def _synchronised_stack(self) -> PaneStack:
        self._stack.now, self._stack.screen = self.now, self.workspace.state.screen
        return self._stack


def _check_saving(path: Path, kind: FileKind) -> None:
    """Raises unless `path` is new, or is a file of this kind that is not a recording."""
    again = path.is_file() and kind_by_content(path) == kind
    if not again or (kind == RECORDING and read_script(path).header.recorded):
        check_output(path, kind=kind)


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from error
