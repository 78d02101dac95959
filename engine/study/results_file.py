"""The one file that comes back from a participant: their journals and recordings."""

import atexit
import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..files.kinds import RESULTS_FILE
from .archive import reading_archive, write_archive
from .folder import ID_PATTERN, RECORDINGS, ParticipantFolder, read_participant

(SUFFIX,) = RESULTS_FILE.suffixes
MAX_BYTES = 4 * 2**30

_MEMBER = re.compile(rf"({ID_PATTERN})/(?:sitting-\d+\.ndjson|{RECORDINGS}/[\w-]+\.jsonl)")


def write_results(folder: Path, path: Path) -> None:
    """Packs a participant's folder."""
    files = {each.relative_to(folder.parent).as_posix(): each for each in sorted(folder.rglob("*"))}
    write_archive(path, {name: each for name, each in files.items() if _MEMBER.fullmatch(name)})


def read_results(path: Path) -> ParticipantFolder:
    """Unpacks a returned file into a private folder, which lasts until the program ends."""
    with reading_archive(path, RESULTS_FILE.name, MAX_BYTES) as archive:
        members = [_MEMBER.fullmatch(name) for name in archive.namelist()]
        (participant,) = {member and member[1] for member in members}
        if participant is None:
            raise ValueError("it holds no participant")
        unpacked = Path(tempfile.mkdtemp(prefix="gazepen-"))
        atexit.register(shutil.rmtree, unpacked, ignore_errors=True)
        archive.extractall(unpacked)
        try:
            person = read_participant(unpacked / participant)
        except InputError as error:
            raise InputError(error.cause, path) from error
        if person is None:
            raise ValueError("it holds no journal")
    return replace(person, returned_in=path)
