"""Runs a study protocol with one participant. The same command resumes one who was interrupted."""

import argparse
import secrets
from contextlib import ExitStack, closing
from pathlib import Path

from msgspec.structs import replace

from ...engine.errors import InputError
from ...engine.study.folder import admit
from ..devices import tracking
from ..storage.settings import Settings
from ..study.protocols import MAX_SEED, add_protocol_argument, open_protocol, whole_number
from ..study.visit import Visit
from ..window.window import has_display, open_window


def configure(parser: argparse.ArgumentParser) -> None:
    add_protocol_argument(parser)
    add = parser.add_argument
    add("--participant", metavar="ID", help="a code, such as P01; never a name")
    add("--out", type=Path, metavar="DIR", help="the study's folder")
    add("--save-as", type=Path, metavar="FILE", help="only copy the protocol, for editing")
    add("--seed", type=whole_number(0, MAX_SEED), metavar="N", help="(default: random)")
    add("--order", type=whole_number(0, MAX_SEED), metavar="N", help="the counterbalancing row")
    add("--model", type=Path, help="predict with a model that `gazepen train` wrote")
    add("--distance-mm", type=whole_number(100, 10_000), metavar="D", help="from eyes to screen")
    add("--windowed", action="store_true", help="do not fill the screen")
    tracking.add_options(parser)


def run(arguments: argparse.Namespace) -> None:
    file = open_protocol(arguments.protocol)
    if arguments.save_as:
        with arguments.save_as.open("xb") as copy:
            copy.write(file.path.read_bytes())
        return
    if arguments.participant is None or arguments.out is None:
        raise InputError("a study needs --participant ID and --out DIR")
    if arguments.lsl_markers:
        raise InputError("a study publishes no markers; leave out --lsl-markers")
    earlier, order = admit(arguments.out, arguments.participant, file.protocol, simulated=False)
    seed = secrets.randbelow(MAX_SEED)
    if earlier:
        seed = earlier.first.seed
        if arguments.seed not in (None, seed) or arguments.order not in (None, order):
            raise InputError(f"{earlier.id} began with --seed {seed} --order {order}")
    if not has_display():
        raise InputError(
            "a study needs a display, and there is none; `gazepen simulate` needs none"
        )
    visit = Visit(
        file=file,
        study=arguments.out,
        participant=arguments.participant,
        seed=seed if arguments.seed is None else arguments.seed,
        order=order if arguments.order is None else arguments.order,
        model=arguments.model,
    )
    settings = Settings.load()
    # Every participant gets the same brightness, which matters to eyes and trackers.
    settings = replace(
        settings, theme="light", distance_mm=arguments.distance_mm or settings.distance_mm
    )
    with ExitStack() as stack:
        if gaze := tracking.connect(arguments):
            stack.enter_context(closing(gaze)).distance_mm = settings.distance_mm
        visit.warm_up(tracked=gaze is not None)
        window = stack.enter_context(open_window(settings, gaze, fullscreen=not arguments.windowed))
        print(visit.conduct(window))
