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
    """The criteria by which participants are excluded from an analysis."""

    people: Sequence[str] = ()
    worst_accuracy_deg: float | None = None
    """The limit on the opening and the closing validation. None means the protocol's own."""
    least_valid_gaze: float = 0.0
    finished_only: bool = False

    def applied_to(self, study: Study) -> tuple[Study, list[Exclusion]]:
        """Returns the study without the excluded participants, and the exclusions."""
        removed = self.removed_from(study.participants, study.worst_validation_deg)
        self.check(study.participants, removed)
        return study.without({each.participant.id for each in removed}), removed

    def removed_from(
        self, people: Sequence[Participant], limit_deg: float | None
    ) -> list[Exclusion]:
        """The exclusions among `people`. `limit_deg` is their protocol's limit on validation."""
        worst_deg = self.worst_accuracy_deg or limit_deg
        found = (Exclusion(each, list(self._reasons(each, worst_deg))) for each in people)
        return [each for each in found if each.reasons]

    def check(self, people: Sequence[Participant], removed: Sequence[Exclusion]) -> None:
        """Raises `InputError` if the rules name an unknown ID, or leave nobody."""
        known = [each.id for each in people]
        if unknown := [name for name in self.people if name not in known]:
            raise InputError(f"there is no {unknown[0]!r} to exclude, among {', '.join(known)}")
        if len(removed) == len(people):
            listed = "; ".join(f"{each.id}: {', '.join(why)}" for each, why in removed)
            raise InputError(f"the exclusion rules leave nobody ({listed})")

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
