"""Who belongs in a study's folder: people who all did the same protocol, each of them once."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ..errors import InputError
from ..files.models import Parts, decode_parts
from ..workspace.script.files import read_script
from . import version1
from .folder import ParticipantFolder, label_of, participants_in, read_participant
from .protocol import Protocol

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_ORDERED_TABLES = ("conditions", "paths_mm", "objects")


class Admission(NamedTuple):
    """The terms on which a participant starts or resumes."""

    protocol: Protocol
    """As the folder's other sittings had it."""
    order: int
    earlier: ParticipantFolder | None


def read_study(study: Path) -> list[ParticipantFolder]:
    """At least one participant: all different, of one protocol, and all or none simulated."""
    if not study.is_dir():
        raise InputError("not a folder" if study.exists() else "there is no such folder", study)
    people = list(participants_in(study)) or list(filter(None, [read_participant(study.resolve())]))
    if not people:
        raise InputError("no study data is here; `gazepen study` and `simulate` write it", study)
    for place, person in enumerate(people):
        _check_id(study, people[:place], person.id)
        for sitting, _ in person.journals:
            _check_fits(
                study, people[0], person.id, sitting.protocol, sitting.files, sitting.simulated
            )
        # A copy would put the same trials in the training and the test data.
        if twin := next((other for other in people[:place] if other.first == person.first), None):
            cause = f"{twin.id} and {person.id} hold the same sitting; move the copy elsewhere"
            raise InputError(cause, study)
    return people


def admit(
    study: Path, participant: str, protocol: Protocol, files: Mapping[str, str], model: bytes | None
) -> Admission:
    """Refuses a person who may not join this folder, or not in this way. Nothing is written.

    `files` has the digests of the files that the protocol names.
    """
    if not _ID.fullmatch(participant) or _WINDOWS_DEVICE.fullmatch(participant):
        raise InputError(
            f"{participant!r} cannot be a participant's ID: use a code such as P01, of up to 32 "
            "letters, digits, hyphens and underscores, that is not a name that Windows reserves"
        )
    people = {person.id: person for person in participants_in(study)}
    former = version1.as_it_ran(protocol)
    if any(not difference(person.first.protocol, former) for person in people.values()):
        protocol = former
    own = people.pop(participant, None)
    _check_id(study, list(people.values()), participant)
    if own is not None:
        _check_resumption(own, protocol, files, model)
        return Admission(protocol, own.first.order, own)
    for other in people.values():
        _check_fits(study, other, participant, protocol, files, simulated=False)
    taken = {person.first.order for person in people.values()}
    return Admission(protocol, next(order for order in count() if order not in taken), None)


def difference(one: Protocol, other: Protocol) -> str | None:
    """The name of the first setting in which they differ."""

    def settings(protocol: Protocol) -> dict[str, Any]:
        limit = {"worst_validation_deg": protocol.validation_limit_deg}
        return {"name": protocol.name} | msgspec.to_builtins(protocol) | limit

    keys = _first_difference(settings(one), settings(other), ())
    return ".".join(keys) if keys else None


def fingerprint(parts: Parts) -> str:
    """The SHA-256 of a model's numbers, whichever files they came from."""
    digest = hashlib.sha256()
    for part, arrays in sorted(parts.items()):
        for name in sorted(arrays):
            digest.update(f"{part}/{name}".encode() + arrays[name].tobytes())
    return digest.hexdigest()


def fingerprint_of(model: bytes | None) -> str | None:
    return fingerprint(decode_parts(model)) if model else None


def _first_difference(one: Any, other: Any, keys: tuple[str, ...]) -> tuple[str, ...] | None:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return None if one == other else keys
    for key in one | other:
        if found := _first_difference(one.get(key), other.get(key), (*keys, key)):
            return found
    return keys if keys and keys[-1] in _ORDERED_TABLES and list(one) != list(other) else None


def _unlike(person: ParticipantFolder, protocol: Protocol, files: Mapping[str, str]) -> str | None:
    """What differs from the protocol that this person did."""
    stored = person.first.files
    changed = (
        f"the file {name}" for name in stored if files.get(name, stored[name]) != stored[name]
    )
    return difference(person.first.protocol, protocol) or next(changed, None)


def _check_id(study: Path, others: Sequence[ParticipantFolder], participant: str) -> None:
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
    """Version 1 kept the model only in the recordings that it predicted for."""
    if person.first.version > 1:
        return {person.first.given_model}
    protocol = person.first.protocol
    predicted = [a for a in person.attempts if a.intent and protocol.settings_for(a.step).predicts]
    recordings = [path for path in map(person.recording, predicted) if path.exists()]
    return {fingerprint_of(read_script(path).header.model) for path in recordings[:1]}
