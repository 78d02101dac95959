"""The predictor in use, kept in step with what the user's corrections teach."""

from ..events.actions import PredictorName
from ..files.models import Parts
from ..intent.default import DefaultPredictor
from ..intent.profile import Profile
from ..intent.stroke import Intent, Predictor, Probabilities, Stroke, certainly


class Learner:
    def __init__(self, parts: Parts, name: PredictorName, profile: Profile, learn: bool) -> None:
        self.shipped = DefaultPredictor.from_arrays(parts["intent"])
        self.profile = profile
        self._learn = learn and name == "default"
        self._paper: Predictor | None = None
        self._personal = self.shipped.personalised(profile)
        if name == "paper":
            # It brings numba, which the default predictor needs only for gaze.
            from ..intent.paper import PaperPredictor

            self._paper = PaperPredictor.from_arrays(parts["paper"])

    def predict(self, stroke: Stroke) -> Probabilities:
        if len(stroke.possible) == 1:
            return certainly(Intent.DRAW)
        return (self._paper or self._personal).predict(stroke)

    def adopt(self, profile: Profile) -> None:
        if profile is not self.profile:
            self.profile = profile
            self._personal = self.shipped.personalised(profile)

    def teach(self, stroke: Stroke, intent: Intent) -> None:
        if self._learn:
            self.adopt(self.shipped.taught(self.profile, stroke, intent))
