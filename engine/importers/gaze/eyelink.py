"""EyeLink's ASC files, whose samples stand without headings among messages and events."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ...errors import InputError
from ..tables import Lines, Table
from .blocks import BLOCK_CHARACTERS, RowBlock, warn_of_cut
from .formats import Clock, EyeColumns, Format

HEADINGS = ["time", "x", "y", "second x", "second y", "trial"]
"""`trial` counts the times that recording started, from 1."""

FORMAT = Format(
    "EyeLink ASC",
    clocks=(Clock("time", ("ms",)),),
    eyes=((EyeColumns("x", "y"), EyeColumns("secondx", "secondy")),),
)

_FIRST_WORDS = re.compile(r"\*\* (CONVERTED FROM|DATE:|TYPE: EDF)|(MSG|START|INPUT)\s+\d")
_TWO_EYED_SAMPLE = re.compile(r"\s[.I][.C][.R][.C][.R](\s|$)")
"""The flags of a sample, which tell its eyes in a file that was converted without its events."""


def is_asc(path: Path, top: Sequence[str]) -> bool:
    """By its first lines, or by its name if those are samples."""
    first = next(filter(str.strip, top), "")
    return bool(_FIRST_WORDS.match(first)) or (
        path.suffix.lower() == ".asc" and first[:1].isdigit()
    )


def asc_table(lines: Lines) -> Table:
    return Table(lines, "\t", (1, HEADINGS))


def asc_blocks(table: Table, wanted: Sequence[int]) -> Iterator[RowBlock]:
    """The samples, as rows under `HEADINGS`. The eyes may change from trial to trial."""
    trial, eyes, recording = 0, None, True
    for first, lines in table.lines.batches(BLOCK_CHARACTERS):
        numbers, cells = [], []
        for number, line in enumerate(lines, first):
            if line[:1].isdigit() and recording:
                eyes = eyes or 1 + bool(_TWO_EYED_SAMPLE.search(line))
                words = line.split(None, 3 * eyes)
                if len(words) > 3 * eyes:
                    numbers.append(number)
                    cells += words[:3]
                    cells += (words[4], words[5], str(trial)) if eyes == 2 else ("", "", str(trial))
                elif number == table.lines.number - 1 and table.lines.ends_mid_line:
                    warn_of_cut(table, number)
            elif line.startswith(("START", "SAMPLES")):
                words = line.split()
                if words[0] == "SAMPLES" and words[1:2] != ["GAZE"]:
                    cause = "its samples are not gaze on the screen; convert it with edf2asc -sg"
                    raise InputError(cause, table.path, number)
                trial += words[0] == "START"
                eyes, recording = words.count("LEFT") + words.count("RIGHT"), True
            elif line.startswith(("END\t", "END ", ">>>")):
                # A calibration's report has lines that start with a number.
                recording = False
        rows = np.array(cells, object).reshape(-1, len(HEADINGS))
        rows[rows == "."] = ""
        yield RowBlock(np.array(numbers, int), {index: rows[:, index] for index in wanted})
