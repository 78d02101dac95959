"""Analyses the data of a study, and reports the figures."""

import argparse
import gc
from pathlib import Path

from ...engine.errors import InputError
from ...engine.files.kinds import HTML
from ...engine.files.output import check_output, replacing
from ...engine.files.shipped import load_parts
from ...engine.study.dataset import load_study
from ...engine.study.evaluation.options import Options
from ..report.analyses import analyse
from ..report.as_json import as_json
from ..report.outline import Report
from ..report.text import as_text
from ..terminal import exclusions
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
    exclusions.add_options(parser)


def run(arguments: argparse.Namespace) -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    if arguments.report:
        check_output(arguments.report, kind=HTML)
    study, rules = load_study(arguments.folder), exclusions.rules_of(arguments)
    options = Options(arguments.quick, arguments.shuffle_labels, run_jobs, load_parts())
    try:
        rules.require_known([study])
        study, removed = rules.applied_to(study)
        figures, sections = analyse(study, options)
    except InputError as error:
        raise InputError(error.cause, error.path or arguments.folder, error.line) from error
    report = Report.of(study, options, sections, removed)

    # The figures are printed first, so that a page that cannot be written does not lose them.
    if arguments.json:
        about = {
            "source": study.source,
            "kind": study.kind,
            "shuffled": options.shuffle_labels,
            "participants": study.participants,
            "excluded": removed,
        }
        print(as_json(about | figures), flush=True)
    else:
        print(as_text(report), flush=True)
    if arguments.report:
        from ..report.page import as_html

        with replacing(arguments.report) as path:
            path.write_text(as_html(report), encoding="utf-8")
