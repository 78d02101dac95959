"""The goal of choosing one of a scene's objects or products."""

from msgspec.structs import replace

from ...workspace.events import Pen
from ..actor import Actor
from ..assets import Assets
from ..attempt import Attempt, timing_measures
from ..scenes.base import TrialPage, TrialScene
from ..schema import SettingError, check_known
from ..trial import Trial, TrialContext
from .base import Goal

LEAST_DECISION_S = 1.0
"""The time before which a tap is ignored, as a bounce of the one that started the trial."""


class ChoiceGoal(Goal, frozen=True, kw_only=True, tag="choice"):
    """Choose one thing."""

    answer: str | None = None
    """The name of the correct choice, if there is one."""

    def check(self, scene: TrialScene, assets: Assets) -> None:
        options = scene.options(assets)
        if not options:
            raise SettingError("the trial's scene has nothing to choose")
        if self.answer is not None:
            check_known(self.answer, options, "choice", "answer")

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        return ChoiceTrial(context, scene.page(context), self.answer)


class ChoiceTrial(Trial):
    """A trial that ends with a choice: a tap or, where a tap opens products, a button."""

    def __init__(self, context: TrialContext, page: TrialPage, answer: str | None) -> None:
        super().__init__(context, page, still=not page.opens)
        self.confirms_opened = page.opens
        self._answer = answer
        self._pressed: str | None = None
        self._choice: str | None = None

    def rehearse(self, actor: Actor) -> None:
        self.page.rehearse_choice(actor, self.workspace)

    def _touch(self, pen: Pen) -> None:
        super()._touch(pen)
        if self.still and pen.t >= LEAST_DECISION_S and pen.phase in ("down", "up"):
            under = self.page.option_at((pen.x, pen.y), self.workspace)
            if pen.phase == "down":
                self._pressed = under
            elif under == self._pressed:
                self._choice = under

    def _confirm(self) -> None:
        if self.confirms_opened:
            self._choice = self.workspace.catalog.opened

    def _is_over(self) -> bool:
        return self._choice is not None

    def _measured(self, attempt: Attempt) -> Attempt:
        measures = timing_measures(attempt.verdict, attempt.duration_s)
        if self._answer is not None:
            measures["correct"] = int(self._choice == self._answer)
        attempt = replace(attempt, choice=self._choice, measures=measures)
        return self.page.measured(attempt, self.workspace, "decision")
