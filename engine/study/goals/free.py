"""The goal of working or browsing freely for a time."""

from msgspec.structs import replace

from ...eyes.browsing.states import State
from ...pen.commands import Intent
from ..actor import Actor
from ..assets import Assets
from ..attempt import Attempt, Verdict, timing_measures
from ..scenes.base import TrialPage, TrialScene
from ..scenes.catalog import CatalogScene
from ..schema import Seconds, SettingError
from ..trial import Trial, TrialContext
from .base import Goal

_REHEARSED_STROKES = 3


class FreeGoal(Goal, frozen=True, kw_only=True, tag="free"):
    """Work or browse freely for `seconds`."""

    seconds: Seconds
    may_finish: bool = False
    """Whether a Done button lets the participant finish early."""
    state: State | None = None
    """The way of browsing that the instruction asks for, which labels a still catalog's gaze."""

    def check(self, scene: TrialScene, assets: Assets) -> None:
        if self.state and not (isinstance(scene, CatalogScene) and scene.still):
            raise SettingError("only a catalog with still = true is labelled with a state", "state")

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        return FreeTrial(context, scene.page(context), self)


class FreeTrial(Trial):
    """A trial that ends when its time is up. It fails only if too much gaze is lost."""

    def __init__(self, context: TrialContext, page: TrialPage, goal: FreeGoal) -> None:
        inks = context.settings.mode == "given" and not (page.still or page.opens)
        super().__init__(context, page, Intent.DRAW if inks else None)
        self.can_confirm = goal.may_finish
        self._goal = goal
        self._finished = False
        self._rehearsals = 0

    def rehearse(self, actor: Actor) -> None:
        self._rehearsals += 1
        if self.can_confirm and self._rehearsals > _REHEARSED_STROKES:
            actor.confirm()
        else:
            left_s = self._goal.seconds - self._now_s
            self.page.rehearse_work(actor, self.workspace, self._goal.state, left_s)

    def _confirm(self) -> None:
        self._finished = self.can_confirm

    def _is_over(self) -> bool:
        return self._finished

    def _verdict(self) -> Verdict | None:
        return self._judged() if self._finished or self._now_s >= self._goal.seconds else None

    def _measured(self, attempt: Attempt) -> Attempt:
        measures = timing_measures(attempt.verdict, attempt.duration_s) if self.can_confirm else {}
        if not self.still:
            measures |= {"strokes": len(attempt.strokes), "corrections": self.corrections}
        attempt = replace(attempt, measures=measures)
        return self.page.measured(attempt, self.workspace, self._goal.state)
