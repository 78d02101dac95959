"""Fits models to the data of one or more studies. `--model` then loads them.

Pen tasks fit the paper's predictor and the default predictor's use of gaze. Strokes with a known
intent, as in `sketching`, fit its use of the pen as well. Catalog tasks fit the browsing states.
What is not fitted stays as shipped. Each fitted part is tested against the shipped one, on people
who were left out of its fitting.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...engine.errors import InputError
from ...engine.files.kinds import MODEL
from ...engine.files.models import encode_parts
from ...engine.files.output import check_output, replacing
from ...engine.files.shipped import load_parts
from ...engine.study.dataset import Study, load_study
from ...engine.study.evaluation.exclusions import ExclusionRules
from ...engine.study.evaluation.options import Options
from ...engine.study.evaluation.pen_tasks import warn_of_gaps
from ...engine.study.evaluation.training import can_teach, compare_left_out, examples_of, fit_parts
from ..report.models import verdict_on
from ..terminal import exclusions
from ..terminal.progress import run_jobs, show_progress


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("--out", type=Path, required=True, metavar="MODEL", help="file to write")
    exclusions.add_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.out, kind=MODEL)
    folders = list({folder.resolve(): folder for folder in arguments.folders}.values())
    studies = _usable(folders, exclusions.rules_of(arguments))
    examples, options = examples_of(studies), Options(run_jobs=run_jobs, parts=load_parts())
    warn_of_gaps(examples.pen_trials)
    try:
        parts = fit_parts(examples, options)
    except InputError as error:
        raise InputError(error.cause, ", ".join(map(str, folders))) from error

    mark = {"simulated": np.array(examples.simulated)}
    with replacing(arguments.out) as path:
        path.write_bytes(encode_parts({name: arrays | mark for name, arrays in parts.items()}))
    trials = sum(study.trial_count for study in studies)
    sources = " and ".join(sorted({study.source for study in studies}))
    print(f"Fitted {', '.join(parts)} to {trials:,} {sources} trials.", flush=True)
    for comparison in compare_left_out(examples, list(parts), options):
        print(verdict_on(comparison, "new model", f"{sources} people left out"))
    print(f"Use it with: gazepen --model {arguments.out}")


def _usable(folders: Sequence[Path], rules: ExclusionRules) -> list[Study]:
    """Loads each folder's study, and leaves out and names the people whom the rules exclude."""
    studies = {folder: load_study(folder, progress=show_progress) for folder in folders}
    removed = {
        folder: rules.removed_from(study.participants, study.worst_validation_deg)
        for folder, study in studies.items()
    }
    everyone = [each for study in studies.values() for each in study.participants]
    rules.check(everyone, [each for some in removed.values() for each in some])
    for folder, study in studies.items():
        if not can_teach(study):
            raise InputError("there are no strokes or browsing states here to train on", folder)
        for participant, reasons in removed[folder]:
            print(f"Left out {participant.id} of {folder}: {'; '.join(reasons)}.")
    return [
        study.without({each.participant.id for each in removed[folder]})
        for folder, study in studies.items()
    ]
