"""The default predictor, kept in step with what the user's corrections teach."""

from ..commands import Intent
from ..prediction.default import DefaultPredictor
from ..prediction.profile import Profile
from ..prediction.stroke import Probabilities, Stroke

Correction = tuple[Stroke, Intent]


class Learner:
    """A predictor for one person. Only the last word on each stroke counts."""

    def __init__(self, general: DefaultPredictor, profile: Profile) -> None:
        self.general = general
        """Knows nothing of the person."""
        self.adopt(profile)

    def predict(self, stroke: Stroke) -> Probabilities:
        return self._personal.predict(stroke)

    def adopt(self, profile: Profile) -> None:
        self._corrections: dict[int, tuple[Correction, Profile]] = {}
        """By the stroke's number, each with the profile from before it, oldest first."""
        self._use(profile)

    def teach(self, number: int, correction: Correction | None) -> None:
        """Takes the place of whatever was taught about this stroke. None only takes that back."""
        profile = self.profile
        lessons = [] if correction is None else [(number, correction)]
        if number in self._corrections:
            numbers = list(self._corrections)
            _, profile = self._corrections.pop(number)
            since = numbers[numbers.index(number) + 1 :]
            lessons[:0] = [(later, self._corrections.pop(later)[0]) for later in since]
        for taught, lesson in lessons:
            self._corrections[taught] = lesson, profile
            profile = self.general.taught(profile, *lesson)
        if profile is not self.profile:
            self._use(profile)

    def _use(self, profile: Profile) -> None:
        self.profile = profile
        self._personal = self.general.personalised(profile)
