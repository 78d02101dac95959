"""Runs a study protocol with one participant. Run it again to resume after an interruption.

With --files, it makes a file for each participant instead. Opening such a file runs their study.
"""

import argparse
import logging
import os
import secrets
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...engine.errors import InputError
from ...engine.files.output import check_output, replacing
from ...engine.study import participant_file
from ...engine.study.folder import check_folder, read_participant
from ...engine.study.membership import admit
from ...engine.study.plan import conditions_for
from ...engine.study.protocol_file import ProtocolFile, read_model
from ...engine.study.results_file import write_results
from ..devices import tracking
from ..devices.gaze.lsl import import_lsl
from ..storage.settings import Settings
from ..study.conductor import Conductor
from ..study.options import MAX_SEED, add_protocol_argument, whole_number
from ..study.participant_files import data_folder_of, make_files, results_of, scratch_beside
from ..study.protocols import assets_in, copy_for_editing, open_protocol
from ..window.desktop import has_display
from ..window.window import open_window

MAX_FILES = 1000

_SET_BY_A_FILE = ("participant", "out", "seed", "order", "model", "files", "save_as")

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_protocol_argument(parser)
    add = parser.add_argument
    add("--participant", metavar="ID", help="a code, such as P01; never a name")
    add("--out", type=Path, metavar="DIR", help="the study's folder")
    add(
        "--save-as",
        type=Path,
        metavar="FILE",
        help="only copy the protocol (or sus, tlx or words), for editing",
    )
    add(
        "--files",
        type=whole_number(1, MAX_FILES),
        metavar="N",
        help="only make files for N participants, to run on other machines",
    )
    add("--seed", type=whole_number(0, MAX_SEED), metavar="N", help="(default: random)")
    add("--order", type=whole_number(0, MAX_SEED), metavar="N", help="the counterbalancing row")
    add("--model", type=Path, help="predict with a model that `gazepen train` wrote")
    add("--distance-mm", type=whole_number(100, 10_000), metavar="D", help="from eyes to screen")
    add("--windowed", action="store_true", help="do not fill the screen")
    tracking.add_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.protocol.lower().endswith(participant_file.SUFFIX):
        _run_participant_file(Path(arguments.protocol), arguments)
        return
    if arguments.save_as:
        _save_copy(arguments.protocol, arguments.save_as)
        return
    file = open_protocol(arguments.protocol)
    if not (arguments.files or arguments.participant is not None) or arguments.out is None:
        raise InputError("a study needs --participant ID and --out DIR, or --files N and --out DIR")
    check_folder(arguments.out)
    model = read_model(arguments.model) if arguments.model else None
    (_make_files if arguments.files else _seat)(file, model, arguments)


def _make_files(file: ProtocolFile, model: bytes | None, arguments: argparse.Namespace) -> None:
    first = {name: getattr(arguments, name) for name in ("participant", "order", "seed")}
    for path, assignment in make_files(file, model, arguments.out, arguments.files, **first):
        conditions = ", ".join(conditions_for(file.protocol, assignment.order))
        print(f"{path}  order {assignment.order}  {conditions}".rstrip())


def _run_participant_file(path: Path, arguments: argparse.Namespace) -> None:
    """Runs the sitting that a file describes, and leaves the file to send back beside it."""
    for name in _SET_BY_A_FILE:
        if getattr(arguments, name) is not None:
            raise InputError(f"leave out --{name.replace('_', '-')}: this file settles it", path)
    participant = participant_file.read_assignment(path).participant
    study, results = data_folder_of(path), results_of(path)
    check_folder(study)
    with scratch_beside(path, participant) as unpacked:
        assignment, file, model = participant_file.read_participant_file(
            path, unpacked, assets_in(None)
        )
        folder = study / participant
        earlier = read_participant(folder)
        if earlier is None and os.path.lexists(results):
            raise InputError("these results would be replaced; move them elsewhere first", results)
        if earlier and earlier.first.seed != assignment.seed:
            raise InputError(f"{study} is from another file; move this to a new folder", path)
        try:
            if earlier and earlier.finished:
                raise InputError(f"this study is finished; send back {results.name}", path)
            assigned = vars(arguments) | msgspec.structs.asdict(assignment) | {"out": study}
            _seat(file, model, argparse.Namespace(**assigned), results)
        finally:
            if read_participant(folder):
                write_results(folder, results)
    if results.exists():
        print(f"The file to send back is {results}.")


def _seat(
    file: ProtocolFile,
    model: bytes | None,
    arguments: argparse.Namespace,
    results: Path | None = None,
) -> None:
    """Runs a sitting in the window. `results` is the file to send back, if there is to be one."""
    protocol, order, earlier, amendments = admit(
        arguments.out, arguments.participant, file.protocol, file.digests, model
    )
    for setting, before, after, _ in amendments:
        log.warning("logged as an amendment: %s was %r and is now %r", setting, before, after)
    settings = Settings.load()
    seed, distance_mm = secrets.randbelow(MAX_SEED), settings.distance_mm
    if earlier:
        seed, distance_mm = earlier.first.seed, earlier.journals[-1].sitting.screen.distance_mm
        if arguments.seed not in (None, seed) or arguments.order not in (None, order):
            raise InputError(f"{earlier.id} began with --seed {seed} --order {order}")
    if arguments.lsl_markers:
        import_lsl()
    if not has_display():
        raise InputError(
            "a study needs a display, and there is none; `gazepen simulate` needs none"
        )
    conductor = Conductor(
        file=file,
        protocol=protocol,
        study=arguments.out,
        participant=arguments.participant,
        seed=seed if arguments.seed is None else arguments.seed,
        order=order if arguments.order is None else arguments.order,
        model=model,
        publishes=arguments.lsl_markers,
        results=results,
    )
    # Every participant gets the same brightness, which matters to eyes and trackers.
    settings = replace(settings, theme="light", distance_mm=arguments.distance_mm or distance_mm)
    with ExitStack() as stack:
        if gaze := tracking.connect(arguments, file.words):
            stack.enter_context(closing(gaze)).distance_mm = settings.distance_mm
        conductor.warm_up()
        window = stack.enter_context(open_window(settings, gaze, fullscreen=not arguments.windowed))
        print(conductor.conduct(window))


def _save_copy(name: str, path: Path) -> None:
    """Saves a copy of a protocol for editing. It never replaces an existing file."""
    copy = copy_for_editing(name)
    if os.path.lexists(path):
        raise InputError("this already exists; choose another name", path)
    check_output(path)
    with replacing(path) as partial:
        partial.write_bytes(copy)
