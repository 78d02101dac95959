"""A study on disk: a folder for each participant, holding their journals and recordings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from ..errors import InputError
from ..files.output import check_output
from .attempt import Attempt, Step, StrokeRecord
from .journal import Answers, Entry, Journal, Shown, Sitting, Validation, append, read_journal
from .samples import read_samples
from .settings import DEFAULT_ATTEMPTS

RECORDINGS = "trials"
ID_PATTERN = "[A-Za-z0-9][A-Za-z0-9_-]{0,31}"

_JOURNALS = "sitting-*.ndjson"


@dataclass(frozen=True)
class ParticipantFolder:
    """All the sittings of one participant, oldest first. There is at least one."""

    path: Path
    journals: list[Journal]
    returned_in: Path | None = None
    """The returned file that the folder was unpacked from, if any."""

    @property
    def first(self) -> Sitting:
        return self.journals[0].sitting

    @property
    def id(self) -> str:
        return self.path.name

    @property
    def entries(self) -> list[Entry]:
        return [entry for journal in self.journals for entry in journal.entries]

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for journal in self.journals for attempt in journal.attempts]

    @property
    def answers(self) -> list[Answers]:
        return [entry for entry in self.entries if isinstance(entry, Answers)]

    @property
    def finished(self) -> bool:
        return Progress(self.first, self.entries).step is None

    def recording(self, attempt: Attempt) -> Path:
        """The path of an attempt's recording."""
        return self.path / RECORDINGS / attempt.recording


class Progress:
    """How far through their plan a participant is."""

    def __init__(self, sitting: Sitting, entries: Sequence[Entry]) -> None:
        self.steps = sitting.steps
        self._protocol = sitting.protocol
        self._failures: Counter[int] = Counter()
        self._closed: set[int] = set()
        self._next = 0
        for entry in entries:
            self.note(entry)

    @property
    def step(self) -> Step | None:
        """The first step that is still to be done."""
        return self.steps[self._next] if self._next < len(self.steps) else None

    def note(self, entry: Entry) -> None:
        """Takes account of a journal entry, and moves on if it closes the current step."""
        if isinstance(entry, Answers | Shown) or (isinstance(entry, Attempt) and entry.settled):
            self._closed.add(entry.step.number)
        elif isinstance(entry, Attempt) and entry.verdict in ("missed", "gaze-lost"):
            allowed = self._protocol.settings_for(entry.step).attempts or DEFAULT_ATTEMPTS
            self._failures[entry.step.number] += 1
            if self._failures[entry.step.number] >= allowed:
                self._closed.add(entry.step.number)
        while self._next + 1 in self._closed:
            self._next += 1


class SittingStore:
    """The journal and recordings that one sitting writes. It never overwrites a file."""

    def __init__(self, study: Path, sitting: Sitting) -> None:
        self.sitting = sitting
        self.folder = study / sitting.participant
        self.validation: Validation | None = None
        """The validation that this sitting's next trial would follow."""
        (self.folder / RECORDINGS).mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self.folder / ".lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError("another gazepen is running this participant", self.folder) from None
        earlier = read_participant(self.folder)
        self.resumed = earlier is not None
        self.progress = Progress(sitting, earlier.entries if earlier else [])
        number = max(map(_number_of, self.folder.glob(_JOURNALS)), default=0) + 1
        self._journal = self.folder / _JOURNALS.replace("*", str(number))
        append(self._journal, sitting)

    @property
    def accurate_enough(self) -> bool:
        """Whether the tracker, if there is one, has done as well as the protocol demands."""
        protocol = self.sitting.protocol
        if self.validation is not None:
            return self.validation.passes(protocol.validation_limit_deg)
        return self.sitting.tracker is None or protocol.worst_validation_deg is None

    def add(self, entry: Entry) -> None:
        append(self._journal, entry)
        self.progress.note(entry)
        if isinstance(entry, Validation) and not entry.closing:
            self.validation = entry

    def close(self) -> None:
        self._lock.release()

    def new_recording(self, step: Step) -> Path:
        """An unused path for a step's recording, such as 0012-drag-large.jsonl."""
        paths = (self.folder / RECORDINGS / name for name in _recording_names(step))
        return next(path for path in paths if not path.exists())


def check_folder(folder: Path) -> None:
    """Raises `InputError` unless this folder can be made, or written in."""
    try:
        check_output(folder / _JOURNALS.replace("*", "0"))
    except InputError as error:
        raise InputError(error.cause, folder) from error


def label_of(participant: str) -> str:
    """The ID as BIDS writes it. No spreadsheet takes this for a number, a date or a formula."""
    return "sub-" + re.sub("[^A-Za-z0-9]", "", participant)


def read_participant(folder: Path) -> ParticipantFolder | None:
    """Reads a participant's folder, or returns None if it holds no journal."""
    paths = sorted(folder.glob(_JOURNALS), key=_number_of)
    journals = [journal for journal in map(read_journal, paths) if journal]
    if not journals:
        return None
    _add_cut_short(folder / RECORDINGS, journals)
    _number_exposures(journals)
    return ParticipantFolder(folder, journals)


def participants_in(study: Path) -> Iterator[ParticipantFolder]:
    folders = sorted({path.parent for path in study.glob(f"*/{_JOURNALS}")})
    return filter(None, map(read_participant, folders))


def journal_strokes(recording: Path) -> Sequence[StrokeRecord] | None:
    """The journal's records of a recording's strokes, if it lies in a participant's folder."""
    trials = recording.resolve().parent
    person = read_participant(trials.parent) if trials.name == RECORDINGS else None
    attempts = person.attempts if person else []
    return next((each.strokes for each in attempts if each.recording == recording.name), None)


def _recording_names(step: Step) -> Iterator[str]:
    stem = "-".join(filter(None, [f"{step.number:04}", step.condition, step.task, step.scale]))
    return (f"{stem}_{attempt}.jsonl" if attempt > 1 else f"{stem}.jsonl" for attempt in count(1))


def _add_cut_short(recordings: Path, journals: Sequence[Journal]) -> None:
    """Adds the attempts that crashes left out: recordings of the step at which a journal ends."""
    listed = {attempt.recording for journal in journals for attempt in journal.attempts}
    unlisted = {path.name for path in recordings.glob("*.jsonl")} - listed
    if not unlisted:
        return
    progress, earlier = Progress(journals[0].sitting, []), set[str]()
    for journal in journals:
        for entry in journal.entries:
            progress.note(entry)
        attempts = journal.attempts
        earlier.update(attempt.recording for attempt in attempts)
        if (step := progress.step) is None:
            return
        name = next(name for name in _recording_names(step) if name not in earlier)
        if name in unlisted:
            earlier.add(name)
            samples = read_samples(recordings / name)
            times = [*samples.pen[-1:, 0], *samples.gaze[-1:, 0]] if samples else []
            screen = samples.header.screen if samples else journal.sitting.screen
            start_s = attempts[-1].start_s + attempts[-1].duration_s if attempts else 0.0
            duration_s = float(max(times, default=0))
            journal.entries.append(Attempt(step, "cut-short", name, screen, start_s, duration_s))


def _number_exposures(journals: Sequence[Journal]) -> None:
    shown: Counter[int] = Counter()
    for _, entries in journals:
        for place, entry in enumerate(entries):
            if isinstance(entry, Attempt):
                shown[entry.step.number] += 1
                entries[place] = replace(entry, exposure=shown[entry.step.number])


def _number_of(journal: Path) -> int:
    """The sitting's number in a journal's name.

    A copy such as `sitting-1 (2).ndjson` is refused, since its trials would count twice.
    """
    number = journal.stem.partition("-")[2]
    if not number.isdecimal():
        raise InputError("a journal's name must be sitting-NUMBER; move copies elsewhere", journal)
    return int(number)
