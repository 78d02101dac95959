"""Fits models to the data of one or more studies. `--model` then loads them.

pen-tasks fits the paper's predictor and the default predictor's use of gaze; catalog fits the
browsing states. What is not fitted stays as shipped.
"""

import argparse
from pathlib import Path

import numpy as np

from ...engine.errors import InputError
from ...engine.evaluation import catalog, pen_tasks
from ...engine.evaluation.options import Options
from ...engine.files.models import Parts, encode_parts
from ...engine.files.output import replacing
from ...engine.study.dataset import Study, load_study
from ..models import load_parts
from ..terminal.progress import run_jobs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("--out", type=Path, required=True, metavar="MODEL", help="file to write")


def run(arguments: argparse.Namespace) -> None:
    folders = {folder.resolve(): folder for folder in arguments.folders}.values()
    studies = [_load(folder) for folder in folders]
    try:
        parts = _fit(studies)
    except InputError as error:
        raise InputError(error.cause, ", ".join(map(str, folders))) from error

    mark = {"simulated": np.array(any(study.simulated for study in studies))}
    with replacing(arguments.out) as path:
        path.write_bytes(encode_parts({name: arrays | mark for name, arrays in parts.items()}))
    trials = sum(study.trial_count for study in studies)
    sources = " and ".join(sorted({study.source for study in studies}))
    print(f"Fitted {', '.join(parts)} to {trials:,} {sources} trials.")
    print(f"Use it with: gazepen --model {arguments.out}")


def _load(folder: Path) -> Study:
    study = load_study(folder)
    if not study.pen_trials and not study.catalog_trials:
        raise InputError("there are no pen-tasks or catalog trials here to train on", folder)
    return study


def _fit(studies: list[Study]) -> Parts:
    parts: Parts = {}
    if pen_trials := [trial for study in studies for trial in study.pen_trials]:
        parts |= pen_tasks.fit_parts(pen_trials, Options(run_jobs=run_jobs, parts=load_parts()))
    if catalog_trials := [trial for study in studies for trial in study.catalog_trials]:
        parts |= catalog.fit_parts(catalog_trials)
    return parts
