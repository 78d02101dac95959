"""Options that several commands share."""

import argparse
import math
from pathlib import Path
from typing import Any, get_args

from ..engine.actions import PredictorName
from ..engine.catalog.reader import read_catalog
from ..engine.model_file import decode_parts, encode_parts
from .models import portable


def add_workspace_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--catalog", type=Path, metavar="CSV", help="a catalog of your own")
    parser.add_argument("--model", type=Path, help="a model file that `gazepen train` wrote")
    parser.add_argument(
        "--predictor",
        choices=get_args(PredictorName),
        help="`paper` is Çığ & Sezgin's, as it stands",
    )
    parser.add_argument(
        "--eagerness", type=_share, metavar="0..1", help="from cautious to eager to run commands"
    )
    parser.add_argument("--inspect", action="store_true", help="show the inspector")


def header_fields(arguments: argparse.Namespace) -> dict[str, Any]:
    """What those options change in a header."""
    fields = {"predictor": arguments.predictor, "eagerness": arguments.eagerness}
    if arguments.catalog:
        fields["catalog"] = portable(read_catalog(arguments.catalog))
    if arguments.model:
        fields["model"] = encode_parts(decode_parts(arguments.model))
    return {name: value for name, value in fields.items() if value is not None}


def finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise argparse.ArgumentTypeError("must be a finite number")
    return value


def _share(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError("must be from 0 to 1")
    return value
