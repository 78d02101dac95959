"""A pen canvas with no mode switch, and a catalog that adapts to the eyes.

Opens FILE.gazepen, which is made if it is new, a PDF with its notes, or a picture on a new canvas.
With no name, it opens the last document again.
"""

import argparse
import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...engine.document.document import Document
from ...engine.document.objects import KIND_OF_SUFFIX
from ...engine.document.store import SUFFIX, Saved, read_document
from ...engine.errors import InputError, explained
from ...engine.files.kinds import RECORDING
from ...engine.files.output import check_output
from ...engine.screen import Screen
from ...engine.workspace.events.actions import Show
from .. import warmup
from ..boards import welcome_board
from ..devices import tracking
from ..dialogs.consent import ConsentDialog
from ..dialogs.message import MessageDialog
from ..storage.profiles import load_profile
from ..storage.settings import Settings
from ..studio.adding import FileContent, read_content
from ..studio.catalogs import opening_of
from ..studio.documents import opening_of_file
from ..studio.editor import Opening
from ..studio.studio import Studio
from ..terminal.options import add_workspace_options, import_options, prediction_fields
from ..window.desktop import has_display
from ..window.window import Window, open_window

if TYPE_CHECKING:
    from ..devices.markers import Markers

USUAL_PURPOSE = "To replay and analyse this use of gazepen afterwards."

log = logging.getLogger(__name__)


class _Start(NamedTuple):
    """The file to open at the start, or none for the welcome board, and any error to show."""

    path: Path | None = None
    content: Saved | FileContent | None = None
    trouble: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE")
    add("--version", action=_ShowVersion, nargs=0, help="show the version")
    add("--fullscreen", action="store_true", help="start in full screen")
    add("--profile", metavar="NAME", help="the personal profile to use, from now on")
    add("--record", type=Path, metavar="OUT", help="write this run as a script for `replay`")
    add("--purpose", default=USUAL_PURPOSE, help="why gaze is recorded, shown when asking consent")
    add_workspace_options(parser)
    tracking.add_options(parser)


def run(arguments: argparse.Namespace) -> None:
    settings = Settings.load()
    settings.profile = arguments.profile or settings.profile
    load_profile(settings.profile)
    fields = prediction_fields(arguments)
    options = import_options(arguments)
    catalog = opening_of(arguments.catalog, options) if arguments.catalog else None
    if arguments.record:
        _check_recording(arguments.record)
    start = _named(arguments.file) if arguments.file else _last(settings)

    with ExitStack() as stack:
        if tracker := tracking.connect(arguments):
            stack.callback(tracker.close)
            tracker.distance_mm = settings.distance_mm
        if not (arguments.file or arguments.record or has_display()):
            from .tour import run_with_defaults

            run_with_defaults()
            return
        # The paper's predictor cannot start without its kernels.
        if arguments.predictor == "paper":
            warmup.wait(warmup.paper)
        with open_window(settings, tracker, fullscreen=arguments.fullscreen) as window:

            def begin(consented: bool) -> None:
                studio = Studio(
                    window,
                    _opening(start, window.stack.screen),
                    fields,
                    catalog=catalog,
                    markers=_markers(window) if consented and arguments.lsl_markers else None,
                    inspecting=arguments.inspect,
                )
                window.stack.open(studio)
                if not consented:
                    log.warning("consent was not given, so nothing is recorded or published")
                elif arguments.record:
                    studio.editor.record(arguments.record)
                if catalog:
                    studio.editor.do(Show("catalog"))
                if start.trouble:
                    title = "The last document was not opened"
                    window.stack.open(MessageDialog(title, start.trouble))

            _after_consent(window, arguments, begin)
            window.run()


def _check_recording(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError("a recording never replaces a file; choose a new name", path)
    check_output(path, kind=RECORDING)


def _after_consent(
    window: Window, arguments: argparse.Namespace, begin: Callable[[bool], None]
) -> None:
    """Calls `begin` with the user's answer, or at once if nothing needs their consent."""
    gaze = window.tracking is not None
    stores, publishes = bool(arguments.record and gaze), arguments.lsl_markers
    if stores or publishes:
        window.stack.open(
            ConsentDialog(arguments.purpose, begin, stores=stores, publishes=publishes, gaze=gaze)
        )
    else:
        begin(True)


def _opening(start: _Start, screen: Screen) -> Opening:
    path, content, _ = start
    if isinstance(content, Saved):
        return Opening(*content, path)
    if path and content:
        return opening_of_file(path, content, screen)
    return Opening(Document() if path else welcome_board(), path=path)


def _named(path: Path) -> _Start:
    if path.suffix.lower() in KIND_OF_SUFFIX:
        return _Start(path, read_content(path))
    if path.exists():
        return _Start(path, read_document(path))
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"no such command or file (a new document's name ends in {SUFFIX})", path)
    return _Start(path)


def _last(settings: Settings) -> _Start:
    if settings.last_document:
        path = Path(settings.last_document)
        try:
            return _Start(path, read_document(path))
        except (InputError, OSError) as error:
            return _Start(trouble=str(explained(error)))
    return _Start()


def _markers(window: Window) -> "Markers":
    from ..devices.markers import Markers

    return Markers(window.epoch)


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib import metadata

        print(f"gazepen {metadata.version('gazepen')}")
        parser.exit()
