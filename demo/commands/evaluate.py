"""Cross-validates the data of a study, and reports the figures."""

import argparse
import gc
import importlib
from pathlib import Path

import msgspec

from ...engine.errors import InputError
from ...engine.evaluation.options import Options
from ...engine.files.output import replacing
from ...engine.study.dataset import load_study
from ..models import load_parts
from ..report.document import Report
from ..report.text import as_text
from ..terminal.progress import run_jobs

OBJECTS_PER_COLLECTION = 100_000
"""Importing and compiling make many objects that last, and walking them often only costs time."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="as `study` or `simulate` wrote it"
    )
    parser.add_argument("--quick", action="store_true", help="only the main accuracies")
    parser.add_argument(
        "--shuffle-labels", action="store_true", help="a control: accuracy should fall to chance"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="also write an HTML page")


def run(arguments: argparse.Namespace) -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    study = load_study(arguments.folder)
    # Each kind of study has an evaluation and a report of the same name.
    kind = study.kind.replace("-", "_")
    evaluation = importlib.import_module(f"...engine.evaluation.{kind}", __package__)
    reporting = importlib.import_module(f"..report.{kind}", __package__)

    options = Options(arguments.quick, arguments.shuffle_labels, run_jobs, load_parts())
    try:
        result = evaluation.evaluate(study, options)
    except InputError as error:
        raise InputError(error.cause, error.path or arguments.folder, error.line) from error
    report = Report.of(study, options, reporting.sections(result))

    # The figures are printed first, so that a page that cannot be written does not lose them.
    if arguments.json:
        about = {
            "source": study.source,
            "kind": study.kind,
            "shuffled": options.shuffle_labels,
            "participants": study.participants,
        }
        print(msgspec.json.encode(about | result.summary(), enc_hook=float).decode(), flush=True)
    else:
        print(as_text(report), flush=True)
    if arguments.report:
        from ..report.page import as_html

        with replacing(arguments.report) as path:
            path.write_text(as_html(report), encoding="utf-8")
