"""A study on disk: a folder for each participant, holding their journals and recordings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import InputError
from .journal import Answers, Attempt, Calibration, Entry, Journal, Sitting, append, read_journal
from .plan import Step
from .protocol import PenTasks, Protocol

RECORDINGS = "trials"

_JOURNALS = "sitting-*.ndjson"
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


@dataclass(frozen=True)
class Session:
    """All the sittings of one participant, oldest first. There is at least one."""

    folder: Path
    journals: list[Journal]

    @property
    def first(self) -> Sitting:
        return self.journals[0].sitting

    @property
    def id(self) -> str:
        return self.folder.name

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
        return self.folder / RECORDINGS / attempt.recording


class Progress:
    """How far through their plan a participant is."""

    def __init__(self, sitting: Sitting, entries: Sequence[Entry]) -> None:
        protocol = sitting.protocol
        self.steps = sitting.steps
        self._allowed_failures = protocol.attempts if isinstance(protocol, PenTasks) else 1
        self._failures: Counter[int] = Counter()
        self._closed: set[int] = set()
        self._next = 0
        for entry in entries:
            self.note(entry)

    @property
    def step(self) -> Step | None:
        """The first that is still to be done."""
        return self.steps[self._next] if self._next < len(self.steps) else None

    def note(self, entry: Entry) -> None:
        if isinstance(entry, Answers) or (isinstance(entry, Attempt) and entry.settled):
            self._closed.add(entry.step.number)
        elif isinstance(entry, Attempt) and entry.verdict != "interrupted":
            self._failures[entry.step.number] += 1
            if self._failures[entry.step.number] >= self._allowed_failures:
                self._closed.add(entry.step.number)
        while self._next + 1 in self._closed:
            self._next += 1


class Store:
    """Where one sitting writes. It only ever makes new files."""

    def __init__(self, study: Path, sitting: Sitting, model: bytes | None = None) -> None:
        """A model file goes into each recording in which it predicts."""
        self.sitting = sitting
        self.model = model
        self.folder = study / sitting.participant
        (self.folder / RECORDINGS).mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self.folder / ".lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError("another gazepen is running this participant", self.folder) from None
        earlier = read_session(self.folder)
        self.calibrated = False
        self.resumed = earlier is not None
        self.progress = Progress(sitting, earlier.entries if earlier else [])
        number = max(map(_number_of, self.folder.glob(_JOURNALS)), default=0) + 1
        self._journal = self.folder / _JOURNALS.replace("*", str(number))
        append(self._journal, sitting)

    def add(self, entry: Entry) -> None:
        append(self._journal, entry)
        self.progress.note(entry)
        self.calibrated |= isinstance(entry, Calibration)

    def close(self) -> None:
        self._lock.release()

    def new_recording(self, step: Step) -> Path:
        """A name that is not yet taken, such as 0012-drag-large.jsonl."""
        parts = [f"{step.number:04}", step.condition, step.task, step.scale]
        stem = "-".join(filter(None, parts))
        names = (f"{stem}_{attempt}" if attempt > 1 else stem for attempt in count(1))
        paths = (self.folder / RECORDINGS / f"{name}.jsonl" for name in names)
        return next(path for path in paths if not path.exists())


def label_of(participant: str) -> str:
    """The ID as BIDS writes it. No spreadsheet takes this for a number, a date or a formula."""
    return "sub-" + re.sub("[^A-Za-z0-9]", "", participant)


def read_session(folder: Path) -> Session | None:
    paths = sorted(folder.glob(_JOURNALS), key=_number_of)
    journals = [journal for journal in map(read_journal, paths) if journal]
    return Session(folder, journals) if journals else None


def read_sessions(study: Path) -> list[Session]:
    """At least one, all different, of one kind, and all recorded or all simulated."""
    if not study.is_dir():
        raise InputError("not a folder" if study.exists() else "there is no such folder", study)
    sessions = list(sessions_in(study)) or list(filter(None, [read_session(study.resolve())]))
    if not sessions:
        raise InputError("no study data is here; `gazepen study` and `simulate` write it", study)
    for place, session in enumerate(sessions):
        first = session.first
        _check_fits(study, sessions[:place], session.id, first.protocol, first.simulated)
        # A copy would put the same trials in the training and the test data.
        if twin := next((other for other in sessions[:place] if other.first == first), None):
            cause = f"{twin.id} and {session.id} hold the same sitting; move the copy elsewhere"
            raise InputError(cause, study)
    return sessions


def admit(
    study: Path, participant: str, protocol: Protocol, simulated: bool
) -> tuple[Session | None, int]:
    """The participant's unfinished session, if any, and their counterbalancing order.

    Nothing is written. Whoever may not join this folder is refused.
    """
    if not _ID.fullmatch(participant) or _WINDOWS_DEVICE.fullmatch(participant):
        raise InputError(
            f"{participant!r} cannot be a participant's ID: use a code such as P01, of up to 32 "
            "letters, digits, hyphens and underscores, that is not a name that Windows reserves"
        )
    sessions = {session.id: session for session in sessions_in(study)}
    own = sessions.pop(participant, None)
    _check_fits(study, list(sessions.values()), participant, protocol, simulated)
    if own is None:
        taken = {session.first.order for session in sessions.values()}
        return None, next(order for order in count() if order not in taken)
    if own.finished:
        raise InputError(f"{participant} has already finished; choose another ID", own.folder)
    if (own.first.protocol, own.first.simulated) != (protocol, simulated):
        cause = f"{participant} began with another protocol; resume with that, or choose another ID"
        raise InputError(cause, own.folder)
    return own, own.first.order


def sessions_in(study: Path) -> Iterator[Session]:
    folders = sorted({path.parent for path in study.glob(f"*/{_JOURNALS}")})
    return filter(None, map(read_session, folders))


def _check_fits(
    study: Path, others: Sequence[Session], participant: str, protocol: Protocol, simulated: bool
) -> None:
    for other in others:
        if other.first.protocol.kind != protocol.kind:
            cause = f"{other.id} did {other.first.protocol.kind}, not {protocol.kind}"
            raise InputError(f"{cause}; keep each protocol in a folder of its own", study)
        if other.first.simulated != simulated:
            cause = f"of {other.id} and {participant}, only one is simulated"
            raise InputError(f"{cause}; keep simulated people in a folder of their own", study)
        if label_of(other.id).lower() == label_of(participant).lower():
            raise InputError(f"the IDs {other.id} and {participant} are too alike", study)


def _number_of(journal: Path) -> int:
    """A copy such as `sitting-1 (2).ndjson` would count its trials twice."""
    number = journal.stem.partition("-")[2]
    if not number.isdecimal():
        raise InputError("a journal's name must be sitting-NUMBER; move copies elsewhere", journal)
    return int(number)
