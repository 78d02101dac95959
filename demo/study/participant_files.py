"""Makes participants' files, and names the folders and results that go beside them."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path

from ...engine.errors import InputError
from ...engine.study import results_file
from ...engine.study.folder import label_of
from ...engine.study.membership import check_id
from ...engine.study.participant_file import (
    SUFFIX,
    Assignment,
    packed,
    read_assignment,
    write_participant_file,
)
from ...engine.study.protocol_file import ProtocolFile
from .options import MAX_SEED


def data_folder_of(path: Path) -> Path:
    """The study's folder for the sittings that start from this participant's file."""
    return path.with_name(f"{path.stem}-data")


def results_of(path: Path) -> Path:
    """The results file that is sent back after the sitting of a participant's file."""
    return path.with_suffix(results_file.SUFFIX)


@contextmanager
def scratch_beside(path: Path, participant: str) -> Iterator[Path]:
    """A hidden temporary folder beside `path`. On exit, any left by crashes are removed too."""
    prefix = f".{participant}.gazepen-unpacked-"
    with tempfile.TemporaryDirectory(prefix=prefix, dir=path.parent) as scratch:
        yield Path(scratch).resolve()
    for stale in path.parent.glob(f"{prefix}*"):
        shutil.rmtree(stale, ignore_errors=True)


def make_files(
    file: ProtocolFile,
    model: bytes | None,
    folder: Path,
    people: int,
    *,
    participant: str | None = None,
    order: int | None = None,
    seed: int | None = None,
) -> Iterator[tuple[Path, Assignment]]:
    """Writes participants' files to a folder, with IDs and orders that it does not yet have.

    `participant` gives the ID when there is one file. `order` and `seed` are the first file's, and
    count up from there.
    """
    earlier = [read_assignment(path) for path in folder.glob(f"[!.]*{SUFFIX}")]
    labels, rows = {label_of(e.participant).lower() for e in earlier}, {e.order for e in earlier}

    def is_free(name: str) -> bool:
        return not (label_of(name).lower() in labels or os.path.lexists(folder / f"{name}{SUFFIX}"))

    names = filter(is_free, (f"P{number:02}" for number in count(1)))
    if participant is not None:
        check_id(participant)
        if people > 1:
            raise InputError("--participant names one person, so give --files 1")
        if not is_free(participant):
            raise InputError(f"there is already a file for {participant}", folder)
        names = filter(None, [participant])
    orders = (row for row in count() if row not in rows) if order is None else count(order)
    shared = packed(file, model)
    for place, (name, row) in enumerate(islice(zip(names, orders, strict=False), people)):
        own_seed = secrets.randbelow(MAX_SEED) if seed is None else seed + place
        path, assignment = folder / f"{name}{SUFFIX}", Assignment(name, own_seed, row)
        write_participant_file(path, assignment, shared)
        yield path, assignment
