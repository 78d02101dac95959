"""A pen canvas with no mode switch, and a catalog that adapts to the eyes.

Opens FILE, which is made if it is new. With no name, it opens the last document again.
"""

import argparse
import logging
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from ...engine.document.document import Document
from ...engine.document.store import SUFFIX, Saved, read_document
from ...engine.errors import InputError
from ...engine.files.models import encode_parts
from ...engine.script.files import Recorder
from .. import warmup
from ..boards import welcome_board
from ..devices import tracking
from ..dialogs.consent import ConsentDialog
from ..dialogs.message import MessageDialog
from ..models import portable
from ..storage.profiles import load_profile
from ..storage.settings import Settings
from ..studio.studio import Studio
from ..terminal.options import add_workspace_options, header_fields
from ..window.window import has_display, open_window

USUAL_PURPOSE = "To replay and analyse this use of gazepen afterwards."

log = logging.getLogger(__name__)


class _Start(NamedTuple):
    """With no path, the welcome board."""

    path: Path | None = None
    saved: Saved | None = None
    trouble: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar=f"FILE{SUFFIX}")
    add("--version", action=_Version, nargs=0, help="show the version")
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
    fields = header_fields(arguments)
    if arguments.catalog:
        fields["page"] = "catalog"
    if arguments.record and arguments.record.exists():
        raise InputError("a recording never replaces a file; choose a new name", arguments.record)
    start = _named(arguments.file) if arguments.file else _last(settings)

    with ExitStack() as stack:
        if tracker := tracking.connect(arguments):
            stack.callback(tracker.close)
            tracker.distance_mm = settings.distance_mm
        if not (arguments.file or arguments.record or has_display()):
            from .tour import run_with_defaults

            run_with_defaults()
            return
        # Neither the paper's predictor nor a recording of gaze can start without their kernels.
        if arguments.predictor == "paper":
            warmup.wait(warmup.paper)
        if arguments.record and tracker:
            warmup.wait(warmup.gaze, warmup.browsing)
        with open_window(settings, tracker, fullscreen=arguments.fullscreen) as window:
            _open_studio(Studio(window, fields), start, arguments)
            window.run()


def _open_studio(studio: Studio, start: _Start, arguments: argparse.Namespace) -> None:
    """After asking for consent, if gaze is to be stored or published."""

    def begin(consented: bool) -> None:
        path, saved, trouble = start
        if path and saved:
            studio.load(saved, path)
        else:
            studio.create(Document() if path else welcome_board(), path)
        stack.open(studio)
        if trouble:
            stack.open(MessageDialog("The last document was not opened", trouble))
        if consented:
            _start_keeping(studio, arguments)
        else:
            log.warning("consent was not given, so nothing is recorded or published")

    stack = studio.window.stack
    studio.inspecting = arguments.inspect
    stores, publishes = bool(arguments.record and studio.window.tracking), arguments.lsl_markers
    if stores or publishes:
        stack.open(ConsentDialog(arguments.purpose, begin, stores=stores, publishes=publishes))
    else:
        begin(consented=True)


def _named(path: Path) -> _Start:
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
        except InputError as error:
            return _Start(trouble=str(error))
        except OSError as error:
            return _Start(trouble=f"{path}: {error.strerror}")
    return _Start()


def _start_keeping(studio: Studio, arguments: argparse.Namespace) -> None:
    workspace = studio.workspace
    if arguments.record:
        # With the models and catalog inside, it replays alike under any later release.
        unused = "paper" if workspace.header.predictor == "default" else None
        header = structs.replace(
            workspace.header,
            view=workspace.canvas.view,
            model=encode_parts(
                {name: part for name, part in workspace.parts.items() if name != unused}
            ),
            catalog=portable(workspace.catalog.catalog),
        )
        studio.session.recorder = Recorder(arguments.record, header)
    if arguments.lsl_markers:
        from ..devices.markers import Markers

        studio.markers = Markers(studio.window.epoch)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib import metadata

        print(f"gazepen {metadata.version('gazepen')}")
        parser.exit()
