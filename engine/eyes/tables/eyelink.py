"""EyeLink's ASC files, whose samples stand without headings among messages and events."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import compress, pairwise
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files.importers.tables import Lines, Table
from .blocks import BLOCK_CHARACTERS, Cells, LineNumbers, RowBlock, warn_of_cut
from .formats import Clock, EyeColumns, Format

HEADINGS = ["time", "x", "y", "second x", "second y", "trial"]
"""The headings given to an ASC file's samples. `trial` counts the starts of recording."""

FORMAT = Format(
    "EyeLink ASC",
    clocks=(Clock("time", ("ms",)),),
    eyes=((EyeColumns("x", "y"), EyeColumns("secondx", "secondy")),),
)

_TRIAL = HEADINGS.index("trial")
_PLACES = {1: (0, 1, 2), 2: (0, 1, 2, 4, 5)}
"""For one eye or two, which of a sample's words are the time and the positions."""
_STARTS = ("START", "SAMPLES")
_STOPS = ("END\t", "END ", ">>>")
"""The starts of lines that end the samples. `>>>` begins a calibration's report."""

_FIRST_WORDS = re.compile(r"\*\* (CONVERTED FROM|DATE:|TYPE: EDF)|(MSG|START|INPUT)\s+\d")
_TWO_EYED_SAMPLE = re.compile(r"\s[.I][.C][.R][.C][.R](\s|$)")
"""The flags of a binocular sample, for a file that was converted without its events."""


def is_asc(path: Path, top: Sequence[str]) -> bool:
    """Whether a file is an ASC file, by its first lines, or by its name if those are samples."""
    first = next(filter(str.strip, top), "")
    return bool(_FIRST_WORDS.match(first)) or (
        path.name.lower().endswith((".asc", ".asc.gz")) and first[:1].isdigit()
    )


def asc_table(lines: Lines) -> Table:
    return Table(lines, "\t", (1, HEADINGS))


def asc_blocks(table: Table, wanted: Sequence[int], numeric: Collection[int]) -> Iterator[RowBlock]:
    """The samples, as rows under `HEADINGS`. The eyes may change from trial to trial.

    The `numeric` columns come as numbers from a block in which they hold nothing else.
    """
    as_text = any(index != _TRIAL and index not in numeric for index in wanted)
    for trial, eyes, numbers, lines in _runs(table):
        cells = None if as_text else _as_numbers(lines, eyes)
        if cells is None:
            numbers, cells = _as_words(table, numbers, lines, eyes)
        columns = dict.fromkeys(wanted, np.full(len(cells), "" if as_text else np.nan))
        columns |= {**dict(enumerate(cells.T)), _TRIAL: np.full(len(cells), str(trial))}
        yield RowBlock(numbers, {index: columns[index] for index in wanted})


def _runs(table: Table) -> Iterator[tuple[int, int, LineNumbers, list[str]]]:
    """Yields each run of samples as its trial, number of eyes, line numbers and lines."""
    trial, eyes, recording = 0, 0, True
    for first, lines in table.lines.batches(BLOCK_CHARACTERS):
        is_sample = np.array([line[:1].isdigit() for line in lines])
        others = np.flatnonzero(~is_sample).tolist()
        marks = [at for at in others if lines[at].startswith(_STARTS + _STOPS)]
        for start, stop in pairwise([-1, *marks, len(lines)]):
            if start >= 0 and (recording := lines[start].startswith(_STARTS)):
                words = lines[start].split()
                if words[0] == "SAMPLES" and words[1:2] != ["GAZE"]:
                    cause = "its samples are not gaze on the screen; convert it with edf2asc -sg"
                    raise InputError(cause, table.path, first + start)
                trial += words[0] == "START"
                eyes = words.count("LEFT") + words.count("RIGHT")
            places = start + 1 + np.flatnonzero(is_sample[start + 1 : stop])
            if recording and len(places):
                eyes = eyes or 1 + bool(_TWO_EYED_SAMPLE.search(lines[places[0]]))
                yield trial, eyes, first + places, [lines[at] for at in places.tolist()]


def _as_numbers(lines: list[str], eyes: int) -> Cells | None:
    """The samples as numbers, or None unless every line is complete up to its last pupil."""
    mended = "".join(lines).replace(" .\t", " nan\t").split("\n")
    with suppress(ValueError):
        return np.loadtxt(mended, usecols=(*_PLACES[eyes], 3 * eyes), ndmin=2)[:, :-1]
    return None


def _as_words(
    table: Table, numbers: LineNumbers, lines: list[str], eyes: int
) -> tuple[LineNumbers, Cells]:
    """The line numbers and the cells of the lines that are complete."""
    rows = [line.split(None, 3 * eyes) for line in lines]
    whole = [len(words) > 3 * eyes for words in rows]
    if not whole[-1] and numbers[-1] == table.lines.number - 1 and table.lines.ends_mid_line:
        warn_of_cut(table, int(numbers[-1]))
    words = np.array(list(compress(rows, whole)), object).reshape(-1, 3 * eyes + 1)
    cells = words[:, _PLACES[eyes]]
    return numbers[whole], np.where(cells == ".", "", cells)
