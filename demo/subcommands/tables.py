"""Writes a study's data as tidy CSV tables, and as a BIDS data set in OUT/bids."""

import argparse
import logging
import tempfile
from pathlib import Path

from tqdm import tqdm

from ...engine.errors import InputError
from ...engine.study.dataset import participant_of
from ...engine.study.export.anonymity import anonymised
from ...engine.study.export.writing import export_study
from ...engine.study.folder import ParticipantFolder, check_folder
from ...engine.study.membership import read_study
from ..terminal import exclusions

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders", type=Path, nargs="+", metavar="DIR", help="folders and returned files to pool"
    )
    parser.add_argument("--out", type=Path, required=True, help="a folder that does not exist yet")
    parser.add_argument(
        "--anonymise",
        action="store_true",
        help="give people random codes, and leave out typed answers and all that could name them",
    )
    exclusions.add_options(parser, by_default="none")


def run(arguments: argparse.Namespace) -> None:
    people, out = _kept(read_study(*arguments.folders), arguments), arguments.out
    if arguments.anonymise:
        people = anonymised(people)
    # Writing over an older export would leave in it the gaze of anyone who has since withdrawn.
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise InputError("this already exists; remove it, or name a new folder", out)
    check_folder(out)
    out.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=out) as partial,
        tqdm(desc="Writing", total=len(people), disable=None, leave=False) as progress,
    ):
        export_study(people, Path(partial), progress.update)
        for path in sorted(Path(partial).iterdir()):
            print(path.rename(out / path.name))


def _kept(
    people: list[ParticipantFolder], arguments: argparse.Namespace
) -> list[ParticipantFolder]:
    """The people whom the exclusion rules leave. The others are named on standard error."""
    rules, participants = exclusions.rules_of(arguments), list(map(participant_of, people))
    removed = rules.removed_from(participants, limit_deg=None)
    rules.check(participants, removed)
    for participant, reasons in removed:
        log.warning("left out %s: %s", participant.id, "; ".join(reasons))
    gone = {each.participant.id for each in removed}
    return [person for person in people if person.id not in gone]
