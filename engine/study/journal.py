"""What a study stores beside its recordings: one JSON Lines journal for each sitting.

A journal is a `Sitting`, then entries as they arise. It is only ever added to, and only by the
sitting that made it, so nothing that was stored can be overwritten.
"""

import codecs
import logging
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ..catalog.products import Region
from ..errors import InputError
from ..intent.stroke import Intent, Scene
from ..screen import Screen
from .plan import Step, plan
from .protocol import Protocol

FORMAT_VERSION = 1
MAX_JOURNAL_BYTES = 64 * 2**20

Verdict = Literal["done", "timed-out", "missed", "gaze-lost", "interrupted"]

log = logging.getLogger(__name__)


class _Line(Struct, frozen=True, kw_only=True, tag_field="entry", tag=str.lower):
    pass


class Sitting(_Line, frozen=True):
    """It exists only once the participant has agreed to the protocol's purpose."""

    participant: str
    simulated: bool
    protocol: Protocol
    seed: Annotated[int, Meta(ge=0)]
    order: Annotated[int, Meta(ge=0)]
    screen: Screen
    tracker: str | None
    software: str
    model: str
    """The SHA-256 of the model that made any predictions."""
    consented_at: str | None = None
    version: int = FORMAT_VERSION

    @property
    def steps(self) -> list[Step]:
        return plan(self.protocol, self.seed, self.order)

    @property
    def source(self) -> str:
        return "simulated" if self.simulated else "recorded"


class Calibration(_Line, frozen=True):
    accuracy_deg: float | None
    precision_deg: float | None
    loss: float | None


class StrokeRecord(Struct, frozen=True):
    """Times count from the start of the trial."""

    start_s: float
    end_s: float
    outcome: Intent
    """What pen-up did."""
    final: Intent | None
    """What it stood for in the end, or None if it was undone."""
    scene: Scene


class Attempt(_Line, frozen=True, omit_defaults=True):
    """One go at a trial."""

    step: Step
    verdict: Verdict
    recording: Annotated[str, Meta(pattern=r"\A[\w-]+\.jsonl\Z")]
    screen: Screen
    start_s: float
    """From the start of the sitting."""
    duration_s: float
    valid_share: float | None = None
    gaze_hz: float | None = None
    path_mm: float | None = None
    """As shown, which on a small screen is less than the protocol asks."""
    strokes: tuple[StrokeRecord, ...] = ()
    corrections: int = 0
    """Taps on chips, and undos."""
    mode_switches: int = 0
    regions: tuple[Region, ...] = ()
    choice: str | None = None

    @property
    def settled(self) -> bool:
        """It stands as the trial's result."""
        return self.verdict in ("done", "timed-out")

    @property
    def counts(self) -> bool:
        return self.settled and not self.step.practice

    @property
    def errors(self) -> int:
        """Strokes that did something other than the task."""
        return sum(stroke.outcome != self.step.task for stroke in self.strokes)

    @property
    def false_commands(self) -> int:
        """The errors that changed the scene."""
        return sum(stroke.outcome not in (self.step.task, Intent.DRAW) for stroke in self.strokes)


class Answers(_Line, frozen=True):
    step: Step
    values: tuple[int, ...]


Entry = Calibration | Attempt | Answers
_ENTRY: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)


class Journal(NamedTuple):
    sitting: Sitting
    entries: list[Entry]

    @property
    def attempts(self) -> list[Attempt]:
        return [entry for entry in self.entries if isinstance(entry, Attempt)]


class _Version(Struct):
    version: int = FORMAT_VERSION


def append(path: Path, line: Sitting | Entry) -> None:
    """A `Sitting` starts a new file, and fails if there is one."""
    with path.open("xb" if isinstance(line, Sitting) else "ab") as file:
        file.write(msgspec.json.encode(line) + b"\n")


def read_journal(path: Path) -> Journal | None:
    """A last line that was cut short is left out. None means that there is no other."""
    if path.stat().st_size > MAX_JOURNAL_BYTES:
        raise InputError(f"a journal may be at most {MAX_JOURNAL_BYTES >> 20} MB", path)
    lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).rstrip().splitlines()
    if not lines:
        log.warning("%s: empty, and left out", path)
    journal, tasks = None, set()
    for number, line in enumerate(lines, 1):
        try:
            if journal is None:
                journal = Journal(_decode_sitting(line, path), [])
                tasks = {step.task for step in journal.sitting.steps}
            elif line.strip():
                journal.entries.append(_decode_entry(line, tasks))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            if number < len(lines) or isinstance(error, msgspec.ValidationError):
                raise InputError(f"this journal is damaged: {error}", path, number) from error
            log.warning("%s, line %d: cut short, and left out", path, number)
    return journal


def _decode_sitting(line: bytes, path: Path) -> Sitting:
    if msgspec.json.decode(line, type=_Version).version > FORMAT_VERSION:
        raise InputError("this comes from a newer gazepen; upgrade to use it", path)
    return msgspec.json.decode(line, type=Sitting)


def _decode_entry(line: bytes, tasks: set[str]) -> Entry:
    entry = _ENTRY.decode(line)
    if not isinstance(entry, Calibration) and entry.step.task not in tasks:
        raise msgspec.ValidationError(f"its protocol has no task {entry.step.task!r}")
    return entry
