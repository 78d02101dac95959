"""Fits models to the data of one or more studies. `--model` then loads them.

Pen tasks fit the paper's predictor and the default predictor's use of gaze. Strokes with a known
intent, as in `sketching`, fit its use of the pen as well. Catalog tasks fit the browsing states.
What is not fitted stays as shipped.
"""

import argparse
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
from ...engine.study.evaluation.training import can_teach, fit_parts
from ..terminal import exclusions
from ..terminal.progress import run_jobs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("--out", type=Path, required=True, metavar="MODEL", help="file to write")
    exclusions.add_options(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.out, kind=MODEL)
    folders = {folder.resolve(): folder for folder in arguments.folders}.values()
    loaded, rules = [load_study(folder) for folder in folders], exclusions.rules_of(arguments)
    rules.require_known(loaded)
    studies = [_usable(*pair, rules) for pair in zip(loaded, folders, strict=True)]
    try:
        parts = fit_parts(studies, Options(run_jobs=run_jobs, parts=load_parts()))
    except InputError as error:
        raise InputError(error.cause, ", ".join(map(str, folders))) from error

    mark = {"simulated": np.array(any(study.simulated for study in studies))}
    with replacing(arguments.out) as path:
        path.write_bytes(encode_parts({name: arrays | mark for name, arrays in parts.items()}))
    trials = sum(study.trial_count for study in studies)
    sources = " and ".join(sorted({study.source for study in studies}))
    print(f"Fitted {', '.join(parts)} to {trials:,} {sources} trials.")
    print(f"Use it with: gazepen --model {arguments.out}")


def _usable(study: Study, folder: Path, rules: ExclusionRules) -> Study:
    try:
        study, removed = rules.applied_to(study)
    except InputError as error:
        raise InputError(error.cause, folder) from error
    for participant, reasons in removed:
        print(f"Left out {participant.id} of {folder}: {'; '.join(reasons)}.")
    if not can_teach(study):
        raise InputError("there are no strokes or browsing states here to train on", folder)
    return study
