"""What all kinds of goal have in common."""

from typing import ClassVar

from ..assets import Assets
from ..scenes.base import SceneContext, TrialScene
from ..schema import Section
from ..trial import Trial, TrialContext


class Goal(Section, frozen=True, kw_only=True, tag_field="kind"):
    """What a participant is to do in a scene, as a protocol describes it."""

    has_path: ClassVar[bool] = False
    """Whether the goal is set once for each of the protocol's `paths_mm`."""

    def check(self, scene: TrialScene, assets: Assets) -> None:
        """Raises a `SettingError` if the goal cannot be reached in this scene."""

    def shown_scale(self, scene: TrialScene, context: SceneContext) -> float:
        """The share of its true size at which the trial fits the screen, up to 1."""
        return scene.shown_scale(context)

    def shortfall(self, scene: TrialScene, context: SceneContext) -> str | None:
        """What does not fit the screen, in a sentence for the researcher."""
        share = self.shown_scale(scene, context)
        return scene.shortfall(context.step.task, share) if share < 1 else None

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        """Starts an attempt at the goal in a scene."""
        raise NotImplementedError
