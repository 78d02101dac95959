"""A pen canvas with no mode switch, and a catalog that adapts to the eyes.

Opens FILE, which is made if it is new. With no name, it opens the last document again.
"""

import argparse
import logging
from contextlib import ExitStack
from pathlib import Path

from msgspec import structs

from ...engine.document.document import Document
from ...engine.document.store import SUFFIX, Saved, read_document
from ...engine.errors import InputError
from ...engine.model_file import encode_parts
from ...engine.script.files import Recorder
from .. import warmup
from ..boards import welcome_board
from ..devices import tracking
from ..models import portable
from ..options import add_workspace_options, header_fields
from ..profiles import load_profile
from ..settings import Settings
from ..window.consent import ConsentSheet
from ..window.studio import Studio
from ..window.window import has_display, open_window

USUAL_PURPOSE = "To replay and analyse this use of gazepen afterwards."

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar=f"FILE{SUFFIX}")
    add("--version", action=_Version, nargs=0, help="show the version")
    add("--fullscreen", action="store_true")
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
    path, saved = _named(arguments.file) if arguments.file else _last(settings)

    with ExitStack() as stack:
        if tracker := tracking.connect(arguments):
            stack.callback(tracker.close)
            tracker.distance_mm = settings.distance_mm
        if not has_display():
            from .tour import run_with_defaults

            run_with_defaults()
            return
        # Neither the paper's predictor nor a recording of gaze can start without their kernels.
        if arguments.predictor == "paper":
            warmup.wait(warmup.paper)
        if arguments.record and tracker:
            warmup.wait(warmup.gaze, warmup.browsing)
        with open_window(settings, tracker, fullscreen=arguments.fullscreen) as window:
            _open_studio(Studio(window, fields), path, saved, arguments)
            window.run()


def _open_studio(
    studio: Studio, path: Path | None, saved: Saved | None, arguments: argparse.Namespace
) -> None:
    """After asking for consent, if gaze is to be stored or published."""

    def begin(consented: bool) -> None:
        if path and saved:
            studio.load(saved, path)
        else:
            studio.create(Document() if path else welcome_board(), path)
        shell.open(studio)
        if consented:
            _start_keeping(studio, arguments)
        else:
            log.warning("consent was not given, so nothing is recorded or published")

    shell = studio.window.shell
    studio.inspecting = arguments.inspect
    stores, publishes = bool(arguments.record and studio.window.tracking), arguments.lsl_markers
    if stores or publishes:
        shell.open(ConsentSheet(arguments.purpose, begin, stores=stores, publishes=publishes))
    else:
        begin(consented=True)


def _named(path: Path) -> tuple[Path, Saved | None]:
    if path.exists():
        return path, read_document(path)
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"no such command or file (a new document's name ends in {SUFFIX})", path)
    return path, None


def _last(settings: Settings) -> tuple[Path | None, Saved | None]:
    if settings.last_document:
        path = Path(settings.last_document)
        try:
            return path, read_document(path)
        except (InputError, OSError) as error:
            log.warning("the last document was not opened: %s", error)
    return None, None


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
