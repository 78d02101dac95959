"""Rules that take participants out of a study before it is analysed or trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import InputError
from ..dataset import Participant, Study


class Exclusion(NamedTuple):
    """A participant who was removed, and each rule that removed them."""

    participant: Participant
    reasons: list[str]


@dataclass(frozen=True)
class ExclusionRules:
    """What a participant's data must be like to count."""

    people: Sequence[str] = ()
    worst_accuracy_deg: float | None = None
    """For the opening and the closing validation alike. None means the protocol's own limit."""
    least_valid_gaze: float = 0.0
    finished_only: bool = False

    def applied_to(self, study: Study) -> tuple[Study, list[Exclusion]]:
        """The study without those whom the rules remove, and those people."""
        worst_deg = self.worst_accuracy_deg or study.worst_validation_deg
        removed = [
            Exclusion(each, reasons)
            for each in study.participants
            if (reasons := list(self._reasons(each, worst_deg)))
        ]
        if len(removed) == len(study.participants):
            listed = "; ".join(f"{each.id}: {', '.join(why)}" for each, why in removed)
            raise InputError(f"the exclusion rules leave nobody ({listed})")
        return study.without({each.participant.id for each in removed}), removed

    def require_known(self, studies: Sequence[Study]) -> None:
        """A mistyped ID would otherwise leave its person in."""
        known = [each.id for study in studies for each in study.participants]
        if unknown := [name for name in self.people if name not in known]:
            raise InputError(f"there is no {unknown[0]!r} to exclude, among {', '.join(known)}")

    def _reasons(self, person: Participant, worst_deg: float | None) -> Iterator[str]:
        if person.id in self.people:
            yield "excluded by name"
        if self.finished_only and not person.finished:
            yield "did not finish"
        for when, angle in ("opening", person.accuracy_deg), ("closing", person.final_accuracy_deg):
            if angle is not None and worst_deg is not None and angle > worst_deg:
                yield f"{when} validation of {angle:.2f}° is worse than {worst_deg:g}°"
        if (share := person.valid_share or 0) < self.least_valid_gaze:
            yield f"valid gaze of {share:.1%} is under {self.least_valid_gaze:.1%}"
