"""What a study stores beside its recordings: one JSON Lines journal for each sitting.

A journal is a `Sitting`, then entries as they arise. It is only ever added to, and only by the
sitting that made it, so nothing that was stored can be overwritten.
"""

import codecs
import logging
import math
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from ..errors import NEWER_FORMAT, InputError
from ..eyes.gaze.validation import Quality
from ..screen import Screen
from . import version1
from .attempt import Attempt, JournalLine, Step
from .plan import plan
from .protocol import Protocol
from .questionnaires import Answer

FORMAT_VERSION = 3
MAX_JOURNAL_BYTES = 256 * 2**20

log = logging.getLogger(__name__)


class Sitting(JournalLine, frozen=True):
    """One start or resumption of a study. It exists only once the participant has agreed."""

    participant: str
    simulated: bool
    protocol: Protocol
    seed: Annotated[int, Meta(ge=0)]
    order: Annotated[int, Meta(ge=0)]
    screen: Screen
    tracker: str | None
    software: str
    model: str
    """The SHA-256 of the models that predict where the protocol names none."""
    consented_at: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each of the researcher's files that the protocol names."""
    given_model: str | None = None
    """The SHA-256 of the model that was given with `--model`, if any."""
    version: int = FORMAT_VERSION

    @property
    def steps(self) -> list[Step]:
        return plan(self.protocol, self.seed, self.order)

    @property
    def source(self) -> str:
        return "simulated" if self.simulated else "recorded"


class Validation(JournalLine, frozen=True, tag="calibration"):
    """How well the tracker did at known points. What could not be measured is None."""

    accuracy_deg: float | None
    precision_deg: float | None
    loss: float | None
    closing: bool = False
    """The validation came after the last trial."""

    @classmethod
    def of(cls, quality: Quality) -> "Validation":
        accuracy_deg, precision_deg, loss = (None if math.isnan(each) else each for each in quality)
        return cls(accuracy_deg, precision_deg, loss)

    def passes(self, limit_deg: float) -> bool:
        return self.accuracy_deg is not None and self.accuracy_deg <= limit_deg


class Answers(JournalLine, frozen=True):
    """One filled-in questionnaire."""

    step: Step
    values: tuple[Answer, ...]


class Shown(JournalLine, frozen=True):
    """An instruction, or a break, that the participant has dismissed."""

    step: Step
    duration_s: float


Entry = Validation | Attempt | Answers | Shown


class Journal(NamedTuple):
    """A sitting and its entries, as one journal file stores them."""

    sitting: Sitting
    entries: list[Entry]

    @property
    def attempts(self) -> list[Attempt]:
        return [entry for entry in self.entries if isinstance(entry, Attempt)]

    @property
    def validations(self) -> list[Validation]:
        return [entry for entry in self.entries if isinstance(entry, Validation)]

    @property
    def validations_in_force(self) -> list[Validation]:
        """The validations that were followed by a trial, rather than by another validation."""
        pairs = pairwise(entry for entry in self.entries if isinstance(entry, Validation | Attempt))
        return [a for a, b in pairs if isinstance(a, Validation) and isinstance(b, Attempt)]


def append(path: Path, line: Sitting | Entry) -> None:
    """Appends a line to a journal. A `Sitting` creates the file, and fails if it exists."""
    with path.open("xb" if isinstance(line, Sitting) else "ab") as file:
        file.write(msgspec.json.encode(line) + b"\n")


def read_journal(path: Path) -> Journal | None:
    """Reads a journal, without a last line that was cut short. None if no line is left."""
    if path.stat().st_size > MAX_JOURNAL_BYTES:
        raise InputError(f"a journal may be at most {MAX_JOURNAL_BYTES >> 20} MB", path)
    lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).rstrip().splitlines()
    if not lines:
        log.warning("%s: empty, and left out", path)
    journal, steps = None, []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields = msgspec.json.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            if number < len(lines):
                raise InputError(f"this journal is damaged: {error}", path, number) from error
            log.warning("%s, line %d: cut short, and left out", path, number)
            continue
        try:
            if journal is None:
                journal = Journal(_sitting_of(fields, path), [])
                steps = journal.sitting.steps
            else:
                journal.entries.append(_entry_of(fields, journal.sitting, steps))
        except InputError:
            raise
        except (ValueError, msgspec.ValidationError) as error:
            raise InputError(f"this journal is damaged: {error.args[0]}", path, number) from error
    return journal


class _Versioned(msgspec.Struct):
    protocol: dict[str, Any]
    version: int = 1


def _sitting_of(fields: Any, path: Path) -> Sitting:
    stored = msgspec.convert(fields, _Versioned)
    if stored.version > FORMAT_VERSION:
        raise InputError(NEWER_FORMAT, path)
    if stored.version == 1:
        former = msgspec.convert(stored.protocol, version1.FormerProtocol)
        protocol = msgspec.to_builtins(version1.as_it_ran(former.upgraded()))
        fields = fields | {"protocol": protocol, "version": 1}
    sitting = msgspec.convert(fields, Sitting)
    sitting.protocol.check()
    return sitting


def _entry_of(fields: Any, sitting: Sitting, steps: list[Step]) -> Entry:
    entry: Entry = msgspec.convert(fields, Entry)
    if isinstance(entry, Validation):
        return entry
    step, protocol = entry.step, sitting.protocol
    if not 0 < step.number <= len(steps):
        raise ValueError(f"its protocol has no step {step.number}")
    if isinstance(entry, Shown):
        return entry
    if step.task not in (
        protocol.trials if isinstance(entry, Attempt) else protocol.questionnaires
    ):
        raise ValueError(f"its protocol has no task {step.task!r}")
    if isinstance(entry, Answers):
        if not protocol.questionnaires[step.task].accepts(entry.values):
            raise ValueError(f"these are not answers to {step.task}")
    elif sitting.version == 1:
        entry = version1.upgraded_attempt(fields)
    return replace(entry, step=replace(step, block=steps[step.number - 1].block))
