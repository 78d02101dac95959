"""Writes a study's data as tidy CSV tables, and as a BIDS data set in OUT/bids."""

import argparse
import tempfile
from pathlib import Path

from tqdm import tqdm

from ...engine.errors import InputError
from ...engine.study.export.writing import export_study
from ...engine.study.folder import check_folder
from ...engine.study.membership import read_study


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="DIR", help="what `study` or `simulate` wrote")
    parser.add_argument("--out", type=Path, required=True, help="a folder that does not exist yet")


def run(arguments: argparse.Namespace) -> None:
    people, out = read_study(arguments.study), arguments.out
    # Writing over an older export would leave in it the gaze of anyone who has since withdrawn.
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise InputError("this already exists; remove it, or name a new folder", out)
    check_folder(out)
    out.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=out) as partial,
        tqdm(desc="Writing", total=len(people), disable=None, leave=False) as progress,
    ):
        export_study(people, Path(partial), progress.update)
        for path in sorted(Path(partial).iterdir()):
            print(path.rename(out / path.name))
