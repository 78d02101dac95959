"""Writes all that is on a document's canvas as SVG, PNG or PDF, by the name's ending."""

import argparse
from pathlib import Path

from ...engine.document.pages import PAGE_SIZES_PT
from ...engine.document.store import SUFFIX, read_document
from ..export import export
from ..ui.theme import THEMES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar=f"FILE{SUFFIX}")
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--theme", choices=THEMES, default="light", help="of the paper and ink")
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--pages",
        type=str.lower,
        choices=[*PAGE_SIZES_PT, "one"],
        help="of a PDF, where 'one' fits the whole canvas (default: the document's, or a4)",
    )
    what.add_argument("--object", metavar="ID", help="write this PDF's own pages, with their ink")


def run(arguments: argparse.Namespace) -> None:
    export(
        read_document(arguments.file).document,
        arguments.out,
        THEMES[arguments.theme],
        pages=arguments.pages,
        object_id=arguments.object,
        inputs=[arguments.file],
    )
