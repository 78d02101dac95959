"""Options that several subcommands share."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from ...engine.catalog.columns import AUTOMATIC, FIELDS, Columns, ImportOptions
from ...engine.catalog.importer import read_catalog
from ...engine.catalog.products import Catalog
from ...engine.errors import InputError
from ...engine.files.models import decode_parts, encode_parts
from ...engine.workspace.events.actions import PredictorName
from ..models import portable


def add_catalog_options(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--catalog", type=Path, metavar="CSV", help=purpose)
    parser.add_argument(
        "--catalog-columns",
        type=_columns,
        metavar="name=HEADING,…",
        help=f"the catalog's headings for any of {', '.join(FIELDS)}",
    )
    parser.add_argument(
        "--catalog-encoding", metavar="NAME", help="the catalog's encoding, such as cp1250"
    )


def import_options(arguments: argparse.Namespace) -> ImportOptions:
    """The catalog's import options, from `--catalog-columns` and `--catalog-encoding`."""
    options = ImportOptions(arguments.catalog_columns or Columns(), arguments.catalog_encoding)
    if options != AUTOMATIC and not arguments.catalog:
        raise InputError("--catalog-columns and --catalog-encoding need --catalog")
    return options


def named_catalog(arguments: argparse.Namespace) -> Catalog | None:
    """The catalog that the options name, if they name one."""
    options = import_options(arguments)
    return read_catalog(arguments.catalog, options) if arguments.catalog else None


def add_workspace_options(parser: argparse.ArgumentParser) -> None:
    add_catalog_options(parser, "a catalog of your own")
    parser.add_argument("--model", type=Path, help="a model file that `gazepen train` wrote")
    parser.add_argument(
        "--predictor",
        choices=get_args(PredictorName),
        help="`paper` is the published method, as it stands",
    )
    parser.add_argument(
        "--eagerness",
        type=number(0, 1),
        metavar="0..1",
        help="from cautious to eager to run commands",
    )
    parser.add_argument("--inspect", action="store_true", help="show the inspector")


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace a picture or PDF that gazepen did not write"
    )


def header_fields(arguments: argparse.Namespace) -> dict[str, Any]:
    """The fields of a script's header that the workspace options override."""
    catalog = named_catalog(arguments)
    return ({"catalog": portable(catalog)} if catalog else {}) | prediction_fields(arguments)


def prediction_fields(arguments: argparse.Namespace) -> dict[str, Any]:
    """The part of `header_fields` that is about reading strokes."""
    fields = {"predictor": arguments.predictor, "eagerness": arguments.eagerness}
    if arguments.model:
        fields["model"] = encode_parts(decode_parts(arguments.model))
    return {name: value for name, value in fields.items() if value is not None}


def number(low: float, high: float) -> Callable[[str], float]:
    """An argparse type that accepts a number from `low` to `high`."""

    def parse(text: str) -> float:
        with suppress(ValueError):
            if low <= float(text) <= high:
                return float(text)
        raise argparse.ArgumentTypeError(f"must be a number from {low:g} to {high:g}")

    return parse


def path_ending(suffix: str) -> Callable[[str], Path]:
    """An argparse type that accepts a path with this suffix."""

    def parse(text: str) -> Path:
        if Path(text).suffix.lower() != suffix:
            raise argparse.ArgumentTypeError(f"the name must end in {suffix}")
        return Path(text)

    return parse


def _columns(text: str) -> Columns:
    try:
        return Columns.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
