"""The default predictor, kept in step with what the user's corrections teach."""

from ..commands import Intent
from ..prediction.default import DefaultPredictor
from ..prediction.profile import Profile
from ..prediction.stroke import Probabilities, Stroke

Correction = tuple[Stroke, Intent]


class Learner:
    """A predictor that adapts to one person. Only the latest correction of a stroke counts."""

    def __init__(self, general: DefaultPredictor, profile: Profile) -> None:
        self.general = general
        """The predictor without the person's profile."""
        self.adopt(profile)

    def predict(self, stroke: Stroke) -> Probabilities:
        return self._personal.predict(stroke)

    def adopt(self, profile: Profile) -> None:
        """Starts from a profile, forgetting which strokes were corrected before."""
        self._corrections: dict[int, tuple[Correction, Profile]] = {}
        """Each correction and the profile before it, by the stroke's number, oldest first."""
        self._use(profile)

    def teach(self, number: int, correction: Correction | None) -> None:
        """Replaces any earlier correction of a stroke. A `correction` of None only removes it."""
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
