"""The options with which `evaluate`, `tables` and `train` leave participants out."""

import argparse

from ...engine.study.evaluation.exclusions import ExclusionRules
from .options import number


def add_options(parser: argparse.ArgumentParser, by_default: str = "the protocol's") -> None:
    """Adds the exclusion options. `by_default` names the default validation limit in the help."""
    add = parser.add_argument_group("exclusion rules").add_argument
    add("--exclude", action="append", default=[], metavar="ID[,ID]", help="these participants")
    add(
        "--worst-validation",
        type=number(0.01, 180),
        metavar="DEG",
        help=f"those whose opening or closing validation is worse (default limit: {by_default})",
    )
    add(
        "--least-valid-gaze",
        type=number(0, 1),
        default=0.0,
        metavar="0..1",
        help="those whose share of valid gaze is smaller",
    )
    add("--finished-only", action="store_true", help="those who stopped before the end")


def rules_of(arguments: argparse.Namespace) -> ExclusionRules:
    people = [name.strip() for names in arguments.exclude for name in names.split(",")]
    return ExclusionRules(
        people, arguments.worst_validation, arguments.least_valid_gaze, arguments.finished_only
    )
