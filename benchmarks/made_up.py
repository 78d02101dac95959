"""Small made-up recordings in the formats of the public ones, on which benchmarks can be tried."""

import csv
import gzip
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gazepen.engine.numeric.samples import Samples

from .accuracy.recordings import SOURCES, Source
from .choices import FILE_ENDINGS

PEOPLE = 8
Row = Sequence[object]


def write_recordings(data: Path) -> None:
    """Fills a folder with every file that the benchmarks read."""
    rng = np.random.default_rng(0)
    for source in SOURCES:
        path = data / "strokes" / f"{source.file}.csv.gz"
        _write(path, "person,drawing,stroke,t,x,y", _strokes(source, rng))
    _write(data / "aimed-moves.csv.gz", "person,move,stream,t,x,y", _aimed_moves(rng))
    for viewer in "ABC":
        _write(data / "saccades" / f"{viewer}_picture.csv", "t,x,y,first,second", _viewing(rng))
    for ending in FILE_ENDINGS:
        side = math.isqrt(int(ending[1:] or 16))
        places = enumerate(product(range(side), repeat=2))
        cards = (
            (f"item{n}", "snacks", 40 + 200 * x, 40 + 160 * y, 150, 120) for n, (y, x) in places
        )
        _write(data / "choices" / f"catalog{ending}.csv", "name,category,x,y,width,height", cards)
        path = data / "choices" / f"gazes{ending}.csv.gz"
        _write(path, "person,trial,chosen,item,onset,duration", _choices(side**2, rng))
    headings = "timestamp,left_x,left_y,right_x,right_y,target_id,tar_x,tar_y"
    _write(data / "exports" / "tobii-spectrum-targets.tsv", headings, _targets(rng))


def _write(path: Path, headings: str, rows: Iterable[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",")
        writer.writerows([headings.split(","), *rows])


def _line(rng: Generator, *, aimed: bool, wave_px: float = 2) -> Samples:
    """A stroke that slows towards its end if it is aimed, and otherwise keeps its speed."""
    share = np.linspace(0, 1, 40)
    along = rng.uniform(200, 350) * (share**2 * (3 - 2 * share) if aimed else share)
    points = (along + 1j * wave_px * np.sin(9 * share)) * np.exp(1j * rng.uniform(0, math.tau))
    return np.column_stack([share * rng.uniform(0.4, 1), 500 + points.real, 500 + points.imag])


def _strokes(source: Source, rng: Generator) -> Iterator[Row]:
    is_ink = source.file.startswith("ink")
    for person, drawing, stroke in product(range(PEOPLE), range(2), range(2 if is_ink else 1)):
        for t, x, y in _line(rng, aimed=not is_ink, wave_px=2 + 60 * stroke):
            yield person, drawing, stroke, t + 1.5 * stroke, x, y


def _aimed_moves(rng: Generator) -> Iterator[Row]:
    for person in range(PEOPLE):
        pointer = _line(rng, aimed=True)
        yield from ((person, 0, "pointer", *sample) for sample in pointer)
        for t in np.arange(-1, 1.2, 0.01):
            yield person, 0, "gaze", t, *pointer[0 if t < 0.1 else -1, 1:]


def _viewing(rng: Generator) -> Iterator[Row]:
    """Fixations of 280 ms, joined by saccades of 20 ms, at 500 Hz."""
    points = rng.uniform(100, 700, (12, 2))
    for sample in range(150 * (len(points) - 1)):
        number, step = divmod(sample, 150)
        share = max(step - 140, 0) / 10
        point = (1 - share) * points[number] + share * points[number + 1] + rng.normal(0, 0.3, 2)
        yield sample / 500, *point, *[2 if share else 1] * 2


def _choices(count: int, rng: Generator) -> Iterator[Row]:
    """Each person surveys a few products, weighs two of them, and looks at one more."""
    for person in range(PEOPLE):
        items = rng.permutation(count)[:8].tolist()
        route, onset_s = items + items[:2] * rng.integers(4, 8) + [rng.integers(count)], 0.0
        for item, duration_s in zip(route, rng.choice([0.15, 0.4, 1.2], len(route)), strict=True):
            yield person, 0, items[0], item, onset_s, duration_s
            onset_s += duration_s + 0.05


def _targets(rng: Generator) -> Iterator[Row]:
    for sample in range(200):
        target = (-480, -270) if sample < 100 else (480, 270)
        yield 8 * sample, *(np.tile(target, 2) + rng.normal(9, 2, 4)), 1 + sample // 100, *target
