"""Analyses the data of a study, and reports the figures."""

import argparse
from pathlib import Path

from ...engine.errors import InputError
from ...engine.files.exports import check_export, write_export
from ...engine.files.kinds import HTML
from ...engine.files.models import decode_parts
from ...engine.files.shipped import load_parts
from ...engine.study.dataset import load_study
from ...engine.study.evaluation.flags import flags_of
from ...engine.study.evaluation.options import Options
from ..report.analyses import analyse
from ..report.as_json import as_json
from ..report.outline import Report
from ..report.text import as_text
from ..terminal import exclusions
from ..terminal.progress import run_jobs, show_progress


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders", type=Path, nargs="+", metavar="DIR", help="folders and returned files to pool"
    )
    parser.add_argument("--model", type=Path, metavar="FILE", help="also score this model")
    parser.add_argument("--quick", action="store_true", help="only the main accuracies")
    parser.add_argument(
        "--shuffle-labels", action="store_true", help="a control: accuracy should fall to chance"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="also write an HTML page")
    parser.add_argument("--force", action="store_true", help="replace a page that is not gazepen's")
    exclusions.add_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.report:
        check_export(arguments.report, kind=HTML, force=arguments.force)
    model = decode_parts(arguments.model) if arguments.model else None
    settings = arguments.quick, arguments.shuffle_labels
    options = Options(*settings, run_jobs, load_parts(), model, progress=show_progress)
    study = load_study(*arguments.folders, progress=show_progress)
    try:
        study, removed = exclusions.rules_of(arguments).applied_to(study)
        figures, sections = analyse(study, options)
    except InputError as error:
        sources = ", ".join(map(str, arguments.folders))
        raise InputError(error.cause, error.path or sources, error.line) from error
    report = Report.of(study, options, sections, removed)

    # The figures are printed first, so that a page that cannot be written does not lose them.
    if arguments.json:
        about = {
            "source": study.source,
            "kind": study.kind,
            "shuffled": options.shuffle_labels,
            "participants": study.participants,
            "excluded": removed,
            "flags": flags_of(study),
        }
        print(as_json(about | figures), flush=True)
    else:
        print(as_text(report), flush=True)
    if arguments.report:
        from ..report.page import as_html

        write_export(arguments.report, as_html(report).encode(), HTML)
