"""Takes simulated people through a protocol. All that is written is marked as simulated."""

import argparse
import math
from contextlib import closing
from pathlib import Path

import numpy as np
from joblib import Parallel, cpu_count, delayed
from msgspec.structs import replace
from tqdm import tqdm

from ...engine.errors import InputError
from ...engine.files.shipped import load_parts
from ...engine.screen import Screen
from ...engine.study.folder import SittingStore, check_folder, participants_in
from ...engine.study.journal import Sitting
from ...engine.study.membership import fingerprint
from ...engine.study.participant import SimulatedParticipant
from ...engine.study.plan import plan
from ...engine.study.protocol import MAX_REPEATS
from ...engine.study.protocol_file import ProtocolFile
from ...engine.study.runner import Runner
from ..models import new_workspace
from ..study.options import MAX_SEED, add_protocol_argument, whole_number
from ..study.protocols import open_protocol, software

MAX_PEOPLE = 1000
TRIALS_WORTH_A_PROCESS = 400


def configure(parser: argparse.ArgumentParser) -> None:
    add_protocol_argument(parser)
    add = parser.add_argument
    add("--people", type=whole_number(1, MAX_PEOPLE), default=10, metavar="N", help="(default: 10)")
    add("--repeats", type=whole_number(1, MAX_REPEATS), metavar="N", help="(default: as it says)")
    add("--seed", type=whole_number(0, MAX_SEED), default=0, metavar="N", help="(default: 0)")
    add("--no-gaze", action="store_true", help="rehearse with no eye tracker")
    add("--out", type=Path, required=True, metavar="DIR", help="a folder with no study in it")


def run(arguments: argparse.Namespace) -> None:
    file = open_protocol(arguments.protocol)
    if arguments.repeats:
        blocks = tuple(
            block if block.practice else replace(block, repeats=None)
            for block in file.protocol.blocks
        )
        file.protocol = replace(file.protocol, repeats=arguments.repeats, blocks=blocks)
    check_folder(arguments.out)
    if any(participants_in(arguments.out)):
        raise InputError("this already holds a study; name a new folder", arguments.out)
    people = arguments.people
    trials = people * len(plan(file.protocol, seed=0, order=0))
    workers = min(cpu_count(), math.ceil(trials / TRIALS_WORTH_A_PROCESS))
    jobs = (
        delayed(_sit)(file, arguments.out, arguments.seed, order, tracked=not arguments.no_gaze)
        for order in range(people)
    )
    with Parallel(workers, return_as="generator") as parallel:
        list(tqdm(parallel(jobs), "Simulating", people, unit="person", disable=None))
    print(f"Simulated people in {arguments.out}: {people}")


def _sit(file: ProtocolFile, study: Path, seed: int, order: int, *, tracked: bool) -> None:
    rng = np.random.default_rng([seed, order])
    sitting = Sitting(
        participant=f"sim{order + 1:02}",
        simulated=True,
        protocol=file.protocol,
        seed=int(rng.integers(MAX_SEED)),
        order=order,
        screen=Screen(),
        tracker="simulated" if tracked else None,
        software=software(),
        model=fingerprint(load_parts()),
        files=file.digests,
    )
    with closing(SittingStore(study, sitting)) as store:
        SimulatedParticipant.sample(rng).sit(Runner(file, store, new_workspace, now=0))
