"""Participants under random codes, for a data set that can be published."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from ..folder import ParticipantFolder

CODE_LENGTH = 8

# With no digits and no vowels, a code spells no ID, date or word.
_LETTERS = "bcdfghjkmnpqrstvwxz"

Value = TypeVar("Value")


@dataclass(frozen=True)
class AnonymousParticipant(ParticipantFolder):
    """A participant whose ID is a code that nothing in their data gives away."""

    code: str = ""

    @property
    def id(self) -> str:
        return self.code


def anonymised(people: Sequence[ParticipantFolder]) -> list[ParticipantFolder]:
    """The people under new codes, sorted by them so that their order says nothing either."""
    codes: set[str] = set()
    while len(codes) < len(people):
        codes.add("".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH)))
    shuffled = secrets.SystemRandom().sample(people, len(people))
    return [
        AnonymousParticipant(person.path, person.journals, code=code)
        for person, code in zip(shuffled, sorted(codes), strict=True)
    ]


def personal(value: Value, person: ParticipantFolder) -> Value | None:
    """Returns an identifying value as it is, or None if the participant is anonymous."""
    return None if isinstance(person, AnonymousParticipant) else value
