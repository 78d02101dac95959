"""Who belongs in a study's folder: people who all did the same protocol, each of them once."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files.models import Parts, decode_parts
from ..workspace.script.files import read_script
from . import results_file, version1
from .amendments import Amendment, difference, rewordings
from .folder import ID_PATTERN, ParticipantFolder, label_of, participants_in, read_participant
from .protocol import Protocol

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class Admission(NamedTuple):
    """The protocol and the counterbalancing order with which a participant starts or resumes."""

    protocol: Protocol
    """The protocol in the form that the folder's other sittings had."""
    order: int
    earlier: ParticipantFolder | None
    amendments: list[Amendment]
    """How the wording differs from that of the folder's latest sitting."""


def read_study(*sources: Path) -> list[ParticipantFolder]:
    """The participants in these folders and returned files, of whom there is at least one.

    They are all different, all of one protocol, and all or none of them are simulated.
    """
    people: list[ParticipantFolder] = []
    for source in sources:
        for person in _people_in(source):
            _check_distinct(source, people, person)
            people.append(person)
            for sitting, _ in person.journals:
                given = sitting.protocol, sitting.files, sitting.simulated
                _check_fits(source, people[0], person.id, *given)
    return people


def check_id(participant: str) -> None:
    """Raises `InputError` unless a participant's ID is valid as a folder's name on any system."""
    if not re.fullmatch(ID_PATTERN, participant) or _WINDOWS_DEVICE.fullmatch(participant):
        raise InputError(
            f"{participant!r} cannot be a participant's ID: use a code such as P01, of up to 32 "
            "letters, digits, hyphens and underscores, that is not a name that Windows reserves"
        )


def admit(
    study: Path, participant: str, protocol: Protocol, files: Mapping[str, str], model: bytes | None
) -> Admission:
    """Admits a participant to a study's folder, or raises `InputError`. Nothing is written.

    `files` has the digests of the files that the protocol names.
    """
    check_id(participant)
    people = {person.id: person for person in participants_in(study)}
    sittings = [journal.sitting for person in people.values() for journal in person.journals]
    former = version1.as_it_ran(protocol)
    if any(
        not difference(each.protocol, former)
        and (each.version == 1 or difference(each.protocol, protocol))
        for each in sittings
    ):
        protocol = former
    latest = max(reversed(sittings), key=lambda each: each.consented_at or "", default=None)
    amendments = rewordings(latest.protocol, protocol) if latest else []
    own = people.pop(participant, None)
    _check_unalike(study, list(people.values()), participant)
    if own is not None:
        _check_resumption(own, protocol, files, model)
        return Admission(protocol, own.first.order, own, amendments)
    for other in people.values():
        _check_fits(study, other, participant, protocol, files, simulated=False)
    taken = {person.first.order for person in people.values()}
    return Admission(protocol, next(row for row in count() if row not in taken), None, amendments)


def fingerprint(parts: Parts) -> str:
    """The SHA-256 of a model's numbers, whichever files they came from."""
    digest = hashlib.sha256()
    for part, arrays in sorted(parts.items()):
        for name in sorted(arrays):
            digest.update(f"{part}/{name}".encode() + arrays[name].tobytes())
    return digest.hexdigest()


def fingerprint_of(model: bytes | None) -> str | None:
    return fingerprint(decode_parts(model)) if model else None


def _people_in(source: Path) -> list[ParticipantFolder]:
    if source.is_file() and source.suffix.lower() == results_file.SUFFIX:
        return [results_file.read_results(source)]
    if not source.exists():
        raise InputError("there is no such folder or file", source)
    if not source.is_dir():
        raise InputError(f"not a folder, nor a returned {results_file.SUFFIX} file", source)
    returned = sorted(p for p in source.iterdir() if p.suffix.lower() == results_file.SUFFIX)
    # macOS leaves a hidden `._` metadata file beside each file on a memory stick.
    unpacked = (results_file.read_results(p) for p in returned if not p.name.startswith("._"))
    people = [*participants_in(source), *unpacked]
    if people := people or list(filter(None, [read_participant(source.resolve())])):
        return people
    raise InputError("no study data is here; `gazepen study` and `simulate` write it", source)


def _check_distinct(
    source: Path, others: Sequence[ParticipantFolder], person: ParticipantFolder
) -> None:
    """Raises `InputError` if `person` is a copy of one of the others, or has a like ID.

    A copy would count one person twice, and put the same trials in training and test data.
    """
    for other in others:
        both = f"{other.returned_in or other.path} and {person.returned_in or person.path}"
        if other.first == person.first:
            names = both if other.id == person.id else f"{other.id} and {person.id}"
            cause = f"{names} hold the same sitting; move the copy elsewhere"
            sizes = len(other.entries), len(person.entries)
            later = "first" if sizes[0] > sizes[1] else "second"
            raise InputError(cause + f" (the {later} holds more)" * (sizes[0] != sizes[1]), source)
        if other.id == person.id:
            raise InputError(
                f"{both} are different sittings under one ID, {person.id}; leave one out or, "
                "if they are two people, rename a participant's folder"
            )
    _check_unalike(source, others, person.id)


def _unlike(person: ParticipantFolder, protocol: Protocol, files: Mapping[str, str]) -> str | None:
    """The first setting or file in which a protocol differs from the person's own, if any."""
    stored = person.first.files
    changed = (
        f"the file {name}" for name in stored if files.get(name, stored[name]) != stored[name]
    )
    return difference(person.first.protocol, protocol) or next(changed, None)


def _check_unalike(study: Path, others: Sequence[ParticipantFolder], participant: str) -> None:
    for other in others:
        if label_of(other.id).lower() == label_of(participant).lower():
            raise InputError(f"the IDs {other.id} and {participant} are too alike", study)


def _check_fits(
    study: Path,
    other: ParticipantFolder,
    participant: str,
    protocol: Protocol,
    files: Mapping[str, str],
    simulated: bool,
) -> None:
    if unlike := _unlike(other, protocol, files):
        cause = f"the protocols of {other.id} and {participant} differ in {unlike}"
        raise InputError(f"{cause}; keep each protocol in a folder of its own", study)
    if other.first.simulated != simulated:
        cause = f"of {other.id} and {participant}, only one is simulated"
        raise InputError(f"{cause}; keep simulated people in a folder of their own", study)


def _check_resumption(
    own: ParticipantFolder, protocol: Protocol, files: Mapping[str, str], model: bytes | None
) -> None:
    if own.finished or own.first.simulated:
        raise InputError(f"{own.id} has already finished; choose another ID", own.path)
    if unlike := _unlike(own, protocol, files):
        cause = f"{own.id} began with another protocol, which differs in {unlike}"
        raise InputError(f"{cause}; resume with that, or choose another ID", own.path)
    for began in _given_models(own) - {fingerprint_of(model)}:
        how = "without" if began is None else "with another" if model else "with"
        raise InputError(f"{own.id} began {how} --model; resume in the same way", own.path)


def _given_models(person: ParticipantFolder) -> set[str | None]:
    """The fingerprints of the `--model` that a person began with, with None for no model.

    Version 1 stored the model only in the recordings that it predicted for.
    """
    if person.first.version > 1:
        return {person.first.given_model}
    protocol = person.first.protocol
    predicted = [a for a in person.attempts if a.intent and protocol.settings_for(a.step).predicts]
    recordings = [path for path in map(person.recording, predicted) if path.exists()]
    return {fingerprint_of(read_script(path).header.model) for path in recordings[:1]}
